"""Keystrokes on Windows."""

import ctypes
import time
from array import array
from ctypes import wintypes
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any

from pynput import keyboard
from pynput._util import win32

from signkeys.core.whereabouts import Box
from signkeys.output.keyboard import Window
from signkeys.platform.pynput_keyboard import PynputKeyboard
from signkeys.platform.windows.layout import Layout, Stroke
from signkeys.platform.windows.presses import PressCounter

_KEYEVENTF_KEYUP, _KEYEVENTF_UNICODE = 2, 4
_MODIFIERS = [keyboard.Key[f"{name}_{side}"] for name in ("ctrl", "alt", "cmd", "shift") for side in "lr"]
# Windows 11's Notepad reads a Unicode key late, and gets the newest one's character if another has come meanwhile.
_AFTER_UNICODE_S = 0.03
_ACCESS_DENIED = 5
_QUERY_LIMITED, _LONGEST_PATH = 0x1000, 1024


class _Character(keyboard.KeyCode):
    """Sent as Unicode. pynput would pick a key from our own layout, and the focused window may have another."""

    def _parameters(self, is_press: bool) -> dict[str, int]:
        flags = _KEYEVENTF_UNICODE | (0 if is_press else _KEYEVENTF_KEYUP)
        return {"dwFlags": flags, "wVk": 0, "wScan": ord(self.char)}


class _Controller(keyboard.Controller):
    def __init__(self, presses: PressCounter) -> None:
        super().__init__()
        self._presses = presses
        self._queued: list[Any] = []

    def _handle(self, key: keyboard.KeyCode, is_press: bool) -> None:
        stroke = win32.INPUT_union(ki=win32.KEYBDINPUT(**key._parameters(is_press)))
        self._presses.note_own(stroke.ki.wVk)
        self._queued.append(win32.INPUT(win32.INPUT.KEYBOARD, stroke))

    def flush(self) -> None:
        strokes, self._queued = (win32.INPUT * len(self._queued))(*self._queued), []
        win32.SendInput(len(strokes), ctypes.byref(strokes), ctypes.sizeof(win32.INPUT))
        if any(each.value.ki.dwFlags & _KEYEVENTF_UNICODE for each in strokes):
            time.sleep(_AFTER_UNICODE_S)


class WindowsKeyboard(PynputKeyboard):
    def __init__(self) -> None:
        self._presses = PressCounter()
        super().__init__(_Controller(self._presses))

    def type(self, text: str) -> None:
        """An emoji goes as the two halves of its UTF-16. Modifiers are let go before each, as a held one repeats."""
        for unit in array("H", text.encode("utf-16-le")):
            super().type(chr(unit))

    def window(self) -> Window:
        found = ctypes.windll.user32.GetWindowRect(window := _foreground(), ctypes.byref(rect := wintypes.RECT()))
        box = Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top) if found else None
        return Window(window, _program_of(window), box=box)

    def presses(self) -> int:
        return self._presses.count()

    @property
    def pointer_px(self) -> tuple[float, float]:
        ctypes.windll.user32.GetCursorPos(ctypes.byref(point := wintypes.POINT()))
        return point.x, point.y

    def obstacle(self) -> str:
        if not _out_of_reach(_foreground()):
            return ""
        return (
            "Windows lets nothing type into a program that runs as administrator. "
            "Start that program normally, or start SignKeys as administrator too."
        )

    def _keys_for(self, character: str) -> list[Any]:
        return _keys(Layout().stroke_that_types(character), character)

    def _keys_in_a_shortcut(self, character: str) -> list[Any]:
        """A letter or a digit has the same virtual key in every layout, Latin or not."""
        if character.isalnum():
            return [keyboard.KeyCode(vk=ord(character.upper()))]
        return _keys(Layout().stroke_for(character), character)

    def _flush(self) -> None:
        self._controller.flush()

    def _held_modifiers(self) -> list[Any]:
        return [key for key in _MODIFIERS if ctypes.windll.user32.GetAsyncKeyState(key.value.vk) & 0x8000]


def _keys(stroke: Stroke | None, character: str) -> list[Any]:
    if stroke is None:
        return [_Character(char=character)]
    return [*[keyboard.Key.shift] * stroke.shift, keyboard.KeyCode(vk=stroke.key, _scan=stroke.scan_code)]


def _foreground() -> int:
    return ctypes.windll.user32.GetForegroundWindow()


@lru_cache(maxsize=1)
def _program_of(window: int) -> str:
    """Empty if Windows does not tell."""
    ctypes.windll.user32.GetWindowThreadProcessId(window, ctypes.byref(process := wintypes.DWORD()))
    kernel = ctypes.WinDLL("kernel32")
    kernel.OpenProcess.restype = wintypes.HANDLE
    handle = wintypes.HANDLE(kernel.OpenProcess(_QUERY_LIMITED, False, process))
    path = ctypes.create_unicode_buffer(_LONGEST_PATH)
    kernel.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(wintypes.DWORD(_LONGEST_PATH)))
    kernel.CloseHandle(handle)
    return PureWindowsPath(path.value).stem


@lru_cache(maxsize=1)
def _out_of_reach(window: int) -> bool:
    """SendInput does not tell when Windows keeps it from a program with more rights. Posting does, and this message
    means nothing to anybody."""
    user32 = ctypes.WinDLL("user32", use_last_error=True)
    posted = not window or user32.PostMessageW(window, user32.RegisterWindowMessageW("SignKeys may type"), 0, 0)
    return not posted and ctypes.get_last_error() == _ACCESS_DENIED
