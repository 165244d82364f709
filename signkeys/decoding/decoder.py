"""Joins the readers: scores in, signs out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from signkeys.core.scores import Scores
from signkeys.core.signs import NO_HOLDS, SPACE, Command, Context, Held, Sign, Spelled
from signkeys.decoding.automatic import AutomaticReader
from signkeys.decoding.holds import HoldWatcher
from signkeys.decoding.lexicon import Lexicon
from signkeys.decoding.steady import SteadyReader
from signkeys.decoding.word_signs import Reader, WordSignMerger, WordSigns
from signkeys.settings.model import Pace, Settings

_AFTER_A_WORD = (Command.ENTER, Command.KEYS, Command.CAPITAL, Command.WAKE)


class Decoder:
    def __init__(
        self,
        settings: Settings,
        models: Path,
        commands: Mapping[Command, str],
        words: WordSigns | None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.steady_hold_s = settings.steady_hold_s if settings.pace is Pace.STEADY else None
        self._models, self._words, self._lexicon, self._time_s = models, words, lexicon, 0.0
        self.holds = HoldWatcher(commands, self.steady_hold_s)
        self._pause_s = settings.pause_s if settings.space_on_pause else None
        self.restart_spelling()

    def restart_spelling(self) -> None:
        """A command that is still held does not count again."""
        self.reader: Reader = (
            SteadyReader(self._models, self.steady_hold_s)
            if self.steady_hold_s
            else AutomaticReader(self._models, self._lexicon)
        )
        self._word: list[Spelled] = []
        self._merger = WordSignMerger(self._words) if self._words else None

    @property
    def held_back(self) -> list[Spelled]:
        """Letters that are settled, unless they turn out to be a word sign's handshapes."""
        return [each for each in self._merger.waiting if isinstance(each, Spelled)] if self._merger else []

    def abandon(self) -> None:
        """No sign that has begun comes to anything."""
        self.reader.drop()
        self.holds.interrupt()
        if self._merger:
            self._merger.abandon(self._time_s)

    def finish(self) -> Sequence[Sign]:
        return self._merger.finish(self._time_s, self.reader) if self._merger else self.reader.finish()

    def read(self, time_s: float, scores: Scores | None, context: Context | None) -> Sequence[Sign]:
        """What is settled in this tick. With no `context`, only commands are read."""
        if context and self.reader.in_a_number:  # Its digits pick no suggestion.
            context = replace(context, holds=NO_HOLDS)
        self._time_s, held = time_s, self.holds.watch(scores, context, self.reader.spells)
        held = replace(held, shown_s=time_s) if isinstance(held, Held) else held
        if context is None:
            return [held] if held else []
        spelled = self.reader.read(time_s, scores, context)
        # On a page, a letter that was read on the way to a digit must not be looked up in its place.
        if not context.spelling or (self.holds.letter_lingers and not (held and context.strokes)):
            spelled, self._word = [], []
            self.reader.ignore()
        if held:
            self._word = []
        read: list[Spelled | Held | Command] = (
            [*spelled, *self.reader.interrupt(held in _AFTER_A_WORD), held]
            if held
            else [*spelled, *self._pause(time_s, spelled)]
        )
        on_a_page = isinstance(held, Held) and not context.strokes
        return self._merger.merge(time_s, scores, read, self.reader, on_a_page) if self._merger else read

    def _pause(self, time_s: float, spelled: list[Spelled]) -> list[Spelled]:
        if self._pause_s is None or not isinstance(self.reader, AutomaticReader):
            return []
        for each in spelled:
            self._word = [] if each.symbol == SPACE else [*self._word[-1:], each]
        word = self._word + self.reader.tail
        # Signers dwell on a word's first letter too, so a word of one letter needs twice the pause.
        if not word or time_s - self.reader.lag_s - word[-1].shown_s < self._pause_s * (2 if len(word) == 1 else 1):
            return []
        self._word = []
        return self.reader.end_word()
