"""Which shapes a hand shows on its way between two others, as U between B and R."""

from functools import cache
from pathlib import Path

import numpy as np

from signkeys.core.network import read_tables
from signkeys.core.scores import DIGIT_SHAPES, FLAT, INDEX, TURNED_I
from signkeys.core.signs import Alphabet

_SURE_TO_PASS = 33  # Per cent of routes: from here on, a shape between the two is no sign of a letter at all.
_SHAPE_OF = {"": FLAT, " ": FLAT, "j": TURNED_I, **DIGIT_SHAPES}


class Passing:
    def __init__(self, models: Path) -> None:
        self._percent = read_tables(models / "passing.npz")["percent"]
        self.between = cache(self._between)

    def _between(self, alphabet: Alphabet, start: str, end: str) -> dict[str, float]:
        """For each other symbol that may show, how much of that the way explains, 0..1. No `start` is a raised hand."""
        shapes = self._percent[INDEX[_SHAPE_OF.get(start, start)], INDEX[_SHAPE_OF.get(end, end)]]
        shares = np.minimum(alphabet.chances(shapes.astype(float)) / _SURE_TO_PASS, 1).tolist()
        passed = zip(alphabet.symbols, shares, strict=True)
        return {symbol: share for symbol, share in passed if share > 0.1 and symbol not in (start or " ", end)}


passing_in = cache(Passing)
