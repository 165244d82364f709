"""What decoding hands on."""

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
    """Nothing is sent: `text` names the state or mode that began."""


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


@dataclass(frozen=True)
class Event:
    time_s: float
    action: Action
    text: str = ""
