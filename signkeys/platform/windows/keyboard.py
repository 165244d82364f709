"""Keystrokes on Windows."""

import ctypes
from array import array
from ctypes import wintypes
from functools import lru_cache
from typing import Any

from pynput import keyboard
from pynput._util import win32

from signkeys.platform.pynput_keyboard import PynputKeyboard

_KEYEVENTF_KEYUP, _KEYEVENTF_UNICODE = 2, 4
_MODIFIERS = [keyboard.Key[f"{name}_{side}"] for name in ("ctrl", "alt", "cmd", "shift") for side in "lr"]
_ACCESS_DENIED = 5


class _Character(keyboard.KeyCode):
    """Sent as Unicode. pynput would pick a key from our own layout, and the focused window may have another."""

    def _parameters(self, is_press: bool) -> dict[str, int]:
        flags = _KEYEVENTF_UNICODE | (0 if is_press else _KEYEVENTF_KEYUP)
        return {"dwFlags": flags, "wVk": 0, "wScan": ord(self.char)}


class _Controller(keyboard.Controller):
    def __init__(self) -> None:
        super().__init__()
        self._queued: list[Any] = []

    def _handle(self, key: keyboard.KeyCode, is_press: bool) -> None:
        stroke = win32.INPUT_union(ki=win32.KEYBDINPUT(**key._parameters(is_press)))
        self._queued.append(win32.INPUT(win32.INPUT.KEYBOARD, stroke))

    def flush(self) -> None:
        strokes, self._queued = (win32.INPUT * len(self._queued))(*self._queued), []
        win32.SendInput(len(strokes), ctypes.byref(strokes), ctypes.sizeof(win32.INPUT))


class _LastInput(ctypes.Structure):
    _fields_ = (("size", wintypes.UINT), ("time_ms", wintypes.DWORD))


class WindowsKeyboard(PynputKeyboard):
    def __init__(self) -> None:
        super().__init__(_Controller())

    def type(self, text: str) -> None:
        """An emoji goes as the two halves of its UTF-16."""
        super().type("".join(map(chr, array("H", text.encode("utf-16-le")))))

    def obstacle(self) -> str:
        if not _out_of_reach(self._focused_window()):
            return ""
        return (
            "Windows lets nothing type into a program that runs as administrator. "
            "Start that program normally, or start SignKeys as administrator too."
        )

    def _keys_for(self, character: str) -> list[Any]:
        return [_Character(char=character)]

    def _keys_in_a_shortcut(self, character: str) -> list[Any]:
        """A letter or a digit has the same virtual key in every layout, Latin or not."""
        if character.isalnum():
            return [keyboard.KeyCode(vk=ord(character.upper()))]
        user32 = ctypes.WinDLL("user32")
        user32.GetKeyboardLayout.restype, user32.VkKeyScanExW.restype = wintypes.HKL, wintypes.SHORT
        layout = user32.GetKeyboardLayout(user32.GetWindowThreadProcessId(self._focused_window(), None))
        held, key = divmod(user32.VkKeyScanExW(wintypes.WCHAR(character), wintypes.HKL(layout)), 256)
        if held not in (0, 1):  # With AltGr it would be another shortcut.
            return self._keys_for(character)
        return [*[keyboard.Key.shift] * held, keyboard.KeyCode(vk=key)]

    def _flush(self) -> None:
        self._controller.flush()

    def _held_modifiers(self) -> list[Any]:
        return [key for key in _MODIFIERS if ctypes.windll.user32.GetAsyncKeyState(key.value.vk) & 0x8000]

    def _focused_window(self) -> int:
        return ctypes.windll.user32.GetForegroundWindow()

    def _idle_s(self) -> float:
        last = _LastInput(ctypes.sizeof(_LastInput))
        ctypes.windll.user32.GetLastInputInfo(ctypes.byref(last))
        return (ctypes.windll.kernel32.GetTickCount() - last.time_ms) % 2**32 / 1000


@lru_cache(maxsize=1)
def _out_of_reach(window: int) -> bool:
    """SendInput does not tell when Windows keeps it from a program with more rights. Posting does, and this message
    means nothing to anybody."""
    user32 = ctypes.WinDLL("user32", use_last_error=True)
    posted = not window or user32.PostMessageW(window, user32.RegisterWindowMessageW("SignKeys may type"), 0, 0)
    return not posted and ctypes.get_last_error() == _ACCESS_DENIED
