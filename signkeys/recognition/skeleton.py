"""What the networks are told about a hand's 21 points, and the head that is told nothing else."""

from pathlib import Path

import numpy as np

from signkeys.core.hand import PARENTS, normalised
from signkeys.core.network import Network, softmax

_FROM, _TO = np.triu_indices(21, 1)
SKELETON_SIZE = 21 * 3 + 20 * 3 + len(_FROM)
_BATCH = 64  # The runtime keeps the memory of its largest.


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
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "skeleton.onnx")

    def __call__(self, points: np.ndarray) -> np.ndarray:
        """The probability of each shape (..., SHAPES) for hands (..., 21, 3)."""
        rows = skeleton_features(points).reshape(-1, SKELETON_SIZE)
        logits = [self._network.for_batches(rows[at : at + _BATCH])[0] for at in range(0, len(rows), _BATCH)]
        return softmax(np.concatenate(logits)).reshape(*points.shape[:-2], -1)
