"""Google's palm detector: where in a view there may be a hand."""

import math
from functools import cache

import cv2
import numpy as np

from signkeys.core.region import Region, upright_angle
from signkeys.tracking.colour import Correction
from signkeys.tracking.networks import GoogleNetwork

_SIDE_PX, _STRIDE_PX = 192, 32
# Lower than MediaPipe's 0.5: the landmark network checks every proposal, and is the better judge.
_MIN_SCORE = 0.3
_MAX_PALMS = 3


@cache
def anchors(width_px: int, height_px: int, *layers: tuple[int, int]) -> np.ndarray:
    """The centres (N, 2) that a detector's outputs are measured from. Each layer has a stride, and so many a cell."""
    centres = []
    for stride, per_cell in layers:
        grid = np.meshgrid(*(np.arange(stride / 2, each, stride) for each in (width_px, height_px)))
        centres.append(np.stack(grid, axis=-1).reshape(-1, 2).repeat(per_cell, axis=0))
    return np.concatenate(centres)


class PalmDetector:
    def __init__(self) -> None:
        self._network = GoogleNetwork("palms")

    def find(self, picture: np.ndarray, window: Region, correction: Correction) -> list[Region]:
        """Regions for the landmark network, likeliest first. A `window` larger than the picture is centred on it."""
        crop = correction(window.crop(picture, _SIDE_PX, cv2.BORDER_CONSTANT))
        top, left = (_needless_px(each * _SIDE_PX / window.size_px) for each in picture.shape[:2])
        crop = crop[top : _SIDE_PX - top, left : _SIDE_PX - left]
        boxes, logits = self._network.read(crop)
        likely = np.flatnonzero(logits[:, 0] > math.log(_MIN_SCORE / (1 - _MIN_SCORE)))
        scores = 1 / (1 + np.exp(-logits[likely, 0]))
        to_picture = window.to_picture(_SIDE_PX)
        centres = anchors(*crop.shape[1::-1], (8, 2), (16, 6))[likely] + (left, top)
        # Of each box: its centre, the wrist and the middle knuckle.
        offsets = boxes[likely].reshape(-1, 9, 2)[:, [0, 2, 4]]
        points = (offsets + centres[:, None]) @ to_picture[:, :2].T + to_picture[:, 2]
        sizes = np.maximum(boxes[likely, 2:4].max(axis=1), 1) * window.size_px / _SIDE_PX

        regions: list[Region] = []
        while scores.any() and len(regions) < _MAX_PALMS:
            best = scores.argmax()
            same = np.linalg.norm(points[:, 0] - points[best, 0], axis=1) < 0.5 * sizes[best]
            centre, wrist, knuckle = np.average(points, axis=0, weights=scores * same)
            size = float(np.average(sizes, weights=scores * same))
            angle = upright_angle(wrist, knuckle)
            x, y = centre[0] + 0.5 * size * math.sin(angle), centre[1] - 0.5 * size * math.cos(angle)
            regions.append(Region(float(x), float(y), 2.6 * size, angle))
            scores[same] = 0
        return regions


def _needless_px(filled_px: float) -> int:
    """Of the black at each end of a side that the picture fills so far."""
    return max(int(_SIDE_PX - filled_px) // _STRIDE_PX, 0) * _STRIDE_PX // 2
