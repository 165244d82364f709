"""Makes the starter signs: averaged forms of the recorded ASL words that work for a signer they never saw."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from signkeys.core.hand import palm_centre
from signkeys.evaluation.recorded_words import Recorded
from signkeys.evaluation.starter_forms import by_word, signers_forms, trials
from signkeys.recognition.words.streams import participation
from signkeys.recognition.words.take import Take

_LEAST_FOUND, _MOST_FALSE = 0.7, 0.02
_IN_PLACE_PALMS = 0.7


def train_starter(words: Sequence[Recorded], models: Path) -> None:
    """Needs the encoder in `models`, and writes beside it."""
    forms, takes = signers_forms(words)
    proven = [word for word, (found, false) in trials(forms, takes, models).items() if _works(found, false)]
    signs = by_word(forms)
    proven = [word for word in proven if not _could_be_spelling(signs[word])]
    arrays = {word: np.array([take.hands for take in signs[word]], np.float16) for word in proven}
    np.savez_compressed(models / "starter.npz", allow_pickle=False, **arrays)


def _could_be_spelling(takes: Sequence[Take]) -> bool:
    """One hand that stays in place. On a stranger's hand such a sign, YES for one, is set off by a run of letters."""
    hands = np.array([take.hands for take in takes])
    centres = palm_centre(hands[:, :, 0])[..., :2]
    travel = np.linalg.norm(np.nanmax(centres, axis=1) - np.nanmin(centres, axis=1), axis=-1)
    return bool(participation(hands)[..., 1].mean() < 0.75 and np.median(travel) < _IN_PLACE_PALMS)


def _works(found: float, false: float) -> bool:
    return found >= _LEAST_FOUND and false <= _MOST_FALSE
