"""The forms that letters take in fluent spelling, which the recorded learners hardly use.

A fluent hand keeps the fingers that make a letter, and is careless of the rest. The palm faces a little inward.
"""

from dataclasses import replace

import numpy as np

from signkeys.synthetic.handshapes import HANDSHAPES, Handshape, Triple, varied

_UP, _LEANING, _FIST, _LOOSE, _FOLDED = (2, 3, 2), (18, 6, 4), (75, 100, 45), (45, 90, 40), (75, 70, 15)
_HOOKED, _ROUND, _FORWARD, _DROOPING = (0, 88, 62), (42, 55, 35), (52, 16, 8), (52, 50, 22)
_BESIDE, _AWAY, _ACROSS, _MEETS = (0.62, 1.0, 0.35), (0.38, 0.62, 0.5), (0.05, 0.85, 0.42), (0.03, -0.13, 0.03)
_CONVERGING = (-9, 7, 2, 4)


def _form(*fingers: Triple, thumb: Triple, **rest: object) -> Handshape:
    """The last finger that is given stands for those after it too."""
    index, middle, ring, little = (*fingers, *fingers[-1:] * 3)[:4]
    return Handshape((index, middle, ring, little), thumb, **rest)  # type: ignore[arg-type]


FLUENT_FORMS = [
    # The thumb stands straight, beside the fist or a little off it.
    ("a", _form((70, 100, 25), thumb=_BESIDE)),
    ("a", _form(_FOLDED, thumb=(0.72, 0.95, 0.42))),
    # The thumb is only in front of the palm, not folded across it.
    ("b", _form(_LEANING, thumb=(0.28, 0.6, 0.42))),
    # C faces forward, and may be hardly curved.
    ("c", _form((15, 25, 18), thumb=(0.62, 0.5, 0.75))),
    ("c", _form((20, 50, 30), thumb=(0.62, 0.42, 0.8))),
    ("c", _form((42, 28, 15), thumb=(0.3, 0.62, 0.92), turn=(45, 0, 0))),
    # Only the middle finger meets the thumb.
    ("d", _form(_UP, (45, 70, 35), _FIST, thumb=_MEETS, thumb_on=12)),
    # The fingers are hooked well above the thumb, and often only two of them.
    ("e", _form(_HOOKED, thumb=(0.25, 0.62, 0.42))),
    ("e", _form(_HOOKED, _HOOKED, _FIST, thumb=(0.25, 0.62, 0.42))),
    ("e", _form((-5, 80, 60), thumb=(0.45, 0.6, 0.45))),
    ("f", _form((50, 45, 25), _LEANING, _UP, thumb=_MEETS, spread=(4, 2, -5, -14), thumb_on=8)),
    # G and H turn only part of the way.
    ("g", _form((50, 6, 3), _FIST, thumb=(0.5, 1.05, 0.5), turn=(70, 0, 18))),
    ("g", _form((55, 8, 3), _FIST, thumb=(0.35, 0.85, 0.8), turn=(60, 0, 15))),
    ("g", _form((35, 6, 3), _FIST, thumb=(0.35, 0.8, 0.75), turn=(55, 0, 42))),
    ("h", _form((35, 5, 3), (35, 5, 3), _FIST, thumb=(0.2, 0.75, 0.6), turn=(60, 0, 15))),
    # The thumb lies beside the index finger, and the little finger is not spread as it is in Y.
    ("i", _form(_FIST, _FIST, _LOOSE, _LEANING, thumb=_BESIDE, spread=(-2, 0, 2, -4))),
    ("i", _form(_FOLDED, _FOLDED, _LOOSE, _LEANING, thumb=(0.82, 0.98, 0.38), spread=(-2, 0, 2, -2))),
    ("i", _form(_FIST, _FIST, _LOOSE, (28, 15, 8), thumb=(0.85, 0.92, 0.38), spread=(-2, 0, 2, 3))),
    ("k", _form(_UP, (70, 12, 5), _FOLDED, thumb=(0.25, 1.05, 0.35), spread=(4, -4, 2, 4))),
    ("k", _form(_UP, (12, 4, 2), _FIST, thumb=(0.2, 1.2, 0.2), spread=(10, -8, 2, 4), turn=(-20, 0, 0))),
    ("k", _form(_UP, (75, 15, 8), (80, 25, 10), thumb=(0.4, 0.65, 0.55), spread=(2, -2, 2, 4))),
    # The hand leans, and the middle finger points at the camera. It is no P until the index finger lies level.
    ("k", _form(_LEANING, (72, 10, 5), _FOLDED, thumb=(0.25, 1.05, 0.35), spread=(4, -4, 2, 4), turn=(-10, 15, 14))),
    ("l", _form((25, 5, 3), _LOOSE, _LOOSE, _ROUND, thumb=(1.1, 0.62, 0.3))),
    ("l", _form(_LEANING, _FOLDED, thumb=(1.05, 0.68, 0.35))),
    # The fingers lie forward over the thumb, and do not meet its tip as they do in O.
    ("m", _form(_FORWARD, _FORWARD, _FORWARD, _DROOPING, thumb=(-0.08, 0.9, 0.3))),
    ("m", _form(_DROOPING, _DROOPING, _DROOPING, _FIST, thumb=(-0.08, 0.9, 0.3))),
    ("n", _form(_FORWARD, _FORWARD, _FIST, thumb=(0.1, 0.98, 0.33))),
    ("n", _form((55, 8, 4), (40, 12, 6), _FIST, thumb=(0.15, 1.0, 0.3), spread=(5, -3, 2, 4))),
    ("n", _form(_DROOPING, _DROOPING, _FIST, thumb=(0.1, 0.98, 0.33))),
    ("o", _form(_ROUND, thumb=(-0.06, -0.13, 0), thumb_on=8)),
    ("o", _form((52, 45, 25), thumb=(-0.06, -0.1, 0), thumb_on=8)),
    ("o", _form((30, 65, 40), (30, 65, 40), _FIST, thumb=(-0.04, -0.13, 0), thumb_on=8)),
    # From the front the ring of an O is hidden, and it differs from E only in that the thumb meets the fingertips.
    ("o", _form((30, 62, 42), thumb=(-0.06, -0.12, 0), thumb_on=8, turn=(-24, -5, 0))),
    ("p", _form((15, 4, 2), (50, 10, 5), _FOLDED, thumb=(0.24, 1.0, 0.35), turn=(75, 0, 52))),
    ("q", _form((55, 45, 15), _FOLDED, thumb=(0.55, 0.65, 0.85), turn=(15, 15, 10))),
    # The fingertips touch without quite crossing, and the thumb hangs free.
    ("r", _form((22, 4, 2), (2, 14, 10), _LOOSE, thumb=_AWAY, spread=_CONVERGING)),
    ("r", _form((28, 4, 2), (8, 14, 10), _FOLDED, thumb=_ACROSS, spread=_CONVERGING)),
    ("r", _form((28, 6, 3), (4, 10, 6), _FOLDED, thumb=_AWAY, spread=(-5, 3, 2, 4))),
    ("r", _form((30, 8, 4), (15, 14, 10), _ROUND, thumb=(0.75, 0.6, 0.55), spread=(-5, 3, 2, 4), turn=(10, 0, 8))),
    ("s", _form((60, 105, 55), (65, 105, 55), _FIST, thumb=(0.05, 0.02, 0.19), thumb_on=11)),
    # The index finger leans over the thumb, straight or a little bent.
    ("t", _form((50, 14, 6), _FIST, thumb=(0.25, 1.12, 0.3))),
    ("t", _form((45, 55, 22), _FIST, thumb=(0.25, 1.12, 0.3))),
    ("v", _form(_LEANING, _LEANING, _FOLDED, thumb=(0.15, 0.7, 0.45), spread=(13, -9, 2, 4))),
    ("w", replace(HANDSHAPES["w"], fingers=(_LEANING, _UP, (25, 25, 15), _FOLDED))),
    ("x", _form((12, 62, 50), _FIST, thumb=(0, 0.04, 0.19), thumb_on=11)),
    ("y", _form(_FOLDED, _FOLDED, _LOOSE, _UP, thumb=(1.1, 0.68, 0.2), spread=(-2, 0, 2, -30), turn=(-20, 10, 0))),
    ("y", _form(_FIST, _FIST, _FIST, _UP, thumb=(0.85, 1.0, 0.15), spread=(-2, 0, 2, -34), turn=(-20, 0, 0))),
]
_INWARD_DEG = ((0, -5, -3), (48, 18, 14))


def fluently(form: Handshape, rng: np.random.Generator) -> Handshape:
    """The form on somebody's hand, turned as they hold it."""
    return varied(replace(form, turn=tuple(form.turn + rng.uniform(*_INWARD_DEG))), rng)
