"""How likely each English word is, after the two before it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.network import read_tables
from signkeys.core.own_word import letters_of
from signkeys.decoding.letter_model import chances_of

LEVELS = {"all-1": 1, "chat-1": 1, "all-2": 2, "chat-2": 2}
"""Tables, by how many words they look back. Each corrects the chances that those before it give."""
STOP, COMMA, UNKNOWN = range(0xFFFD, 0x10000)
"""These stand in a context beside the words' numbers."""
History = tuple[int, int]
"""The numbers of the two words before."""
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[.?!\n,;:\0]")
_MARKS = dict.fromkeys(".?!\n", STOP) | dict.fromkeys(",;:", COMMA)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("\u2019", "'"))


def context_key(numbers: Sequence[int], back: int) -> int:
    return sum(number << 16 * at for at, number in enumerate(reversed(numbers[-back:])))


def mark_number(token: str) -> int:
    return _MARKS.get(token, UNKNOWN)


class _Level(NamedTuple):
    """One table of followers. Memory views give single values several times as fast as arrays do."""

    back: int
    contexts: memoryview
    starts: memoryview
    kept: "memoryview[float]"
    words: memoryview
    running: "memoryview[float]"
    """The sum of the chances before each, so that a range of words takes one subtraction."""

    @classmethod
    def of(cls, tables: dict[str, np.ndarray], name: str, back: int) -> "_Level":
        # These two are stored as steps, which pack better.
        contexts, starts = (tables[f"{name}-{each}"].cumsum(dtype=np.uint32).data for each in ("contexts", "starts"))
        kept, chances = (chances_of(tables[f"{name}-{each}"]) for each in ("kept", "costs"))
        return cls(
            back, contexts, starts, kept.data.cast("B").cast("f"), tables[f"{name}-words"].data, _running(chances)
        )


class WordModel:
    def __init__(self, models: Path) -> None:
        tables = read_tables(models / "words.npz")
        self.words: list[str] = tables.pop("words").tobytes().decode().split()
        """With their usual capitals, in the order of `letters`."""
        self.letters = [
            word if word.isalpha() and word.islower() else word.lower().replace("'", "") for word in self.words
        ]
        self._levels = [_Level.of(tables, name, back) for name, back in LEVELS.items()]
        self._alone = chances_of(tables["costs"])
        self._running_alone = _running(self._alone)
        self._lengths, self.of_length = np.array(list(map(len, self.letters)), np.uint8), cache(self._of_length)
        self._chances_after, self._followers = lru_cache(2)(self._all_chances), lru_cache(256)(self._look_up)

    def beginning(self, letters: str) -> range:
        return range(bisect_left(self.letters, letters), bisect_left(self.letters, letters + "~"))

    def _of_length(self, length: int) -> tuple[list[str], np.ndarray]:
        """Those of `letters`, and their numbers."""
        numbers = np.flatnonzero(self._lengths == length)
        return [self.letters[at] for at in numbers.tolist()], numbers

    def number(self, token: str) -> int:
        near = self.beginning(letters_of(token))[:4]
        return next((at for at in near if self.words[at].lower() == token.lower()), mark_number(token))

    def as_history(self, token: str) -> int:
        """What follows any number is what follows a small one that is written out."""
        return self.number("three" if token.isdigit() else token)

    def history(self, before: str) -> History:
        numbers = [STOP, STOP, *map(self.as_history, tokens(before)[-2:])]
        return STOP if numbers[-1] == STOP else numbers[-2], numbers[-1]

    def chances(self, before: str) -> np.ndarray:
        """Of each of `words`, after this text."""
        return self._chances_after(self.history(before))

    def chance(self, words: range, history: History | None = None) -> float:
        """Of any of these words: after two others, or else wherever it stands."""
        start, stop = words.start, words.stop
        chance = self._running_alone[stop] - self._running_alone[start]
        for level, kept, first, end in self._followers(history) if history else ():
            first = bisect_left(level.words, start, first, end)
            chance = kept * chance + level.running[bisect_left(level.words, stop, first, end)] - level.running[first]
        return chance

    def _all_chances(self, history: History) -> np.ndarray:
        chances = self._alone.copy()
        for level, kept, first, end in self._followers(history):
            chances *= kept
            chances[np.asarray(level.words[first:end])] += np.diff(level.running[first : end + 1])
        return chances

    def _look_up(self, history: History) -> list[tuple[_Level, float, int, int]]:
        """For each level that knows this history: what it keeps of those before, and where its followers are."""
        found = []
        for level in self._levels:
            key = context_key(history, level.back)
            if (at := bisect_left(level.contexts, key)) < len(level.contexts) and level.contexts[at] == key:
                found.append((level, level.kept[at], level.starts[at], level.starts[at + 1]))
        return found


def _running(chances: np.ndarray) -> "memoryview[float]":
    return np.append(0.0, chances).cumsum().data.cast("B").cast("d")


word_model_in = cache(WordModel)
