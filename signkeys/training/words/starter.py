"""Makes the starter signs: averaged forms of the recorded ASL words that work for a signer they never saw, and
that no idle hand sets off."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from signkeys.core.scores import Sighting
from signkeys.evaluation.recorded_words import Recorded, streamed
from signkeys.evaluation.starter_forms import by_word, signers_forms, trials
from signkeys.word_signs.spotter import Spotter
from signkeys.word_signs.take import Take
from signkeys.word_signs.vocabulary import Vocabulary

# A new one would start to type for all who have these switched on.
_CANDIDATES = ("can", "coffee", "hello")
_LEAST_FOUND, _MOST_FALSE = 0.7, 0.02


def train_starter(words: Sequence[Recorded], models: Path) -> None:
    """Needs the encoder and the non-signs in `models`, and writes beside it."""
    forms, takes = signers_forms(words)
    proven = [
        word
        for word, (found, false) in trials(forms, takes, models).items()
        if word in _CANDIDATES and _works(found, false)
    ]
    signs = by_word(forms)
    idle = [streamed(word.take, None) for word in words if not word.text]
    proven = [word for word in proven if not _set_off(signs[word], idle, models)]
    arrays = {word: np.array([take.hands for take in signs[word]], np.float16) for word in proven}
    np.savez_compressed(models / "starter.npz", allow_pickle=False, **arrays)


def _set_off(takes: Sequence[Take], streams: Sequence[Sequence[Sighting]], models: Path) -> bool:
    vocabulary = Vocabulary([takes], models)
    for stream in streams:
        spotter = Spotter(vocabulary)
        if any(spotter.watch(*sighting) for sighting in stream) or spotter.finish(0):
            return True
    return False


def _works(found: float, false: float) -> bool:
    return found >= _LEAST_FOUND and false <= _MOST_FALSE
