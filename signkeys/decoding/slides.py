"""Sees a handshape slide to one side and stop there."""

from collections import deque

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.scores import Scores
from signkeys.decoding.ticks import TICKS_PER_S

_SLID_PALMS, _SLOPE, _STOPPED_PALMS, _SETTING_OUT_PALMS = 1.0, 0.5, 0.2, 0.15
_SLIDE_TICKS, _STOP_TICKS, _BLURRED_TICKS = round(1.5 * TICKS_PER_S), 6, 5


class SlideWatcher:
    def __init__(self, steady_ticks: int) -> None:
        """A hand that shakes is taken to be where it was for most of the last `steady_ticks`."""
        self._shaking, self._stop_ticks = bool(steady_ticks), _STOP_TICKS + steady_ticks
        self._points: deque[np.ndarray] = deque(maxlen=_SLIDE_TICKS + 2 * self._stop_ticks)
        self._unseen_ticks = 0

    @property
    def setting_out(self) -> bool:
        """It is moving sideways, so it may be at the start of a slide."""
        places = self._places()[-_STOP_TICKS:]
        return not self._shaking and abs(places[-1, 0] - places[0, 0]) > _SETTING_OUT_PALMS

    def watch(self, shown: Scores | None) -> int:
        """Takes the hand while it clearly shows the shape. Gives 1 if it has slid to the signer's left, and -1 if to
        their right."""
        self._unseen_ticks = 0 if shown else self._unseen_ticks + 1
        if shown is None:
            if self._unseen_ticks > _BLURRED_TICKS:
                self._points.clear()
            return 0
        self._points.append(shown.points)
        if len(self._points) < self._stop_ticks + (self._stop_ticks if self._shaking else 3):
            return 0
        starts, stop = np.split(self._places(), [-self._stop_ticks])
        if self._shaking:
            starts = np.median(starts[: self._stop_ticks], axis=0, keepdims=True)
        elif np.ptp(stop, axis=0).max() > _STOPPED_PALMS:
            return 0
        across, down = (np.median(stop, axis=0) - starts).T
        slid = across[(np.abs(across) > _SLID_PALMS) & (np.abs(down) < _SLOPE * np.abs(across))]
        return int(np.sign(slid[-1])) if len(slid) else 0

    def _places(self) -> np.ndarray:
        """(ticks, 2) in palms."""
        points = np.array(self._points)
        return palm_centre(points)[:, :2] / palm_size(points).mean()
