"""Webcams and streams, read on a thread of their own so that a slow reader skips frames and never lags."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from signkeys.capture.cadence import Cadence
from signkeys.capture.devices import TIMEOUT_S, Device, Shot
from signkeys.capture.files import USUAL_FPS
from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame, same_picture

_GAP_S, _RESTING_GAP_S = 0.022, 0.085  # About 30 frames a second of a faster camera's, and 10 at rest.
_SLOWED = 0.72  # Dim light takes a camera from 30 frames a second to 20, 15 or fewer.
_FROZEN_S, _UNREADABLE_S = 2.5, 1.5
_LONGEST_BURST, _BACKLOG = 60, 1.5  # In frames; and in bursts, of which a steady camera's are one frame long.


class LiveSource:
    def __init__(self, open_device: Callable[[], Device], frozen_on: np.ndarray | None = None) -> None:
        """`frozen_on` is the picture that this camera last stuck at, which is no sign of its recovery."""
        self._resting, self._running, self._frozen_on = False, True, frozen_on
        self._device: Device | None = None
        self._error: Exception | None = None
        self._start_s = self._heard_s = time.perf_counter()
        self._cadence, self._changed = Cadence(), threading.Condition()
        self._burst: list[tuple[Shot, float]] = []
        """What has just arrived, and when."""
        self._timed: deque[tuple[Shot, float]] = deque()
        self._burst_over_s = self._given_s = -math.inf
        self._new: Frame | None = None
        self._unreadable_s = 0.0
        self._thread = threading.Thread(target=self._capture, args=[open_device], name="capture", daemon=True)
        self._thread.start()

    @property
    def slowed(self) -> bool:
        promised_fps = min(self._device.fps, USUAL_FPS) if self._device else 0
        return 1 / self._cadence.interval_s < _SLOWED * promised_fps

    def read(self, wait_s: float, resting: bool = False) -> Frame | None:
        """Each frame at most once. A reader that falls behind skips frames."""
        self._resting = resting
        with self._changed:
            self._changed.wait_for(lambda: self._timed or self._burst or self._error, wait_s)
            while not self._timed and (left_s := self._burst_over_s - time.perf_counter()) > 0:
                self._changed.wait(left_s)
            if self._burst and time.perf_counter() >= self._burst_over_s:
                self._end_burst()
            shot, time_s = self._timed.popleft() if self._timed else ((None, None), None)
        if self._device and time_s is not None:
            return self._checked(self._device, shot, time_s)
        if self._error:
            raise self._error
        if self._device and time.perf_counter() - self._heard_s > TIMEOUT_S:
            raise _lost(self._device)
        return None

    def close(self) -> None:
        """Releases the camera. One that hangs is released when its driver returns."""
        self._running = False
        self._thread.join(1)

    def _checked(self, device: Device, shot: Shot, time_s: float) -> Frame | None:
        picture, depth = shot
        if picture is not None and device.packed:
            picture = cv2.imdecode(picture, cv2.IMREAD_COLOR)
        step_s, self._given_s = min(time_s - self._given_s, _RESTING_GAP_S), time_s
        self._unreadable_s = max(self._unreadable_s + (step_s if picture is None else -step_s), 0)
        if self._unreadable_s > _UNREADABLE_S:
            raise SignKeysError(f"{device.name} sends pictures that cannot be read. Check its cable or its network.")
        if picture is None:
            return None
        repeated = self._new is not None and same_picture(self._new.picture, picture)
        if self._new and repeated and time_s - self._new.time_s > _FROZEN_S:
            raise SignKeysError(f"{device.name} is frozen or covered. Uncover it, or plug it in again.")
        frame = Frame(picture, time_s, repeated, depth)
        self._new = self._new if repeated else frame
        self._frozen_on = self._frozen_on if same_picture(self._frozen_on, picture) else None
        return frame if self._frozen_on is None else None

    def _end_burst(self) -> None:
        (shots, arrivals_s), self._burst = zip(*self._burst, strict=True), []
        times_s = self._cadence.times_s(len(shots), arrivals_s[-1])
        oldest_s = times_s[0] - _BACKLOG * max(times_s[-1] - times_s[0], self._cadence.interval_s)
        while self._timed and self._timed[0][1] < oldest_s:
            self._timed.popleft()
        kept_s = -math.inf
        for shot, time_s in zip(shots, times_s, strict=True):
            if time_s - kept_s >= self._gap_s:
                self._timed.append((shot, kept_s := time_s))

    @property
    def _gap_s(self) -> float:
        return _RESTING_GAP_S if self._resting else _GAP_S

    def _capture(self, open_device: Callable[[], Device]) -> None:
        try:
            device = open_device()
            self._start_s = self._heard_s = time.perf_counter()
            self._device = device
            try:
                self._hand_over(device)
            finally:
                device.video.release()
            raise _lost(device)
        except Exception as error:
            with self._changed:
                self._error = error
                self._changed.notify()

    def _hand_over(self, device: Device) -> None:
        kept_s = -math.inf
        while self._running and device.video.grab():
            before_s, self._heard_s = self._heard_s, time.perf_counter()
            in_burst = self._cadence.arrived(now_s := self._heard_s - self._start_s)
            if not in_burst and now_s - kept_s < self._gap_s:
                continue
            kept_s, shot = now_s, device.retrieve()
            with self._changed:
                if self._burst and (not in_burst or len(self._burst) >= _LONGEST_BURST):
                    self._end_burst()
                self._burst.append((shot, now_s))
                # Only a frame that comes late can be the start of a burst, so no other waits for more.
                late = in_burst or self._heard_s - before_s > 2 * self._cadence.interval_s
                self._burst_over_s = time.perf_counter() + self._cadence.burst_gap_s * late
                self._changed.notify()


def _lost(device: Device) -> SignKeysError:
    return SignKeysError(f"{device.name} stopped sending pictures. Check its plug.")
