"""English as a weak prior on the next letter, and as word suggestions."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from signkeys.decoding.signs import Context
from signkeys.recognition.shapes import CONFUSABLE_SETS

CHARACTERS = " " + ascii_lowercase
CONTEXT = 3
COST_STEP = 1 / 8
"""Costs are stored as bytes: minus the natural log of a probability, in these steps."""

_USUAL_COST = 2.7
_CLEARLY_FORMED = 0.7
_CONTENDER = 0.2  # Of the likeliest letter's probability.
_PRIOR_WEIGHT = 0.5
_SUGGESTIONS = 3
_COMPLETION_COST, _SLIP_COST, _LOOK_ALIKE_COST = 0.15, 6.0, 3.0


class Language:
    def __init__(self, models: Path) -> None:
        with np.load(models / "language.npz") as arrays:
            self._letter_costs, self._word_costs = arrays["letter_costs"], arrays["word_costs"]
            self._packed_words = arrays["words"]
        self._costs_after = lru_cache(maxsize=256)(self._look_up)
        self.suggest = lru_cache(maxsize=1)(self._suggest)  # The overlay asks at every frame.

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

    def _suggest(self, word: str, finished: bool) -> tuple[str, ...]:
        """Up to three completions or corrections, in the word's own capitals."""
        spelled = word.lower()
        if len(spelled) < 2:
            return ()
        words, penalties = self._words, {}
        if len(spelled) > 2:
            for other, _, at in process.extract(spelled, words, scorer=OSA.distance, score_cutoff=1, limit=None):
                penalties[at] = _LOOK_ALIKE_COST if _looks_alike(spelled, other) else _SLIP_COST
        if not finished:
            for at in range(bisect_left(words, spelled), bisect_left(words, spelled + "~")):
                penalties[at] = _COMPLETION_COST * len(words[at])
        ranked = sorted(penalties, key=lambda at: penalties[at] + self._word_costs[at] * COST_STEP)
        return tuple(_cased_like(word, words[at]) for at in ranked[: _SUGGESTIONS + 1] if words[at] != spelled)[
            :_SUGGESTIONS
        ]

    @cached_property
    def _words(self) -> list[str]:
        """In alphabetical order."""
        return str(self._packed_words.tobytes().decode()).split()


def _looks_alike(spelled: str, other: str) -> bool:
    if len(spelled) != len(other):
        return spelled == other.replace("'", "")
    differing = {letter for pair in zip(spelled, other, strict=True) if pair[0] != pair[1] for letter in pair}
    return any(differing <= set(letters) for letters in CONFUSABLE_SETS)


def _cased_like(word: str, suggestion: str) -> str:
    if word.isupper():
        return suggestion.upper()
    return suggestion.capitalize() if word[0].isupper() or suggestion.startswith("i'") else suggestion
