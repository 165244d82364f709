"""The seam between SignKeys and a desktop."""

import math
from collections.abc import Hashable
from typing import NamedTuple, Protocol

from signkeys.core.edits import Action, Edit
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.core.whereabouts import Box


class Window(NamedTuple):
    identity: Hashable
    application: str = ""
    """Its class or its program's name, and never its title."""
    at_a_password_prompt: bool = False
    box: Box | None = None


class Keyboard(Protocol):
    def type(self, text: str) -> None: ...

    def press(self, key: Key) -> None: ...


class DesktopKeyboard(Keyboard, Protocol):
    sends_keys: bool = True

    @property
    def trusted_s(self) -> float:
        """Where `presses` cannot count clicks, a pause this long is time enough for one."""
        return math.inf

    def window(self) -> Window | None:
        """The one that has the focus. None where the desktop does not tell."""
        return None

    def presses(self) -> int:
        """The user's own clicks and keys since this was last asked. A modifier is none, and nor is scrolling."""
        return 0

    @property
    def pointer_px(self) -> tuple[float, float]:
        return 0, 0

    def obstacle(self) -> str:
        """Why keystrokes would not arrive just now, and how to allow them. Empty if they would."""
        return ""

    def risk(self, text: str) -> Refusal | None:
        """Why the desktop may drop or change some of these characters."""
        return None

    def close(self) -> None:
        return None


class NoKeyboard(DesktopKeyboard):
    sends_keys = False

    def type(self, text: str) -> None:
        pass

    def press(self, key: Key) -> None:
        pass


def strike(edit: Edit, keyboard: Keyboard) -> None:
    match edit.action:
        case Action.TYPE:
            keyboard.type(edit.text)
        case Action.KEY:
            keyboard.press(Key(edit.text))
        case Action.BACKSPACE | Action.TAKE_BACK:
            for _ in range(len(edit.text) or 1):
                keyboard.press(Key.BACKSPACE)
