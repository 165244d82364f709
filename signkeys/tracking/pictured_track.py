"""A hand that is followed through pictures, with as few readings as will do."""

from dataclasses import replace

import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand, normalised
from signkeys.core.region import Region
from signkeys.tracking.choice import AT_WORK_S
from signkeys.tracking.colour import Correction
from signkeys.tracking.drift import DriftFollower, shift
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.track import Track

_STILL_THERE, _SMALLEST_REGION_PX = 0.5, 20
_GLANCE_EVERY_S = 0.15
_SETTLED_PALMS = 0.2  # A reading places the next one's region, so they go on until two agree this well.
# A hand that looks the same is still read, since a thumb can move with little to show: the longer it has been held,
# the less often. So is one that is lost.
_REREAD_S, _LONGEST_REREAD_S, _REREAD_SHARE, _LOST_SHARE = 0.16, 0.4, 0.5, 0.4
_QUICK = 4.0  # Regions a second. A velocity is x + iy.
_AHEAD_SHARE, _LONGEST_AHEAD_S = 0.8, 0.04


class PicturedTrack(Track):
    def __init__(self, hand: Hand, correction: Correction, frame: Frame, arrived: bool) -> None:
        super().__init__(hand.points, frame.time_s, arrived)
        self.hand, self._correction = hand, correction
        self._read_s = self._formed_s = frame.time_s
        self._velocity, self._first_picture = 0j, frame.picture if arrived else None
        self._drift: DriftFollower | None = None
        """From the last reading, if that found the hand settled."""

    @property
    def lost(self) -> bool:
        """It was not there when last looked at."""
        return self.seen_s < self._read_s

    def look(self, frame: Frame, reader: LandmarkReader, closely: bool) -> bool:
        """Whether it was due. A hand that is not followed `closely` gets only a glance now and then."""
        now_s = frame.time_s
        if now_s - self._read_s < (_LOST_SHARE * (self._read_s - self.seen_s) if closely else _GLANCE_EVERY_S):
            return False
        if self.lost and self._velocity.imag > _QUICK:  # It has dropped out of view, and only a search can find it.
            return False
        self._read_s, drift, self._drift = now_s, self._drift, None
        reread_s = min(max(_REREAD_SHARE * (now_s - self._formed_s), _REREAD_S), _LONGEST_REREAD_S)
        due = drift is not None and now_s - drift.time_s >= (reread_s if closely else AT_WORK_S)
        if drift and not due and (drifted := drift.drifted(frame.picture)):
            self._drift = drift
            self._update(drifted, now_s)
            return True
        if self._first_picture is not None:  # It has no two readings yet to tell its speed by.
            self._velocity = shift(self.region, self._first_picture, frame.picture) / max(now_s - self.seen_s, 0.01)
            self._first_picture = None
        hand = reader.read(frame.picture, self._expected(now_s), self._correction)
        if hand.presence >= _STILL_THERE and hand.region.size_px >= _SMALLEST_REGION_PX:
            if np.abs(normalised(hand.points) - normalised(self.points))[:, :2].max() < _SETTLED_PALMS:
                self._drift = DriftFollower(hand, frame.picture, now_s)
            else:
                self._formed_s = now_s
            self._update(hand, now_s)
        elif self._velocity.imag <= _QUICK:
            self._velocity = 0
        return True

    def found_again(self, hand: Hand, correction: Correction, time_s: float) -> None:
        self._correction, self._read_s, self._formed_s = correction, time_s, time_s
        self._update(hand, time_s)

    def _expected(self, now_s: float) -> Region:
        """A quick hand would outrun its region, so that goes ahead of it."""
        region, ahead_s = self.region, now_s - self.seen_s
        if abs(self._velocity) < _QUICK or ahead_s > 2 * _LONGEST_AHEAD_S:
            return region
        shift_px = _AHEAD_SHARE * self._velocity * min(ahead_s, _LONGEST_AHEAD_S) * region.size_px
        return replace(region, x_px=region.x_px + shift_px.real, y_px=region.y_px + shift_px.imag)

    def _update(self, hand: Hand, time_s: float) -> None:
        before, step_s, self.hand = self.place, time_s - self.seen_s, hand
        self.move(hand.points, time_s)
        step_px = complex(self.place.x_px - before.x_px, self.place.y_px - before.y_px)
        self._velocity = step_px / self.region.size_px / step_s if step_s > 0 else 0
