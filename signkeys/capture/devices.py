"""Opens webcams and streams."""

import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil

from signkeys.capture.files import USUAL_FPS
from signkeys.capture.listing import camera_indices, listed_camera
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
    video: cv2.VideoCapture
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
    if not (indices := camera_indices(source)):
        if is_address(source):
            raise NoCameraError(f"{shown(source)}: a camera's address must start with http:// or rtsp://.")
        raise NoCameraError(
            f"{source}: there is no such file, and no camera of that name. Plug it in, or pick another."
        )
    if obstacle := SYSTEM.camera_obstacle(indices[0]):
        raise SignKeysError(obstacle)
    listed, opened = listed_camera(source), False
    name = f'The camera "{listed[0]}"' if listed else f"Camera {indices[0]}"
    for video in map(cv2.VideoCapture, indices):
        if video.isOpened():
            opened, fps = True, _choose_mode(video)
            if video.read()[0]:
                return Device(video, name, fps=fps)
        video.release()
    if not (listed or opened):
        which = f" as number {indices[0]}" * (source != "0")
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


def _choose_mode(video: cv2.VideoCapture) -> float:
    """The first that is fast enough, or else the fastest. Gives its rate, which is 0 if the driver does not say."""
    own_format, rates = video.get(cv2.CAP_PROP_FOURCC), []

    def ask_for(jpeg: bool, width: int, height: int) -> float:
        if video.get(cv2.CAP_PROP_FOURCC) != (wanted := cv2.VideoWriter.fourcc(*"MJPG") if jpeg else own_format):
            video.set(cv2.CAP_PROP_FOURCC, wanted)
        video.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        video.set(cv2.CAP_PROP_FPS, USUAL_FPS)
        return max(video.get(cv2.CAP_PROP_FPS), 0)

    for mode in _MODES:
        rates.append(ask_for(*mode))
        if not 0 < rates[-1] < USUAL_FPS - 1:
            return rates[-1]
    return ask_for(*_MODES[rates.index(max(rates))])


def _open_stream(url: str) -> Device:
    name, limit_ms = f"The stream from {shown(url)}", int(TIMEOUT_S * 1000)
    # FFmpeg would first listen to five seconds of an MJPEG stream, to guess its rate.
    if urlsplit(url.split("/")[0]).scheme.startswith("http"):
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "fpsprobesize;0")
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit_ms]
    video = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [*limits, cv2.CAP_PROP_N_THREADS, 1])
    if not video.isOpened():
        raise SignKeysError(f"{name} cannot be opened. Check the address, and that the camera is on and free.")
    jpeg = int(video.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little").upper() == b"MJPG"
    return Device(video, name, jpeg and video.set(cv2.CAP_PROP_FORMAT, -1))


def in_use(source: str) -> bool:
    """Whether another program on this machine has the camera, or is connected to the stream's server."""
    if not is_url(source):
        return any(map(SYSTEM.camera_in_use, camera_indices(source)[:1]))
    with suppress(OSError, ValueError, psutil.Error):
        parts = urlsplit(source)
        found = socket.getaddrinfo(parts.hostname, parts.port or _PORTS.get(parts.scheme), type=socket.SOCK_STREAM)
        servers = {each[4][:2] for each in found}
        connections = psutil.net_connections("tcp")
        return any(each.status == psutil.CONN_ESTABLISHED and each.raddr in servers for each in connections)
    return False
