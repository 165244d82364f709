"""Shows that a signer can wake SignKeys, delete and put it to sleep, on a text field of its own."""

from dataclasses import replace
from enum import Enum

from signkeys.core.edits import Action, Edit, State
from signkeys.core.scores import Scores
from signkeys.core.signs import Command
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings

_PATIENCE_S = 15.0


class Trial(Enum):
    """The sign to make, and the edit that shows that it worked."""

    WAKE = Command.WAKE, Edit(Action.MODE, State.TYPING)
    BACKSPACE = Command.BACKSPACE, Edit(Action.BACKSPACE)
    SLEEP = Command.WAKE, Edit(Action.MODE, State.STANDBY)

    def __init__(self, command: Command, edit: Edit) -> None:
        self.command, self.edit = command, edit


class CommandCheck:
    def __init__(self, settings: Settings, fitted: FittedProfile) -> None:
        self.results: dict[Trial, bool] = {}
        self.left = [trial for trial in Trial if trial.command in fitted.commands]
        self.progress = 0.0
        self._engine = Engine(Transcript(), settings, fitted=fitted)
        self._since_s: float | None = None

    def failed(self) -> list[Command]:
        return sorted({trial.command for trial, done in self.results.items() if not done})

    def skip(self, done: bool = False) -> None:
        self.results[self.left.pop(0)], self._since_s = done, None

    def see(self, time_s: float, scores: Scores | None) -> None:
        if not self.left:
            return
        if self._engine.awake != (awake := self.left[0] is not Trial.WAKE):
            self._engine.set_awake(awake)
        self._since_s = time_s if self._since_s is None else min(self._since_s, time_s)
        self.progress = (time_s - self._since_s) / _PATIENCE_S
        done = replace(self.left[0].edit, time_s=time_s) in self._engine.step(time_s, scores)
        if done or self.progress >= 1:
            self.skip(done)
