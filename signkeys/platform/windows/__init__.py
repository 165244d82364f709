"""Windows, and Wine."""

import ctypes

from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.platform.shortcuts import IN_A_TERMINAL, ON_WINDOWS
from signkeys.platform.system import System, instance_name
from signkeys.platform.windows import cameras, hotkey, lock_screen, login, tray

_ALREADY_EXISTS = 183


def _open_keyboard() -> DesktopKeyboard:
    from signkeys.platform.windows.keyboard import WindowsKeyboard

    return WindowsKeyboard()


def _open_field_reader() -> FieldReader:
    from signkeys.platform.windows.fields import AutomationReader

    return AutomationReader()


def _claim_instance() -> int | None:
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    mutex = kernel.CreateMutexW(None, False, instance_name())
    return None if ctypes.get_last_error() == _ALREADY_EXISTS else mutex


SYSTEM = System(
    open_keyboard=_open_keyboard,
    shortcuts=ON_WINDOWS,
    shortcuts_in_a_terminal=IN_A_TERMINAL,
    open_field_reader=_open_field_reader,
    claim_instance=_claim_instance,
    watch_lock_screen=lambda: lock_screen.screen_locked,
    listen_for_hotkey=hotkey.listen,
    starts_at_login=login.starts_at_login,
    start_at_login=login.start_at_login,
    camera_in_use=cameras.camera_in_use,
    list_cameras=cameras.list_cameras,
    camera_remedy="allow desktop apps to use it under Settings, Privacy & security, Camera",
    own_memory=lambda process: process.memory_info().private,
    qt_follows_desktop=not hasattr(ctypes.windll.ntdll, "wine_get_version"),  # Qt aborts on Wine's colours.
    start_pystray=tray.start,
    pystray_text=lambda text: text.replace("&", "&&"),
)
