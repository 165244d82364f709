"""Webcams and streams, read on a thread of their own so that a slow reader skips frames and never lags."""

import threading
import time
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from signkeys.capture.devices import TIMEOUT_S, Device
from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame

_GAP_S, _RESTING_GAP_S = 0.022, 0.085  # About 30 frames a second of a faster camera's, and 10 at rest.
_FROZEN_S = 2.5


class LiveSource:
    def __init__(self, open_device: Callable[[], Device], frozen_on: np.ndarray | None = None) -> None:
        """`frozen_on` is the picture that this camera last stuck at, which is no sign of its recovery."""
        self._resting, self._last_picture = False, frozen_on
        self._device: Device | None = None
        self._newest: Frame | None = None
        self._error: Exception | None = None
        self._heard_s = time.monotonic()
        self._repeats_s: list[float] = []
        self._ready: deque[Frame] = deque()
        self._running = True
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._capture, args=[open_device], name="capture", daemon=True)
        self._thread.start()

    def read(self, wait_s: float, resting: bool = False) -> Frame | None:
        """The newest frame, each at most once."""
        self._resting = resting
        if not self._ready and (frame := self._take(wait_s)):
            self._queue(frame)
        return self._ready.popleft() if self._ready else None

    def close(self) -> None:
        """Releases the camera. One that hangs is released when its driver returns."""
        self._running = False
        self._thread.join(1)

    def _take(self, wait_s: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._error, wait_s)
            frame, self._newest = self._newest, None
        if frame is None and self._error:
            raise self._error
        if frame is None and self._device and time.monotonic() - self._heard_s > TIMEOUT_S:
            raise _lost(self._device)
        if frame and self._device and self._device.packed:
            picture = cv2.imdecode(frame.picture, cv2.IMREAD_COLOR)
            return None if picture is None else Frame(picture, frame.time_s)
        return frame

    def _queue(self, frame: Frame) -> None:
        """A repeated picture is held back until the next different one shows that the camera has not frozen."""
        last = self._last_picture
        if last is not None and np.array_equal(last[::16], frame.picture[::16]) and np.array_equal(last, frame.picture):
            self._repeats_s.append(frame.time_s)
            if self._device and frame.time_s - self._repeats_s[0] > _FROZEN_S:
                raise SignKeysError(f"{self._device.name} is frozen or covered. Uncover it, or plug it in again.")
            return
        if last is not None and self._repeats_s[:1] != [0.0]:
            self._ready.extend(Frame(last, time_s) for time_s in self._repeats_s)
        self._ready.append(frame)
        self._last_picture, self._repeats_s = frame.picture, []

    def _capture(self, open_device: Callable[[], Device]) -> None:
        try:
            device = open_device()
            self._heard_s, self._device = time.monotonic(), device
            try:
                self._hand_over(device.video)
            finally:
                device.video.release()
            raise _lost(device)
        except Exception as error:
            with self._changed:
                self._error = error
                self._changed.notify()

    def _hand_over(self, video: cv2.VideoCapture) -> None:
        start_s, kept_s = None, -1.0
        while self._running and video.grab():
            self._heard_s, now_s = time.monotonic(), time.perf_counter()
            start_s = now_s if start_s is None else start_s
            if now_s - start_s - kept_s < (_RESTING_GAP_S if self._resting else _GAP_S):
                continue
            kept_s, (good, picture) = now_s - start_s, video.retrieve()
            if good:
                with self._changed:
                    self._newest = Frame(picture, kept_s)
                    self._changed.notify()


def _lost(device: Device) -> SignKeysError:
    return SignKeysError(f"{device.name} stopped sending pictures. Check its plug.")
