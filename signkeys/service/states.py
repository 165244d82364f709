"""The service's states, and all that can change them."""

from enum import Enum, auto

from signkeys.core.edits import State


class Cause(Enum):
    CHOSE_TYPING = auto()
    CHOSE_STANDBY = auto()
    CHOSE_OFF = auto()
    CHOSE_LEND = auto()
    TOGGLED = auto()
    SIGNED_WAKE = auto()
    SIGNED_SLEEP = auto()
    """Or the signer has stopped spelling."""
    SIGNED_LEND = auto()
    CAMERA_RETURNED = auto()
    CAMERA_CHANGED = auto()
    DIVERTED = auto()
    """A window that watches the hand has opened."""
    TOOK_THE_HAND = auto()
    """That window is about to record."""
    INTERRUPTED = auto()
    """A fault or a locked screen. While the screen is locked, this follows every other cause."""


_TYPING, _STANDBY, _OFF, _LENT = State.TYPING, State.STANDBY, State.OFF, State.LENT
_FROM = (_TYPING, _STANDBY, _OFF, _LENT)
_TRANSITIONS = {
    Cause.CHOSE_TYPING: (_TYPING, _TYPING, _TYPING, _TYPING),
    Cause.CHOSE_STANDBY: (_STANDBY, _STANDBY, _STANDBY, _STANDBY),
    Cause.CHOSE_OFF: (_OFF, _OFF, _OFF, _OFF),
    Cause.CHOSE_LEND: (_LENT, _LENT, _LENT, _LENT),
    Cause.TOGGLED: (_STANDBY, _TYPING, _TYPING, _TYPING),
    Cause.SIGNED_WAKE: (_TYPING, _TYPING, _OFF, _LENT),
    Cause.SIGNED_SLEEP: (_STANDBY, _STANDBY, _OFF, _LENT),
    Cause.SIGNED_LEND: (_LENT, _STANDBY, _OFF, _LENT),
    Cause.CAMERA_RETURNED: (_TYPING, _STANDBY, _OFF, _STANDBY),
    Cause.CAMERA_CHANGED: (_STANDBY, _STANDBY, _OFF, _STANDBY),
    Cause.DIVERTED: (_STANDBY, _STANDBY, _STANDBY, _LENT),
    Cause.TOOK_THE_HAND: (_STANDBY, _STANDBY, _OFF, _LENT),
    Cause.INTERRUPTED: (_STANDBY, _STANDBY, _OFF, _LENT),
}
CHOSEN = {_TYPING: Cause.CHOSE_TYPING, _STANDBY: Cause.CHOSE_STANDBY, _OFF: Cause.CHOSE_OFF, _LENT: Cause.CHOSE_LEND}
SIGNED = {_TYPING: Cause.SIGNED_WAKE, _STANDBY: Cause.SIGNED_SLEEP, _LENT: Cause.SIGNED_LEND}


def after(state: State, cause: Cause) -> State:
    return _TRANSITIONS[cause][_FROM.index(state)]
