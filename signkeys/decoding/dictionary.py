"""The words of English: our trigram, which knows chat and capitals, mixed with CMU Sphinx's far larger one."""

import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from signkeys.core.network import loading, read_tables
from signkeys.core.resources import SPHINX_TRIGRAM
from signkeys.decoding.ngrams import STOP, History, NgramModel, mark_number
from signkeys.decoding.weights import Weights

START: History = (".", ".")
A_NUMBER = "three"
"""The texts that the models learned from write numbers out, so this stands for any in a history."""
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[.?!\n,;:\0]")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("\u2019", "'"))


def followed_by(history: History, token: str) -> History:
    return START if mark_number(token) == STOP else (history[1], A_NUMBER if token.isdigit() else token)


def history_of(text: str) -> History:
    history = START
    for token in tokens(text.lower())[-2:]:
        history = followed_by(history, token)
    return history


@cache
def own_trigram(models: Path) -> NgramModel:
    tables = read_tables(models / "words.npz")
    # These are stored as steps, which pack better.
    steps = [name for name in tables if name.endswith(("-contexts", "-starts"))]
    return NgramModel(tables | {name: tables[name].cumsum(dtype=np.uint32) for name in steps})


@cache
def large_trigram() -> NgramModel:
    """It is opened at the first letter, and its tables are mapped and not read."""
    with loading(SPHINX_TRIGRAM):
        files = [each for each in SPHINX_TRIGRAM.iterdir() if each.suffix == ".npy"]
        return NgramModel({each.stem: np.asarray(np.load(each, mmap_mode="r")) for each in files})


@cache
def _in_large(model: NgramModel) -> np.ndarray:
    """The large trigram's number for each of this model's words, or -1."""
    numbers = {word: at for at, word in enumerate(large_trigram().keys)}
    return np.array([numbers.get(word, -1) for word in model.keys])


class Dictionary:
    def __init__(self, models: Path, weights: Weights) -> None:
        self.own, self._weights = own_trigram(models), weights
        self._beginning, self.probs = lru_cache(4096)(self._look_up), lru_cache(2)(self._probs)

    def begins(self, start: str) -> bool:
        """Whether any word begins so. A space at the end of `start` ends the word."""
        return bool(self._beginning(start)[0])

    def prob(self, history: History, start: str) -> float:
        """The probability that the next word begins so."""
        found, prob = self._beginning(start)
        for model, share, words in found:
            prob += share * model.prob(words, history)
        return prob

    def _probs(self, history: History) -> np.ndarray:
        """The probability of each of our `own` words, by both models."""
        own, large = self.own.probs(history), np.append(large_trigram().probs(history), 0)[_in_large(self.own)]
        return own + self._weights.large_lm * (large - own)

    def _look_up(self, start: str) -> tuple[list[tuple[NgramModel, float, range]], float]:
        """Each model's share and words, and the part of their probability that owes nothing to the history."""
        large, alone = self._weights.large_lm, self._weights.out_of_context
        shares = (self.own, 1 - large), (large_trigram(), large)
        found = [(model, share, words) for model, share in shares if share and (words := model.beginning(start))]
        prob = alone * sum(share * model.prob(words) for model, share, words in found)
        return [(model, share * (1 - alone), words) for model, share, words in found], prob
