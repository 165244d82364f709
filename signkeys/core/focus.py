"""What the engine knows of the place that it types into."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from signkeys.core.field import Caret, FieldKind


class Access(Enum):
    READABLE = auto()
    UNREADABLE = auto()
    NOT_ANSWERING = auto()


@dataclass(frozen=True, repr=False)
class Focus:
    """The default is a field of our own, which takes every key and in which nothing else moves the caret."""

    moves: int = 0
    """How often the focus or the caret has moved, other than by our keys."""
    control: tuple[object, object] = (None, None)
    """The window and the field, each where it is known."""
    kind: FieldKind = FieldKind.PROSE
    secret: bool = False
    """Nothing that is signed here is shown."""
    access: Access = Access.READABLE
    caret: Caret | None = None
    """None unless a reading has shown all that we sent."""
    own: int | None = None
    """How many of the characters before the caret we typed, if anybody has counted."""
    refused: int = 0
    """How many batches have been refused."""
    trusted_s: float = math.inf
    """Where a click would go unnoticed, a pause this long is time enough for one."""

    @property
    def reports_itself(self) -> bool:
        return self.control[1] is not None

    @property
    def waits_for_whole_words(self) -> bool:
        """A password has no picks to wait for. And on a button the signer learns at once that letters are refused."""
        return not self.can_take_back and self.kind not in (FieldKind.PASSWORD, FieldKind.BUTTON)

    @property
    def can_take_back(self) -> bool:
        """What is sent can be proved to be there. A terminal takes every key, so it needs no proof."""
        return self.access is not Access.UNREADABLE or self.kind is FieldKind.TERMINAL
