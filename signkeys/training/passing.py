"""Learns which shapes a hand shows on its way from one handshape to another, by moving recorded hands."""

from itertools import product
from pathlib import Path

import numpy as np

from signkeys.core.scores import SHAPES
from signkeys.evaluation.progress import progress
from signkeys.recognition.recogniser import Recogniser
from signkeys.synthetic.geometry import blend
from signkeys.training.augment import balanced
from signkeys.training.poses import Poses

_STEPS = np.linspace(0.15, 0.85, 7)
_JOINTS_A_PART = (1, 4, 8, 8)  # The palm, the thumb, and the fingers in pairs, as they tend to move.
_OUT_OF_STEP = 0.7  # Each part is early or late by about this much, as the log of a power of time.


def train_passing(poses: Poses, rng: np.random.Generator, routes: int, models: Path) -> None:
    """Needs the skeleton head in `models`. Each pair of shapes is walked by this many `routes`."""
    recogniser, shown = Recogniser(models), np.zeros((len(SHAPES),) * 3)
    hands = [
        rng.choice(each.points, (2, routes), p=balanced(each.shape, each.signer)) for each in map(poses.showing, SHAPES)
    ]
    for start, end in progress(list(product(range(len(SHAPES)), repeat=2)), "Shapes in passing"):
        timing = np.exp(rng.normal(0, _OUT_OF_STEP, (routes, 1, 4))).repeat(_JOINTS_A_PART, axis=-1)
        first, last = (each[:, None].repeat(len(_STEPS), axis=1) for each in (hands[start][0], hands[end][1]))
        ways = blend(first, last, _STEPS[:, None] ** timing)
        shown[start, end] = np.mean(
            [np.max([recogniser.score_landmarks(each) for each in way], axis=0) for way in ways], axis=0
        )
    np.savez_compressed(models / "passing.npz", percent=np.round(100 * shown).astype(np.uint8))
