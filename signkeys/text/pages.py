"""What the letter after the keys sign stands for."""

from collections.abc import Mapping
from enum import StrEnum

from signkeys.core.edits import Key


class Mode(StrEnum):
    NUMBERS = "numbers"
    LITERAL = "literal"
    CAPS_LOCK = "caps lock"
    PRIVATE = "private"
    """Literal, and nothing is shown or spoken. Its sign is keys and then capital."""


class PageAction(StrEnum):
    MORE = "more…"
    REPEAT = "again"


Entry = str | Key | Mode | PageAction
Page = Mapping[str, Entry]


# J, Z and "again" are here for signers who cannot rely on movement.
_ENTRIES: dict[str, tuple[Entry, Entry]] = {
    "a": ("@", "&"),
    "b": (" ", "\\"),
    "c": (",", "^"),
    "d": (".", Key.DOWN),
    "e": ("!", "="),
    "f": ("#", "+"),
    "g": (Key.SHIFT_TAB, ">"),
    "h": ("-", "<"),
    "i": ("j", "|"),
    "k": (Mode.CAPS_LOCK, ";"),
    "l": (Mode.LITERAL, Key.LEFT),
    "m": (PageAction.MORE, "$"),
    "n": (Mode.NUMBERS, "%"),
    "o": (":", "("),
    "p": ("'", ")"),
    "q": ("?", "`"),
    "r": (PageAction.REPEAT, Key.RIGHT),
    "s": ("/", "*"),
    "t": (Key.TAB, "~"),
    "u": ("_", Key.UP),
    "v": ('"', "["),
    "w": (Key.SHIFT_ENTER, "]"),
    "x": ("z", "{"),
    "y": (Key.ESCAPE, "}"),
}
FIRST_PAGE, SECOND_PAGE = ({letter: entries[page] for letter, entries in _ENTRIES.items()} for page in (0, 1))
