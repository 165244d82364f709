"""What tracking hands on, and the measures of a hand that every stage shares."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from signkeys.core.region import Region

WRIST, INDEX_TIP, MIDDLE_KNUCKLE, PINKY_TIP = 0, 8, 9, 20
TIPS = [4, 8, 12, 16, 20]
PALM = [0, 5, 9, 13, 17]
PARENTS = [0, 0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19]
"""The joint that each of the 21 hangs from."""
NO_HAND = np.full((21, 3), np.nan, np.float32)
# As matrices, since these are taken many times a frame and indexing is slow.
_JOINTS = np.eye(21, dtype=np.float32)
_SPANS, _CENTRE = _JOINTS[[5, 9, 13, 17, 17]] - _JOINTS[[0, 0, 0, 0, 5]], _JOINTS[PALM].mean(axis=0)


@dataclass(frozen=True)
class Hand:
    points: np.ndarray
    """(21, 3) in pixels of the frame: x right, y down, z away from the camera."""
    presence: float
    """The landmark network's belief, 0..1, that this is a hand."""
    pooled: np.ndarray
    """(512,) the landmark network's features, ahead of its heads."""
    feature_map: np.ndarray
    """(14, 14, 112) its features from half-way through, which still say where in the crop things are."""
    region: Region
    crop: np.ndarray
    """(224, 224, 3) the region as the network saw it: wrist down, BGR bytes."""


def palm_size(points: np.ndarray) -> np.ndarray:
    """The unit that hands (..., 21, 3) are measured in: about wrist to knuckles, whatever the fingers do."""
    spans = _SPANS @ points
    return np.einsum("...ij,...ij", spans, spans) ** 0.5 / 2 + 1e-9


def palm_centre(points: np.ndarray) -> np.ndarray:
    return _CENTRE @ points


def normalised(points: np.ndarray) -> np.ndarray:
    """Hands (..., 21, 3) about their palm's centre, in palms."""
    return (points - palm_centre(points)[..., None, :]) / palm_size(points)[..., None, None]


def hanging(points: np.ndarray) -> bool:
    """Whether the knuckles of a hand (21, 3) are well below its wrist."""
    return bool(points[MIDDLE_KNUCKLE, 1] - points[WRIST, 1] > 0.5 * palm_size(points))


class Place(NamedTuple):
    """Where a hand is. Its size stands for its distance from the camera."""

    x_px: float
    y_px: float
    palm_px: float

    @classmethod
    def of(cls, points: np.ndarray) -> "Place":
        x_px, y_px, _ = palm_centre(points).tolist()
        return cls(x_px, y_px, float(palm_size(points)))

    def near(self, other: "Place", across_palms: float, up_palms: float, size_ratio: float) -> bool:
        return (
            abs(other.x_px - self.x_px) < across_palms * self.palm_px
            and abs(other.y_px - self.y_px) < up_palms * self.palm_px
            and 1 / size_ratio < other.palm_px / self.palm_px < size_ratio
        )

    def in_reach(self, other: "Place") -> bool:
        """Whether one person could have a hand in both."""
        return self.near(other, 9, 10, 1.75)
