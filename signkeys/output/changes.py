"""Tells from two readings of one field whether its caret has moved.

Typing, erasing and an application's corrections change only the text before the caret. A move changes both sides.
"""

from enum import Enum, auto

from signkeys.core.field import Caret


class Change(Enum):
    NONE = auto()
    """Or the application offers something after the caret."""
    OURS = auto()
    """It shows what we sent, or the application's correction of that."""
    THEIRS = auto()
    """Somebody else has written at the caret or before it."""
    MOVE = auto()


def change_after_keys(was: Caret, now: Caret, due: int, pressed: bool) -> Change:
    """We are waiting for `due` characters, or if that is negative for so many to go. The user may have `pressed`
    something meanwhile."""
    if now == was:
        return Change.NONE
    growth = now.growth_since(was)
    in_place = now.after == was.after and (not now.selected or 0 < growth <= due)
    if pressed:
        return Change.OURS if in_place and min(due, 0) <= growth <= max(due, 0) else Change.MOVE
    # Typing also changes what follows where the application closes a bracket, or has a mask to fill in.
    typed_on = 0 < growth <= due and (was.after + now.selected)[:growth] + now.after != was.after
    if in_place or typed_on:
        return Change.OURS
    return Change.NONE if now.before == was.before else Change.MOVE


def change_at_rest(was: Caret, now: Caret, lately: bool, pressed: bool, clicks_unseen: bool) -> Change:
    """Nothing of ours is still to come, though we may have typed `lately`."""
    if now == was:
        return Change.NONE
    if pressed:
        return Change.MOVE
    if now.before == was.before:
        their_text_selected = now.selected != was.selected and now.after != was.after
        return Change.MOVE if their_text_selected or (was.selected and not now.selected and now.after) else Change.NONE
    if now.after != was.after or now.selected != was.selected:
        return Change.MOVE
    growth = now.growth_since(was)
    at_the_end = was.before.startswith(now.before) or now.before[: len(now.before) - growth].endswith(was.before[-20:])
    if at_the_end:
        return Change.THEIRS
    return Change.OURS if lately else Change.MOVE if clicks_unseen else Change.THEIRS
