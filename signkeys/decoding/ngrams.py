"""An interpolated word trigram model. Its words are sorted, so all that begin alike are one range of numbers.

The build imports this to write the large model's tables, so it needs only NumPy.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

LEVELS = {"all-1": 1, "chat-1": 1, "all-2": 2, "chat-2": 2}
"""The tables that a model may have, and how many words each looks back. Each corrects those before it."""
STOP, COMMA, UNKNOWN = range(0xFFFD, 0x10000)
"""These stand in a context beside the words' numbers."""
COST_STEP = 1 / 8
"""A probability is stored as a cost: minus its natural log, in these steps."""
History = tuple[str, str]
"""The two tokens before a word, in lower case."""
_MARKS = dict.fromkeys(".?!\n", STOP) | dict.fromkeys(",;:", COMMA)


def probs_of(costs: np.ndarray) -> np.ndarray:
    return np.exp(costs * -COST_STEP)


def costs_of(probs: np.ndarray, dtype: type = np.uint8) -> np.ndarray:
    return np.round(-np.log(probs) / COST_STEP).astype(dtype)


def mark_number(token: str) -> int:
    return _MARKS.get(token, UNKNOWN)


def context_key(numbers: Sequence[int], back: int) -> int:
    return sum(number << 16 * at for at, number in enumerate(reversed(numbers[-back:])))


class NgramModel:
    def __init__(self, tables: Mapping[str, np.ndarray]) -> None:
        """Each level has its sorted `contexts`, the share that each has `kept` of the levels before, and where its
        followers' `words` and `costs` have their `starts`."""
        self._tables, self._levels = tables, [name for name in LEVELS if f"{name}-words" in tables]
        self.words: list[str] = tables["words"].tobytes().decode().split()
        """With their usual capitals, if the model knows them."""
        self.keys = [word if word.islower() else word.lower() for word in self.words]
        self._unigrams = _running(tables["costs"])
        self._followers, self._context = lru_cache(256)(self._followers_of), lru_cache(256)(self._context_of)

    def beginning(self, start: str) -> range:
        """The numbers of the words that begin so. A space at the end of `start` ends the word."""
        first = bisect_left(self.keys, word := start.rstrip())
        return range(first, bisect_left(self.keys, word + ("~" if word == start else " "), first))

    def number(self, token: str) -> int:
        return next(iter(self.beginning(token + " ")), mark_number(token))

    def prob(self, words: range, history: History | None = None) -> float:
        """The probability of any of these words: after a history, or else wherever it stands."""
        start, stop = words.start, words.stop
        prob = self._unigrams[stop] - self._unigrams[start]
        for kept, followers, running in self._followers(history) if history and words else ():
            first = bisect_left(followers, start)
            prob = kept * prob + (running[bisect_left(followers, stop, first)] - running[first])
        return prob

    def probs(self, history: History) -> np.ndarray:
        """The probability of each of `words`."""
        probs = np.diff(self._unigrams)
        for kept, followers, running in self._followers(history):
            probs *= kept
            probs[np.asarray(followers)] += np.diff(running)
        return probs

    def _followers_of(self, history: History) -> list[tuple[float, memoryview, "memoryview[float]"]]:
        numbers = list(map(self.number, history))
        return [found for name in self._levels if (found := self._context(name, context_key(numbers, LEVELS[name])))]

    def _context_of(self, level: str, key: int) -> tuple[float, memoryview, "memoryview[float]"] | None:
        """Memory views give single values several times as fast as arrays do."""
        contexts, kept, starts, words, costs = (
            self._tables[f"{level}-{name}"] for name in ("contexts", "kept", "starts", "words", "costs")
        )
        if (at := bisect_left(contexts.data, key)) == len(contexts) or contexts[at] != key:
            return None
        its = slice(starts[at], starts[at + 1])
        return float(probs_of(kept[at])), words[its].data, _running(costs[its])


def _running(costs: np.ndarray) -> "memoryview[float]":
    """The sum of the probabilities before each, so that a range of words takes one subtraction."""
    sums = np.zeros(len(costs) + 1)
    probs_of(costs).cumsum(out=sums[1:])
    return sums.data.cast("B").cast("d")
