"""Keystrokes on Windows."""

import ctypes
import os
from array import array
from ctypes import wintypes
from typing import Any

from pynput import keyboard

from signkeys.platform.pynput_keyboard import PynputKeyboard

_KEYEVENTF_KEYUP, _KEYEVENTF_UNICODE = 2, 4
_MODIFIERS = [keyboard.Key[f"{name}_{side}"] for name in ("ctrl", "alt", "cmd", "shift") for side in "lr"]
_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 8, 20


class _Character(keyboard.KeyCode):
    """Sent as Unicode. pynput would pick a key from our own layout, and the focused window may have another."""

    def _parameters(self, is_press: bool) -> dict[str, int]:
        flags = _KEYEVENTF_UNICODE | (0 if is_press else _KEYEVENTF_KEYUP)
        return {"dwFlags": flags, "wVk": 0, "wScan": ord(self.char)}


class _LastInput(ctypes.Structure):
    _fields_ = (("size", wintypes.UINT), ("time_ms", wintypes.DWORD))


class WindowsKeyboard(PynputKeyboard):
    def __init__(self) -> None:
        super().__init__(keyboard.Controller())

    def type(self, text: str) -> None:
        """An emoji goes as the two halves of its UTF-16."""
        super().type("".join(map(chr, array("H", text.encode("utf-16-le")))))

    def obstacle(self) -> str:
        process = wintypes.DWORD()
        ctypes.windll.user32.GetWindowThreadProcessId(wintypes.HWND(self._focused_window()), ctypes.byref(process))
        if not process.value or not _elevated(process.value) or _elevated(os.getpid()):
            return ""
        return (
            "Windows lets nothing type into a program that runs as administrator. "
            "Start that program normally, or start SignKeys as administrator too."
        )

    def _keys_for(self, character: str) -> list[Any]:
        return [_Character(char=character)]

    def _held_modifiers(self) -> list[Any]:
        return [key for key in _MODIFIERS if ctypes.windll.user32.GetAsyncKeyState(key.value.vk) & 0x8000]

    def _focused_window(self) -> int:
        return ctypes.windll.user32.GetForegroundWindow()

    def _idle_s(self) -> float:
        last = _LastInput(ctypes.sizeof(_LastInput))
        ctypes.windll.user32.GetLastInputInfo(ctypes.byref(last))
        return (ctypes.windll.kernel32.GetTickCount() - last.time_ms) % 2**32 / 1000


def _elevated(process_id: int) -> bool:
    """A process that may not even be asked has more rights than we do."""
    kernel, security = ctypes.windll.kernel32, ctypes.windll.advapi32
    process = wintypes.HANDLE(kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process_id))
    token, elevated, size = wintypes.HANDLE(), wintypes.DWORD(1), wintypes.DWORD()
    if process and security.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
        security.GetTokenInformation(token, _TOKEN_ELEVATION, ctypes.byref(elevated), 4, ctypes.byref(size))
    for handle in filter(None, (token, process)):
        kernel.CloseHandle(handle)
    return bool(elevated.value)
