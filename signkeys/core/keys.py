"""Keys and shortcuts, by name."""

import re
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import ClassVar


class Modifier(StrEnum):
    CTRL = auto()
    ALT = auto()
    SHIFT = auto()
    SUPER = auto()


MODIFIER_NAMES = {each.value: each for each in Modifier} | {"control": Modifier.CTRL, "option": Modifier.ALT}
MODIFIER_NAMES |= dict.fromkeys(("win", "windows", "cmd", "command", "meta"), Modifier.SUPER)
KEY_NAMES = (
    *("backspace", "enter", "tab", "esc", "space", "left", "right", "up", "down", "delete", "insert", "home", "end"),
    *("page-up", "page-down", "menu", "print-screen", "super", *(f"f{number}" for number in range(1, 13))),
)
IN_PLACE_LETTERS = "scbiu"
"""With Ctrl or Command they save, copy, or give a style, and leave the text and the selection where they are."""
_SPELLINGS = {name.replace("-", ""): name for name in KEY_NAMES} | {"escape": "esc", "return": "enter", "del": "delete"}
_SPELLINGS |= {"pgup": "page-up", "pgdn": "page-down", "plus": "+", "minus": "-"}
_MODIFIER = re.compile(rf"({'|'.join(MODIFIER_NAMES)})\s*[-+\s]\s*(?=\S)")


class Key(str):
    """One of `KEY_NAMES` or a character, after any modifiers, as in `ctrl+shift+s`. It has one spelling."""

    BACKSPACE: ClassVar["Key"]
    ENTER: ClassVar["Key"]
    SHIFT_ENTER: ClassVar["Key"]
    TAB: ClassVar["Key"]
    SHIFT_TAB: ClassVar["Key"]
    LEFT: ClassVar["Key"]
    RIGHT: ClassVar["Key"]
    modifiers: tuple[Modifier, ...]
    name: str

    def __new__(cls, text: str) -> "Key":
        held, name = set(), text.strip().lower()
        while found := _MODIFIER.match(name):
            held.add(MODIFIER_NAMES[found[1]])
            name = name[found.end() :]
        name = _SPELLINGS.get(re.sub(r"[-_\s]", "", name), name)
        if name not in KEY_NAMES and not (held and re.fullmatch("[!-~]", name)):
            raise ValueError(f"there is no key {text[:40]!r}")
        modifiers = tuple(each for each in Modifier if each in held)
        key = super().__new__(cls, "+".join([*modifiers, name]))
        key.modifiers, key.name = modifiers, name
        return key

    @classmethod
    def chord(cls, modifiers: Iterable[Modifier], key: str) -> "Key":
        return cls("+".join([*modifiers, key.replace(" ", "space")]))

    @property
    def prints(self) -> bool:
        """Where its key is depends on the layout."""
        return len(self.name) == 1


Key.BACKSPACE, Key.ENTER, Key.SHIFT_ENTER = map(Key, ("backspace", "enter", "shift+enter"))
Key.TAB, Key.SHIFT_TAB, Key.LEFT, Key.RIGHT = map(Key, ("tab", "shift+tab", "left", "right"))


class Shortcut(StrEnum):
    """What has different keys on different systems."""

    COPY = "copy"
    CUT = "cut"
    PASTE = "paste"
    UNDO = "undo"
    REDO = "redo"
    SELECT_ALL = "select-all"
    SAVE = "save"
    FIND = "find"
    SWITCH_WINDOW = "switch-window"
    WORD_BACK = "word-back"
    WORD_FORWARD = "word-forward"
    LINE_START = "line-start"
    LINE_END = "line-end"
    TEXT_START = "text-start"
    TEXT_END = "text-end"
