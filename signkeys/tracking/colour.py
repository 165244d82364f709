"""Corrections of a crop for the networks, which miss hands in poor light and odd colours.

Each takes and gives BGR bytes.
"""

import math
from collections.abc import Callable

import cv2
import numpy as np

Correction = Callable[[np.ndarray], np.ndarray]

_LEVELS = np.arange(256, dtype=np.float32) / 255
_WARM_BGR = np.diag([0.68, 0.75, 1.0])
_DARKEST_WHITE = 20 / 255  # Below this there is only sensor noise to amplify.
_WELL_LIT = 0.45


def levelled(crop: np.ndarray) -> np.ndarray:
    """Dim light brightened, and the shadows lifted where the middle is darker than the rest (backlight)."""
    sample = crop[::8, ::8]
    third = len(sample) // 3
    white = max(float(np.sort(sample, axis=None)[int(0.99 * sample.size)]) / 255, _DARKEST_WHITE)
    middle = float(sample[third:-third, third:-third].mean()) / 255 / white
    gamma = min(1.0, max(0.5, math.log(_WELL_LIT) / math.log(min(max(middle, 0.02), 0.99))))
    return cv2.LUT(crop, (255 * np.minimum(_LEVELS / white, 1) ** gamma + 0.5).astype(np.uint8))


def warmed(crop: np.ndarray) -> np.ndarray:
    """Undoes the white balance of a camera that faces a red wall, which turns skin grey-green."""
    return cv2.transform(levelled(crop), _WARM_BGR)


def swapped(crop: np.ndarray) -> np.ndarray:
    """Red and green exchanged, so that a red wall stops looking more like skin than the hand does."""
    return levelled(np.ascontiguousarray(crop[..., [0, 2, 1]]))
