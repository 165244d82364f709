"""English as a weak prior on the next letter."""

from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from signkeys.core.network import read_tables
from signkeys.core.signs import Context

CHARACTERS = " " + ascii_lowercase
CONTEXT = 3
COST_STEP = 1 / 8
"""Costs are stored as bytes: minus the natural log of a probability, in these steps."""

_USUAL_COST = 2.7
_CLEARLY_FORMED = 0.7
_CONTENDER = 0.2  # Of the likeliest letter's probability.
_PRIOR_WEIGHT = 0.5


class Language:
    def __init__(self, models: Path) -> None:
        self._letter_costs = read_tables(models / "language.npz")["letter_costs"]
        self._costs_after = lru_cache(maxsize=256)(self._look_up)

    def surprise(self, text: str, character: str) -> float:
        """How much less likely than usual this letter or space is after this text, as a natural log."""
        return self._costs_after(text[-CONTEXT:])[character] - _USUAL_COST

    def _look_up(self, text: str) -> dict[str, float]:
        word = text.lower().rpartition(" ")[2].rjust(CONTEXT)
        costs = self._letter_costs[tuple(max(CHARACTERS.find(letter), 0) for letter in word)] * COST_STEP
        return dict(zip(CHARACTERS, costs.tolist(), strict=True))

    def choose(self, shapes: np.ndarray, context: Context) -> str:
        """The symbol meant by one held handshape. A clear one is never overruled."""
        alphabet = context.alphabet
        chances = alphabet.chances(shapes)
        best = alphabet.symbols[chances.argmax()]
        if chances.max() >= _CLEARLY_FORMED or not best.isalpha() or context.word is None:
            return best
        contenders = {
            symbol: np.log(chance) - _PRIOR_WEIGHT * self.surprise(context.word, symbol)
            for symbol, chance in zip(alphabet.symbols, chances, strict=True)
            if symbol.isalpha() and chance >= _CONTENDER * chances.max()
        }
        return max(contenders, key=contenders.__getitem__)


language_in = cache(Language)
