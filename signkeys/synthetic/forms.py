"""One synthetic signer's own way with each handshape, and what its neighbours do to it in quick spelling."""

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.scores import FLAT, LETTERS, SIDEWAYS
from signkeys.synthetic.posture import (
    ARM,
    FINGER_BONES,
    INDEX,
    LITTLE,
    PALM,
    PART,
    RING,
    THUMB,
    TURN,
    bends,
    toward,
    turn_of,
    turned,
)
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style

TURNING = ("g", "h", "p", "q")
"""The letters that the wrist has a part in."""
LOOSE = (FLAT, "c", "o", "5", "a")
_LOOK_ALIKES = (
    "aemnst",
    "mn",
    "es",
    "ceo",
    "urvk",
    "ur",
    "dlx",
    "tlx",
    "iy",
    "gh",
    "gq",
    "kp",
    "kd",
    "om",
    "vw",
    "bf",
    "hu",
)
_FREE_THUMB = "bcefhikruvwx"
_TWO_FINGERED = "cdeo"  # Beside a closed hand, they are made with the first two fingers alone.
_OVER_THE_THUMB = {"t": 1, "n": 2, "m": 3}
_CLOSED = (*"aemnstoi", "x")
_BUILT_FROM = dict(zip("mntsoepqghxrvkyfdl", "wudacbkgluduuvi5cd", strict=True))
"""A learner may form the simpler shape first."""
_THUMB_BONES = np.flatnonzero(PART == THUMB)


class Forms:
    def __init__(self, repertoire: Repertoire, style: Style, rng: np.random.Generator) -> None:
        self._repertoire, self._style, self._rng = repertoire, style, rng
        self._own: dict[str, np.ndarray] = {}
        self._facing = turn_of(rotation(*rng.normal((24, 8, 8), (14, 10, 8))))
        # A practised hand does not clench, least of all its last two fingers.
        self._tightness = 1 - style.fluency * rng.uniform(0, 0.22) * np.array([0.4, 0.6, 1, 1])[:, None]

    def of(self, shape: str) -> np.ndarray:
        """A little different each time."""
        if shape not in self._own or self._rng.random() < 0.2 * self._style.accent:
            self._own[shape] = self._invented(shape)
        return self._varied(self._own[shape], 0.5 * self._style.accent)

    def settled(self, shape: str, posture: np.ndarray) -> np.ndarray:
        """What a long hold may drift into, still meaning the same."""
        other = self._invented(shape) if self._rng.random() < 0.5 else self.of(shape)
        share = self._rng.random() * np.array([0.4, 1, 0.7, 0.7, 0.7, 0.7])
        return self._varied(toward(posture, other, share), 0.4 * self._style.accent)

    def in_a_run(self, shape: str, before: np.ndarray, following: str | None, hurry: float) -> np.ndarray:
        """The fingers that make the letter get there, and the others stay near the last letter or go on to the next."""
        rng, posture = self._rng, self.of(shape)
        for neighbour in (before, self.of(following)) if following else (before,):
            share = 0.4 * rng.random(ARM) ** 4
            share[PALM] = 0.7 * rng.random() ** 2.5
            if shape in _FREE_THUMB:
                share[THUMB] = 0.6 * rng.random() ** 1.5
            if shape in _TWO_FINGERED and bends(neighbour)[2:].min() > 2 and rng.random() < 0.5:
                share[[RING, LITTLE]] = rng.uniform(0.3, 0.9)
            posture = toward(posture, neighbour, hurry * share)
        return posture

    def opening(self, last: str | None, shape: str, between: np.ndarray) -> np.ndarray | None:
        """Fingers must lift for the thumb to get under them, or out. None where they need not."""
        if last is None or last not in _CLOSED or shape not in _CLOSED:
            return None
        if not (lifted := max(_OVER_THE_THUMB.get(last, 0), _OVER_THE_THUMB.get(shape, 0))):
            if not {last, shape} <= set("aes") or self._rng.random() < 0.4:
                return None
            return toward(between, self.of("c"), np.array([0, *[self._rng.uniform(0.1, 0.5)] * 5]))
        share = np.zeros(ARM)
        share[INDEX : INDEX + lifted] = self._rng.uniform(0.25, 0.95)
        return toward(between, self.of("b" if self._rng.random() < 0.5 else "c"), share)

    def stray(self, between: np.ndarray) -> np.ndarray:
        """Some other shape on the way, most often a hand that relaxes."""
        rng = self._rng
        shapes = LOOSE if rng.random() < 0.7 else LETTERS
        share = rng.uniform(0.1, 0.8) * (np.ones(ARM) if rng.random() < 0.6 else rng.random(ARM))
        share[PALM] *= 0.3
        return toward(between, self.of(shapes[rng.integers(len(shapes))]), share)

    def unfinished(self, shape: str, before: np.ndarray, posture: np.ndarray) -> np.ndarray:
        """Where a learner stops on the way: at a simpler letter, with some fingers in place, or at another shape."""
        rng, kind = self._rng, self._rng.random()
        if kind < 0.35 and shape in _BUILT_FROM:
            return toward(posture, self.of(_BUILT_FROM[shape]), rng.uniform(0.6, 1))
        if kind < 0.6:
            return toward(before, posture, np.clip(rng.uniform(-1, 2, ARM), 0, 1))
        return self.stray(toward(before, posture, 0.5))

    def _invented(self, shape: str) -> np.ndarray:
        rng, style = self._rng, self._style
        posture = self._repertoire.posture(shape, rng, rng.random() < 0.7 * style.fluency)
        if not style.accent:
            return posture
        if shape in LETTERS:
            alike = [other for group in _LOOK_ALIKES if shape in group for other in group if other != shape]
            other = self._repertoire.posture(alike[rng.integers(len(alike))], rng, rng.random() < style.fluency)
            posture = toward(
                posture,
                other,
                style.accent * (0.7 + 0.4 * style.fluency) * rng.random() ** 5 * rng.uniform(0.5, 1.2, ARM),
            )
        if shape not in (FLAT, *SIDEWAYS) and (shape in LETTERS or abs(posture[TURN] - self._facing).sum() < 2):
            pull = rng.uniform(0, 0.55) if shape in TURNING else rng.uniform(0.6, 1)
            posture[TURN] += style.fluency * pull * (self._facing - posture[TURN])
        posture[FINGER_BONES, 0] *= self._tightness
        if shape == "y" and rng.random() < 0.6 * style.fluency:  # It nods forward.
            posture = turned(posture, 0, rng.uniform(10, 55), 0)
        return self._varied(posture, style.accent * (1 if shape in LETTERS else 0.5))

    def _varied(self, posture: np.ndarray, size: float) -> np.ndarray:
        posture, noise = posture.copy(), size * self._rng.standard_normal((12, 3))
        curl = 0.06 * noise[0] + 0.08 * noise[1:5]
        posture[FINGER_BONES, 0] += curl.cumsum(axis=1) * (0.6 + 0.25 * np.abs(bends(posture)))[:, None]
        posture[FINGER_BONES, 1] += 0.045 * noise[5:9, :1]
        posture[_THUMB_BONES] += 0.03 * noise[9] + np.outer((-0.02, 0, 0.03), noise[10])
        posture[TURN] += 0.11 * noise[11]
        return posture
