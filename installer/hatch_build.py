"""Build hook: packs Google's hand and pose networks, our models, assets and manual into the wheel, so that an installed
SignKeys needs no network."""

import hashlib
import sys
from pathlib import Path
from typing import Any

import numpy as np
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent.parent))

from installer.networks.eight_bit import eight_bit
from installer.networks.floats import in_floats
from installer.networks.google import fetch_networks
from installer.networks.layers import Original
from installer.networks.recipes import HAND, PALM, POSE


def make_networks(folder: Path) -> None:
    """Unless those in `folder` were made from today's recipes."""
    recipes = sorted(Path(__file__).with_name("networks").glob("*.*"))
    made_from, stamp = hashlib.sha256(b"".join(map(Path.read_bytes, recipes))).hexdigest(), folder / "made-from"
    if stamp.exists() and stamp.read_text() == made_from:
        return
    originals = fetch_networks()
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.iterdir():
        stale.unlink()
    for recipe in (HAND, POSE, PALM):
        network, black = Original(originals[recipe.source], recipe.outputs), recipe.black
        ranges = recipe.ranges.exists() and dict(np.load(recipe.ranges))
        written = eight_bit(network, ranges, black) if ranges else in_floats(network, black)
        (folder / f"{recipe.name}.onnx").write_bytes(written)
    stamp.write_text(made_from)


class PackModels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        make_networks(Path(self.root, "signkeys", "tracking", "google"))
        if version != "editable":  # An editable install reads them from the checkout.
            build_data["force_include"] |= {each: f"signkeys/{each}" for each in ("models", "assets", "docs/manual")}
