"""A word sign as a reading of the last few seconds, scored in the search's own units against its best spelling.

A sign is known only once it is over, so it cannot be carried in the beam. The search leaves a trail instead.
"""

import heapq
from collections import Counter, deque
from typing import NamedTuple

from signkeys.decoding.evidence import Moment
from signkeys.decoding.ticks import TICKS_PER_S

# A sign may pass through this many handshapes, and gains this share of what letters would by them.
_OWN_SHAPES, _OWN_SHARE = 2, 0.75
_NEARNESS_GAIN = 9.0  # For a stretch that is just as it was taught.
_SHORTEST_S = 0.08  # Gains are as at this tempo. At their own, the quick would lose signs and the slow their letters.


class _Step(NamedTuple):
    time_s: float
    shown: dict[str, float]
    spelling_gain: float
    weight: float


class Trail:
    def __init__(self) -> None:
        self._steps: deque[_Step] = deque(maxlen=6 * TICKS_PER_S)

    def add(self, time_s: float, now: Moment, spelling_gain: float) -> None:
        self._steps.append(_Step(time_s, now.shown, spelling_gain, now.shortest_s / _SHORTEST_S))

    def sign_wins(self, start_s: float, end_s: float, remoteness: float) -> bool:
        """A run of fists, as in "name", passes for a nodding one, but spelling explains more of it."""
        steps, totals = [each for each in self._steps if start_s < each.time_s <= end_s], Counter[str]()
        for step in steps:
            totals.update({symbol: gain * step.weight for symbol, gain in step.shown.items()})
        own = heapq.nlargest(_OWN_SHAPES, totals, key=totals.__getitem__)
        gain = sum(step.weight * max((step.shown.get(symbol, 0) for symbol in own), default=0) for step in steps)
        spelled = sum(step.weight * step.spelling_gain for step in steps)
        return _OWN_SHARE * gain + _NEARNESS_GAIN * max(1 - remoteness, 0) >= spelled
