"""Whatever `--source` names."""

import re
import time
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from signkeys.capture.devices import open_device
from signkeys.capture.files import is_picture, read_picture, read_video
from signkeys.capture.listing import camera_number
from signkeys.capture.live import LiveSource
from signkeys.core.addresses import is_address
from signkeys.core.frame import Frame, Frames

_PICTURE_HELD_S, _PICTURE_FPS = 1.5, 30


class RecordingEndedError(Exception):
    """It has been played to its end, which is no failure."""


class Source(Protocol):
    @property
    def slowed(self) -> bool:
        """The camera sends far fewer frames than it promised."""

    def read(self, wait_s: float, resting: bool = False) -> Frame | None:
        """None if no frame comes in time. While `resting`, nothing is happening, so fewer frames will do."""

    def close(self) -> None: ...


def open_source(source: str, frozen_on: np.ndarray | None = None) -> Source:
    return FileSource(Path(source)) if is_file(source) else LiveSource(partial(open_device, source), frozen_on)


def is_file(source: str) -> bool:
    """Or else it is a camera's index, name or URL. A file that is missing still looks like one."""
    if is_address(source) or camera_number(source) is not None:
        return False
    return re.search(r"\.[A-Za-z]\w{1,3}$|^[./\\~]|^[A-Za-z]:[/\\]", source) is not None or Path(source).exists()


def read_recording(path: Path) -> Frames:
    """A video's frames, or a picture as the video of a hand held still."""
    if not is_picture(path):
        return read_video(path)
    picture = read_picture(path)
    return (Frame(picture, count / _PICTURE_FPS) for count in range(int(_PICTURE_HELD_S * _PICTURE_FPS)))


class FileSource:
    """Every frame of a recording, none before its time."""

    slowed = False

    def __init__(self, path: Path) -> None:
        self._frames = read_recording(path)
        self._next: Frame | None = None
        self._start_s: float | None = None

    def read(self, wait_s: float, resting: bool = False) -> Frame | None:
        self._next = self._next or next(self._frames, None)
        if self._next is None:
            raise RecordingEndedError
        self._start_s = self._start_s or time.monotonic()
        early_s = self._start_s + self._next.time_s - time.monotonic()
        time.sleep(min(max(early_s, 0.0), wait_s))
        if early_s > wait_s:
            return None
        frame, self._next = self._next, None
        return frame

    def close(self) -> None:
        self._frames.close()
