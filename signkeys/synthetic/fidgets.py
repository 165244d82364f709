"""Generated movement that is not signing."""

from collections.abc import Callable

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.synthetic.geometry import blend

FIDGETS = ("wave", "scratch", "drink", "chin", "wander")
FIDGET_FPS = 20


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
    else:  # Any shape at all, on a hand that never comes to rest.
        beat = (swing(0.5, 3) + 1) / 2 * rng.choice([0, 1])
        hands = blend(one_of(*"abcdefghilosuvwxy15"), one_of(*"acos5"), np.outer(beat, np.ones(21)))
        hands = hands @ rotation(*(rng.uniform(-40, 40) + rng.uniform(0, 30) * swing(0.3, 1.5) for _ in range(3)))
        turn = 2 * np.pi * rng.uniform(0.7, 2) * rng.choice([-1, 1]) * time_s
        path = np.column_stack([np.cos(turn), np.sin(turn)]) * rng.uniform(0.35, 1.3, 2)
    return hands + np.column_stack([path, still])[:, None]
