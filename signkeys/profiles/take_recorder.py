"""Cuts a live stream into takes of a word sign. A take runs from one rest to the next: the hand lowered, or still."""

from collections import deque

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.scores import Scores, Sighting

_LOWERED_S, _STILL_S, _SHORTEST_S, _LONGEST_S = 0.5, 1.2, 0.4, 15.0
_MOVED_PALMS, _ONLY_A_DROP_PALMS = 0.4, 1.0
_LEAD_IN_FRAMES = 6


class TakeRecorder:
    def __init__(self) -> None:
        self.ready = False
        """There has been a rest, so that reaching back from the mouse is not a take."""
        self._take: list[Sighting] = []
        self._lead_in: deque[Sighting] = deque(maxlen=_LEAD_IN_FRAMES)
        self._seen_s = self._moved_s = -np.inf
        self._rest: np.ndarray | None = None

    @property
    def recording(self) -> bool:
        return bool(self._take)

    def see(self, time_s: float, scores: Scores | None) -> list[Sighting] | None:
        """A take, once it is over."""
        if scores:
            self._seen_s, points = time_s, scores.points
            if self._rest is None or np.abs(points - self._rest)[:, :2].max() > _MOVED_PALMS * palm_size(points):
                self._rest, self._moved_s = points, time_s
                if self.ready and not self._take:
                    self._take = [*self._lead_in]
        (self._take or self._lead_in).append((time_s, scores))
        lowered = time_s - self._seen_s >= _LOWERED_S
        too_long = self.recording and time_s - self._take[0][0] > _LONGEST_S
        if not (lowered or too_long) and time_s - self._moved_s < _STILL_S:
            return None
        take, self._take, self.ready = self._take, [], True
        self._rest = None if lowered else self._rest
        return take if take and not _only_a_drop(take, lowered) else None


def _only_a_drop(take: list[Sighting], lowered: bool) -> bool:
    """Or a flicker of the tracker. After a take that ended in stillness, the hand has yet to come down."""
    times_s, points = zip(*((time_s, scores.points) for time_s, scores in take if scores), strict=True)
    depths = palm_centre(np.array(points))[:, 1] / palm_size(points[0])
    straight_down = lowered and take[0][1] is not None and np.ptp(depths) - (depths[-1] - depths[0]) < 0.1
    return times_s[-1] - times_s[0] < _SHORTEST_S or (straight_down and np.ptp(depths) > _ONLY_A_DROP_PALMS)
