"""Keystrokes on macOS."""

from typing import Any

import HIServices
import Quartz
from pynput import keyboard

from signkeys.platform.pynput_keyboard import PynputKeyboard


class _Utf16(str):
    """pynput tells Quartz a character's length, which Quartz wants in UTF-16 units: an emoji has two."""

    def __len__(self) -> int:
        return len(self.encode("utf-16-le")) // 2

    def __str__(self) -> str:
        return self


class _Controller(keyboard.Controller):
    """Sends every character as Unicode. pynput would use the layout that was active when it started."""

    def __init__(self) -> None:
        super().__init__()
        self._mapping: dict[str, int] = {}


class MacKeyboard(PynputKeyboard):
    def __init__(self) -> None:
        """pynput sets each event's modifier flags itself, so the real keyboard's do not matter."""
        HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True})
        super().__init__(_Controller())

    def obstacle(self) -> str:
        if HIServices.AXIsProcessTrusted():  # Otherwise macOS drops the keystrokes without a word.
            return ""
        return (
            "SignKeys has no permission to type. Allow it, or the terminal that starts it, under "
            "System Settings, Privacy & Security, Accessibility."
        )

    def _keys_for(self, character: str) -> list[Any]:
        return [keyboard.KeyCode.from_char(_Utf16(character))]

    def _focused_window(self) -> int:
        """The frontmost ordinary window: the list runs from front to back."""
        windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID)
        return next((window["kCGWindowNumber"] for window in windows if window["kCGWindowLayer"] == 0), 0)

    def _idle_s(self) -> float:
        source = Quartz.kCGEventSourceStateHIDSystemState
        return float(Quartz.CGEventSourceSecondsSinceLastEventType(source, Quartz.kCGAnyInputEventType))
