"""macOS."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import Quartz

from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.platform.macos import cameras, hotkey, login, process, windows
from signkeys.platform.shortcuts import ON_MACOS
from signkeys.platform.system import System, do_nothing

_ACTIVITY = process.prepare()  # Every command imports this on the main thread, before it starts another.


def _open_keyboard() -> DesktopKeyboard:
    from signkeys.platform.macos.keyboard import MacKeyboard

    return MacKeyboard()


def _open_field_reader() -> FieldReader:
    from signkeys.platform.macos.fields import AxReader

    return AxReader()


def _claim_instance() -> int | None:
    """A lock on a folder that is there already. It lasts until this program ends."""
    home = Path(os.environ.get("SIGNKEYS_HOME") or Path.home())
    with suppress(OSError):
        home.mkdir(0o700, parents=True, exist_ok=True)
    folder = os.open(home if home.is_dir() else Path.home(), os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return None
    return folder


def _screen_locked() -> bool:
    session = Quartz.CGSessionCopyCurrentDictionary() or {}
    return bool(session.get("CGSSessionScreenIsLocked")) or not session.get("kCGSSessionOnConsoleKey", True)


def _start_pystray(icon: Any) -> None:
    """Qt's event loop is the application's own, and the icon must be shown from its thread."""
    icon.run_detached(do_nothing)
    icon.visible = True


SYSTEM = System(
    open_keyboard=_open_keyboard,
    shortcuts=ON_MACOS,
    shortcuts_in_a_terminal={},
    open_field_reader=_open_field_reader,
    claim_instance=_claim_instance,
    watch_lock_screen=lambda: _screen_locked,
    listen_for_hotkey=hotkey.listen,
    starts_at_login=login.starts_at_login,
    start_at_login=login.start_at_login,
    camera_in_use=cameras.camera_in_use,
    list_cameras=cameras.list_cameras,
    camera_rank=lambda camera: camera.rank,
    camera_obstacle=cameras.camera_obstacle,
    show_on_every_space=windows.show_on_every_space,
    start_pystray=_start_pystray,
)
