"""Lists the cameras, and tells whether another program has one."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import psutil
from cv2_enumerate_cameras import enumerate_cameras


def list_cameras() -> list[Any]:
    """Listing opens every camera, so it is done only when their device files change."""
    return _listed(frozenset((node, node.lstat().st_ctime_ns) for node in Path("/dev").glob("video*") if node.exists()))


@lru_cache(maxsize=1)
def _listed(_: object) -> list[Any]:
    return enumerate_cameras()


def camera_in_use(index: int) -> bool:
    return held_open(Path(f"/dev/video{index % 100}"))


def held_open(device: Path) -> bool:
    for pid in psutil.pids() if device.exists() else ():
        with suppress(OSError):  # Another user's, or gone since it was listed.
            for descriptor in Path(f"/proc/{pid}/fd").iterdir() if pid != os.getpid() else ():
                with suppress(OSError):
                    if descriptor.readlink() == device:
                        return True
    return False
