"""Tells spelling from all else that a hand does. It is apart from reading, which takes every movement for spelling."""

import math
from pathlib import Path

import numpy as np

from signkeys.core.network import Network
from signkeys.decoding import tuning
from signkeys.decoding.movement import Clues, Movement, travels

_EVERY_TICKS, _FOLLOWS = 4, 0.12


class Judge:
    def __init__(self, models: Path) -> None:
        self._network, self._movement = Network(models / "judge.onnx"), Movement()
        self.odds = 0.0
        """The log odds that this movement is spelling, or was if it has just ended."""
        self.conversing = self._talking = False
        """The hand is signing or fidgeting, and does not merely rest."""
        self._under_way = False
        """It has been sure of this movement, and has had no doubt since."""
        self._usual = 0.0
        """The odds over the last second or so."""
        self._tick = self._possible_tick = 0
        self._spelled_tick = self._trusted_tick = -math.inf

    @property
    def sure(self) -> bool:
        """Enough to send a letter while the movement goes on."""
        return self.odds > tuning.LIKELY_SPELLING + tuning.SURER or (self._under_way and self.fairly_sure)

    @property
    def fairly_sure(self) -> bool:
        return self.odds > tuning.LIKELY_SPELLING + tuning.FAIRLY_SURE

    @property
    def likely(self) -> bool:
        """Enough to send it once the movement is over."""
        return self.odds > tuning.LIKELY_SPELLING

    @property
    def lost(self) -> bool:
        return self._tick - self._possible_tick > tuning.LOST_TICKS

    def weigh(self, features: np.ndarray, clues: Clues, ended: bool) -> None:
        """The movement has `ended` if the signer has just marked a gap."""
        self._tick += 1
        self._movement.add(features, clues)
        if ended or self._tick % _EVERY_TICKS == 0:
            if (summary := self._movement.summary(ended, lately(self._tick - self._spelled_tick))) is not None:
                spelling, talking = self._network(summary)[0].tolist()
                self.odds = spelling + tuning.TRUST * lately(self._tick - self._trusted_tick)
                self._usual += _FOLLOWS * (self.odds - self._usual)
                if ended:  # The way that a hand leaves says less than what it did.
                    self.odds = max(self.odds, (self.odds + self._usual) / 2)
                self._under_way = self.sure or (self._under_way and self.odds > 0)
                self._talking = talking > 0 and not self.likely
        elif len(self._movement) == 1:
            self.odds = self._usual = min(self.odds, 0)
        if self.odds > tuning.NO_SPELLING:
            self._possible_tick = self._tick
        self.conversing = self._talking and travels(features)
        if ended:
            self._movement, self._under_way = Movement(), False

    def forget(self) -> None:
        """The hand has been away for a while."""
        self._spelled_tick = self._trusted_tick = -math.inf

    def spelled(self) -> None:
        """A word has just ended."""
        self._spelled_tick = self._tick

    def expect(self) -> None:
        """A number has been read. It looks more like a sign than a word does, so among words it is given a start."""
        if self._tick - self._spelled_tick < 2 * tuning.LATELY_TICKS:
            self._trusted_tick = max(self._trusted_tick, self._tick - tuning.LATELY_TICKS)

    def explain(self) -> None:
        """The movement so far was a word sign, and a new one begins."""
        self._movement, self._spelled_tick = Movement(), self._tick

    def trust(self) -> None:
        """The same for a command. The signer is talking to SignKeys."""
        self.explain()
        self.keep_trusting()

    def keep_trusting(self) -> None:
        self._trusted_tick = self._tick


def lately(ticks_ago: float) -> float:
    return math.exp(-ticks_ago / tuning.LATELY_TICKS)
