"""What the synthetic signer spells for the reading network.

No word follows from the last, and many are no English at all, so that the network learns hands and no language.
"""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase, digits

import numpy as np

from signkeys.core.scores import COMMAND_SHAPES
from signkeys.synthetic.performer import Step, spell
from signkeys.training.language import corpus_lines

_WORDS = 30_000
_FLATTENED = 0.45  # The power of a word's count that it is drawn by.


class Texts:
    def __init__(self, text: Path) -> None:
        rows = [row for row in map(str.split, corpus_lines(text, "word-counts")[:_WORDS]) if _is_plain(row[0])]
        self._words, self._shares = [row[0] for row in rows], np.cumsum([float(row[1]) ** _FLATTENED for row in rows])
        self._names = list(filter(_is_plain, corpus_lines(text, "names")))

    def word(self, rng: np.random.Generator) -> str:
        kind = rng.random()
        if kind < 0.38:
            return self._words[self._shares.searchsorted(rng.uniform(0, self._shares[-1]))]
        if kind < 0.48:
            return self._names[rng.integers(len(self._names))]
        word = "".join(rng.choice(list(digits if kind > 0.92 else ascii_lowercase), rng.choice([1, 1, 2, 2, 3, 4, 6])))
        at = rng.integers(len(word))
        return word[: at + 1] + word[at:] if rng.random() < 0.12 else word

    def message(self, rng: np.random.Generator, longest: int = 12) -> Iterator[Step]:
        """Endless, with now and then a command or a long hold."""
        while True:
            if rng.random() < 0.05:
                yield from (COMMAND_SHAPES[rng.integers(len(COMMAND_SHAPES))], rng.uniform(0, 0.8))
            for step in spell(self.word(rng)[:longest]):
                yield step
                if rng.random() < 0.012:
                    yield rng.uniform(0.3, 1) if rng.random() < 0.7 else rng.uniform(1, 6)
            if rng.random() < 0.97:
                yield " "


def _is_plain(word: str) -> bool:
    return word.isalpha() and word.isascii() and word.islower()
