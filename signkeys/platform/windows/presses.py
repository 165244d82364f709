"""Counts the user's clicks and keys on Windows, from each key's state. No hook is set, which would slow the mouse."""

import ctypes
import math
import time

_DOWN, _PRESSED_SINCE = 0x8000, 1
_MODIFIERS = {0x10, 0x11, 0x12, 0x14, 0x5B, 0x5C, *range(0xA0, 0xA6)}
_UNICODE_PACKET = 0xE7
_KEYS = [key for key in range(1, 0xFF) if key not in _MODIFIERS and key != _UNICODE_PACKET]
_ARRIVES_S = 0.05


class PressCounter:
    def __init__(self) -> None:
        self._down: set[int] = set()
        self._own_s: dict[int, float] = {}
        self._counted_s = -math.inf
        self.count()

    def note_own(self, key: int) -> None:
        self._own_s[key] = time.monotonic()

    def count(self) -> int:
        """Since this was last asked. The mouse's buttons are keys too."""
        since_s, self._counted_s = self._counted_s - _ARRIVES_S, time.monotonic()
        states = {key: ctypes.windll.user32.GetAsyncKeyState(key) for key in _KEYS}
        down = {key for key, state in states.items() if state & _DOWN}
        pressed = ({key for key, state in states.items() if state & _PRESSED_SINCE} | down) - self._down
        self._down = down
        return sum(self._own_s.get(key, -math.inf) <= since_s for key in pressed)
