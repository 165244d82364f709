"""What the text stage hands on, and the states and windows that it can ask for."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Action(StrEnum):
    TYPE = "type"
    """Type `text`."""
    BACKSPACE = "backspace"
    """The backspace sign: delete one character, whoever typed it."""
    TAKE_BACK = "take-back"
    """Delete `text`, which SignKeys typed itself, because the signer deletes a word, picks one or adds an accent."""
    WORD_END = "word-end"
    """Nothing is sent: a space now waits for the next word."""
    KEY = "key"
    """Press the `Key` named by `text`."""
    MODE = "mode"
    """Nothing is sent: `text` is the `State` that the signer asks for, or says which mode went on or off."""
    OPEN = "open"
    """Nothing is sent: `text` is the `WindowKind` that the signer asks for."""


class State(StrEnum):
    TYPING = "typing"
    STANDBY = "standby"
    OFF = "off"
    LENT = "lent"
    """Off until another program has finished with the camera."""


class WindowKind(StrEnum):
    MENU = auto()
    WELCOME = auto()
    CALIBRATE = auto()
    TEACH = auto()
    PRACTISE = auto()
    WORDS = auto()
    OWN_WORDS = "own-words"
    CHART = auto()
    PROFILES = auto()
    SETTINGS = auto()
    DOCTOR = auto()
    MANUAL = auto()


@dataclass(frozen=True)
class Edit:
    action: Action
    text: str = ""
    time_s: float = 0.0
    expects: str = ""
    """It is right only if this text, which SignKeys typed, still stands before the caret."""
    word: str = ""
    """The last one, for a window to begin with. It is never a password."""
