"""Whether the screen is locked: by the session's own word, or by what the lockers that tell nobody do."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from jeepney import DBusAddress, DBusErrorResponse
from jeepney.io.blocking import open_dbus_connection
from Xlib import display, error

from signkeys.platform.linux.bus import call, value_of
from signkeys.platform.linux.wayland_focus import watch_focus
from signkeys.platform.linux.x11_grab import KeyboardGrab

_SAVERS = [
    DBusAddress(f"/org/{each}/ScreenSaver", *[f"org.{each}.ScreenSaver"] * 2)
    for each in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]
# GNOME's own name for that is a helper's, which runs only once somebody has started it.
_SAVERS += [DBusAddress("/org/gnome/ScreenSaver", "org.gnome.Shell.ScreenShield", "org.gnome.ScreenSaver")]
_SESSION = DBusAddress(
    "/org/freedesktop/login1/session/auto", "org.freedesktop.login1", "org.freedesktop.login1.Session"
)
_LOCKER_STARTS_S = 5.0


class LockScreen:
    def __init__(self) -> None:
        self._session, self._system = _bus("SESSION"), _bus("SYSTEM")
        self._focused_window, self._focused_s = watch_focus(), time.time()
        self._grab: KeyboardGrab | None = None
        if not os.environ.get("WAYLAND_DISPLAY"):
            with suppress(error.DisplayError, error.ConnectionClosedError, OSError):
                self._grab = KeyboardGrab(display.Display())

    def locked(self) -> bool:
        questions: list[Callable[[], object]] = [self._wayland_locker, *([self._grab.is_a_lock] if self._grab else [])]
        questions += [self._session_is_shut] if self._system else []
        questions += [partial(call, self._session, saver, "GetActive") for saver in _SAVERS if self._session]
        for question in questions:
            with suppress(DBusErrorResponse, OSError, error.ConnectionClosedError):
                if question() in (True, (True,)):
                    return True
        return False

    def _session_is_shut(self) -> bool:
        """One that another user's has replaced on the screen may not be locked."""
        return value_of(self._system, _SESSION, "LockedHint") or not value_of(self._system, _SESSION, "Active")

    def _wayland_locker(self) -> bool:
        """No window has the focus under a launcher either, but only a locker can check a password."""
        if (window := self._focused_window()) is None or window.identity is not None:
            self._focused_s = time.time()
            return False
        return any(map(self._checks_passwords, psutil.process_iter()))

    def _checks_passwords(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            if process.uids().real == os.getuid():
                try:
                    libraries = Path(f"/proc/{process.pid}/maps").read_bytes()
                except PermissionError:  # It has raised its rights, as one that reads the password file does.
                    return process.create_time() > self._focused_s - _LOCKER_STARTS_S
                return b"/libpam.so" in libraries and b"/libwayland-client.so" in libraries
        return False


def _bus(kind: str) -> Any:
    try:
        return open_dbus_connection(kind)
    except (OSError, KeyError, RuntimeError, ValueError):
        return None
