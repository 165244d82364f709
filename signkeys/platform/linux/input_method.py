"""Whether IBus or Fcitx would make other characters of Latin keys, as for Korean or Japanese."""

import math
import subprocess
import time
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse
from jeepney.io.blocking import open_dbus_connection

from signkeys.platform.linux.bus import call, value_of

_IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_FCITX = DBusAddress("/controller", "org.fcitx.Fcitx5", "org.fcitx.Fcitx.Controller1")
_ENGINES_NAME = 2
_RETRY_S = 20.0


class InputMethod:
    def __init__(self) -> None:
        self._ibus: Any = None
        self._session: Any = None
        self._try_s = -math.inf

    def converts(self) -> bool:
        self._connect()
        return self._ibus_converts() or self._fcitx_converts()

    def close(self) -> None:
        for bus in filter(None, (self._ibus, self._session)):
            bus.close()

    def _ibus_converts(self) -> bool:
        try:
            return bool(self._ibus) and not value_of(self._ibus, _IBUS, "GlobalEngine")[1][_ENGINES_NAME].startswith(
                "xkb:"
            )
        except (DBusErrorResponse, TimeoutError):  # It has no engine yet.
            return False
        except OSError:
            self._ibus, self._try_s = None, -math.inf
            return False

    def _fcitx_converts(self) -> bool:
        with suppress(OSError, DBusErrorResponse):
            name = call(self._session, _FCITX, "CurrentInputMethod")[0] if self._session else ""
            return bool(name) and not name.startswith("keyboard-")
        return False

    def _connect(self) -> None:
        if time.monotonic() < self._try_s:
            return
        self._try_s = time.monotonic() + _RETRY_S
        with suppress(OSError, KeyError, RuntimeError):
            self._session = self._session or open_dbus_connection("SESSION")
        with suppress(OSError, ValueError, RuntimeError, subprocess.SubprocessError):
            self._ibus = self._ibus or open_dbus_connection(_ibus_address())


def _ibus_address() -> str:
    """IBus has a bus of its own."""
    return subprocess.run(["ibus", "address"], capture_output=True, text=True, check=True, timeout=2).stdout.strip()
