"""Chooses what the speech echo says."""

import re

from signkeys.decoding.events import Action, Event, Key

_ENDS = {"word": r"\S\s\Z", "sentence": r"[.?!]['\")]*\s\Z|[?!]\Z"}
_LONGEST = 400


class Echo:
    def __init__(self) -> None:
        self._unsaid = ""

    def forget(self) -> None:
        self._unsaid = ""

    def hear(self, event: Event, by: str) -> str:
        """What to say now, if anything. `by` is letter, word or sentence."""
        if by == "letter":
            names = {Action.BACKSPACE: "backspace", Action.KEY: event.text.replace("+", " ")}
            return names.get(event.action) or ((event.text.strip() or "space") if event.action == Action.TYPE else "")
        if event.action == Action.TYPE:
            self._unsaid += event.text
        elif event.action == Action.WORD_END and re.search(_ENDS[by], self._unsaid + " "):
            self._unsaid += " "
        elif event.action in (Action.BACKSPACE, Action.TAKE_BACK):
            self._unsaid = self._unsaid[: -max(len(event.text), 1)]
        left = event.action == Action.KEY and event.text in (Key.ENTER, Key.SHIFT_ENTER, Key.TAB, Key.SHIFT_TAB)
        if left or len(self._unsaid) > _LONGEST or re.search(_ENDS[by], self._unsaid):
            said, self._unsaid = self._unsaid.strip(), ""
            return said if any(map(str.isalnum, said)) else ""
        return ""
