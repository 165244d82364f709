"""Tells where a picture has changed, so that no network is asked again about what it has seen."""

import cv2
import numpy as np

from signkeys.core.region import Region

_CELLS = 40
_SAMPLES = 4  # Along each side of a cell. Averaging them takes most of the sensor's noise out.
_CHANGE, _NOISE_LEVELS = 0.3, 5  # Of the picture's contrast; and of 255.
_FEWEST_CELLS = 12  # About what the smallest hand that can be read covers, without its arm.


class Overview:
    def __init__(self, picture: np.ndarray) -> None:
        samples = cv2.resize(picture, (_CELLS * _SAMPLES,) * 2, interpolation=cv2.INTER_LINEAR)
        self._cells = cv2.resize(samples, (_CELLS,) * 2, interpolation=cv2.INTER_AREA)
        means, spreads = cv2.meanStdDev(self._cells)
        self._light, self._least_change = means.mean() + 1, max(_CHANGE * spreads.max(), _NOISE_LEVELS)
        self._cells_a_px = _CELLS / picture.shape[1], _CELLS / picture.shape[0]

    def changed(self, before: "Overview | None", within: Region | None = None, hand: Region | None = None) -> bool:
        """Away from this hand and its arm. A lamp's flicker or the camera's exposure, which changes everything
        alike, does not count."""
        if before is None:
            return True
        difference = cv2.absdiff(cv2.convertScaleAbs(before._cells, alpha=self._light / before._light), self._cells)
        if hand:
            rows, columns = self._under(hand)
            difference[rows.start :, columns] = 0
        over = (difference[self._under(within)] if within else difference) > before._least_change
        return bool(np.count_nonzero(over[..., 0] | over[..., 1] | over[..., 2]) > _FEWEST_CELLS)

    def _under(self, region: Region) -> tuple[slice, slice]:
        reach = region.size_px / 2
        columns, rows = (
            slice(max(round((centre - reach) * scale), 0), max(round((centre + reach) * scale), 0))
            for centre, scale in zip((region.x_px, region.y_px), self._cells_a_px, strict=True)
        )
        return rows, columns
