"""What capture hands on."""

from collections.abc import Generator
from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class Frame:
    picture: np.ndarray
    """(height, width, 3) BGR bytes, the right way up."""
    time_s: float
    """Since the source's first frame. This is the only clock that later stages read."""
    repeated: bool = False
    """It shows nothing that the frame before did not."""
    depth: np.ndarray | None = None
    """(height, width) millimetres, 0 where unknown. It shows the same view, at any size."""


Frames = Generator[Frame, None, None]
"""Closing it releases the camera or the file."""


def same_picture(before: np.ndarray | None, picture: np.ndarray, levels: int = 0) -> bool:
    if before is None or before.shape != picture.shape:
        return False
    return all(cv2.norm(before[::step], picture[::step], cv2.NORM_INF) <= levels for step in (16, 1))  # Few rows first.
