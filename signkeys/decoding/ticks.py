"""Resamples any camera's frames to the one steady rate that the decoder works at."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from statistics import median_low

from signkeys.core.scores import Scores, Sighting

TICKS_PER_S = 30
TICK_S = 1 / TICKS_PER_S
_SLACK_S = 0.004  # So that a 30 fps camera's rounded times give one tick a frame.
# A gap is bridged if it is short for this camera. The rest of a longer one is unknown.
_BRIDGED_FRAMES, _ALWAYS_BRIDGED_S, _NEVER_BRIDGED_S = 2.5, 0.11, 0.35


class Ticker:
    """The ticks' clock stands still in unknown time, which is so neither a hold nor a lowered hand."""

    def __init__(self) -> None:
        self._next_s = self._unknown_s = 0.0
        self._last: Sighting | None = None
        self._gaps_s: deque[float] = deque(maxlen=9)

    def ticks(self, time_s: float, scores: Scores | None) -> Iterator[Sighting]:
        """The ticks up to this frame."""
        if scores and scores.repeated:
            return
        if self._last is None:
            self._next_s, self._last = time_s, (time_s, scores)
        before_s, before = self._last
        self._unknown_s += self._unknown_in(time_s - self._unknown_s - before_s)
        time_s -= self._unknown_s
        self._last = time_s, scores
        while (tick_s := self._next_s) <= time_s + _SLACK_S:
            self._next_s += TICK_S
            if tick_s >= time_s - _SLACK_S:
                yield tick_s, scores
            elif before is None or scores is None:
                yield tick_s, before if tick_s - before_s < time_s - tick_s else scores
            else:
                share = (tick_s - before_s) / (time_s - before_s)
                shapes = before.shapes + share * (scores.shapes - before.shapes)
                points = before.points + share * (scores.points - before.points)
                yield tick_s, replace(scores, shapes=shapes, points=points)

    def _unknown_in(self, gap_s: float) -> float:
        """The gap is below 0 where a camera has started again."""
        usual_s = median_low(self._gaps_s or [gap_s])
        self._gaps_s.extend([gap_s] * (gap_s > 0))
        bridged = 0 <= gap_s <= min(max(_BRIDGED_FRAMES * usual_s, _ALWAYS_BRIDGED_S), _NEVER_BRIDGED_S)
        return 0.0 if bridged else gap_s - min(max(usual_s, TICK_S / 2), _ALWAYS_BRIDGED_S)
