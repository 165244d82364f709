"""Measures how the hands move, tick by tick. Lengths are in palms, and a place is x + iy, with y down."""

import math
from collections import deque
from typing import NamedTuple

from signkeys.core.hand import TIPS, WRIST, palm_centre, palm_size
from signkeys.core.scores import Scores
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

_REACHES = tuple(zip(TIPS, (17, WRIST, WRIST, WRIST, WRIST), strict=True))  # The thumb's is from the far knuckle.
_FORGOTTEN_S = 0.3  # A hand that was unseen for longer is not joined up with where it was.
_SIZE_FOLLOWS = 0.2  # Of the way to each new reading: the palm's size jitters more than its place.
_STIR_PALMS, _STIR_FADES_S, _ANOTHER_HAND_PALMS = 0.7, 1.0, 1.5
_RESTING_BELOW_PALMS = 2.5  # The other hand counts less and less over the last palm of this.


class Motion(NamedTuple):
    place: complex = 0j
    """Of the palm. Only the difference between two ticks' places means anything."""
    velocity: complex = 0j
    """In palms a second."""
    reach: tuple[float, ...] = ()
    """How far the thumb and each finger are stretched out, however the hand is turned. Empty while it is unseen."""
    ticks_in_view: int = 0
    unseen_s: float = 0.0
    other_hand: float = 0.0
    """0..1: how much the other hand is raised and at work."""

    @property
    def measured(self) -> bool:
        """The hand is in view, and has been for long enough to tell its speed."""
        return bool(self.reach) and self.ticks_in_view > 2


class Movement:
    def __init__(self) -> None:
        self._last = Motion()
        self._other_px, self._other_stir = complex(math.inf), 0.0
        self._left_px = complex(math.inf)
        """Where the hand that was followed last was, if it is not this one."""
        self._forget()

    def measure(self, scores: Scores | None) -> Motion:
        self._other_stir *= math.exp(-TICK_S / _STIR_FADES_S)
        self._last = self._seen(scores) if scores else self._unseen()
        return self._last

    def _forget(self) -> None:
        self._steps, self._centre_px = deque([0j] * 3, 3), 0j
        self._size_px, self._ticks_in_view = 0.0, 0

    def _unseen(self) -> Motion:
        unseen_s = self._last.unseen_s + TICK_S
        if self._ticks_in_view and unseen_s > _FORGOTTEN_S:
            self._forget()
        return Motion(self._last.place, ticks_in_view=self._ticks_in_view, unseen_s=unseen_s)

    def _seen(self, scores: Scores) -> Motion:
        points, size_px = scores.points.tolist(), float(palm_size(scores.points))
        self._size_px += (size_px - self._size_px) * (_SIZE_FOLLOWS if self._size_px else 1)
        step = self._step(complex(*palm_centre(scores.points).tolist()[:2]))
        self._ticks_in_view += 1
        return Motion(
            self._last.place + step,
            step * TICKS_PER_S,
            tuple([math.dist(points[tip], points[base]) / size_px for tip, base in _REACHES]),
            self._ticks_in_view,
            other_hand=0.0 if scores.other is None else self._other_hand(complex(*palm_centre(scores.other)[:2])),
        )

    def _step(self, centre_px: complex) -> complex:
        """A median of three, so that a jump where the tracker slipped or frames were lost is no movement."""
        before_px, self._centre_px = self._centre_px if self._ticks_in_view else centre_px, centre_px
        if abs(centre_px - before_px) > _ANOTHER_HAND_PALMS * self._size_px:
            self._left_px = before_px
        self._steps.append((centre_px - before_px) / (self._size_px * (1 + self._last.unseen_s * TICKS_PER_S)))
        return complex(sorted([each.real for each in self._steps])[1], sorted([each.imag for each in self._steps])[1])

    def _other_hand(self, centre_px: complex) -> float:
        """One that rests, however high, stops counting: people spell with their chin on the other hand."""
        if abs(centre_px - self._other_px) > (stir_px := _STIR_PALMS * self._size_px):
            # A resting hand is the one followed until the speller comes up, and has not arrived with it.
            self._other_px, self._other_stir = centre_px, float(abs(centre_px - self._left_px) > stir_px)
        below_palms = (centre_px - self._centre_px).imag / self._size_px
        return self._other_stir * min(max(_RESTING_BELOW_PALMS - below_palms, 0), 1)
