"""Completions and corrections of a word."""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from signkeys.core.network import read_tables
from signkeys.core.scores import CONFUSABLE_SETS
from signkeys.decoding.language import COST_STEP

_SUGGESTIONS = 3
_COMPLETION_COST, _SLIP_COST, _LOOK_ALIKE_COST = 0.15, 6.0, 3.0


@cache
def _dictionary(models: Path) -> tuple[list[str], np.ndarray]:
    """The words in alphabetical order, and the cost of each."""
    tables = read_tables(models / "language.npz")
    return tables["words"].tobytes().decode().split(), tables["word_costs"] * COST_STEP


@lru_cache(maxsize=1)  # The overlay asks at every frame.
def suggest(word: str, finished: bool, models: Path) -> tuple[str, ...]:
    """Up to three, in the word's own capitals."""
    spelled = word.lower()
    if len(spelled) < 2:
        return ()
    (words, costs), penalties = _dictionary(models), {}
    if len(spelled) > 2:
        for other, _, at in process.extract(spelled, words, scorer=OSA.distance, score_cutoff=1, limit=None):
            penalties[at] = _LOOK_ALIKE_COST if _looks_alike(spelled, other) else _SLIP_COST
    if not finished:
        for at in range(bisect_left(words, spelled), bisect_left(words, spelled + "~")):
            penalties[at] = _COMPLETION_COST * len(words[at])
    ranked = sorted((at for at in penalties if words[at] != spelled), key=lambda at: penalties[at] + costs[at])
    return tuple(_cased_like(word, words[at]) for at in ranked[:_SUGGESTIONS])


def _looks_alike(spelled: str, other: str) -> bool:
    if len(spelled) != len(other):
        return spelled == other.replace("'", "")
    differing = {letter for pair in zip(spelled, other, strict=True) if pair[0] != pair[1] for letter in pair}
    return any(differing <= set(letters) for letters in CONFUSABLE_SETS)


def _cased_like(word: str, suggestion: str) -> str:
    if word.isupper():
        return suggestion.upper()
    return suggestion.capitalize() if word[0].isupper() or suggestion.startswith("i'") else suggestion
