"""The text that SignKeys has typed just before the caret. Nothing else can be taken back through it."""

import re
from dataclasses import replace

from rapidfuzz.distance import Prefix

from signkeys.core.edits import Action, Edit
from signkeys.core.keys import Key

_REMEMBERED, _LONGEST_WORD = 500, 50
_SENTENCE_END = re.compile(r"""(\n|[.?!]["')]* ) *["(¿¡]?\Z""")
_ABBREVIATION = re.compile(r"(?i)\b(([a-z]\.){2,}|(etc|vs|approx|appt|dept|min|hrs?|lbs?|oz)\.) +\Z")
_UNKNOWN = "\0"
# Applications differ in how many backspaces an emoji or a combined character takes, so none is ever taken back.
_JOINED = re.compile("[^\0-\u02ff\u0370-\u0482\u2010-\u2027\u20a0-\u20bf]")


def last_word(text: str, own: int) -> str:
    """The letters at its end, if they are all among its last `own` characters."""
    found = re.search(r"""[\s\0"(¿¡]([^\W\d_]+(?:'[^\W\d_]*)*)\Z""", text[-own - 1 :])
    return found[1] if found else ""


def at_sentence_start(text: str) -> bool:
    return bool(_SENTENCE_END.search(text) and not _ABBREVIATION.search(text))


class Draft:
    def __init__(self) -> None:
        self.own = ""
        self._before = "\n"
        """What is thought to stand ahead of `own`. It decides capitals, and is never deleted."""
        self._after, self._selected = "", False
        self.inside_word = False
        """The caret was put between two letters, so a word is being mended and not begun."""
        self._edits: list[Edit] = []

    @property
    def word(self) -> str:
        """The letters just before the caret, if SignKeys typed them all."""
        return last_word(self.text, len(self.own))

    @property
    def text(self) -> str:
        """The end of what is thought to stand before the caret."""
        return (self._before + self.own)[-_LONGEST_WORD:]

    @property
    def at_word_start(self) -> bool:
        return self.text[-1:] in (*' \n"(', _UNKNOWN)

    @property
    def last_character(self) -> str:
        return self.text[-1:].replace(_UNKNOWN, "")

    def type(self, text: str) -> None:
        self._edits.append(Edit(Action.TYPE, text))
        self.own += text
        self.inside_word &= " " not in text
        if _JOINED.search(text):
            self.forget()
        if len(self.own) > _REMEMBERED:
            self._before, self.own = self.own[: -_REMEMBERED // 2], self.own[-_REMEMBERED // 2 :]

    def retype(self, old: str, new: str) -> None:
        """Replaces the end of `own`, with the fewest keystrokes."""
        first, kept = len(self._edits), Prefix.similarity(old, new)
        if gone := old[kept:]:
            self._edits.append(Edit(Action.TAKE_BACK, gone))
            self.own = self.own.removesuffix(gone)
        if new[kept:]:
            self.type(new[kept:])
        self._edits[first : first + 1] = [replace(edit, expects=old) for edit in self._edits[first : first + 1]]

    def backspace(self) -> None:
        self._edits.append(Edit(Action.BACKSPACE))
        if self.own:
            self.own = self.own[:-1]
        elif not self._selected:
            self._before = self._before[:-1] or _UNKNOWN
        self._selected = False

    def press(self, key: Key, in_place: bool = False) -> None:
        """A key that acts `in_place` leaves the text and the caret alone."""
        self._edits.append(Edit(Action.KEY, key))
        before, after = self._before + self.own, self._after
        if in_place:
            self.forget()
        elif key == Key.LEFT:
            self.place(before[:-1], before[-1:] + after)
        elif key == Key.RIGHT:
            self.place(before + (after[:1] or _UNKNOWN), after[1:])
        else:
            self.place("\n" if key in (Key.ENTER, Key.SHIFT_ENTER) else _UNKNOWN)

    def place(self, before: str = _UNKNOWN, after: str = "", selected: bool = False) -> None:
        """The caret has come between these texts, neither of which is ours to change."""
        self.own, self._before, self._after = "", before[-_LONGEST_WORD:] or _UNKNOWN, after[:_LONGEST_WORD]
        self.inside_word, self._selected = self._before[-1].isalpha() and after[:1].isalpha(), selected

    def forget(self, unsent: str = "") -> None:
        """The focus or the caret may have moved. What is `unsent` still decides the next capital."""
        self.own, self._before = "", (self._before + self.own + unsent)[-_LONGEST_WORD:]

    def note(self, action: Action, text: str = "") -> None:
        """For what sends no key."""
        self._edits.append(Edit(action, text))

    def edits(self) -> list[Edit]:
        """What has been done since this was last asked."""
        edits, self._edits = self._edits, []
        return edits
