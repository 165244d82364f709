"""Keystrokes on macOS. pynput is not used: it asks Text Input Sources for the layout, which may crash any thread but
the main one."""

import time
from collections.abc import Iterable
from contextlib import ExitStack

import HIServices
import Quartz

from signkeys.core.keys import Key, Modifier
from signkeys.core.whereabouts import Box
from signkeys.output.keyboard import DesktopKeyboard, Window
from signkeys.platform.macos.key_codes import NAMED, PRINTING, SHIFTED
from signkeys.platform.macos.windows import front_window

_FLAGS = {
    Modifier.CTRL: Quartz.kCGEventFlagMaskControl,
    Modifier.ALT: Quartz.kCGEventFlagMaskAlternate,
    Modifier.SHIFT: Quartz.kCGEventFlagMaskShift,
    Modifier.SUPER: Quartz.kCGEventFlagMaskCommand,
}
_CLICKS = (Quartz.kCGEventLeftMouseDown, Quartz.kCGEventRightMouseDown, Quartz.kCGEventOtherMouseDown)
_HARDWARE = Quartz.kCGEventSourceStateHIDSystemState
_CLOCK_SLACK_S = 0.05  # The system's timer is coarse, and may count our own keystrokes.


class MacKeyboard(DesktopKeyboard):
    def __init__(self) -> None:
        HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True})
        self._clicks, self._known_key_s = _clicks(), time.monotonic()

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

    def window(self) -> Window:
        front = front_window()
        bounds = front.get("kCGWindowBounds")
        box = Box(*(bounds[each] for each in ("X", "Y", "Width", "Height"))) if bounds else None
        return Window(front.get("kCGWindowNumber"), front.get("kCGWindowOwnerName", ""), box=box)

    def presses(self) -> int:
        """The system's own counts tell of those, without SignKeys listening to what anybody types."""
        key_s = time.monotonic() - Quartz.CGEventSourceSecondsSinceLastEventType(_HARDWARE, Quartz.kCGEventKeyDown)
        before, self._clicks = self._clicks, _clicks()
        typed = key_s > self._known_key_s + _CLOCK_SLACK_S
        self._known_key_s = max(key_s, self._known_key_s)
        return self._clicks - before + typed

    @property
    def pointer_px(self) -> tuple[float, float]:
        x, y = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        return x, y

    def _strike(self, held: Iterable[Modifier], code: int, text: str = "") -> None:
        flags = 0
        with ExitStack() as releases:
            for modifier in held:
                releases.callback(_post, NAMED[modifier], False, flags)
                _post(NAMED[modifier], True, flags := flags | _FLAGS[modifier])
            releases.callback(_post, code, False, flags, text)
            _post(code, True, flags, text)
        self._known_key_s = time.monotonic()


def _clicks() -> int:
    return sum(Quartz.CGEventSourceCounterForEventType(_HARDWARE, each) for each in _CLICKS)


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
