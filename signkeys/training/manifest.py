"""`manifest.json` in a folder of models says how each file was made, and on top of which others."""

import hashlib
import json
import subprocess
from collections.abc import Mapping
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from signkeys.core.resources import GOOGLE_NETWORKS

MANIFEST = "manifest.json"
_TRACKER = "Google's landmark network"
_BASES = {
    "reader.*": ("skeleton.onnx", "words.npz"),
    "detector.*": ("reader.onnx", "skeleton.onnx", "language.npz", "words.npz"),
    "non-signs.npz": ("signs.onnx",),
    "starter.npz": ("signs.onnx", "non-signs.npz"),
    "video-tag.txt": ("video-*.onnx",),
    "video-lstm.onnx": ("video-*.onnx",),
    **dict.fromkeys(("skeleton.*", "typical.npz", "appearance.*", "specialist-*", "signs.*", "video-*"), (_TRACKER,)),
}
"""What each model is trained on top of. The first pattern that fits its name counts."""


class Recipe(NamedTuple):
    command: str
    """With words in place of the paths."""
    seed: int
    commit: str

    @classmethod
    def of(cls, arguments: str, seed: int, effort: float) -> "Recipe":
        return cls(
            f"signkeys train {arguments} --seed {seed}" + f" --effort {effort:g}" * (effort != 1), seed, _commit()
        )


def write_manifest(models: Path, recipe: Recipe, start: Path | None = None) -> None:
    """A file that is as it was in the folder `start` keeps that folder's entry, or has none."""
    hashes, before, entries = _hashes(models), _hashes(start) if start else {}, _entries(start) if start else {}
    manifest = {name: entry for name, entry in entries.items() if name in hashes} | {
        name: {"sha256": sha256, **recipe._asdict(), "on_top_of": _bases(name, hashes)}
        for name, sha256 in hashes.items()
        if before.get(name) != sha256
    }
    (models / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8", newline="\n")


def stale_models(models: Path) -> list[str]:
    """A sentence for each file that is not as its training left it, or whose base has changed since."""
    hashes, entries = _hashes(models), _entries(models)
    problems = [f"{name} is missing." for name in entries if name not in hashes]
    for name, sha256 in hashes.items():
        if entries.get(name, {}).get("sha256") != sha256:
            problems.append(f"{name} is not what `signkeys train` wrote.")
        else:
            changed = [
                base for base, its in _bases(name, hashes).items() if entries[name]["on_top_of"].get(base) != its
            ]
            problems += [f"{name} was trained on top of another {base}." for base in changed]
    return problems


def _bases(name: str, hashes: Mapping[str, str]) -> dict[str, str]:
    patterns = next((its for pattern, its in _BASES.items() if fnmatch(name, pattern)), ())
    known = {**hashes, _TRACKER: (GOOGLE_NETWORKS / "landmarks.sha256").read_text("ascii")}
    return {base: its for base, its in known.items() if base != name and any(fnmatch(base, each) for each in patterns)}


def _hashes(models: Path) -> dict[str, str]:
    files = (each for each in sorted(models.iterdir()) if each.is_file() and each.name != MANIFEST)
    return {each.name: hashlib.sha256(each.read_bytes()).hexdigest() for each in files if not each.name.startswith(".")}


def _entries(models: Path) -> dict[str, Any]:
    return json.loads((models / MANIFEST).read_bytes()) if (models / MANIFEST).exists() else {}


def _commit() -> str:
    """With `-dirty` if the checkout has changes. Outside a checkout, the release stands for it."""
    top = Path(__file__).parents[2]
    if not (top / ".git").exists():
        return version("signkeys")
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
    return subprocess.run(command, cwd=top, capture_output=True, text=True, check=True).stdout.strip()
