"""Joins the readers: scores in, signs out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, Command, Context, Held, Sign, Spelled
from signkeys.decoding.automatic import AutomaticReader
from signkeys.decoding.holds import HoldWatcher
from signkeys.decoding.lexicon import Lexicon
from signkeys.decoding.resuming import Resumption
from signkeys.decoding.steady import SteadyReader
from signkeys.decoding.word_signs import Read, WordSignMerger, WordSigns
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
        reader: Path | None = None,
    ) -> None:
        self.steady_hold_s = settings.steady_hold_s if settings.pace is Pace.STEADY else None
        self._models, self._words, self._own_reader = models, words, reader
        self._lexicon = lexicon or Lexicon(models)
        self.holds = HoldWatcher(commands, self.steady_hold_s)
        self._pause_s = settings.pause_s if settings.space_on_pause else None
        self.restart_spelling()

    def restart_spelling(self) -> None:
        """A command that is still held does not count again."""
        self.reader: AutomaticReader | SteadyReader = (
            SteadyReader(self._models, self.steady_hold_s)
            if self.steady_hold_s
            else AutomaticReader(self._models, self._lexicon, self._own_reader)
        )
        self._word: list[Spelled] = []
        self._resumption: Resumption | None = None
        """While what is spelled counts only once it is plain."""
        self._merger = WordSignMerger(self._words) if self._words else None

    @property
    def held_back(self) -> list[Spelled]:
        """Letters that are settled, unless they turn out to be a word sign's handshapes."""
        return self._merger.held_back if self._merger else []

    @property
    def tail(self) -> list[Spelled]:
        """Those, and the letters that are not settled."""
        tail = [] if self._resumption else self.reader.tail
        return self.held_back + [each for each in tail if each.symbol.isascii()]

    def abandon(self) -> None:
        """No sign that has begun comes to anything."""
        self.reader.drop()
        self.holds.interrupt()
        self._resumption = None
        if self._merger:
            self._merger.abandon()

    def finish(self) -> Sequence[Sign]:
        if not self._merger:
            return self.reader.finish()
        return self._merger.merge([*self._merger.finish(self._searching), *self.reader.finish()], at_once=True)

    def read(self, time_s: float, scores: Scores | None, context: Context | None) -> Sequence[Sign]:
        """What is settled in this tick. With no `context`, only commands are read."""
        held = self.holds.watch(scores, context, self.reader.spells)
        held = replace(held, shown_s=time_s) if isinstance(held, Held) else held
        if context is None:
            return [held] if held else []
        # On a page, a letter that was read on the way to a digit must not be looked up in its place.
        ignored = not context.spelling or self.holds.letter_lingers
        signed = self._merger.watch(time_s, scores, None if ignored else self._searching) if self._merger else []
        spelled = self.reader.read(time_s, scores, context)
        resumable = context.resumable and not (held or self.holds.letter_lingers)
        self._resumption = (self._resumption or Resumption(self._lexicon)) if resumable else None
        if self._resumption:
            if resumed := self._resumption.watch(spelled, self.reader.tail * self.reader.spells):
                self._resumption = None
                return resumed
            spelled = []
        elif ignored:
            spelled = []
            self.reader.ignore()
        if held or ignored:
            self._word = []
        read: list[Read] = [*signed, *spelled]
        if held:
            read += [*self.reader.interrupt(held in _AFTER_A_WORD), held]
        elif not ignored:
            read += self._pause(time_s, spelled)
        return self._merger.merge(read, isinstance(held, Held)) if self._merger else read

    @property
    def _searching(self) -> AutomaticReader | None:
        """At the steady pace, letters come too slowly to pass for a sign's movement."""
        return self.reader if isinstance(self.reader, AutomaticReader) else None

    def _pause(self, time_s: float, spelled: list[Spelled]) -> list[Spelled]:
        if self._pause_s is None or (reader := self._searching) is None:
            return []
        for each in spelled:
            self._word = [] if each.symbol == SPACE else [*self._word[-1:], each]
        word = self._word + reader.tail
        # Signers dwell on a word's first letter too, so a word of one letter needs twice the pause.
        if not word or time_s - reader.lag_s - word[-1].shown_s < self._pause_s * (2 if len(word) == 1 else 1):
            return []
        self._word = []
        return reader.end_word()
