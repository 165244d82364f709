"""What the synthetic signer spells for the CTC model.

No word follows from the last, and many are no English at all, so that the network learns hands and no language.
"""

from pathlib import Path
from string import ascii_lowercase, digits

import numpy as np

from signkeys.core.signs import MARKS, TEN
from signkeys.decoding.dictionary import own_trigram

_FLATTENED = 0.45  # The power of a word's chance that it is drawn by.


class Texts:
    def __init__(self, models: Path) -> None:
        model = own_trigram(models)
        plain = [(at, word) for at, word in enumerate(model.words) if word.isalpha() and word.isascii()]
        self._words, self._names = (
            [word.lower() for _, word in plain if word.islower() is low] for low in (True, False)
        )
        chances = [model.prob(range(at, at + 1)) for at, word in plain if word.islower()]
        self._shares, self._usual_shares = (np.cumsum(np.power(chances, each)) for each in (_FLATTENED, 0.85))

    def common_word(self, rng: np.random.Generator) -> str:
        """As often as English has it, nearly."""
        return self._words[self._usual_shares.searchsorted(rng.uniform(0, self._usual_shares[-1]))]

    def word(self, rng: np.random.Generator) -> str:
        """Now and then it has marks in it, as an address or a phone number has."""
        word = self._plain_word(rng)
        while rng.random() < (0.35 if word.isdigit() else 0.08):
            word += rng.choice(MARKS, p=(0.3, 0.45, 0.25)) + (
                _run_of(digits, rng) if word.isdigit() else self._plain_word(rng)
            )
        return word

    def _plain_word(self, rng: np.random.Generator) -> str:
        kind = rng.random()
        if kind < 0.38:
            return self._words[self._shares.searchsorted(rng.uniform(0, self._shares[-1]))]
        if kind < 0.48:
            return self._names[rng.integers(len(self._names))]
        return TEN if kind > 0.975 else _run_of(digits if kind > 0.85 else ascii_lowercase, rng)


def _run_of(symbols: str, rng: np.random.Generator) -> str:
    run = "".join(rng.choice(list(symbols), rng.choice([1, 1, 2, 2, 3, 4, 6])))
    at = rng.integers(len(run))
    return run[: at + 1] + run[at:] if rng.random() < 0.12 else run
