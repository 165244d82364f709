"""Gives live frames the times at which they were filmed. A stream may deliver them late, and several at once."""

import math
from collections import deque

_USUAL_S, _REMEMBERED = 1 / 30, 60
_SLACK = 1.5


class Cadence:
    def __init__(self) -> None:
        self._arrivals_s: deque[float] = deque(maxlen=_REMEMBERED)
        self._last_s = -math.inf

    @property
    def interval_s(self) -> float:
        """Between frames, on average. Until a second has been seen, that of a usual camera."""
        arrivals_s = self._arrivals_s
        span_s = arrivals_s[-1] - arrivals_s[0] if arrivals_s else 0.0
        return span_s / (len(arrivals_s) - 1) if span_s > 1 or len(arrivals_s) == _REMEMBERED else _USUAL_S

    @property
    def burst_gap_s(self) -> float:
        """Frames that come closer together than this were not filmed so."""
        return min(self.interval_s, _USUAL_S) / 2

    def arrived(self, time_s: float) -> bool:
        """Notes a frame, and says whether it came in a burst with the one before."""
        in_burst = bool(self._arrivals_s) and time_s - self._arrivals_s[-1] < self.burst_gap_s
        self._arrivals_s.append(time_s)
        return in_burst

    def times_s(self, count: int, end_s: float) -> list[float]:
        """For a burst that ends now. They fill the time since the last frame, unless frames are missing from it."""
        step_s = min((end_s - self._last_s) / count, _SLACK * self.interval_s)
        self._last_s = end_s
        return [end_s - step_s * left for left in reversed(range(count))]
