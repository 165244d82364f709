"""Lists the cameras, and tells whether another program has one."""

import os
import winreg
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import cv2
import psutil

# Listing takes COM, which crashed when threads came and went, so one lasting thread does it.
_LISTER = ThreadPoolExecutor(1, "cameras")
_USES = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
_FROM_1601_S = 11_644_473_600


@dataclass(frozen=True)
class Camera:
    index: int
    name: str


def list_cameras() -> list[Camera]:
    return _LISTER.submit(_listed).result()


def _listed() -> list[Camera]:
    from signkeys.platform.windows.video_inputs import names

    return [Camera(index, name) for index, name in enumerate(names(), cv2.CAP_DSHOW)]


def camera_in_use(index: int) -> bool:
    """Windows notes when each program started and stopped using a camera, though not which camera."""
    hives, paths = (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE), (_USES, _USES + r"\NonPackaged")
    return any(_is_running(*use) for hive, path in product(hives, paths) for use in _unfinished_uses(hive, path))


def _unfinished_uses(hive: int, path: str) -> Iterator[tuple[str, float]]:
    """Each program's name, and when it took the camera."""
    with suppress(OSError), winreg.OpenKey(hive, path) as programs:
        for at in range(winreg.QueryInfoKey(programs)[0]):
            name = winreg.EnumKey(programs, at)
            with suppress(OSError), winreg.OpenKey(programs, name) as program:
                start, stop = (winreg.QueryValueEx(program, f"LastUsedTime{each}")[0] for each in ("Start", "Stop"))
                if start and not stop:
                    yield name, start / 1e7 - _FROM_1601_S


def _is_running(name: str, since_s: float) -> bool:
    """A program that crashed, or was cut off, never stopped. A name is a path with # in it, or a Store package's."""
    name = name.lower()
    for process in psutil.process_iter(["name", "exe", "create_time"], ad_value=None):
        file, path, started_s = (process.info[each] for each in ("name", "exe", "create_time"))
        if process.pid != os.getpid() and (started_s or 0) <= since_s:
            package = name.partition("_")[0] + "_"
            if name.endswith(f"#{file}".lower()) if "#" in name else package in (path or "").lower():
                return True
    return False
