"""J, Z and ZZ, as the legs that a fingertip draws one after another. Lengths are in palms.

A J's first leg swings the little finger. A fluent J ends there, in a twist of the wrist; one drawn with the arm
goes on to a hook. A Z has three legs, drawn either way round.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from signkeys.decoding.evidence import Moment
from signkeys.decoding.movement import Motion, Path, furthest
from signkeys.decoding.ticks import TICK_S

# The letters that the first shape of each stroke can be taken for.
_STARTS = {"j": "iy", "z": "dgtxql", "zz": "vuhk"}

_LEG_PALMS, _DIAGONAL_PALMS, _HOOK_PALMS, _DEEPEST_J_PALMS = 0.3, 0.1, 0.4, 3.0
_LAST_LEG_PALMS = 0.12  # It is cut short by the next letter.
_MOVING = 0.6  # Palms a second.
_GAIN_A_PALM = 0.8
_STANDS_OUT_PALMS, _STANDS_OUT_FADES = 0.2, 0.3
_SAME_FINGERS_PALMS = 0.5  # Beyond this the fingers were spelling, and not drawing.
_CORNER_TICKS = 3
_OUT_OF_SHAPE_TICKS = 3  # Each tick in the wrong handshape counts as this many stalled ones.


class Leg(NamedTuple):
    letters: str
    number: int = 0
    way: int = 0
    """For a Z, 1 if this leg goes to the right and -1 if to the left."""
    bent: bool = False
    """At its first corner the hand plainly showed a shape that is no letter, as the bent V of ZZ is."""


def before(leg: Leg, text: str, held: str, now: Moment) -> str:
    """The unsent text without the letters that were only the stroke's start. A slow one passes for several."""
    return text.removesuffix(held) if now.fluent or not held else text.rstrip(_STARTS[leg.letters])


def first_legs(now: Moment, held: str = "") -> Iterator[Leg]:
    """The strokes that may begin now: from the `held` letter, or with none from a shape that was only fleeting."""
    swing, sweep = now.motion.little_tip.velocity, now.motion.index_tip.velocity.real
    if abs(swing) > _MOVING and swing.imag > -_MOVING and (held in _STARTS["j"] if held else _formed("j", now) > 0.5):
        yield Leg("j")
    if abs(sweep) > _MOVING:
        for letters in ("z", "zz"):
            if held in _STARTS[letters] and _formed(letters, now) > 0.5:
                yield Leg(letters, 0, 1 if sweep > 0 else -1)


def weigh(leg: Leg, now: Moment) -> tuple[float, int]:
    """What this tick adds to the leg, and for how many ticks of stalling it counts."""
    formed, velocity = _formed(leg.letters, now), _tip(leg, now.motion).velocity
    # A stroke is one handshape too, and must not lose to that shape's letter for want of its gain.
    gain = formed * max(now.shown.values(), default=0)
    if leg.letters == "j":
        along = abs(velocity.real) if leg.number else max(velocity.imag, 0)
        moving = along > _MOVING and formed > 0.5 if leg.number else abs(velocity) > _MOVING > -velocity.imag
        return gain + _GAIN_A_PALM * along * formed * TICK_S, int(not moving)
    along = velocity.real * leg.way
    astray = max(-along, 0) + max(-velocity.imag - abs(along) - _MOVING, 0)
    gain += (_GAIN_A_PALM * max(along, 0) * formed - 2 * astray) * TICK_S
    gain += min(math.log(2 * formed + 0.2), 0) * now.motion.measured * TICK_S / now.shortest_s
    return gain, _OUT_OF_SHAPE_TICKS if formed < 0.3 else int(along < _MOVING)


def following(leg: Leg, began: Moment, now: Moment) -> Leg | None:
    """The next leg, if this one has gone far enough."""
    if leg.letters == "j":
        dipped = _shift(leg, began, now).imag > _HOOK_PALMS
        return Leg("j", 1) if leg.number == 0 and dipped and _upright_i(now) else None
    turned = now.motion.index_tip.velocity.real * leg.way < 0
    if leg.number == 2 or not turned or not _drawn(leg, began, now):
        return None
    return Leg(leg.letters, leg.number + 1, -leg.way, leg.bent if leg.number else leg.letters == "zz" and now.command)


def ending(leg: Leg, began: Moment, now: Moment) -> str | None:
    """If the stroke is whole, the symbol that the hand now looks like. Holding that types nothing more."""
    if leg.letters != "j":
        next_letter = now.likeliest not in _STARTS[leg.letters] and now.chances.get(now.likeliest, 0) > 0.5
        if leg.number < 2 or next_letter:
            return None
        # No letter is a bent V, so its last leg may be left as a mere turn of the wrist.
        stopped = leg.bent and now.tick - began.tick >= _CORNER_TICKS and now.calm > 0.5
        formed = _formed(leg.letters, now)
        return now.likeliest if (formed > 0.5 and _drawn(leg, began, now)) or (formed > 0 and stopped) else None
    if leg.number == 0:
        return "j" if "j" in now.shown else None
    hooked = abs(_shift(leg, began, now).real) > _HOOK_PALMS and now.motion.little_tip.velocity.imag < _MOVING
    return "i" if hooked and _upright_i(now) else None


def under_way(leg: Leg, began: Moment, now: Moment) -> bool:
    """Enough of it has been drawn that the shapes and the fall which it shows should wait for its end."""
    shift = _shift(leg, began, now)
    if leg.letters == "j":
        return leg.number > 0 or (_LEG_PALMS < abs(shift) < _DEEPEST_J_PALMS and _formed("j", now) > 0.3)
    return leg.number > 0 or abs(shift.real) > _LEG_PALMS


def _drawn(leg: Leg, began: Moment, now: Moment) -> bool:
    shift, palm_shift = _shift(leg, began, now), now.motion.palm.place - began.motion.palm.place
    across = shift.real * leg.way
    if leg.number == 1:
        in_line = min(across, shift.imag) > _DIAGONAL_PALMS and abs(shift) > _LEG_PALMS
    else:
        in_line = across > max(_LAST_LEG_PALMS if leg.number else _LEG_PALMS, abs(shift.imag) / 1.5)
    reaches = began.motion.reach[1:], now.motion.reach[1:]
    same_fingers = all(reaches) and furthest(*reaches) < _SAME_FINGERS_PALMS
    return in_line and palm_shift.real * leg.way > 0 and same_fingers


def _formed(letters: str, now: Moment) -> float:
    """0..1: the hand has the stroke's shape. A Z's points every which way, so it is told by its fingers alone."""
    if letters == "j":
        return sum(now.chances.get(symbol, 0) for symbol in "iyj")
    if not (fingers := now.motion.reach[1:]):
        return 0
    stands_out = min(fingers[: len(letters)]) - max(fingers[len(letters) :])
    return min(max(0.5 + (stands_out - _STANDS_OUT_PALMS) / _STANDS_OUT_FADES, 0), 1)


def _upright_i(now: Moment) -> bool:
    return now.chances.get("i", 0) > 0.5 and now.chances.get("j", 0) < 0.3


def _shift(leg: Leg, began: Moment, now: Moment) -> complex:
    return _tip(leg, now.motion).place - _tip(leg, began.motion).place


def _tip(leg: Leg, motion: Motion) -> Path:
    return motion.little_tip if leg.letters == "j" else motion.index_tip
