"""Draws a confusion matrix, with the extra `plot`."""

import io
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.evaluation.tally import MISSING, Tally
from signkeys.settings.store import write_whole

_NAMES = {MISSING: "none", " ": "sp", "\n": "Enter", "\t": "Tab"}
_FORMATS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".svg", ".pdf")


def check_picture(path: Path) -> None:
    """Ahead of the measuring, which can take minutes."""
    if not find_spec("matplotlib"):
        raise SignKeysError("The picture needs matplotlib. Run: pip install matplotlib")
    if path.suffix.lower() not in _FORMATS:
        raise SignKeysError(f"{path}: the name of the picture must end in {', '.join(_FORMATS)}.")


def save_confusion(tally: Tally, path: Path) -> None:
    from matplotlib.figure import Figure

    symbols = sorted({symbol for pair in tally.confusions for symbol in pair}, key=lambda each: (not each, each))
    symbols = symbols or [MISSING]
    counts = np.array([[tally.confusions[signed, read] for read in symbols] for signed in symbols])
    depths = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))  # So that a rare error shows.
    figure = Figure(figsize=(2.5 + len(symbols) / 4,) * 2, layout="constrained")
    axes, names = figure.subplots(), [_NAMES.get(each, each.upper()) for each in symbols]
    axes.imshow(depths * (2 * np.eye(len(symbols)) - 1), cmap="RdBu", vmin=-1, vmax=1)
    axes.set(xlabel="Read", ylabel="Signed", xticks=range(len(names)), yticks=range(len(names)))
    axes.set(xticklabels=names, yticklabels=names)
    for row, column in np.argwhere(counts):
        colour = "white" if depths[row, column] > 0.6 else "black"
        axes.text(column, row, counts[row, column], color=colour, fontsize=8, ha="center", va="center")
    save_figure(figure, path)


def save_figure(figure: Any, path: Path) -> None:
    figure.savefig(content := io.BytesIO(), format=path.suffix[1:].lower())
    write_whole({path: content.getvalue()})
