"""Follows a hand that keeps its shape, at a fraction of the cost of asking a network about it."""

from dataclasses import replace

import cv2
import numpy as np

from signkeys.core.hand import Hand, palm_size
from signkeys.core.region import Region

_PATCH_PX, _WINDOW_PX = 96, 13
_BEND_PALMS, _SHIFT_PALMS = 0.09, 0.4
_MISMATCH = 0.24  # Of the hand's own contrast, so that dim light changes nothing.
_COARSE_PX = 24  # A region, where only its place matters.


class DriftFollower:
    """Follows a hand by optical flow from where the network last read it, for as long as it only drifts."""

    def __init__(self, hand: Hand, picture: np.ndarray, time_s: float) -> None:
        self.time_s, self._hand = time_s, hand
        self._to_picture = hand.region.to_picture(_PATCH_PX)
        self._grey = self._seen_in(picture)
        to_patch = cv2.invertAffineTransform(self._to_picture)
        self._points = (hand.points[:, :2] @ to_patch[:, :2].T + to_patch[:, 2]).astype(np.float32)
        self._palm_px = float(palm_size(hand.points)) * _PATCH_PX / hand.region.size_px
        self._contrast = float(self._grey.std())

    def drifted(self, picture: np.ndarray) -> Hand | None:
        """The same handshape where it is now, or None if it may have changed."""
        points, found, mismatch = cv2.calcOpticalFlowPyrLK(
            self._grey, self._seen_in(picture), self._points, self._points.copy(), winSize=(_WINDOW_PX,) * 2, maxLevel=1
        )
        flow = points.reshape(21, 2) - self._points
        shift = flow.mean(axis=0)
        if (
            not found.all()
            or mismatch.max() > _MISMATCH * self._contrast
            or np.abs(flow - shift).max() > _BEND_PALMS * self._palm_px
            or np.abs(shift).max() > _SHIFT_PALMS * self._palm_px
        ):
            return None
        moved = self._hand.points.copy()
        moved[:, :2] += flow @ self._to_picture[:, :2].T
        return replace(self._hand, points=moved)

    def _seen_in(self, picture: np.ndarray) -> np.ndarray:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(picture, self._to_picture, (_PATCH_PX,) * 2, flags=flags, borderMode=1)
        return cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (3, 3), 0)


def shift(region: Region, before: np.ndarray, picture: np.ndarray) -> complex:
    """Roughly how far what was in the region has gone, in regions, as x + iy."""
    hand = replace(region, size_px=region.size_px * 2 / 3, angle_rad=0).crop(before, _COARSE_PX * 2 // 3)
    around = replace(region, size_px=region.size_px * 5 / 3, angle_rad=0).crop(picture, _COARSE_PX * 5 // 3)
    x_px, y_px = cv2.minMaxLoc(cv2.matchTemplate(around, hand, cv2.TM_SQDIFF))[2]
    return complex(x_px / _COARSE_PX - 0.5, y_px / _COARSE_PX - 0.5)
