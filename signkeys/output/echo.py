"""Chooses what to say of what is typed."""

import re
from collections.abc import Iterable

from signkeys.core.edits import Action, Edit
from signkeys.core.keys import Key
from signkeys.output.speech import Speaker
from signkeys.settings.model import Settings, Speech

_ENDS = {Speech.WORD: r"\S\s\Z", Speech.SENTENCE: r"[.?!]['\")]*\s\Z|[?!]\Z"}
_LONGEST = 400


class Echo:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker, self._unsaid = speaker, ""

    def hear(self, edits: Iterable[Edit], settings: Settings, silent: bool) -> None:
        if silent or settings.speech is Speech.OFF:
            self._unsaid = ""
            self._speaker.hush()
            return
        for edit in edits:
            if text := _name_of(edit) if settings.speech is Speech.LETTER else self._ended(edit, settings.speech):
                self._speaker.say(text, settings.voice, settings.speech_wpm)

    def _ended(self, edit: Edit, by: Speech) -> str:
        """The word or sentence that this edit ends, if any."""
        if edit.action == Action.TYPE:
            self._unsaid += edit.text
        elif edit.action == Action.WORD_END and re.search(_ENDS[by], self._unsaid + " "):
            self._unsaid += " "
        elif edit.action in (Action.BACKSPACE, Action.TAKE_BACK):
            self._unsaid = self._unsaid[: -max(len(edit.text), 1)]
        left = edit.action == Action.KEY and edit.text in (Key.ENTER, Key.SHIFT_ENTER, Key.TAB, Key.SHIFT_TAB)
        if left or len(self._unsaid) > _LONGEST or re.search(_ENDS[by], self._unsaid):
            said, self._unsaid = self._unsaid.strip(), ""
            return said if any(map(str.isalnum, said)) else ""
        return ""


def _name_of(edit: Edit) -> str:
    names = {Action.TYPE: edit.text.strip() or "space", Action.BACKSPACE: "backspace"}
    return edit.text.replace("+", " ") if edit.action is Action.KEY else names.get(edit.action, "")
