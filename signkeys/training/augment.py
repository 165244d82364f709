"""Turns the few recorded hands into many people's, seen from many cameras."""

import numpy as np

from signkeys.core.geometry import bones, joints, rotation
from signkeys.core.hand import normalised
from signkeys.synthetic.posture import ARM, INDEX, PALM, PART, hands_of, postures_of

_FLAT_SHARE = 0.03  # Some recordings have no depth.


def other_hands(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Hands (N, 21, 3) with other proportions, turned, stretched, noisy, and half of them mirrored."""
    count = len(points)
    parts = bones(points)
    lengths = rng.normal(1, 0.05, (count, 21, 1)) * rng.normal(1, 0.05, (count, 1, 1))
    lengths[:, [1, 5, 9, 13, 17]] = rng.normal(1, 0.025, (count, 5, 1))
    wobble = rng.normal(0, 1, parts.shape) * rng.uniform(0, 0.025, (count, 1, 1))
    points = joints(parts * lengths + wobble)
    points = points @ rotation(rng.normal(0, 15, count), rng.normal(0, 12, count), rng.normal(0, 10, count))
    stretch = np.exp(rng.normal(0, (0.09, 0, 0.2), (count, 3)))
    stretch[:, 0] *= rng.choice((-1, 1), count)
    points = points * stretch[:, None] + rng.normal(0, 1, points.shape) * rng.uniform(0, 0.02, (count, 1, 1))
    points[rng.random(count) < _FLAT_SHARE, :, 2] = 0
    return points


def crossed(these: np.ndarray, those: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Right hands (N, 21, 3) whose thumb and fingers lie between those of two hands, and whose palm is the first's.
    Between two people's forms of a letter lie the forms of many others."""
    first, second, share = postures_of(these), postures_of(those), rng.random((len(these), ARM + 1))
    share[:, INDEX:ARM] = 0.6 * share[:, [INDEX]] + 0.4 * share[:, INDEX:ARM]  # The fingers mostly go together.
    share[:, PALM] = 0
    return hands_of(first + share[:, PART, None] * (second - first))[0]


def as_tracked(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Model hands (N, 21, 3) as the tracker would give them, with less depth than they have."""
    return normalised(points * rng.uniform((1, 1, 0.4), (1, 1, 0.9), (len(points), 1, 3)))


def balanced(shape: np.ndarray, signer: np.ndarray) -> np.ndarray:
    """Chances of being drawn that make shapes equal, and a signer's many near-copies count for little."""
    pairs = np.unique(signer, return_inverse=True)[1] * (shape.max() + 1) + shape
    chance = np.bincount(pairs)[pairs] ** -0.7
    chance /= np.bincount(shape, chance)[shape]
    return chance / chance.sum()
