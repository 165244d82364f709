"""A second's memory of the scene, to tell a hand that has just come from one that was there all along."""

from collections import deque

import cv2
import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand

_SIDE_PX = 128
_EVERY_S = 0.25
_SWAY_PX = 2  # A print on a shirt moves this much as its wearer breathes.
_SAME = 0.8  # Correlation above which a patch shows what it did before.


class Scene:
    def __init__(self) -> None:
        self._thumbnails: deque[tuple[float, np.ndarray]] = deque(maxlen=5)

    def remember(self, frame: Frame) -> None:
        if not self._thumbnails or frame.time_s - self._thumbnails[-1][0] >= _EVERY_S:
            self._thumbnails.append((frame.time_s, _thumbnail(frame.picture)))

    def is_new(self, hand: Hand, frame: Frame) -> bool:
        """Whether the place of this hand showed something else a second ago."""
        if not self._thumbnails:
            return False
        before, now = self._thumbnails[0][1], _thumbnail(frame.picture)
        xy = hand.points[:, :2] * _SIDE_PX / frame.picture.shape[1::-1]
        left, top = np.clip(xy.min(axis=0) - 1, _SWAY_PX, _SIDE_PX - _SWAY_PX - 4).astype(int)
        right, bottom = np.clip(xy.max(axis=0) + 2, (left + 4, top + 4), _SIDE_PX - _SWAY_PX).astype(int)
        around = before[top - _SWAY_PX : bottom + _SWAY_PX, left - _SWAY_PX : right + _SWAY_PX]
        return bool(cv2.matchTemplate(around, now[top:bottom, left:right], cv2.TM_CCOEFF_NORMED).max() < _SAME)


def _thumbnail(picture: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(cv2.resize(picture, (2 * _SIDE_PX, 2 * _SIDE_PX)), cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)
