"""What capture hands on."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Frame:
    picture: np.ndarray
    """(height, width, 3) BGR bytes, the right way up."""
    time_s: float
    """Since the source's first frame. This is the only clock that later stages read."""


Frames = Generator[Frame, None, None]
"""Closing it releases the camera or the file."""
