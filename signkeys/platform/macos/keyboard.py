"""Keystrokes on macOS. pynput is not used: it asks Text Input Sources for the layout, which may crash any thread but
the main one."""

from collections.abc import Iterable
from contextlib import ExitStack

import HIServices
import Quartz

from signkeys.core.keys import Key, Modifier
from signkeys.platform.macos.key_codes import NAMED, PRINTING, SHIFTED
from signkeys.platform.watchful_keyboard import WatchfulKeyboard

_FLAGS = {
    Modifier.CTRL: Quartz.kCGEventFlagMaskControl,
    Modifier.ALT: Quartz.kCGEventFlagMaskAlternate,
    Modifier.SHIFT: Quartz.kCGEventFlagMaskShift,
    Modifier.SUPER: Quartz.kCGEventFlagMaskCommand,
}


class MacKeyboard(WatchfulKeyboard):
    def __init__(self) -> None:
        HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True})
        super().__init__()

    def type(self, text: str) -> None:
        """An application reads an event's text, and a remote desktop its key, so each has both."""
        keys = _layout()
        for character in text:
            code, shifted = keys.get(character, keys[" "])
            self._strike([Modifier.SHIFT] * shifted, code, character)

    def press(self, key: Key) -> None:
        code, shifted = _layout()[key.name] if key.prints else (NAMED[key.name], False)
        self._strike(dict.fromkeys([*key.modifiers, *[Modifier.SHIFT] * shifted]), code)

    def obstacle(self) -> str:
        if HIServices.AXIsProcessTrusted():  # Otherwise macOS drops the keystrokes without a word.
            return ""
        return (
            "SignKeys has no permission to type. Allow it, or the terminal that starts it, under "
            "System Settings, Privacy & Security, Accessibility."
        )

    def _strike(self, held: Iterable[Modifier], code: int, text: str = "") -> None:
        flags = 0
        with ExitStack() as releases:
            for modifier in held:
                releases.callback(_post, NAMED[modifier], False, flags)
                _post(NAMED[modifier], True, flags := flags | _FLAGS[modifier])
            releases.callback(_post, code, False, flags, text)
            _post(code, True, flags, text)
        self._struck()

    def _focused_window(self) -> int:
        """The frontmost ordinary window: the list runs from front to back."""
        windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID)
        return next((window["kCGWindowNumber"] for window in windows if window["kCGWindowLayer"] == 0), 0)

    def _idle_s(self) -> float:
        source = Quartz.kCGEventSourceStateHIDSystemState
        return float(Quartz.CGEventSourceSecondsSinceLastEventType(source, Quartz.kCGAnyInputEventType))


def _post(code: int, down: bool, flags: int, text: str = "") -> None:
    """With flags of its own, so that the real keyboard's modifiers do not matter."""
    event = Quartz.CGEventCreateKeyboardEvent(None, code, down)
    Quartz.CGEventSetFlags(event, flags)
    if text:
        Quartz.CGEventKeyboardSetUnicodeString(event, len(text.encode("utf-16-le")) // 2, text)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


def _layout() -> dict[str, tuple[int, bool]]:
    """For each character, its key and whether that takes Shift. A new event has its key's text in the active layout.

    What that does not show is taken to be where a US keyboard has it.
    """
    usual = {code: character for code, character in enumerate(PRINTING) if character != "\0"}
    events = {code: Quartz.CGEventCreateKeyboardEvent(None, code, True) for code in usual}
    active = {code: Quartz.CGEventKeyboardGetUnicodeString(each, 1, None, None)[1] for code, each in events.items()}
    keys: dict[str, tuple[int, bool]] = {}
    for layout in (usual, active):
        keys |= {SHIFTED.get(character, character.upper()): (code, True) for code, character in layout.items()}
        keys |= {character: (code, False) for code, character in layout.items()}
    return keys
