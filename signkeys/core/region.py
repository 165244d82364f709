"""A turned square of a picture, which is what both networks are shown."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

# The wrist and the lower joints: they move little when fingers curl, so the region stays steady.
_STEADY_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]


@dataclass(frozen=True)
class Region:
    x_px: float
    y_px: float
    size_px: float
    angle_rad: float = 0.0
    """Clockwise turn of the square's "up" from the picture's."""

    @classmethod
    def around(cls, points: np.ndarray) -> "Region":
        """The region in which the landmark network expects the hand with these points (21, 2 or 3)."""
        xy = points[:, :2]
        angle = upright_angle(xy[0], (xy[5] + xy[13]) / 4 + xy[9] / 2)
        axes = _axes(angle)
        turned = xy[_STEADY_JOINTS] @ axes
        low, high = turned.min(axis=0), turned.max(axis=0)
        centre = (low + high) / 2 - (0, 0.1 * (high - low)[1])
        x, y = axes @ centre
        # A hand seen edge-on has a small palm: without this its fingertips would leave the region.
        reach = np.abs(xy @ axes - centre).max()
        return cls(float(x), float(y), float(max(2.0 * (high - low).max(), 2.25 * reach)), angle)

    def to_picture(self, side_px: int) -> np.ndarray:
        """The affine map (2, 3) from a crop of that side to the picture."""
        linear = _axes(self.angle_rad) * (self.size_px / side_px)
        return np.column_stack([linear, (self.x_px, self.y_px) - linear.sum(axis=1) * side_px / 2])

    def crop(self, picture: np.ndarray, side_px: int, border: int = cv2.BORDER_REPLICATE) -> np.ndarray:
        # Sampling a large region straight down would keep all the sensor's noise, so average 2 × 2 samples.
        oversample = 2 if self.size_px > 1.5 * side_px else 1
        side = side_px * oversample
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(picture, self.to_picture(side), (side, side), flags=flags, borderMode=border)
        return cv2.resize(crop, (side_px, side_px), interpolation=cv2.INTER_AREA) if oversample > 1 else crop

    def overlaps(self, other: "Region") -> bool:
        """Whether both are on the same hand."""
        gap = math.hypot(self.x_px - other.x_px, self.y_px - other.y_px)
        return gap < 0.3 * max(self.size_px, other.size_px)


def upright_angle(wrist: np.ndarray, knuckle: np.ndarray) -> float:
    return math.atan2(knuckle[0] - wrist[0], wrist[1] - knuckle[1])


def _axes(angle_rad: float) -> np.ndarray:
    cos, sin = math.cos(angle_rad), math.sin(angle_rad)
    return np.array([[cos, -sin], [sin, cos]])
