"""Joins the reader of spelling and the watcher of commands: scores in, signs out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

from signkeys.core.scores import Scores, Sighting
from signkeys.core.signs import Command, Context, Held, Lapsed, Sign, Spelled, WordToken, text_of
from signkeys.decoding.holds import HoldWatcher
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.reader import Read, Reader
from signkeys.decoding.resuming import Resumption
from signkeys.decoding.steady import SteadyReader
from signkeys.decoding.streaming import StreamingDecoder
from signkeys.decoding.ticks import Ticker
from signkeys.settings.model import Pace, Settings


class Decoder:
    def __init__(
        self,
        settings: Settings,
        models: Path,
        lm: LanguageModel,
        commands: Mapping[Command, str],
        own: Path | None = None,
        extended: Callable[[Reader], Reader] | None = None,
    ) -> None:
        """The reader may be `extended` by one that wraps it."""
        self.steady_hold_s = settings.steady_hold_s if settings.pace is Pace.STEADY else None
        self._models, self._lm, self._own, self._extended = models, lm, own, extended
        self.holds = HoldWatcher(commands, self.steady_hold_s)
        self._space_after_s = settings.pause_s if settings.space_on_pause else inf
        self.restart_spelling()

    def restart_spelling(self) -> None:
        """A command that is still held does not count again."""
        reader: Reader = (
            SteadyReader(self._models, self.steady_hold_s)
            if self.steady_hold_s
            else StreamingDecoder(self._models, self._lm, self._space_after_s, self._own)
        )
        self.reader = self._extended(reader) if self._extended else reader
        self._resumption: Resumption | None = None
        """While what is spelled counts only once it is plain."""

    @property
    def preedit(self) -> list[Spelled]:
        return [] if self._resumption else self.reader.preedit

    def abandon(self) -> None:
        """No sign that has begun comes to anything."""
        self.reader.drop()
        self.holds.interrupt()
        self._resumption = None

    def finish(self) -> list[Sign]:
        return [] if self._resumption else _signs(self.reader.finish())

    def read(self, time_s: float, scores: Scores | None, context: Context | None) -> Sequence[Sign]:
        """What is committed in this tick. With no `context`, only commands are read."""
        held = self.holds.watch(scores, context, self.reader.spells)
        held = replace(held, shown_s=time_s) if isinstance(held, Held) else held
        if context is None:
            return [held] if held else []
        read = self.reader.read(time_s, scores, context)
        spelled = [each for each in read if isinstance(each, Spelled)]
        words = [each for each in read if isinstance(each, WordToken)]
        resumable = context.resumable and not (held or self.holds.letter_lingers)
        self._resumption = (self._resumption or Resumption(self._lm)) if resumable else None
        if self._resumption:
            resumed = self._resumption.watch(spelled, self.reader.preedit * self.reader.spells)
            self._resumption, read = None if resumed else self._resumption, [*words, *resumed]
        elif not context.spelling or self.holds.letter_lingers:
            # On a page, a letter that was read on the way to a digit must not be looked up in its place.
            self.reader.ignore()
            read = [*words]
        return _signs(read + (self.reader.interrupt(held) if held else []))

    def transcribe(self, sightings: Iterable[Sighting], context: Context) -> list[Sign]:
        """All that a whole recording comes to, in one mode."""
        ticker, signs = Ticker(), list[Sign]()
        for time_s, scores in (tick for sighting in sightings for tick in ticker.ticks(*sighting)):
            if read := self.read(time_s, scores, context):
                signs += read
                text = text_of(each for each in read if isinstance(each, Spelled))
                context = context if context.before is None else replace(context, before=context.before + text)
        return [each for each in signs + self.finish() if not isinstance(each, Lapsed)]


def _signs(read: Iterable[Read]) -> list[Sign]:
    return [each.meaning if isinstance(each, WordToken) else each for each in read]
