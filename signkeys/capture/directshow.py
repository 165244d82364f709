"""A webcam on Windows, where our OpenCV has only DirectShow, made to behave as other drivers do."""

import threading
import time
from collections import defaultdict

import cv2
import numpy as np

_WAITS = 3  # OpenCV gives up on a frame after a second, and a camera may take longer than that to start.
_SETTLING, _TIMED, _RATES_APART = 2, 8, 5
_HANDOVER_S = 10.0
# OpenCV has one DirectShow graph for each camera, so a capture that closed late would destroy its successor's.
_TURNS = defaultdict[int, threading.Lock](threading.Lock)


class DirectShowCapture:
    """OpenCV's own `grab` returns at once, and leaves the waiting to `retrieve`."""

    def __init__(self, index: int) -> None:
        self._turn = _TURNS[index] if _TURNS[index].acquire(timeout=_HANDOVER_S) else None
        self._video = cv2.VideoCapture(index) if self._turn else cv2.VideoCapture()
        self._picture: np.ndarray | None = None
        self._size: tuple[int, int] | None = None
        self._jpeg = False

    def isOpened(self) -> bool:
        return self._video.isOpened()

    def grab(self) -> bool:
        """Waits for the next frame. Copying one that is then skipped costs little, as DirectShow has decoded it."""
        for _ in range(_WAITS):
            if not self._video.grab():
                break
            good, self._picture = self._video.retrieve()
            if good:
                return True
        return False

    def retrieve(self, flag: int = 0) -> tuple[bool, np.ndarray | None]:
        if self._picture is not None and self._picture.ndim == 2:  # Other drivers expand a grey camera's pictures.
            return True, cv2.cvtColor(self._picture, cv2.COLOR_GRAY2BGR)
        return self._picture is not None, self._picture

    def release(self) -> None:
        self._video.release()
        if turn := self._turn:
            self._turn = None
            turn.release()

    def ask_for(self, fps: float, jpeg: bool, width: int, height: int) -> float:
        """Gives the rate that is then measured, or 0 if no frame comes: the driver only echoes the request.

        Each setting restarts the camera, and a new rate or size drops the format, so that comes last.
        """
        if self._size is None:
            self._video.set(cv2.CAP_PROP_FPS, fps)
        if self._size != (width, height) or self._jpeg:
            self._video.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        if jpeg:
            self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._size, self._jpeg = (width, height), jpeg
        return self._measured_fps()

    def _measured_fps(self) -> float:
        """Rounded to the rates that cameras have, so that jitter makes no mode seem faster than another."""
        if not all(self.grab() for _ in range(_SETTLING)):
            return 0
        start_s = time.perf_counter()
        if not all(self.grab() for _ in range(_TIMED)):
            return 0
        return _RATES_APART * max(round(_TIMED / (time.perf_counter() - start_s) / _RATES_APART), 1)
