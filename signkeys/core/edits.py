"""What the text stage hands on, and the states that it can ask for."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    TYPE = "type"
    """Type `text`."""
    BACKSPACE = "backspace"
    """The backspace sign: delete one character, whoever typed it."""
    TAKE_BACK = "take-back"
    """Delete `text`, which SignKeys typed itself, because the delete word or accept sign asks for it."""
    WORD_END = "word-end"
    """Nothing is sent: a space now waits for the next word."""
    KEY = "key"
    """Press the `Key` named by `text`."""
    MODE = "mode"
    """Nothing is sent: `text` is the `State` that the signer asks for, or says which mode went on or off."""


class Key(StrEnum):
    BACKSPACE = "backspace"
    ENTER = "enter"
    SHIFT_ENTER = "shift+enter"
    TAB = "tab"
    SHIFT_TAB = "shift+tab"
    ESCAPE = "esc"
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


class State(StrEnum):
    TYPING = "typing"
    STANDBY = "standby"
    OFF = "off"
    LENT = "lent"
    """Off until another program has finished with the camera."""


@dataclass(frozen=True)
class Edit:
    action: Action
    text: str = ""
    time_s: float = 0.0
    expects: str = ""
    """It is right only if this text, which SignKeys typed, still stands before the caret."""
