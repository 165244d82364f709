"""Opens webcams and streams."""

import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil

from signkeys.capture.directshow import DirectShowCapture
from signkeys.capture.files import USUAL_FPS, ask_for_jpegs
from signkeys.capture.listing import camera_index, driver_of, listed_camera
from signkeys.core.addresses import is_address, is_url, shown
from signkeys.core.errors import NoCameraError, SignKeysError
from signkeys.platform.current import SYSTEM

TIMEOUT_S = 3.0
# As JPEG or not, and the size. Many cameras reach their full rate only as JPEG, which costs a little to decode.
_MODES = [(False, 640, 480), (True, 640, 480), (True, 1280, 720), (False, 640, 360)]
_PORTS = {"http": 80, "https": 443, "rtsp": 554}
DEPTH_CAMERA = "depth"
_DEPTH_BACKENDS = {
    cv2.CAP_OBSENSOR: (cv2.CAP_OBSENSOR_BGR_IMAGE, cv2.CAP_OBSENSOR_DEPTH_MAP),
    cv2.CAP_OPENNI2: (cv2.CAP_OPENNI_BGR_IMAGE, cv2.CAP_OPENNI_DEPTH_MAP),
    cv2.CAP_INTELPERC: (cv2.CAP_INTELPERC_IMAGE, cv2.CAP_INTELPERC_DEPTH_MAP),
}

Shot = tuple[np.ndarray | None, np.ndarray | None]
"""A picture, unless it could not be decoded, and any depth."""


@dataclass(frozen=True)
class Device:
    video: cv2.VideoCapture | DirectShowCapture
    name: str
    packed: bool = False
    """Its frames come as JPEG files, so those that are skipped need no decoding."""
    fps: float = 0.0
    """What it has promised, if anything."""
    channels: tuple[int, int] | None = None
    """Of a depth camera: those of its picture and its depth."""

    def retrieve(self) -> Shot:
        good, picture = self.video.retrieve(flag=self.channels[0]) if self.channels else self.video.retrieve()
        deep, depth = self.video.retrieve(flag=self.channels[1]) if self.channels else (False, None)
        return picture if good else None, depth if deep else None


def open_device(source: str) -> Device:
    if is_url(source):
        return _open_stream(source)
    if source.casefold() == DEPTH_CAMERA:
        return _open_depth_camera()
    if (index := camera_index(source)) is None:
        if is_address(source):
            raise NoCameraError(f"{shown(source)}: a camera's address must start with http:// or rtsp://.")
        raise NoCameraError(
            f"{source}: there is no such file, and no camera of that name. Plug it in, or pick another."
        )
    if obstacle := SYSTEM.camera_obstacle(index):
        raise SignKeysError(obstacle)
    listed = listed_camera(source)
    name = f'The camera "{listed[0]}"' if listed else f"Camera {index}"
    video = DirectShowCapture(index) if driver_of(index) == cv2.CAP_DSHOW else cv2.VideoCapture(index)
    with ExitStack() as on_failure:
        on_failure.callback(video.release)
        if (opened := video.isOpened()) and (fps := _start(video)) is not None:
            on_failure.pop_all()
            return Device(video, name, fps=fps)
    if not (listed or opened):
        which = f" as number {index}" * (source != "0")
        raise NoCameraError(f"No camera was found{which}. Plug one in, or pick another.")
    raise SignKeysError(f"{name} is busy or blocked. Close other programs that use it, and {SYSTEM.camera_remedy}.")


def try_stream(address: str) -> None:
    """Raises unless it gives a picture."""
    if not is_url(address):
        raise SignKeysError("A camera's address must start with http:// or rtsp://.")
    stream = _open_stream(address)
    sends = stream.video.grab()
    stream.video.release()
    if not sends:
        raise SignKeysError(f"{stream.name} sends no picture. Check the address.")


def _open_depth_camera() -> Device:
    for backend, channels in _DEPTH_BACKENDS.items():
        if (video := cv2.VideoCapture(0, backend)).isOpened():
            video.set(cv2.CAP_PROP_OPENNI_REGISTRATION, 1)  # So that both show the same view, where it must be asked.
            return Device(video, "The depth camera", channels=channels)
    raise NoCameraError("No depth camera was found that OpenCV can open. Plug one in, or pick another camera.")


def _start(video: cv2.VideoCapture | DirectShowCapture) -> float | None:
    """Gives the rate that the camera promises, or None if it sends no picture."""
    if isinstance(video, DirectShowCapture):
        # A rate that was measured in dim light is no promise, and would silence the warning about it.
        return USUAL_FPS if _choose_mode(partial(video.ask_for, USUAL_FPS)) else None
    fps = _choose_mode(partial(_ask_for, video, video.get(cv2.CAP_PROP_FOURCC)))
    return fps if video.read()[0] else None


def _choose_mode(ask_for: Callable[[bool, int, int], float]) -> float:
    """The first that is fast enough, or else the fastest. Gives its rate."""
    rates = []
    for mode in _MODES:
        rates.append(ask_for(*mode))
        if not 0 < rates[-1] < USUAL_FPS - 1:
            return rates[-1]
    return ask_for(*_MODES[rates.index(max(rates))])


def _ask_for(video: cv2.VideoCapture, own_format: float, jpeg: bool, width: int, height: int) -> float:
    """Gives the rate, which is 0 if the driver does not say."""
    if video.get(cv2.CAP_PROP_FOURCC) != (wanted := cv2.VideoWriter.fourcc(*"MJPG") if jpeg else own_format):
        video.set(cv2.CAP_PROP_FOURCC, wanted)
    video.set(cv2.CAP_PROP_FRAME_WIDTH, width)
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
    video.set(cv2.CAP_PROP_FPS, USUAL_FPS)
    return max(video.get(cv2.CAP_PROP_FPS), 0)


def _open_stream(url: str) -> Device:
    name, limit_ms = f"The stream from {shown(url)}", int(TIMEOUT_S * 1000)
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # As in OpenCV's build for Windows on Arm.
        raise SignKeysError(f"{name} cannot be opened with this Python's OpenCV. Use the SignKeys installer.")
    # FFmpeg would first listen to five seconds of an MJPEG stream, to guess its rate.
    if urlsplit(url.split("/")[0]).scheme.startswith("http"):
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "fpsprobesize;0")
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit_ms]
    video = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [*limits, cv2.CAP_PROP_N_THREADS, 1])
    if not video.isOpened():
        raise SignKeysError(f"{name} cannot be opened. Check the address, and that the camera is on and free.")
    return Device(video, name, ask_for_jpegs(video))


def in_use(source: str) -> bool:
    """Whether another program on this machine has the camera, or is connected to the stream's server."""
    if not is_url(source):
        return (index := camera_index(source)) is not None and SYSTEM.camera_in_use(index)
    with suppress(OSError, ValueError, psutil.Error):
        parts = urlsplit(source)
        found = socket.getaddrinfo(parts.hostname, parts.port or _PORTS.get(parts.scheme), type=socket.SOCK_STREAM)
        servers = {each[4][:2] for each in found}
        connections = psutil.net_connections("tcp")
        return any(each.status == psutil.CONN_ESTABLISHED and each.raddr in servers for each in connections)
    return False
