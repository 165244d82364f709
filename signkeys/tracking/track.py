"""One hand over time, and how much it looks like the one that is spelling."""

import math

import numpy as np

from signkeys.core.hand import Place, normalised
from signkeys.core.region import Region

GONE_S = 0.4
"""A lost hand is looked for at its last place this long."""

# In palms. Both are well above the landmarks' jitter and well below a change of letter or a lift of the hand.
_NEW_SHAPE = 0.45
_NEW_PLACE = 1.0
_ACTIVITY_FADES_S = 3.0
# The first readings of a hand may be wrong, and so may a few later ones.
_FIRST_READINGS_S, _RESHAPED_S, _RISEN_PALMS = 0.3, 0.15, 0.8


class Track:
    def __init__(self, points: np.ndarray, time_s: float, arrived: bool) -> None:
        """`arrived` says that the hand has just come, and was not there all along."""
        self.points, self.region, self.place = points, Region.around(points), Place.of(points)
        self.found_s = self.seen_s = time_s
        self.lifeless = True
        """As in `Scores`. A print on a shirt sways, and does no more."""
        self._first_height_px, self._first_pose, self._as_first_s = self.place.y_px, normalised(points), time_s
        self.stirred_s = time_s if arrived else -math.inf
        self.passed_over = False
        """Another hand was preferred while this one kept still, so it has to move to be followed."""
        self._rest_place, self._rest_pose = self.place, self._first_pose
        self._activity = 0.5 if arrived else 0.0

    def move(self, points: np.ndarray, time_s: float) -> None:
        self._activity *= math.exp((self.seen_s - time_s) / _ACTIVITY_FADES_S)
        self.points, self.region, self.seen_s = points, Region.around(points), time_s
        pose, self.place = normalised(points), Place.of(points)
        x_px, y_px, size = self.place
        if self.lifeless:
            self._first_pose = pose if time_s - self.found_s < _FIRST_READINGS_S else self._first_pose
            self._as_first_s = self._as_first_s if _reshaped(pose, self._first_pose) else time_s
            level = abs(y_px - self._first_height_px) < _RISEN_PALMS * size
            self.lifeless = bool(level and time_s - self._as_first_s < _RESHAPED_S)
        moved = math.dist((x_px, y_px), self._rest_place[:2])
        if _reshaped(pose, self._rest_pose) or moved > _NEW_PLACE * size:
            self._rest_place, self._rest_pose, self.stirred_s, self.passed_over = self.place, pose, time_s, False
            self._activity = min(self._activity + 0.5, 1.5)

    def lead_over(self, other: "Track") -> float:
        """Positive if this hand is the likelier speller: more active, higher, more upright, nearer."""
        size, other_size = self.place.palm_px, other.place.palm_px
        higher = (other.region.y_px - self.region.y_px) / (size + other_size)
        upright = math.cos(self.region.angle_rad) - math.cos(other.region.angle_rad)
        nearer = math.log(size / other_size)
        return self._activity - other._activity + min(max(higher, -1), 1) + 0.5 * upright + nearer


def _reshaped(pose: np.ndarray, before: np.ndarray) -> bool:
    return bool(np.linalg.norm((pose - before)[:, :2], axis=1).max() > _NEW_SHAPE)
