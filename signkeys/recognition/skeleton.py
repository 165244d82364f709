"""What the networks are told about a hand's 21 points, and the head that is told nothing else."""

from functools import cached_property
from pathlib import Path

import numpy as np

from signkeys.core.hand import PARENTS, normalised
from signkeys.core.network import Network, softmax

_FROM, _TO = np.triu_indices(21, 1)
SKELETON_SIZE = 21 * 3 + 20 * 3 + len(_FROM)
_BATCH = 32  # Three times as quick a hand as one at a time.


def skeleton_features(points: np.ndarray) -> np.ndarray:
    """Joints, bone directions and joint distances (..., 333) of hands (..., 21, 3).

    Place and size are left out. The turn of the hand stays in: it is all that parts H from U, and P from K.
    """
    joints = normalised(points).astype(np.float32)
    bones = (joints - joints[..., PARENTS, :])[..., 1:, :]
    bones /= np.linalg.norm(bones, axis=-1, keepdims=True) + 1e-6
    products = joints @ joints.swapaxes(-1, -2)
    squares = np.einsum("...ii->...i", products)
    distances = np.sqrt(np.abs(squares[..., _FROM] + squares[..., _TO] - 2 * products[..., _FROM, _TO]))
    flat = (*points.shape[:-2], -1)
    return np.concatenate([joints.reshape(flat), bones.reshape(flat), 2 * distances - 1.5], axis=-1)


class SkeletonHead:
    """For one thread at a time."""

    def __init__(self, models: Path) -> None:
        self._path = models / "skeleton.tflite"
        self._network = Network(self._path)

    @cached_property
    def _batched(self) -> Network:
        return Network(self._path, _BATCH)

    def __call__(self, points: np.ndarray) -> np.ndarray:
        """The probability of each shape (..., SHAPES) for hands (..., 21, 3)."""
        rows = skeleton_features(points).reshape(-1, SKELETON_SIZE)
        whole = len(rows) - len(rows) % _BATCH
        logits = [each for batch in rows[:whole].reshape(-1, _BATCH, SKELETON_SIZE) for each in self._batched(batch)[0]]
        logits += [self._network(row)[0] for row in rows[whole:]]
        return softmax(np.array(logits)).reshape(*points.shape[:-2], -1)
