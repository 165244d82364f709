"""How likely each letter is, after the three before it in a word."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from signkeys.core.network import read_tables

CHARACTERS = " " + ascii_lowercase
CONTEXT = 3
COST_STEP = 1 / 8
"""Costs are stored as bytes: minus the natural log of a probability, in these steps."""


def chances_of(costs: np.ndarray) -> np.ndarray:
    return np.exp(costs.astype(np.float32) * -COST_STEP)


class LetterModel:
    def __init__(self, models: Path) -> None:
        self._chances = chances_of(read_tables(models / "language.npz")["letter_costs"])

    def chance(self, text: str, character: str) -> float:
        """Of this letter, or of a space, after this text."""
        letters = text[-CONTEXT:].lower().rpartition(" ")[2].rjust(CONTEXT) + character
        return self._chances.item(tuple([max(CHARACTERS.find(each), 0) for each in letters]))


letter_model_in = cache(LetterModel)
