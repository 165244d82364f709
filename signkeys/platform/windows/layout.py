"""The keyboard layout of the window that has the focus, which need not be ours."""

import ctypes
from collections.abc import Iterable
from ctypes import wintypes
from typing import NamedTuple

_SHIFT, _CAPS_LOCK, _DOWN, _TOGGLED = 0x10, 0x14, 0x80, 1
_KEEP_DEAD_KEYS, _TO_SCAN_CODE, _LANGUAGE = 4, 0, 0x3FF
# Chinese, Japanese, Korean, Vietnamese, Amharic, Tigrinya, Yi, and the languages of South Asia. An input method hides
# behind an ordinary layout of its language, and would compose something else from that layout's keys.
_WITH_INPUT_METHODS = {0x04, 0x11, 0x12, 0x2A, 0x5E, 0x73, 0x78, 0x39, *range(0x45, 0x50), 0x5B, 0x61}

_user32 = ctypes.WinDLL("user32")  # Our own, since pynput declares other types on the shared one.
_user32.GetKeyboardLayout.restype, _user32.VkKeyScanExW.restype = wintypes.HKL, wintypes.SHORT


class _ThreadInfo(ctypes.Structure):
    _fields_ = (
        *((name, wintypes.DWORD) for name in ("size", "flags")),
        *((name, wintypes.HWND) for name in ("active", "focus", "capture", "menu", "moved", "caret")),
        ("caret_box", wintypes.RECT),
    )


class Stroke(NamedTuple):
    key: int
    scan_code: int
    shift: bool


class Layout:
    def __init__(self) -> None:
        """In Store apps and the new Notepad, the focused control has a thread and a layout apart from its window's."""
        info = _ThreadInfo(size=ctypes.sizeof(_ThreadInfo))
        _user32.GetGUIThreadInfo(0, ctypes.byref(info))
        thread = _user32.GetWindowThreadProcessId(wintypes.HWND(info.focus or _user32.GetForegroundWindow()), None)
        self._handle = wintypes.HKL(_user32.GetKeyboardLayout(thread) if thread else None)

    def stroke_for(self, character: str) -> Stroke | None:
        """Where the layout has it. None if it needs AltGr, which programs take for a shortcut's Ctrl+Alt."""
        held, key = divmod(_user32.VkKeyScanExW(wintypes.WCHAR(character), self._handle), 256)
        scan_code = _user32.MapVirtualKeyExW(key, _TO_SCAN_CODE, self._handle)
        return Stroke(key, scan_code, bool(held)) if held in (0, 1) else None

    def stroke_that_types(self, character: str) -> Stroke | None:
        """Only one that is sure to, just now. A console does not tell its layout."""
        known = self._handle.value and self._handle.value & _LANGUAGE not in _WITH_INPUT_METHODS
        if not (known and character.isprintable() and (stroke := self.stroke_for(character))):
            return None
        caps_lock = bool(_user32.GetKeyState(_CAPS_LOCK) & _TOGGLED)
        if caps_lock:  # Shift can be set to switch it off.
            stroke = stroke._replace(shift=False)
        return stroke if self.typed_by(stroke.key, [_SHIFT] * stroke.shift, caps_lock) == character else None

    def typed_by(self, key: int, held: Iterable[int], caps_lock: bool = False) -> str | None:
        """None for a dead key, and empty for one that does nothing."""
        state, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
        state[_CAPS_LOCK] = _TOGGLED * caps_lock
        for modifier in held:
            state[modifier] = _DOWN
        count = _user32.ToUnicodeEx(key, 0, state, text, len(text), _KEEP_DEAD_KEYS, self._handle)
        return None if count < 0 else text.value[:count]
