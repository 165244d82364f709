"""The text that SignKeys has typed just before the caret. Nothing else can be taken back through it."""

import re

from rapidfuzz.distance import Prefix

from signkeys.core.edits import Action, Edit, Key

_REMEMBERED, _LONGEST_WORD = 500, 50
_UNKNOWN = "\0"
# Applications differ in how many backspaces an emoji or a combined character takes, so none is ever taken back.
_JOINED = re.compile("[^\0-\u02ff\u0370-\u0482\u2010-\u2027\u20a0-\u20bf]")


class Draft:
    def __init__(self) -> None:
        self.own = ""
        self._before = "\n"
        """What is thought to stand ahead of `own`. It decides capitals, and is never deleted."""
        self._edits: list[Edit] = []

    @property
    def word(self) -> str:
        """The letters just before the caret, if SignKeys typed them all."""
        found = re.search(r"""[\s\0"(]([A-Za-z][A-Za-z']*)\Z""", (self._before[-1:] + self.own)[-_LONGEST_WORD:])
        return found[1] if found else ""

    @property
    def at_word_start(self) -> bool:
        return (self._before + self.own)[-1:] in (*' \n"(', _UNKNOWN)

    @property
    def at_sentence_start(self) -> bool:
        return re.search(r"""(\n|[.?!]["')]* ) *["(]?\Z""", self._before + self.own) is not None

    @property
    def last_character(self) -> str:
        return (self._before + self.own)[-1:].replace(_UNKNOWN, "")

    def type(self, text: str) -> None:
        self._edits.append(Edit(Action.TYPE, text))
        self.own += text
        if _JOINED.search(text):
            self.forget()
        if len(self.own) > _REMEMBERED:
            self._before, self.own = self.own[: -_REMEMBERED // 2], self.own[-_REMEMBERED // 2 :]

    def take_back(self, count: int) -> None:
        if count := min(count, len(self.own)):
            self._edits.append(Edit(Action.TAKE_BACK, self.own[-count:]))
            self.own = self.own[:-count]

    def retype(self, own: str) -> None:
        """Make `own` this text, with the fewest keystrokes."""
        kept = Prefix.similarity(self.own, own)
        self.take_back(len(self.own) - kept)
        if own[kept:]:
            self.type(own[kept:])

    def backspace(self) -> None:
        self._edits.append(Edit(Action.BACKSPACE))
        if self.own:
            self.own = self.own[:-1]
        else:
            self._before = self._before[:-1] or _UNKNOWN

    def press(self, key: Key) -> None:
        self._edits.append(Edit(Action.KEY, key.value))
        self.own, self._before = "", "\n" if key in (Key.ENTER, Key.SHIFT_ENTER) else _UNKNOWN

    def forget(self, unsent: str = "") -> None:
        """The focus or the caret may have moved. What is `unsent` still decides the next capital."""
        self.own, self._before = "", (self._before + self.own + unsent)[-8:]

    def note(self, action: Action, text: str = "") -> None:
        """For what sends no key."""
        self._edits.append(Edit(action, text))

    def edits(self) -> list[Edit]:
        """What has been done since this was last asked."""
        edits, self._edits = self._edits, []
        return edits
