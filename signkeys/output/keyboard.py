"""The seam between SignKeys and a desktop."""

import math
from collections.abc import Iterable
from typing import Protocol

from signkeys.core.edits import Action, Edit
from signkeys.core.field import Field
from signkeys.core.keys import Key


class Keyboard(Protocol):
    @property
    def focus_trusted_s(self) -> float:
        """Where `disturbed` cannot see all that moves the caret, a pause this long is time enough to have done it."""
        return math.inf

    def type(self, text: str) -> None: ...

    def press(self, key: Key) -> None: ...

    def disturbed(self) -> bool:
        """Whether the focus or the caret may have moved since this was last asked, other than by us."""
        return False


class Target(Keyboard, Protocol):
    """What the engine types into."""

    @property
    def field(self) -> Field | None:
        """As it was when the caret last arrived somewhere. It is a new object only then."""
        return None

    def expect(self, text: str) -> None:
        """Unless this text of ours stands before the caret, keys are dropped until `disturbed` has told of it."""
        return


class DesktopKeyboard(Keyboard, Protocol):
    def obstacle(self) -> str:
        """Why keystrokes would not arrive just now, and how to allow them. Empty if they would."""
        return ""

    def lacks(self, text: str) -> bool:
        """Whether the desktop may drop some of these characters."""
        return False

    def close(self) -> None:
        return None


class NoKeyboard(DesktopKeyboard):
    def type(self, text: str) -> None:
        pass

    def press(self, key: Key) -> None:
        pass


def send(edits: Iterable[Edit], keyboard: Target) -> None:
    for edit in edits:
        if edit.expects:
            keyboard.expect(edit.expects)
        match edit.action:
            case Action.TYPE:
                keyboard.type(edit.text)
            case Action.KEY:
                keyboard.press(Key(edit.text))
            case Action.BACKSPACE:
                keyboard.press(Key.BACKSPACE)
            case Action.TAKE_BACK:
                for _ in edit.text:
                    keyboard.press(Key.BACKSPACE)
