"""Tells what has changed in a picture, at a fraction of the cost of asking a network about it."""

from dataclasses import replace

import cv2
import numpy as np

from signkeys.core.hand import Hand, palm_size
from signkeys.core.region import Region

_PATCH_PX, _WINDOW_PX = 96, 13
_BEND_PALMS, _SHIFT_PALMS = 0.09, 0.4
_MISMATCH = 0.24  # Of the hand's own contrast, so that dim light changes nothing.

_ROOM_CELLS = 40
_SAMPLES = 4  # Along each side of a cell. Averaging them takes most of the sensor's noise out.
_ROOM_CHANGE, _NOISE_LEVELS = 0.3, 5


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


def overview(picture: np.ndarray) -> np.ndarray:
    samples = cv2.resize(picture, (_ROOM_CELLS * _SAMPLES,) * 2, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(samples, (_ROOM_CELLS,) * 2, interpolation=cv2.INTER_AREA)


def room_changed(before: np.ndarray, picture: np.ndarray, now: np.ndarray, hand: Region | None) -> bool:
    """Between two overviews, away from this hand and its arm. A lamp's flicker or the camera's exposure,
    which changes everything alike, does not count."""
    difference = cv2.absdiff(cv2.convertScaleAbs(before, alpha=(now.mean() + 1) / (before.mean() + 1)), now)
    if hand:
        reach = 0.5 * hand.size_px * np.array([(-1, -1), (1, 1)])
        corners = (reach + np.array([hand.x_px, hand.y_px])) * _ROOM_CELLS / picture.shape[1::-1]
        (left, top), (right, _) = np.maximum(corners, 0).round().astype(int)
        difference[top:, left:right] = 0
    return bool(difference.max() > max(_ROOM_CHANGE * cv2.meanStdDev(before)[1].max(), _NOISE_LEVELS))
