"""Resamples any camera's frames to the one steady rate that the decoder works at."""

from collections.abc import Iterator
from dataclasses import replace

from signkeys.core.scores import Scores

TICKS_PER_S = 30
TICK_S = 1 / TICKS_PER_S
_SLACK_S = 0.004  # So that a 30 fps camera's rounded times give one tick a frame.
_LONGEST_BRIDGE_S = 0.35
_LONGEST_GAP_S = 2.0


class Ticker:
    def __init__(self) -> None:
        self._next_s: float | None = None
        self._last: tuple[float, Scores | None] = (0.0, None)

    def ticks(self, time_s: float, scores: Scores | None) -> Iterator[tuple[float, Scores | None]]:
        """The ticks up to this frame. A long stall in the source counts as no hand."""
        (before_s, before), self._last = self._last, (time_s, scores)
        self._next_s = time_s if self._next_s is None else max(self._next_s, time_s - _LONGEST_GAP_S)
        while (tick_s := self._next_s) <= time_s + _SLACK_S:
            self._next_s += TICK_S
            if tick_s >= time_s - _SLACK_S:
                yield tick_s, scores
            elif time_s - before_s > _LONGEST_BRIDGE_S:
                yield tick_s, None
            elif before is None or scores is None:
                yield tick_s, before if tick_s - before_s < time_s - tick_s else scores
            else:
                share = (tick_s - before_s) / (time_s - before_s)
                shapes = before.shapes + share * (scores.shapes - before.shapes)
                yield (
                    tick_s,
                    replace(scores, shapes=shapes, points=before.points + share * (scores.points - before.points)),
                )
