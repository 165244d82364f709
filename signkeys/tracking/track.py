"""One hand over time, and how much it looks like the one that is spelling."""

import math

import numpy as np

from signkeys.core.hand import normalised, palm_centre, palm_size
from signkeys.core.region import Region

GONE_S = 0.4
"""A lost hand is looked for at its last place this long."""

# In palms. Both are well above the landmarks' jitter and well below a change of letter or a lift of the hand.
_NEW_SHAPE = 0.45
_NEW_PLACE = 1.0
_ACTIVITY_FADES_S = 3.0


class Track:
    def __init__(self, points: np.ndarray, time_s: float, arrived: bool) -> None:
        """`arrived` says that the hand has just come, and was not there all along."""
        self.points, self.region = points, Region.around(points)
        self.seen_s = time_s
        self.stirred_s = time_s if arrived else -math.inf
        self.passed_over = False
        """Another hand was preferred while this one kept still, so it has to move to be followed."""
        self._rest = points
        self._activity = 0.5 if arrived else 0.0

    def move(self, points: np.ndarray, time_s: float) -> None:
        self._activity *= math.exp((self.seen_s - time_s) / _ACTIVITY_FADES_S)
        self.points, self.region, self.seen_s = points, Region.around(points), time_s
        reshaped = np.linalg.norm((normalised(points) - normalised(self._rest))[:, :2], axis=1).max()
        moved = np.linalg.norm((palm_centre(points) - palm_centre(self._rest))[:2])
        if reshaped > _NEW_SHAPE or moved > _NEW_PLACE * palm_size(points):
            self._rest, self.stirred_s, self.passed_over = points, time_s, False
            self._activity = min(self._activity + 0.5, 1.5)

    def lead_over(self, other: "Track") -> float:
        """Positive if this hand is the likelier speller: busier, higher, more upright, nearer."""
        size, other_size = float(palm_size(self.points)), float(palm_size(other.points))
        higher = (other.region.y_px - self.region.y_px) / (size + other_size)
        upright = math.cos(self.region.angle_rad) - math.cos(other.region.angle_rad)
        nearer = math.log(size / other_size)
        return self._activity - other._activity + float(np.clip(higher, -1, 1)) + 0.5 * upright + nearer
