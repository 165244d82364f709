"""How likely each English word is, after the two before it."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from signkeys.core.network import read_tables
from signkeys.core.own_word import letters_of
from signkeys.decoding.language import COST_STEP

LEVELS = {"all-1": 1, "chat-1": 1, "all-2": 2, "chat-2": 2}
"""Tables, by how many words they look back. Each corrects the chances that those before it give."""
STOP, COMMA, UNKNOWN = range(0xFFFD, 0x10000)
"""These stand in a context beside the words' numbers."""
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[.?!\n,;:\0]")
_MARKS = dict.fromkeys(".?!\n", STOP) | dict.fromkeys(",;:", COMMA)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("\u2019", "'"))


def context_key(numbers: list[int], back: int) -> int:
    return sum(number << 16 * at for at, number in enumerate(reversed(numbers[-back:])))


def mark_number(token: str) -> int:
    return _MARKS.get(token, UNKNOWN)


class WordModel:
    def __init__(self, models: Path) -> None:
        self._tables = tables = read_tables(models / "words.npz")
        self.words: list[str] = tables.pop("words").tobytes().decode().split()
        """With their usual capitals, in the order of `letters`."""
        self.letters = [
            word if word.isalpha() and word.islower() else word.lower().replace("'", "") for word in self.words
        ]
        for level in LEVELS:  # They are stored as steps, which pack better.
            for name in (f"{level}-contexts", f"{level}-starts"):
                tables[name] = tables[name].cumsum(dtype=np.uint32)
        self._lengths, self.of_length = np.array(list(map(len, self.letters)), np.uint8), cache(self._of_length)
        self._chances_after = lru_cache(maxsize=2)(self._look_up)

    def beginning(self, letters: str) -> range:
        return range(bisect_left(self.letters, letters), bisect_left(self.letters, letters + "~"))

    def _of_length(self, length: int) -> tuple[list[str], np.ndarray]:
        """Those of `letters`, and their numbers."""
        numbers = np.flatnonzero(self._lengths == length)
        return [self.letters[at] for at in numbers.tolist()], numbers

    def chances(self, before: str) -> np.ndarray:
        """Of each of `words`, after this text."""
        numbers = [STOP, STOP, *map(self._number, tokens(before)[-2:])]
        return self._chances_after(STOP if numbers[-1] == STOP else numbers[-2], numbers[-1])

    def _number(self, token: str) -> int:
        near = self.beginning(letters_of(token))[:4]
        return next((at for at in near if self.words[at].lower() == token.lower()), mark_number(token))

    def _look_up(self, *numbers: int) -> np.ndarray:
        chances = _chances(self._tables["costs"])
        for level, back in LEVELS.items():
            contexts, starts, kept, words, costs = (
                self._tables[f"{level}-{name}"] for name in ("contexts", "starts", "kept", "words", "costs")
            )
            key = np.uint32(context_key(list(numbers), back))
            if (at := int(contexts.searchsorted(key))) < len(contexts) and contexts[at] == key:
                seen = slice(starts[at], starts[at + 1])
                chances *= _chances(kept[at])
                chances[words[seen]] += _chances(costs[seen])
        return chances


def _chances(costs: np.ndarray) -> np.ndarray:
    return np.exp(costs.astype(np.float32) * -COST_STEP)


word_model_in = cache(WordModel)
