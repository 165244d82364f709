"""What the decoder asks of anything that reads spelling."""

from typing import Protocol

from signkeys.core.scores import Scores
from signkeys.core.signs import Command, Context, Held, Pick, Sign, Spelled, WordToken

Read = Sign | WordToken


class Reader(Protocol):
    @property
    def preedit(self) -> list[Spelled]:
        """What is shown, and may still change."""

    @property
    def offer(self) -> str:
        """What may have been spelling. The accept sign types it."""

    @property
    def spells(self) -> bool:
        """The hand is plainly spelling."""

    @property
    def conversing(self) -> bool:
        """The hand is signing or fidgeting, and does not merely rest."""

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Read]:
        """What is committed in this tick."""

    def interrupt(self, command: Command | Held | Pick) -> list[Read]:
        """What a command comes to, after what was spelled before it."""

    def finish(self) -> list[Read]:
        """The recording has ended, and the hand is gone with it."""

    def drop(self) -> None:
        """The preedit and the offer are lost."""

    def ignore(self) -> None:
        """What the hand shows is not spelling, and is not read when spelling goes on."""
