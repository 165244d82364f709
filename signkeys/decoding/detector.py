"""Tells spelling from all else that a hand does. It sees the features and the CTC model's posteriors, and nothing of
the search, so it need not be trained again when the search's weights change."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.network import Network
from signkeys.decoding.ctc_model import Posteriors
from signkeys.decoding.letter_model import letter_model_in
from signkeys.decoding.movement import Movement, travels

_EVERY_TICKS = 4


class Detection(NamedTuple):
    log_odds: float
    """That the movement is spelling, or was if it has just ended."""
    conversing: bool
    """The hand is signing or fidgeting, and does not merely rest."""


class SpellingDetector:
    def __init__(self, models: Path) -> None:
        self._network, self._letters = Network(models / "detector.onnx"), letter_model_in(models)
        self._spelling = self._talking = 0.0
        self.restart()

    def step(self, features: np.ndarray, posteriors: Posteriors) -> Detection:
        self._movement.add(features, posteriors)
        due = posteriors.gap or self._ticks % _EVERY_TICKS == 0
        if due and (summary := self._movement.summary(posteriors.gap)) is not None:
            self._spelling, self._talking = self._network(summary)[0].tolist()
        self._ticks += bool(self._movement)
        if posteriors.gap:
            self.restart()
        return Detection(self._spelling, self._talking > 0 and travels(features))

    def restart(self) -> None:
        """A new movement begins."""
        self._movement, self._ticks = Movement(self._letters), 0
