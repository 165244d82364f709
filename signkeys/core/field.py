"""The control that has the focus. It holds the user's own text, so it is never shown, logged or saved."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

CONTEXT = 200
"""How many characters are read on each side of the caret."""
DOT = "•"
EMBEDDED = "\ufffc"
"""Stands for a picture, or for a paragraph that has its own text."""
_LINE = 100  # Characters. A selection that is longer has wrapped.
_ALIGNED = 60  # Characters by which two readings of a long text are lined up.
_INVISIBLE = " \n\u200b\ufeff"
_AS_TYPED = str.maketrans("\xa0\u2018\u2019\u201c\u201d\r\u2029", " ''\"\"\n\n")


class FieldKind(Enum):
    PROSE = auto()
    """Or a control that says too little of itself to tell."""
    PASSWORD = auto()
    ADDRESS = auto()
    NUMBER = auto()
    BUTTON = auto()
    """It takes no text, and a letter may press it."""
    TERMINAL = auto()
    UNKNOWN = auto()
    """It may be a password: it is in a browser that cannot be read, or its application has not answered."""


# What a page declares, or else the whole of a label. Most toolkits report nothing better.
_NAMES = {
    FieldKind.PASSWORD: r"((new|old|current|confirm|repeat|enter)( your| new)? )?(pass ?(word|code|phrase)|pin)",
    FieldKind.ADDRESS: r"e-?mail( address)?|url|web ?(site|address)|user ?name",
    FieldKind.NUMBER: r"number|tel|((tele)?phone|mobile)( number)?",
}


def kind_named(*names: str) -> FieldKind:
    named = (
        kind for kind, words in _NAMES.items() for name in names if re.fullmatch(rf"(?i)(your )?({words})\W*", name)
    )
    return next(named, FieldKind.PROSE)


class Selection(Enum):
    NONE = auto()
    SHORT = auto()
    """It is on one line."""
    LONG = auto()


@dataclass(frozen=True, repr=False)
class Caret:
    before: str = ""
    """Up to the caret, or to the start of the selection."""
    selected: str = ""
    """The start of the selection. It has a line break if it leaves the paragraph."""
    after: str = ""

    @classmethod
    def of(cls, before: str, selected: str, after: str) -> "Caret":
        """With the quotes, spaces and line breaks that a keyboard has. An empty paragraph of a web page holds a line
        break until it is typed into, so none at the end counts."""
        return cls(_as_typed(before), _as_typed(selected), _as_typed(after).rstrip("\n"))

    @classmethod
    def within(cls, length: int, start: int, end: int, read: Callable[[int, int], str] | None) -> "Caret":
        """With no way to `read`, as of a password, it is all dots."""
        spans = (max(start - CONTEXT, 0), start), (start, min(end, start + CONTEXT)), (end, min(end + CONTEXT, length))
        return cls.of(*(read(low, high) if read and low < high else DOT * (high - low) for low, high in spans))

    @property
    def blank(self) -> bool:
        return not (self.before + self.selected + self.after).strip(_INVISIBLE)

    def ends_with(self, typed: str) -> bool:
        """Applications change the case of what is typed."""
        return self.before.lower().endswith(_as_typed(typed).lower())

    def growth_since(self, earlier: "Caret") -> int:
        """By how many characters the text before the caret has grown. Either reading may be cut off at its start."""
        old, new, shifts = earlier.before, self.before, []
        if max(len(old), len(new)) > CONTEXT - _ALIGNED:
            places = (1, old.find(new[:_ALIGNED])), (-1, new.find(old[:_ALIGNED]))
            shifts = [sign * at for sign, at in places if at >= 0]
        return len(new) - len(old) + min(shifts, key=abs, default=0)


def _as_typed(text: str) -> str:
    return text.translate(_AS_TYPED)


@dataclass(frozen=True, repr=False)
class Field:
    identity: object
    kind: FieldKind = FieldKind.PROSE
    caret: Caret | None = None
    """None where the text cannot be read."""
    one_line: bool = False
    """Enter and Tab put nothing into it."""
    slot: object = None
    """Its place in a form, if that is known. A page that shows a password may put a new control there."""
    application: str = ""

    @property
    def after_a_line_break(self) -> bool:
        return bool(self.caret and self.caret.before.endswith("\n"))

    @property
    def selection(self) -> Selection:
        if not (text := self.caret.selected if self.caret else ""):
            return Selection.NONE
        short = (self.one_line or len(text) <= _LINE) and "\n" not in text and EMBEDDED not in text
        return Selection.SHORT if short else Selection.LONG
