"""How likely each letter is, after the three before it in a word."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase

from signkeys.core.network import read_tables
from signkeys.decoding.ngrams import probs_of

CHARACTERS = " " + ascii_lowercase
CONTEXT = 3


class LetterModel:
    def __init__(self, models: Path) -> None:
        self._probs = probs_of(read_tables(models / "language.npz")["letter_costs"])

    def prob(self, text: str, character: str) -> float:
        """The probability of this letter, or of a space, after this text."""
        letters = text[-CONTEXT:].lower().rpartition(" ")[2].rjust(CONTEXT) + character
        return self._probs.item(tuple([max(CHARACTERS.find(each), 0) for each in letters]))


letter_model_in = cache(LetterModel)
