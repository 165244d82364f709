"""Tells from two readings of one field that differ whether its caret has moved.

Typing, erasing and an application's corrections change only the text before the caret. A move changes both sides.
"""

from enum import Enum, auto

from signkeys.core.field import Caret

_COMPARED = 20  # Characters.


class Change(Enum):
    NONE = auto()
    """Or the application offers something after the caret."""
    OURS = auto()
    """It shows what we sent, or the application's correction of that."""
    THEIRS = auto()
    """Somebody else has written at the caret or before it."""
    MOVE = auto()


def change_after_keys(was: Caret, now: Caret, due: int, last: str, pressed: bool) -> Change:
    """We are waiting for `due` characters that end in `last`, or if that is negative for so many to go. The user may
    have `pressed` something meanwhile."""
    growth = now.growth_since(was)
    in_place = now.after == was.after and (not now.selected or 0 < growth <= due)
    if pressed:
        return Change.OURS if in_place and min(due, 0) <= growth <= max(due, 0) else Change.MOVE
    # Our keys also change what follows where the application closes a bracket, or has a mask to fill in.
    if in_place or (growth > 0 < due and now.ends_with(last)) or due <= growth < 0:
        return Change.OURS
    return Change.NONE if now.before == was.before else Change.MOVE


def change_at_rest(was: Caret, now: Caret, lately: bool, pressed: bool, clicks_unseen: bool) -> Change:
    """Nothing of ours is still to come, though we may have typed `lately`."""
    if pressed:
        return Change.MOVE
    if now.before == was.before:
        return Change.MOVE if now.selected != was.selected and now.after != was.after else Change.NONE
    if now.after != was.after or now.selected != was.selected:
        return Change.MOVE
    kept = now.before[: len(now.before) - now.growth_since(was)]
    if was.before.startswith(now.before) or kept.endswith(was.before[-_COMPARED:]):  # It is only longer or shorter.
        return Change.THEIRS
    return Change.OURS if lately else Change.MOVE if clicks_unseen else Change.THEIRS
