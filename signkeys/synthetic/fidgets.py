"""Generated movement that is not spelling."""

from collections.abc import Callable

import numpy as np

from signkeys.core.geometry import rotation, unit
from signkeys.synthetic.camera import wander
from signkeys.synthetic.geometry import blend

FIDGETS = ("wave", "scratch", "drink", "chin", "fiddle", "wander")
FIDGET_FPS = 20
_SIGN_SHAPES = "abcdefghiklmnoprstuvwxy358" + "11155bbaasscoxvyfhu"
# A sign keeps to the same fingers, so its shape can only open or close.
_CHANGES = [("1", "x"), ("v", "bent-v"), ("u", "n"), ("5", "o"), ("5", "s"), ("5", "claw"), ("c", "s"), ("b", "e")]
_CHANGES += [("s", "1"), ("5", "8"), ("l", "x"), ("5", "a"), ("3", "n"), ("g", "q"), ("k", "p"), ("u", "h")]
_CHANGES += [("v", "u"), ("c", "o"), ("b", "o"), ("r", "n"), ("t", "1"), ("l", "g"), ("b", "a"), ("c", "e")]
_CHANGES += [("s", "1"), ("1", "x"), ("v", "u"), ("u", "n")]
# Whether a sign travels, twists, and changes its shape.
_KINDS = [(1, 0, 0)] * 4 + [(0, 1, 0), (1, 1, 0)] * 2 + [(1, 0, 1), (1, 1, 1), (0, 0, 1), (0, 0, 1)]


def fidget(name: str, shape: Callable[[str], np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Frames (T, 21, 3) in palms, at `FIDGET_FPS`. `shape` gives the signer's pose for a handshape."""
    time_s = np.arange(0, rng.uniform(1.2, 5), 1 / FIDGET_FPS)
    still = 0 * time_s

    def one_of(*names: str) -> np.ndarray:
        return np.repeat(shape(str(rng.choice(names)))[None], len(time_s), axis=0)

    def swing(low_hz: float, high_hz: float) -> np.ndarray:
        return np.sin(2 * np.pi * rng.uniform(low_hz, high_hz) * time_s + rng.uniform(0, 7))

    direction = rng.normal(0, 1, 2)
    direction /= np.linalg.norm(direction)
    if name == "wave":
        beat = swing(1.2, 3.5)
        hands = one_of("5", "flat", "b", "4") @ rotation(still, still, beat * rng.uniform(10, 35))
        path = np.column_stack([beat * rng.uniform(0.2, 1.2), still])
    elif name == "scratch":
        beat = swing(2, 5.5)
        curl = np.outer((beat + 1) / 2 * rng.uniform(0.3, 0.9), np.arange(21) > 4)
        hands = blend(one_of("claw", "c", "1", "x", "flat", "o"), one_of("e", "s", "x", "o"), curl)
        hands = hands @ rotation(rng.uniform(30, 200), rng.uniform(-30, 20), rng.uniform(0, 70))
        path = np.outer(beat * rng.uniform(0.05, 0.35), direction)
    elif name == "drink":
        tilt = np.clip(2 * np.sin(np.pi * time_s / time_s[-1]), 0, 1)
        grip = rotation(rng.uniform(40, 110), rng.uniform(-10, 30), rng.uniform(65, 100) - tilt * rng.uniform(10, 45))
        hands, path = one_of("c", "o", "s") @ grip, np.outer(tilt, (rng.uniform(0, 1), -rng.uniform(0.5, 2)))
    elif name == "chin":
        hands = one_of("s", "a", "e", "o") @ rotation(rng.uniform(135, 210), rng.uniform(-25, 15), rng.uniform(-10, 45))
        path = np.column_stack([still, still])
    elif name == "fiddle":  # With something in the hand, which the tracker cannot make up its mind about.
        grips = [blend(one_of(*"cooxgfetaqd"), one_of(*"cosxeam"), still[:, None] + rng.random(21)) for _ in range(2)]
        doubt = np.clip(0.5 + rng.uniform(0.1, 0.7) * wander(rng, (len(time_s), 6), rng.uniform(1.5, 16)), 0, 1)
        hands = blend(grips[0], grips[1], doubt.repeat((1, 4, 4, 4, 4, 4), axis=1))
        beat, turn = swing(0.4, 3) * max(rng.uniform(-0.7, 1), 0), rng.normal((35, 10, 15), (45, 25, 25))
        hands = hands @ rotation(*(turn + np.outer(beat, rng.normal(0, 8, 3))).T)
        path = np.outer(beat * rng.uniform(0.05, 0.45), direction)
    else:  # Any shape at all, on a hand that never comes to rest.
        beat = (swing(0.5, 3) + 1) / 2 * rng.choice([0, 1])
        hands = blend(one_of(*"abcdefghilosuvwxy15"), one_of(*"acos5"), np.outer(beat, np.ones(21)))
        hands = hands @ rotation(*(rng.uniform(-40, 40) + rng.uniform(0, 30) * swing(0.3, 1.5) for _ in range(3)))
        turn = 2 * np.pi * rng.uniform(0.7, 2) * rng.choice([-1, 1]) * time_s
        path = np.column_stack([np.cos(turn), np.sin(turn)]) * rng.uniform(0.35, 1.3, 2)
    return hands + np.column_stack([path, still])[:, None]


def lettered_sign(shape: Callable[[str], np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Frames (T, 21, 3) in palms of a sign that is much like spelling: a letter's shape, facing as a letter does or
    not far off, that travels, taps, circles, twists, or opens and closes."""
    way, repeats = np.linspace(0, 1, 33), rng.choice([0.5, 0.5, 1, 1.5, 2, 2, 2.5, 3])
    travels, twists, reshapes = _KINDS[rng.integers(len(_KINDS))]
    beat, aside = (1 - np.cos(2 * np.pi * repeats * way)) / 2, np.sin(2 * np.pi * repeats * way) / 2
    first, last = _CHANGES[rng.integers(len(_CHANGES))] if reshapes else [str(rng.choice(list(_SIGN_SHAPES)))] * 2
    start, end = (
        np.repeat(each[None], len(way), axis=0) for each in (shape(first), shape(last))[:: rng.choice([-1, 1])]
    )
    hands = blend(start, end, np.outer(beat * reshapes, np.ones(21)))
    facing = rng.normal((15, 5, 5), (15, 12, 12)) if rng.random() < 0.55 else rng.normal((80, 20, 20), (65, 33, 33))
    if abs(facing).sum() > 120 and rng.random() < 0.2:  # It only points, or touches the face.
        beat, aside = 0.1 * beat, 0.1 * aside
    twist = unit(rng.normal(0, (1.5, 1, 0.7))) * (
        rng.uniform(12 if repeats > 1 else 30, 100) if twists else rng.uniform(0, 20)
    )
    hands = (hands - hands[:, :1]) @ rotation(*(facing + np.outer(beat, twist)).T)
    size = np.exp(rng.uniform(np.log(0.1 if repeats > 1 else 0.5), np.log(2.5))) if travels else rng.uniform(0, 0.3)
    along = unit(rng.normal(0, (1, 1, 0.5)))
    path = size * (np.outer(beat, along) + (rng.random() < 0.3) * np.outer(aside, np.cross(along, (0, 0, 1))))
    return hands * np.exp(0.2 * path[:, 2, None, None]) + (path * (1, 1, 0))[:, None]
