"""The seam between SignKeys and a desktop."""

import os
import sys
from collections.abc import Iterable
from typing import Protocol

from signkeys.decoding.events import Action, Event, Key
from signkeys.errors import NoDisplayError

NO_DISPLAY = "There is no display to type into. Start SignKeys on a desktop, with DISPLAY or WAYLAND_DISPLAY set."


class Keyboard(Protocol):
    @property
    def focus_trusted_s(self) -> float:
        """Where `disturbed` cannot see the focus, a pause this long is time enough to have moved it."""

    def type(self, text: str) -> None: ...

    def press(self, key: Key) -> None: ...

    def disturbed(self) -> bool:
        """Whether the focus or the caret may have moved since this was last asked, other than by us."""

    def obstacle(self) -> str:
        """Why keystrokes would not arrive just now, and how to allow them. Empty if they would."""

    def close(self) -> None: ...


def keysym_of(character: str) -> int:
    """As X11 and Wayland number characters."""
    return ord(character) + (0 if ord(character) < 0x100 else 0x1000000)


def send(events: Iterable[Event], keyboard: Keyboard) -> None:
    for event in events:
        match event.action:
            case Action.TYPE:
                keyboard.type(event.text)
            case Action.KEY:
                keyboard.press(Key(event.text))
            case Action.BACKSPACE:
                keyboard.press(Key.BACKSPACE)
            case Action.TAKE_BACK:
                for _ in event.text:
                    keyboard.press(Key.BACKSPACE)


def open_keyboard() -> Keyboard:
    """This desktop's keyboard. Imported late, because importing pynput fails where there is no display."""
    if sys.platform == "win32":
        from signkeys.output.windows import WindowsKeyboard as Desktop
    elif sys.platform == "darwin":
        from signkeys.output.macos import MacKeyboard as Desktop
    elif os.environ.get("WAYLAND_DISPLAY"):
        from signkeys.output.portal import PortalKeyboard
        from signkeys.output.wayland import VirtualKeyboard

        return VirtualKeyboard() if VirtualKeyboard.available() else PortalKeyboard()
    else:
        try:
            from signkeys.output.x11 import X11Keyboard as Desktop
        except ImportError as error:
            if "X connection" not in str(error):
                raise
            raise NoDisplayError(NO_DISPLAY) from None
    return Desktop()
