"""Joins the readers: scores in, signs out."""

from collections.abc import Mapping
from pathlib import Path

from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, Command, Context, Spelled
from signkeys.decoding.automatic import AutomaticReader
from signkeys.decoding.commands import CommandWatcher
from signkeys.decoding.language import Language
from signkeys.decoding.steady import SteadyReader
from signkeys.settings.model import Pace, Settings


class Decoder:
    def __init__(self, settings: Settings, language: Language, models: Path, commands: Mapping[Command, str]) -> None:
        self._steady_hold_s = settings.steady_hold_s if settings.pace is Pace.STEADY else None
        self._language, self._models = language, models
        self._commands = CommandWatcher(commands, self._steady_hold_s)
        self._pause_s = settings.pause_s if settings.space_on_pause and self._steady_hold_s is None else None
        self.restart_spelling()

    def restart_spelling(self) -> None:
        """A command that is still held does not count again."""
        self.reader: SteadyReader | AutomaticReader = (
            SteadyReader(self._language, self._steady_hold_s)
            if self._steady_hold_s
            else AutomaticReader(self._language, self._models)
        )
        self._word: list[Spelled] = []

    def read(self, time_s: float, scores: Scores | None, context: Context | None) -> list[Spelled | Command]:
        """What is settled in this tick. With no `context`, only commands are read."""
        command = self._commands.watch(scores)
        if context is None:
            return [command] if command else []
        spelled = self.reader.read(time_s, scores, context)
        if command:
            self._word = []
            return [*spelled, *self.reader.interrupt(), command]
        return [*spelled, *self._pause(time_s, spelled)]

    def _pause(self, time_s: float, spelled: list[Spelled]) -> list[Spelled]:
        if self._pause_s is None:
            return []
        for each in spelled:
            self._word = [] if each.symbol == SPACE else [*self._word[-1:], each]
        word = self._word + self.reader.tail
        # Signers dwell on a word's first letter too, so a word of one letter needs twice the pause.
        if not word or time_s - word[-1].shown_s < self._pause_s * (2 if len(word) == 1 else 1):
            return []
        self._word = []
        return [*self.reader.flush(), Spelled(SPACE, time_s)]
