"""Starts pystray's icon, so that its menu leaves the focus where the user was working."""

import ctypes
import threading
from ctypes import byref, wintypes
from typing import Any

_WM_NOTIFY, _WM_RBUTTONUP = 0x40B, 0x205  # pystray's own message, and what it carries for the menu.
_NEXT, _EXTENDED_STYLE, _TOPMOST, _TOOL, _NO_ACTIVATE, _CLOAKED = 2, -20, 0x8, 0x80, 0x8000000, 14
_SHOWING_S = 5.0


def start(icon: Any) -> None:
    """pystray must bring a hidden window to the front for its menu, and never sends that back."""
    show_menu = icon._message_handlers[_WM_NOTIFY]

    def clicked(wparam: int, lparam: int) -> None:
        show_menu(wparam, lparam)
        user32 = ctypes.windll.user32
        if lparam == _WM_RBUTTONUP and user32.GetForegroundWindow() == icon._hwnd and (window := _last_used()):
            user32.SetForegroundWindow(window)

    icon._message_handlers[_WM_NOTIFY] = clicked
    _show(icon)


def _show(icon: Any) -> None:
    """Waits for pystray's thread, which would lose a picture or title that is set while it shows the first."""
    shown = threading.Event()

    def set_up(_: object) -> None:
        icon.visible = True
        shown.set()

    icon.run_detached(set_up)
    shown.wait(_SHOWING_S)


def _last_used() -> int:
    """The highest ordinary window. By now the taskbar has had the focus, so Windows cannot say."""
    user32 = ctypes.windll.user32
    window = user32.GetTopWindow(None)
    while window and not _is_ordinary(window):
        window = user32.GetWindow(window, _NEXT)
    return window


def _is_ordinary(window: int) -> bool:
    user32, cloaked = ctypes.windll.user32, wintypes.DWORD()  # As on another virtual desktop.
    ctypes.windll.dwmapi.DwmGetWindowAttribute(window, _CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
    special = user32.GetWindowLongW(window, _EXTENDED_STYLE) & (_TOPMOST | _TOOL | _NO_ACTIVATE)
    shown = user32.IsWindowVisible(window) and not (user32.IsIconic(window) or cloaked.value)
    return bool(shown and user32.IsWindowEnabled(window) and user32.GetWindowTextLengthW(window) and not special)
