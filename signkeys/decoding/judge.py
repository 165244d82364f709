"""Tells spelling from all else that a hand does. It is apart from reading, which takes every movement for spelling."""

import math
from pathlib import Path

import numpy as np

from signkeys.core.network import Network
from signkeys.decoding import tuning
from signkeys.decoding.features import SEEN
from signkeys.decoding.movement import Clues, Movement

_EVERY_TICKS, _FOLLOWS = 4, 0.12


class Judge:
    def __init__(self, models: Path) -> None:
        self._network, self._movement = Network(models / "judge.tflite"), Movement()
        self.odds = 0.0
        """The log odds that this movement is spelling, or was if it has just ended."""
        self.conversing = False
        """The hand is signing or fidgeting."""
        self._usual = 0.0
        """The odds over the last second or so."""
        self._tick, self._spelled_tick, self._trusted_tick = 0, -math.inf, -math.inf

    @property
    def sure(self) -> bool:
        """Enough to send a letter while the movement goes on."""
        return self.odds > tuning.LIKELY_SPELLING + tuning.SURER

    @property
    def likely(self) -> bool:
        """Enough to send it once the movement is over."""
        return self.odds > tuning.LIKELY_SPELLING

    @property
    def lost(self) -> bool:
        """For a while now, since a stroke looks like a sign until it has been read."""
        return max(self.odds, self._usual) < tuning.NO_SPELLING

    def weigh(self, features: np.ndarray, clues: Clues, ended: bool) -> None:
        """The movement has `ended` if the signer has just marked a gap."""
        self._tick += 1
        self._movement.add(features, clues)
        self.conversing &= bool(features[SEEN])
        if ended or self._tick % _EVERY_TICKS == 0:
            if (summary := self._movement.summary(ended, lately(self._tick - self._spelled_tick))) is not None:
                spelling, talking = self._network(summary)[0].tolist()
                self.odds = spelling + tuning.TRUST * lately(self._tick - self._trusted_tick)
                self._usual += _FOLLOWS * (self.odds - self._usual)
                if ended:  # The way that a hand leaves says less than what it did.
                    self.odds = max(self.odds, (self.odds + self._usual) / 2)
                self.conversing = talking > 0 and not self.likely and bool(features[SEEN])
        elif len(self._movement) == 1:
            self.odds = self._usual = min(self.odds, 0)
        if ended:
            self._movement = Movement()

    def forget(self) -> None:
        """The hand has been away for a while."""
        self._spelled_tick = self._trusted_tick = -math.inf

    def spelled(self) -> None:
        """A word has just ended."""
        self._spelled_tick = self._tick

    def explain(self) -> None:
        """The movement so far was a word sign, and a new one begins."""
        self._movement, self._spelled_tick = Movement(), self._tick

    def trust(self) -> None:
        """The same for a command. The signer is talking to SignKeys."""
        self.explain()
        self._trusted_tick = self._tick


def lately(ticks_ago: float) -> float:
    return math.exp(-ticks_ago / tuning.LATELY_TICKS)
