"""Finds and opens webcams and streams."""

import os
import re
import socket
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import psutil

from signkeys.core.addresses import is_address, is_url, shown
from signkeys.core.errors import NoCameraError, SignKeysError
from signkeys.platform.current import SYSTEM

TIMEOUT_S = 3.0
_CAMERA_MODE = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: 30}
_PORTS = {"http": 80, "https": 443, "rtsp": 554}


@dataclass(frozen=True)
class Device:
    video: cv2.VideoCapture
    name: str
    packed: bool = False
    """Its frames come as JPEG files, so those that are skipped need no decoding."""


def cameras() -> dict[str, int]:
    """OpenCV's index for each camera, by name. Each is listed once for each driver, and counts once."""
    listed = SYSTEM.list_cameras()
    found: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for camera in sorted(listed, key=lambda each: each.index % 100):
        # Listed indices carry the driver in their hundreds.
        if camera.index // 100 == next(each for each in listed if each.name == camera.name).index // 100:
            seen[camera.name] += 1
            found[camera.name + (f" {seen[camera.name]}" if seen[camera.name] > 1 else "")] = camera.index
    return found


def camera_index(source: str) -> int | None:
    """The camera of that number or name, or else the first whose name holds it."""
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", source):
        return int(number[1])
    matches = {known: index for known, index in cameras().items() if source.casefold() in known.casefold()}
    return matches.get(source, next(iter(matches.values()), None))


def open_device(source: str) -> Device:
    if is_url(source):
        return _open_stream(source)
    if (index := camera_index(source)) is None:
        if is_address(source):
            raise NoCameraError(f"{shown(source)}: a camera's address must start with http:// or rtsp://.")
        raise NoCameraError(
            f"{source}: there is no such file, and no camera of that name. Plug it in, or pick another."
        )
    video = cv2.VideoCapture(index)
    listed = [name for name, each in cameras().items() if each % 100 == index % 100]
    if not video.isOpened():
        node = Path(f"/dev/video{index % 100}")
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            raise SignKeysError(f'There is no permission to use {node}. Add this user to the group "video".')
        if not listed:
            raise NoCameraError(f"No camera was found as number {index}. Plug one in, or pick another.")
    name = f'The camera "{listed[0]}"' if listed else f"Camera {index}"
    for setting, value in _CAMERA_MODE.items():
        video.set(setting, value)
    if not video.read()[0]:
        video.release()
        raise SignKeysError(f"{name} is busy or blocked. Close other programs that use it, and {SYSTEM.camera_remedy}.")
    return Device(video, name)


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
        return (index := camera_index(source)) is not None and SYSTEM.camera_in_use(index)
    with suppress(OSError, ValueError, psutil.Error):
        parts = urlsplit(source)
        found = socket.getaddrinfo(parts.hostname, parts.port or _PORTS.get(parts.scheme), type=socket.SOCK_STREAM)
        servers = {each[4][:2] for each in found}
        connections = psutil.net_connections("tcp")
        return any(each.status == psutil.CONN_ESTABLISHED and each.raddr in servers for each in connections)
    return False
