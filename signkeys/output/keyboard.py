"""The seam between SignKeys and a desktop."""

from collections.abc import Iterable
from typing import Protocol

from signkeys.core.edits import Action, Edit, Key


class Keyboard(Protocol):
    @property
    def focus_trusted_s(self) -> float:
        """Where `disturbed` cannot see the focus, a pause this long is time enough to have moved it."""

    def type(self, text: str) -> None: ...

    def press(self, key: Key) -> None: ...

    def disturbed(self) -> bool:
        """Whether the focus or the caret may have moved since this was last asked, other than by us."""


class DesktopKeyboard(Keyboard, Protocol):
    def obstacle(self) -> str:
        """Why keystrokes would not arrive just now, and how to allow them. Empty if they would."""
        return ""

    def close(self) -> None:
        return None


def send(edits: Iterable[Edit], keyboard: Keyboard) -> None:
    for edit in edits:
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
