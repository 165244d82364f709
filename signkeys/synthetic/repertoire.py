"""The handshapes and strokes that synthetic signers draw theirs from."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.posture import postures_of


class Repertoire:
    def __init__(
        self,
        poses: Mapping[str, np.ndarray] | None = None,
        fluent: Mapping[str, np.ndarray] | None = None,
        strokes: Mapping[str, Sequence[np.ndarray]] | None = None,
    ) -> None:
        """`poses` and their `fluent` forms are normalised right hands (N, 21, 3) by handshape, and the model hand
        supplies any that is missing. `strokes` are recorded Js and Zs (frames, 21, 3)."""
        self._usual, self._fluent = (
            {shape: postures_of(hands) for shape, hands in (each or {}).items()} for each in (poses, fluent)
        )
        self.strokes = strokes or {}

    def posture(self, shape: str, rng: np.random.Generator, fluent: bool = False) -> np.ndarray:
        postures = (self._fluent if fluent and shape in self._fluent else self._usual).get(shape)
        return (_modelled(shape) if postures is None else postures[rng.integers(len(postures))]).copy()


@cache
def _modelled(shape: str) -> np.ndarray:
    return postures_of(pose(HANDSHAPES[shape]))
