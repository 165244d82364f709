"""What is kept of a frame, for a few seconds and in memory alone, in case it is part of a word sign."""

from dataclasses import dataclass

import cv2
import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand

SIDE_PX, FEATURES = 160, 512


@dataclass(frozen=True, eq=False)
class View:
    picture: np.ndarray | None
    """The whole frame, with `SIDE_PX` on its longer side."""
    depth: np.ndarray | None
    """Of the same size."""
    scale: float
    """Its pixels to one of the frame's."""
    hands: tuple[tuple[np.ndarray, np.ndarray], ...]
    """The points of each hand that was found, and the landmark network's `FEATURES` for it."""

    @classmethod
    def of(cls, frame: Frame, *hands: Hand | None) -> "View":
        scale = SIDE_PX / max(frame.picture.shape[:2])
        size_px = [max(round(side * scale), 1) for side in frame.picture.shape[1::-1]]
        # Straight down by area would take five times as long.
        twice = cv2.resize(frame.picture, [2 * side for side in size_px], interpolation=cv2.INTER_LINEAR)
        depth = None if frame.depth is None else cv2.resize(frame.depth, size_px, interpolation=cv2.INTER_NEAREST)
        found = tuple((hand.points, hand.pooled) for hand in hands if hand)
        return cls(cv2.resize(twice, size_px, interpolation=cv2.INTER_AREA), depth, scale, found)
