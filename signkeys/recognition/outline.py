"""The first paper's preprocessing, and the picture that the specialists are shown."""

import cv2
import numpy as np

OUTLINE_PX = 128
SPECIALIST_PX = 56
_MARGIN_PX = 16  # Of the 224 px crop: the hand seldom reaches it.


def outline(grey: np.ndarray) -> np.ndarray:
    """Blur and threshold: (128, 128) bytes, black along edges and creases and white elsewhere."""
    blurred = cv2.GaussianBlur(grey, (5, 5), 2)
    edges = cv2.adaptiveThreshold(blurred, 255, cv2.ADAPTIVE_THRESH_GAUSSIAN_C, cv2.THRESH_BINARY, 11, 2)
    return cv2.resize(edges, (OUTLINE_PX, OUTLINE_PX), interpolation=cv2.INTER_AREA)


def specialist_pixels(crop: np.ndarray) -> np.ndarray:
    """(56, 56, 2) in 0..1: the aligned crop in grey, and its outline."""
    inner = crop[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX]
    grey = cv2.cvtColor(inner, cv2.COLOR_BGR2GRAY)
    size = (SPECIALIST_PX, SPECIALIST_PX)
    layers = [cv2.resize(layer, size, interpolation=cv2.INTER_AREA) for layer in (grey, outline(grey))]
    return np.dstack(layers) / np.float32(255)
