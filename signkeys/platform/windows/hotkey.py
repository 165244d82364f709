"""The global hotkey. It is registered with the system, so SignKeys sees no other key."""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes import wintypes

from signkeys.platform.system import hotkey_parts, hotkey_taken
from signkeys.platform.windows.layout import Layout

_WM_QUIT, _WM_HOTKEY, _NO_REPEAT, _VK_F1 = 0x12, 0x312, 0x4000, 0x70
_SHIFT, _CTRL, _ALT, _RIGHT_ALT = 0x10, 0x11, 0x12, 0xA5


def listen(hotkey: str, pressed: Callable[[], object]) -> Callable[[], None]:
    mask, key = hotkey_parts(hotkey, {"alt": 1, "ctrl": 2, "shift": 4, "super": 8})
    code = ord(key.upper()) if len(key) == 1 else _VK_F1 + int(key[1:]) - 1
    user32, registered = ctypes.windll.user32, Future[bool]()

    def wait() -> None:
        registered.set_result(bool(user32.RegisterHotKey(None, 1, mask | _NO_REPEAT, code)))
        message = wintypes.MSG()
        while registered.result() and user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if message.message == _WM_HOTKEY and _is_altgr_character(code):
                user32.UnregisterHotKey(None, 1)
                user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), 0, 0)  # The user's own release follows.
                user32.RegisterHotKey(None, 1, mask | _NO_REPEAT, code)
            elif message.message == _WM_HOTKEY:
                pressed()
        user32.UnregisterHotKey(None, 1)

    def stop() -> None:
        user32.PostThreadMessageW(thread.native_id, _WM_QUIT, 0, 0)
        thread.join(1)

    thread = threading.Thread(target=wait, name="hotkey", daemon=True)
    thread.start()
    if not registered.result():
        raise hotkey_taken(hotkey)
    return stop


def _is_altgr_character(code: int) -> bool:
    """Windows takes AltGr for Ctrl+Alt, so a hotkey would swallow what the focused window's layout has there."""
    held = {key for key in (_SHIFT, _CTRL, _ALT, _RIGHT_ALT) if ctypes.windll.user32.GetAsyncKeyState(key) & 0x8000}
    return {_CTRL, _RIGHT_ALT} <= held and Layout().typed_by(code, held) != ""
