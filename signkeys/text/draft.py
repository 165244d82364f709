"""The text at the caret as SignKeys knows it: other people's, what it has sent, and what it holds unsent.

Only the last two can be changed through it.
"""

import re

from rapidfuzz.distance import Prefix

from signkeys.core.edits import Action, Edit
from signkeys.core.field import CONTEXT, DOT
from signkeys.core.focus import Focus
from signkeys.core.keys import Key

_LONGEST_WORD = 50
_REMEMBERED = 500
_SENTENCE_END = re.compile(r"""(\n|[.?!]["')]* ) *["(¿¡]?\Z""")
_ABBREVIATION = re.compile(r"(?i)\b(([a-z]\.){2,}|(etc|vs|approx|appt|dept|min|hrs?|lbs?|oz)\.) +\Z")
_UNKNOWN = "\0"
WORD_STARTS_AFTER = f' \n"(¿¡{_UNKNOWN}'
# Applications differ in how many backspaces an emoji or a combined character takes, so none is ever taken back.
_JOINED = re.compile("[^\0-\u02ff\u0370-\u0482\u2010-\u2027\u20a0-\u20bf]")


def last_word(text: str, own: int) -> str:
    """The letters and digits at its end, if they are all among its last `own` characters."""
    found = re.search(r"""[\s\0"(¿¡]([^\W_]+(?:'[^\W\d_]*)*)\Z""", text[-own - 1 :])
    return found[1] if found else ""


def at_sentence_start(text: str) -> bool:
    return bool(_SENTENCE_END.search(text) and not _ABBREVIATION.search(text))


def with_a_capital(text: str) -> str:
    """Only if it begins with a plain word: "iPhone" and an address stay as they are."""
    first = re.match(r"[^\W\d_]+(?:['-][^\W\d_]+)*(?=[,.?!']?(\s|\Z))", text)
    return text[0].upper() + text[1:] if first and first[0].islower() else text


class Draft:
    def __init__(self) -> None:
        self._theirs = "\n"
        self._sent = ""
        self.held = ""
        self.after = ""
        self._forgotten = 0
        """How many characters at the end of `_theirs` were ours once."""
        self._expects = ""
        self._edits: list[Edit] = []

    @property
    def own(self) -> str:
        return self._sent + self.held

    @property
    def text(self) -> str:
        """The end of what will stand before the caret, once all is sent."""
        return (self._theirs + self.own)[-_LONGEST_WORD:]

    @property
    def passage(self) -> str:
        """As `text`, but long enough to hold the start of most sentences."""
        return (self._theirs + self.own)[-CONTEXT:]

    @property
    def ahead(self) -> str:
        """The end of what stands there now."""
        return (self._theirs + self._sent)[-_LONGEST_WORD:]

    @property
    def word(self) -> str:
        """The letters and digits at the end of `text`, if they are all ours."""
        return last_word(self.text, len(self.own))

    @property
    def sent_word(self) -> str:
        return last_word(self.ahead, len(self._sent))

    @property
    def last_character(self) -> str:
        return self.text[-1:].replace(_UNKNOWN, "")

    def send(self) -> None:
        """All that is held."""
        if not (text := self.held):
            return
        self._emit(Action.TYPE, text)
        self._sent, self.held = self._sent + text, ""
        if _JOINED.search(text):
            self.forget()
        elif len(self._sent) > _REMEMBERED:
            self._theirs, self._sent = self._sent[: -_REMEMBERED // 2], self._sent[-_REMEMBERED // 2 :]

    def replace(self, old: str, new: str) -> None:
        """The end of `own`, with the fewest keystrokes. What is added is held."""
        kept = Prefix.similarity(old, new)
        self._expects = old[: max(len(old) - len(self.held), 0)]
        own = self.own[: len(self.own) - len(old) + kept]
        if gone := self._sent[len(own) :]:
            self._emit(Action.TAKE_BACK, gone)
        self._sent, self.held = own[: len(self._sent)], own[len(self._sent) :] + new[kept:]
        self._expects *= bool(self.held)

    def backspace(self) -> None:
        if self.held:
            self.held = self.held[:-1]
            return
        self._emit(Action.BACKSPACE)
        if self._sent:
            self._sent = self._sent[:-1]
        else:
            self._theirs = self._theirs[:-1] or _UNKNOWN

    def press(self, key: Key, in_place: bool) -> None:
        """A key that acts `in_place` leaves the text and the caret alone."""
        self._emit(Action.KEY, key)
        before, after = self._theirs + self._sent, self.after
        if in_place:
            self.place(before, after)
        elif key == Key.LEFT:
            self.place(before[:-1], before[-1:] + after)
        elif key == Key.RIGHT:
            self.place(before + (after[:1] or _UNKNOWN), after[1:])
        else:
            self.place("\n" if key in (Key.ENTER, Key.SHIFT_ENTER) else _UNKNOWN)

    def place(self, before: str = _UNKNOWN, after: str = "") -> None:
        """The caret has come between these texts, neither of which is ours to change."""
        self._theirs = before[-CONTEXT:] or _UNKNOWN
        self.after = after[:_LONGEST_WORD]
        self._sent = self.held = self._expects = ""
        self._forgotten = 0

    def blur(self) -> None:
        """Nothing is kept but whether a sentence begins."""
        self.place("\n" if at_sentence_start(self.text + " ") else _UNKNOWN)

    def correct(self, focus: Focus) -> None:
        """To what the field really holds, now that it has had all that was sent."""
        if focus.own is None:
            return
        self._forgotten = min(self._forgotten, focus.own)
        text, own = self._theirs + self._sent, min(focus.own - self._forgotten, len(self._sent))
        if focus.caret and DOT not in focus.caret.before[-1:]:
            text = "\n" * (len(focus.caret.before) < CONTEXT) + focus.caret.before
            own, self.after = min(focus.own - self._forgotten, len(text) - 1), focus.caret.after[:_LONGEST_WORD]
        elif focus.caret and not own:
            text = _UNKNOWN
        self._theirs, self._sent = text[: len(text) - own][-CONTEXT:], text[len(text) - own :]

    def forget(self) -> None:
        """What has been sent is no longer ours to change."""
        self._forgotten += len(self._sent)
        self._theirs, self._sent = (self._theirs + self._sent)[-CONTEXT:], ""

    def hide(self) -> None:
        """Nothing that has been sent can be shown or repeated from here on."""
        self.forget()
        self._theirs = _UNKNOWN

    def note(self, action: Action, text: str = "", word: str = "") -> None:
        """For what sends no key."""
        self._edits.append(Edit(action, text, word=word))

    def edits(self) -> list[Edit]:
        """What has been done since this was last asked."""
        edits, self._edits = self._edits, []
        return edits

    def _emit(self, action: Action, text: str = "") -> None:
        self._edits.append(Edit(action, text, expects=self._expects))
        self._expects = ""
