"""Lists the cameras, and tells whether another program has one."""

import ctypes
import winreg
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil
from cv2_enumerate_cameras import enumerate_cameras

# Listing takes COM, which crashed when threads came and went, so one lasting thread does it.
_LISTER = ThreadPoolExecutor(1, "cameras", ctypes.windll.ole32.CoInitialize, (None,))
_USES = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def list_cameras() -> list[Any]:
    return _LISTER.submit(enumerate_cameras).result()


def camera_in_use(index: int) -> bool:
    """Windows notes when each program started and stopped using a camera, though not which camera."""
    return any(_in_use(path) for path in (_USES, _USES + r"\NonPackaged"))


def _in_use(path: str) -> bool:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as programs:
        for at in range(winreg.QueryInfoKey(programs)[0]):
            name = winreg.EnumKey(programs, at)
            with suppress(OSError), winreg.OpenKey(programs, name) as program:
                start, stop = (winreg.QueryValueEx(program, f"LastUsedTime{each}")[0] for each in ("Start", "Stop"))
                # A program that was cut off by a power failure never stopped.
                since_boot = start / 1e7 - 11_644_473_600 > psutil.boot_time()
                if not stop and since_boot and name.replace("#", "\\").lower() != psutil.Process().exe().lower():
                    return True
    return False
