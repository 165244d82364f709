"""What recognition hands on."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Scores:
    """One hand in one frame."""

    shapes: np.ndarray
    """The probability of each of `SHAPES`."""
    points: np.ndarray
    """(21, 3) as in `Hand`, from which the decoder reads movement."""
    other: np.ndarray | None = None
    """The other hand's points, if it is in view."""
    body: np.ndarray | None = None
    """The head and shoulders, as `BodyTracker` gives them, if word signs are being read."""
