"""Every handshape as joint angles of a model right hand, so that the signer can work with no recorded data.

Lengths are in palms and angles in degrees. Places on the hand are (toward the thumb, up, out of the palm).
"""

from dataclasses import dataclass, replace

import numpy as np

from signkeys.core.geometry import rotation, unit
from signkeys.core.hand import normalised
from signkeys.core.scores import SIDEWAYS

Triple = tuple[float, float, float]

_KNUCKLES = np.array([(0.31, 0.97, 0.0), (0.08, 1.0, -0.02), (-0.14, 0.95, 0.0), (-0.34, 0.85, 0.04)])
_FINGER_BONES = np.array([(0.42, 0.25, 0.21), (0.46, 0.28, 0.23), (0.43, 0.26, 0.22), (0.33, 0.21, 0.19)])
_THUMB_ROOT = np.array((0.27, 0.16, 0.1))
_THUMB_BONES = (0.39, 0.33, 0.28)


@dataclass(frozen=True)
class Handshape:
    fingers: tuple[Triple, Triple, Triple, Triple]
    """From index to little finger, the bend at each joint from the knuckle out."""
    thumb_tip: Triple
    spread: tuple[float, float, float, float] = (-2, 0, 2, 4)
    """Toward the thumb."""
    turn: Triple = (0, 0, 0)
    """Yaw, pitch and roll, as `geometry.rotation` takes them."""
    thumb_on: int | None = None
    """A joint that `thumb_tip` is measured from, in place of the wrist."""


_UP, _FIST, _TUCKED = (2, 3, 2), (78, 100, 55), (68, 105, 45)
_DRAPED, _ROUND, _TOUCH = (52, 100, 35), (42, 55, 35), (52, 68, 35)
_CURVED, _HOOK, _PINCHED = (18, 42, 28), (-5, 80, 55), (8, 112, 68)
_OUT, _MEETS = (1.1, 0.68, 0.12), (0.03, -0.13, 0.03)
_FAN = (13, 2, -10, -25)


def _over(joint: int, *fingers: Triple, spread: tuple[float, float, float, float] = (-2, 0, 2, 4)) -> Handshape:
    """The thumb lies across the curled finger that has this joint."""
    return Handshape((fingers[0], fingers[1], fingers[2], fingers[3]), (0, 0.04, 0.19), spread, thumb_on=joint)


_K = Handshape((_UP, (38, 5, 3), _FIST, _FIST), (0.21, 1.15, 0.24), (8, -8, 2, 4), (20, 0, 0))
_G = Handshape(((22, 3, 2), _FIST, _FIST, _FIST), (0.5, 1.08, 0.42), turn=(165, 0, 78))
_U = _over(15, _UP, _UP, _TUCKED, _TUCKED)
_V = replace(_U, spread=(13, -9, 2, 4))
_UPRIGHT = {
    "a": Handshape(((74, 108, 25),) * 4, (0.56, 1.1, 0.2)),
    "b": Handshape((_UP,) * 4, (-0.08, 0.7, 0.24)),
    "c": Handshape((_CURVED,) * 4, (0.3, 0.6, 0.9), turn=(62, 0, -8)),
    "d": Handshape((_UP, _ROUND, _ROUND, _ROUND), _MEETS, turn=(35, 0, 0), thumb_on=12),
    "e": Handshape((_PINCHED,) * 4, (-0.16, 0.66, 0.26)),
    "f": Handshape((_TOUCH, _UP, _UP, _UP), _MEETS, (4, 3, -9, -23), (15, 0, 0), 8),
    "g": _G,
    "h": replace(_U, fingers=((12, 3, 2), (12, 3, 2), _FIST, _FIST), turn=(165, 0, 80)),
    "i": _over(11, _FIST, _FIST, _TUCKED, _UP, spread=(-2, 0, 2, -8)),
    "k": _K,
    "l": Handshape((_UP, _FIST, _FIST, _FIST), (1.2, 0.5, 0.12)),
    "m": Handshape((_DRAPED, _DRAPED, _DRAPED, (92, 100, 55)), (-0.31, 0.92, 0.34)),
    "n": Handshape((_DRAPED, _DRAPED, (92, 100, 55), (92, 100, 55)), (-0.09, 1.06, 0.36)),
    "o": Handshape((_ROUND,) * 4, (-0.06, -0.13, 0), turn=(58, 0, -8), thumb_on=8),
    "p": replace(_K, fingers=((8, 3, 2), (75, 8, 3), _FIST, _FIST), thumb_tip=(0.24, 1.02, 0.42), turn=(80, 0, 80)),
    "q": Handshape(((55, 10, 5), _FIST, _FIST, _FIST), (0.36, 0.7, 0.88), turn=(75, 0, 95)),
    "r": replace(_U, fingers=((14, 3, 2), (-6, 8, 10), _TUCKED, _TUCKED), spread=(-17, 13, 2, 4)),
    "s": _over(11, _FIST, _FIST, _FIST, _FIST),
    "t": Handshape(((42, 100, 45), (88, 100, 55), _FIST, _FIST), (0.15, 1.16, 0.38), (6, -2, 0, 4)),
    "u": _U,
    "v": _V,
    "w": Handshape((_UP, _UP, _UP, (62, 75, 40)), (0.03, -0.04, 0.13), (15, 0, -14, 14), thumb_on=20),
    "x": replace(_over(11, (5, 75, 60), _FIST, _FIST, _FIST), turn=(40, 0, 0)),
    "y": Handshape((_FIST, _FIST, _TUCKED, _UP), _OUT, (-2, 0, 2, -28)),
    "1": _over(11, _UP, _FIST, _FIST, _FIST),
    "3": Handshape((_UP, _UP, _TUCKED, _TUCKED), _OUT, (12, -8, 2, 4)),
    "4": Handshape((_UP,) * 4, (-0.05, 0.68, 0.24), _FAN),
    "5": Handshape((_UP,) * 4, _OUT, _FAN),
    "7": Handshape((_UP, _UP, _TOUCH, _UP), _MEETS, (13, 0, 3, -20), thumb_on=16),
    "8": Handshape((_UP, _TOUCH, _UP, _UP), _MEETS, (12, 2, -8, -24), thumb_on=12),
    "bent-v": replace(_V, fingers=((5, 65, 50), (5, 65, 50), _TUCKED, _TUCKED), spread=(16, -10, 2, 4)),
    "claw": Handshape((_HOOK,) * 4, (0.78, 0.78, 0.42), (20, 4, -13, -32)),
    "pinch": Handshape((_TOUCH, _TOUCH, _UP, _UP), (0.1, -0.13, 0.03), (-2, 2, -5, -22), (15, 0, 0), 12),
    "wide-l": replace(_U, thumb_tip=(1.2, 0.5, 0.12), thumb_on=None),
    "hooks": Handshape((_HOOK, _HOOK, _TUCKED, _TUCKED), (0.95, 0.72, 0.25), (16, -10, 2, 4)),
    "flat": Handshape(((8, 8, 4),) * 4, (0.85, 0.9, 0.12), (4, 0, -3, -8), (20, 40, 22)),
}
_ON_ITS_SIDE = (170, 0, 85)
HANDSHAPES = _UPRIGHT | {name: replace(_UPRIGHT[uprights[0]], turn=_ON_ITS_SIDE) for name, uprights in SIDEWAYS.items()}

