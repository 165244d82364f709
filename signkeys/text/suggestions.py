"""Completions, corrections, next words, and the signer's own words and short forms."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from signkeys.core.own_word import OwnWord, letters_of
from signkeys.core.signs import Glimpses
from signkeys.text.corrections import Misreading
from signkeys.text.word_model import WordModel, word_model_in

SUGGESTIONS = 3
_OWN_WORD_COST = -math.log(2e-3)
_DOUBT = 1.5  # A real word is corrected only to one whose cost is at most this much higher.
_SLIPS_FROM, _SLIPS_FROM_UNFINISHED = (2, 4), (3,)  # How many letters a word needs for each slip that is looked for.
_COMPARED = 40


class Suggestion(NamedTuple):
    text: str
    follows: bool = False
    """It comes after the last word, and not in its place."""
    verbatim: bool = False
    """It takes no capital from its place."""
    name: str = ""
    """Of an emoji."""


class Suggester:
    def __init__(self, models: Path, own_words: Sequence[OwnWord] = ()) -> None:
        self._models = models
        self._own = {each.text: letters_of(each.text) for each in own_words if not each.short}
        self._short_forms = {each.short: each.text for each in own_words if each.short}

    @cached_property
    def _model(self) -> WordModel:
        return word_model_in(self._models)

    def expansions(self, word: str) -> list[Suggestion]:
        text = self._short_forms.get(letters_of(word))
        return [Suggestion(text, verbatim=True)] if text else []

    def following(self, before: str) -> list[Suggestion]:
        chances = self._model.chances(before)
        return [Suggestion(self._model.words[at], follows=True) for at in _likeliest(chances, SUGGESTIONS)]

    def instead_of(self, word: str, before: str, glimpses: Sequence[Glimpses], finished: bool) -> list[Suggestion]:
        """The likeliest first, in their usual capitals. A `finished` word that is surely right has none."""
        costs: dict[str, float] = {}
        misreading = Misreading(letters_of(word), glimpses)
        for text, cost in self._candidates(misreading, self._model.chances(before), finished):
            costs[text] = min(cost, costs.get(text, math.inf))
        same = [text for text in costs if letters_of(text) == misreading.read]
        limit = min(map(costs.__getitem__, same)) + _DOUBT if finished and same else math.inf
        ranked = sorted((text for text in costs if costs[text] < limit), key=costs.__getitem__)
        return [Suggestion(text) for text in ranked[: 2 * SUGGESTIONS]]

    def _candidates(self, misreading: Misreading, chances: np.ndarray, finished: bool) -> Iterator[tuple[str, float]]:
        model, read = self._model, misreading.read
        slips = sum(len(read) >= least for least in (_SLIPS_FROM if finished else _SLIPS_FROM_UNFINISHED))
        near = self._within(read, slips)
        for at in near[_likeliest(chances[near], _COMPARED)].tolist() + list(model.beginning(read)[:3]):
            if at in near:
                yield model.words[at], misreading.cost(model.letters[at]) - math.log(chances[at])
        for text, letters in self._own.items():
            if not finished and letters.startswith(read):
                yield text, _OWN_WORD_COST
            elif OSA.distance(read, letters, score_cutoff=slips) <= slips:
                yield text, _OWN_WORD_COST + misreading.cost(letters)
        for reading, cost in () if finished else [(read, 0.0), *(misreading.other_readings() if slips else ())]:
            span = model.beginning(reading)
            for at in span.start + _likeliest(chances[span.start : span.stop], SUGGESTIONS + 1):
                yield model.words[at], cost - math.log(chances[at])

    def _within(self, letters: str, slips: int) -> np.ndarray:
        """The numbers of the words that are so many slips from these letters."""
        found = []
        for length in range(len(letters) - slips, len(letters) + slips + 1):
            words, numbers = self._model.of_length(length)
            found.append(numbers[process.cdist([letters], words, scorer=OSA.distance, score_cutoff=slips)[0] <= slips])
        return np.concatenate(found)


def _likeliest(chances: np.ndarray, count: int) -> np.ndarray:
    """Their places, in order. Of equal ones, the first."""
    least = np.partition(chances, -count)[-count] if len(chances) > count else 0
    best = np.flatnonzero(chances >= least)
    return best[np.argsort(-chances[best], kind="stable")[:count]]
