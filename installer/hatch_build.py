"""Build hook: packs Google's hand and pose networks, CMU Sphinx's trigram, our models, assets and manual into the
wheel, so that an installed SignKeys needs no network."""

import hashlib
import sys
from collections.abc import Callable, Iterable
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
from installer.sphinx import write_trigram


def make(folder: Path, write: Callable[[Path], None], recipes: Iterable[Path]) -> None:
    """Has `write` fill the folder, unless what it holds was made from today's recipes."""
    made_from, stamp = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(recipes)))).hexdigest(), folder / "made-from"
    if stamp.exists() and stamp.read_text() == made_from:
        return
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.iterdir():
        stale.unlink()
    write(folder)
    stamp.write_text(made_from)


def write_networks(folder: Path) -> None:
    originals = fetch_networks()
    for recipe in (HAND, POSE, PALM):
        network, black = Original(originals[recipe.source], recipe.outputs), recipe.black
        ranges = recipe.ranges.exists() and dict(np.load(recipe.ranges))
        written = eight_bit(network, ranges, black) if ranges else in_floats(network, black)
        (folder / f"{recipe.name}.onnx").write_bytes(written)
        # For models/manifest.json. It is of the inputs, since the written bytes may differ between machines.
        inputs = originals[recipe.source] + (recipe.ranges.read_bytes() if ranges else b"")
        (folder / f"{recipe.name}.sha256").write_text(hashlib.sha256(inputs).hexdigest(), "ascii")


class PackModels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package, installer = Path(self.root, "signkeys"), Path(self.root, "installer")
        make(package / "tracking" / "google", write_networks, [Path(__file__), *(installer / "networks").glob("*.*")])
        make(package / "decoding" / "sphinx", write_trigram, [installer / "sphinx.py", package / "decoding/ngrams.py"])
        if version != "editable":  # An editable install reads them from the checkout.
            build_data["force_include"] |= {each: f"signkeys/{each}" for each in ("models", "assets", "docs/manual")}
