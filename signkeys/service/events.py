"""What the service announces. Listeners are called on its thread, so they must be quick."""

from collections.abc import Callable
from typing import NamedTuple

from signkeys.core.edits import Edit
from signkeys.core.scores import Scores
from signkeys.service.log import Stage, log_failure
from signkeys.service.status import Status
from signkeys.settings.model import Settings


class StatusChanged(NamedTuple):
    status: Status


class SettingsChanged(NamedTuple):
    settings: Settings


class Edited(NamedTuple):
    edits: list[Edit]


class Sighted(NamedTuple):
    """Only while the hand is diverted, and on standby."""

    time_s: float
    scores: Scores | None


Event = StatusChanged | SettingsChanged | Edited | Sighted
Listener = Callable[[Event], None]


class Listeners:
    def __init__(self) -> None:
        self.all: list[Listener] = []
        self.failed: list[Listener] = []

    def announce(self, event: Event) -> None:
        for listener in self.all:
            try:
                listener(event)
            except Exception as error:
                if listener not in self.failed:  # Or it would fill the log, at thirty events a second.
                    self.failed.append(listener)
                    log_failure(Stage.LISTENER, error)
