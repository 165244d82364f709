"""The seam between the engine and what it types into."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from signkeys.core.edits import Edit
from signkeys.core.focus import Focus

_OUR_OWN = Focus()


class Batch(NamedTuple):
    """What one sign does. If one of its edits is refused, so are the rest."""

    edits: Sequence[Edit]
    moves: int = 0
    """Of the `Focus` that it is meant for."""
    private: bool = False


class Target(Protocol):
    @property
    def focus(self) -> Focus:
        """It is the same object until there is news."""
        return _OUR_OWN

    @property
    def caught_up(self) -> bool:
        """`focus` is newer than all that has been sent."""
        return True

    @property
    def pointer_px(self) -> tuple[float, float]:
        return 0, 0

    def send(self, batch: Batch) -> None: ...
