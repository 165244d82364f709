"""Lists the V4L2 cameras, and tells whether another program has one."""

import errno
import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import psutil
from cv2_enumerate_cameras import enumerate_cameras

_ENUM_FMT, _REQBUFS, _CAPTURE, _MMAP = 0xC0405602, 0xC0145608, 1, 1
_NO_COLOUR = {b"GREY", b"Y10 ", b"Y12 ", b"Y16 ", b"Y8I ", b"Y12I", b"Z16 "}  # Infrared and depth.


def list_cameras() -> list[Any]:
    """Listing opens every camera, so it is done only when their device files change."""
    return _listed(frozenset((node, node.lstat().st_ctime_ns) for node in Path("/dev").glob("video*") if node.exists()))


@lru_cache(maxsize=1)
def _listed(_: object) -> list[Any]:
    """Each is listed for GStreamer too, which our OpenCV lacks."""
    found = [each for each in enumerate_cameras() if each.index // 100 == cv2.CAP_V4L2 // 100]
    return [each for each in found if not set() < set(_formats(_node(each.index))) <= _NO_COLOUR]


def _formats(node: Path) -> Iterator[bytes]:
    with suppress(OSError), node.open("rb", buffering=0) as device:
        for at in count():
            yield fcntl.ioctl(device, _ENUM_FMT, struct.pack("II56x", at, _CAPTURE))[44:48]


def _node(index: int) -> Path:
    return Path(f"/dev/video{index % 100}")


def camera_obstacle(index: int) -> str:
    denied = (node := _node(index)).exists() and not os.access(node, os.R_OK | os.W_OK)
    return f'There is no permission to use {node}. Add this user to the group "video".' if denied else ""


def camera_in_use(index: int) -> bool:
    """PipeWire may keep an idle camera open for ever. The driver is asked only then, since asking wakes the camera."""
    return held_open(_node(index)) and _claimed(_node(index))


def _claimed(node: Path) -> bool:
    """A request for no buffers claims nothing, and is refused while another program has some."""
    try:
        with node.open("rb", buffering=0) as device:
            fcntl.ioctl(device, _REQBUFS, struct.pack("III8x", 0, _CAPTURE, _MMAP))
    except OSError as error:
        return error.errno == errno.EBUSY
    return False


def held_open(device: Path) -> bool:
    for pid in psutil.pids() if device.exists() else ():
        with suppress(OSError):  # Another user's, or gone since it was listed.
            for descriptor in Path(f"/proc/{pid}/fd").iterdir() if pid != os.getpid() else ():
                with suppress(OSError):
                    if descriptor.readlink() == device:
                        return True
    return False
