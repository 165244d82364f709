"""Copying a phrase: the signer's speed, and the letters that went wrong."""

from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from signkeys.core.marks import Mark, marked
from signkeys.core.scores import Scores, Sighting
from signkeys.decoding.ticks import TICK_S
from signkeys.decoding.weights import PROMPTED
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.format import LONGEST_SPELLING_FRAMES
from signkeys.profiles.prompted import Prompted
from signkeys.settings.model import Settings

# It is over when nothing new is read for this long: after the whole phrase, most of it, or any of it.
_OVER_S, _MOST, _MOST_OVER_S, _GIVEN_UP_S = 2.5, 0.7, 5.0, 12.0
_LEAD_IN_S, _LAST_LETTER_S = 4.0, 1.0


class PracticeAttempt:
    def __init__(self, phrase: str, settings: Settings, fitted: FittedProfile) -> None:
        self.phrase, self.finished = " ".join(phrase.lower().split()), False
        self._field = Transcript()
        self._engine = Engine(self._field, settings, awake=True, fitted=fitted, weights=PROMPTED)
        self._seen: list[Sighting] = []
        self._first_s: float | None = None
        self._last_s, self._letters = 0.0, 0

    @property
    def text(self) -> str:
        return self._field.text.strip().lower()

    @property
    def unsent(self) -> str:
        return "" if self.finished else self._engine.unsent

    @property
    def take(self) -> Prompted:
        return Prompted(self.phrase, self._seen)

    @property
    def copied(self) -> bool:
        """What was read is like enough to the phrase to be an attempt at all of it."""
        return Levenshtein.normalized_similarity(*(each.replace(" ", "") for each in (self.phrase, self.text))) >= 0.5

    def finish(self) -> None:
        if not self.finished:
            self._engine.finish()
        self.finished = True

    def see(self, time_s: float, scores: Scores | None) -> None:
        if self.finished:
            return
        self._engine.awake = True
        self._engine.step(time_s, scores)
        # The clock goes by what is shown, since a word may be committed whole.
        before, self._letters = self._letters, len((self.text + self.unsent).replace(" ", ""))
        if self._letters > before:
            self._first_s, self._last_s = time_s if self._first_s is None else self._first_s, time_s
        elif not self._letters:
            self._first_s = None
        self._seen.append((time_s, scores and replace(scores, views=())))
        if self._first_s is None:
            self._seen = [each for each in self._seen if time_s - each[0] < _LEAD_IN_S]
            return
        shown = (self._field.text + self.unsent).strip().lower()
        share = len(shown) / max(len(self.phrase), 1)
        patience_s = _OVER_S if share >= 1 else _MOST_OVER_S if share > _MOST else _GIVEN_UP_S
        over = time_s - self._last_s > (_LAST_LETTER_S if shown == self.phrase else patience_s)
        if over or "\n" in self._field.text or time_s - self._seen[0][0] > LONGEST_SPELLING_FRAMES * TICK_S:
            self.finish()

    @property
    def words_a_minute(self) -> float:
        """Five characters make a word. The clock starts at the first, so that one is not counted."""
        took_s = self._last_s - (self._first_s or 0.0)
        return (len(self.text) - 1) / 5 / took_s * 60 if took_s > 0 and self.text else 0.0

    @property
    def right(self) -> float:
        """The share of the phrase's characters, less any that are extra."""
        return max(1 - Levenshtein.distance(self.phrase, self.text) / max(len(self.phrase), 1), 0)

    def marks(self) -> list[Mark]:
        """Of the part of the phrase that the signer has reached."""
        ends = [len(self.phrase)] if self.finished else range(len(self.phrase), -1, -1)
        return marked(
            min((self.phrase[:end] for end in ends), key=lambda part: Levenshtein.distance(part, self.text)), self.text
        )
