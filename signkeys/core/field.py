"""The control that has the focus. It holds the user's own text, so it is never shown, logged or saved."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

CONTEXT = 200
"""How many characters are read on each side of the caret."""
DOT = "•"


class FieldKind(Enum):
    PROSE = auto()
    """Or a control that says too little of itself to tell."""
    PASSWORD = auto()
    ADDRESS = auto()
    NUMBER = auto()
    BUTTON = auto()
    """It takes no text, and a letter may press it."""


# What a page declares, or else the whole of a label. Most toolkits report nothing better.
_NAMES = {
    FieldKind.ADDRESS: r"e-?mail( address)?|url|web ?(site|address)|user ?name",
    FieldKind.NUMBER: r"number|tel|((tele)?phone|mobile)( number)?",
}


def kind_named(*names: str) -> FieldKind:
    named = (
        kind for name in names for kind, words in _NAMES.items() if re.fullmatch(rf"(?i)(your )?({words})\W*", name)
    )
    return next(named, FieldKind.PROSE)


@dataclass(frozen=True, repr=False)
class Caret:
    before: str
    """Up to the caret, or to the start of the selection. A password's is dots."""
    selected: bool
    after: str

    @classmethod
    def within(cls, length: int, start: int, end: int, read: Callable[[int, int], str] | None) -> "Caret":
        """With no way to `read`, as of a password."""
        before, after = (
            read(low, high) if read and low < high else DOT * (high - low)
            for low, high in ((max(start - CONTEXT, 0), start), (end, min(end + CONTEXT, length)))
        )
        return cls(before, start != end, after)


@dataclass(frozen=True, repr=False)
class Field:
    identity: object
    kind: FieldKind = FieldKind.PROSE
    caret: Caret | None = None
    """None where the text cannot be read."""


class Refusal(StrEnum):
    """Why a sign did nothing, or may have done too little."""

    NOT_OURS = "There is no word here that SignKeys typed. Backspace deletes any text."
    NO_SUGGESTION = "There is no suggestion for this."
    NO_ACCENT = "Spell the letter first, and then an accent that it can have."
    CHANGED = "The text here is not what SignKeys typed, so it was left alone. Backspace deletes any text."
    NO_ANSWER = "The application does not answer, so the text was left alone."
    SELECTED = "Text is selected. Sign backspace to delete it, or an arrow to keep it."
    BUTTON = "A button has the focus. Keys, B presses it. Or click where you want to write."
    NOT_TAKEN = "The application did not take that."
    NOT_IN_LAYOUT = "The keyboard layout lacks a character, so it may be missing from the text."
