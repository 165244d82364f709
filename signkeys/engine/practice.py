"""Copying a phrase: the signer's speed, and the letters that went wrong."""

from rapidfuzz.distance import Levenshtein

from signkeys.core.edits import Action
from signkeys.core.scores import Scores
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings

PHRASES = (
    "hello world",
    "see you at lunch",
    "my tea is cold",
    "please open the window",
    "we walk the dog by five",
    "pack six jam jars",
    "a quiet zebra naps",
    "call me back soon",
)
_FINISHED_AFTER_S = 2.5


class PracticeAttempt:
    def __init__(self, phrase: str, settings: Settings, fitted: FittedProfile) -> None:
        self.phrase, self.finished = " ".join(phrase.lower().split()), False
        self._field = Transcript()
        self._engine = Engine(self._field, settings, awake=True, fitted=fitted)
        self._first_s: float | None = None
        self._last_s = 0.0

    @property
    def text(self) -> str:
        return self._field.text.strip()

    @property
    def unsent(self) -> str:
        return "" if self.finished else self._engine.unsent

    def finish(self) -> None:
        if not self.finished:
            self._engine.finish()
        self.finished = True

    def see(self, time_s: float, scores: Scores | None) -> None:
        if self.finished:
            return
        self._engine.awake = True
        if any(each.action == Action.TYPE and each.text.strip() for each in self._engine.step(time_s, scores)):
            self._first_s, self._last_s = time_s if self._first_s is None else self._first_s, time_s
        stopped = len(self.text) >= len(self.phrase) and time_s - self._last_s > _FINISHED_AFTER_S
        self.finished = self.text.lower() == self.phrase or stopped or "\n" in self._field.text

    @property
    def words_a_minute(self) -> float:
        """Five characters make a word. The clock starts at the first, so that one is not counted."""
        took_s = self._last_s - (self._first_s or 0.0)
        return (len(self.text) - 1) / 5 / took_s * 60 if took_s > 0 and self.text else 0.0

    def slips(self) -> list[str]:
        typed, slips = self.text.lower(), []
        for edit in Levenshtein.editops(self.phrase, typed):
            tag, wanted, got = edit.tag, _named(self.phrase, edit.src_pos), _named(typed, edit.dest_pos)
            slips.append(
                {"delete": f"{wanted} was missed", "insert": f"{got} was extra"}.get(tag, f"{wanted} was read as {got}")
            )
        return slips


def _named(text: str, at: int) -> str:
    return text[at : at + 1].upper().strip() or "a space"