_SQUARE, _FLAT_OVER = (70, 6, 3), (72, 12, 6)
VARIANTS = [
    # G and H bent at the knuckles in place of the wrist.
    ("g", Handshape((_SQUARE, _FIST, _FIST, _FIST), (0.33, 0.8, 0.8), turn=(90, 0, 12))),
    ("h", replace(_U, fingers=(_SQUARE, (62, 6, 3), _FIST, _FIST), turn=(95, 0, 12))),
    # K with the middle finger well forward, and P and Q dropped further or toward the camera.
    ("k", replace(_UPRIGHT["p"], turn=(50, 0, 0))),
    ("p", replace(_UPRIGHT["p"], turn=(80, 0, 125))),
    ("p", replace(_UPRIGHT["p"], turn=(30, 85, 25))),
    ("q", replace(_UPRIGHT["q"], fingers=((30, 10, 5), _FIST, _FIST, _FIST), turn=(80, 0, 130))),
    ("q", replace(_UPRIGHT["q"], turn=(30, 70, 25))),
    # The older M and N, with straight fingers laid over the thumb.
    ("m", replace(_UPRIGHT["m"], fingers=(_FLAT_OVER, _FLAT_OVER, _FLAT_OVER, _FIST), turn=(5, 70, 0))),
    ("n", replace(_UPRIGHT["n"], fingers=(_FLAT_OVER, _FLAT_OVER, _FIST, _FIST), turn=(5, 70, 0))),
]
"""Other accepted forms of letters, which few of the recorded signers use."""


def pose(shape: Handshape) -> np.ndarray:
    """The normalised landmarks (21, 3), as a camera facing the signer sees them."""
    points = np.zeros((21, 3))
    bends = np.radians(shape.fingers).cumsum(axis=1)
    spread = np.radians(shape.spread)[:, None]
    along = np.stack([np.sin(spread) * np.cos(bends), np.cos(spread) * np.cos(bends), np.sin(bends)], axis=-1)
    along[..., 0] -= 0.22 * _KNUCKLES[:, :1] * np.sin(bends / 2)  # Curled fingers converge.
    reach = (unit(along) * _FINGER_BONES[..., None]).cumsum(axis=1)
    points[5:] = (_KNUCKLES[:, None] + np.pad(reach, ((0, 0), (1, 0), (0, 0)))).reshape(16, 3)
    points[1:5] = _thumb(points[shape.thumb_on or 0] + shape.thumb_tip)
    return normalised(points * (1, -1, -1)) @ rotation(*shape.turn)


def varied(shape: Handshape, rng: np.random.Generator, looseness: float = 1.0) -> Handshape:
    """The same shape on somebody else's hand."""
    fingers = shape.fingers + looseness * (rng.normal(0, 5, (4, 3)) + rng.normal(0, 7, 3))
    return replace(
        shape,
        fingers=tuple(fingers),
        thumb_tip=tuple(shape.thumb_tip + rng.normal(0, 0.05 * looseness, 3)),
        spread=tuple(np.array(shape.spread) * rng.normal(1, 0.2 * looseness) + rng.normal(0, 1.5, 4)),
        turn=tuple(shape.turn + rng.normal(0, 8 * looseness, 3)),
    )


def _thumb(tip: np.ndarray) -> np.ndarray:
    """The thumb's four joints, bowed outward and reaching as near to `tip` as they can."""
    chain = np.linspace(_THUMB_ROOT, tip, 4) + np.outer((0, 1, 0.8, 0), (0.25, 0.03, 0.1))
    for _ in range(6):
        chain[3] = tip
        for joint in (2, 1):
            chain[joint] = chain[joint + 1] + unit(chain[joint] - chain[joint + 1]) * _THUMB_BONES[joint]
        for joint in (1, 2, 3):
            chain[joint] = chain[joint - 1] + unit(chain[joint] - chain[joint - 1]) * _THUMB_BONES[joint - 1]
    return chain
