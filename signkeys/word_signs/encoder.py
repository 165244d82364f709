"""The skeleton's encoder, and what it made of recorded movements that are no taught sign."""

from functools import cached_property
from pathlib import Path

import numpy as np

from signkeys.core.network import Network, read_tables
from signkeys.word_signs.streams import STREAMS, skeleton_streams

NETWORKS = (*STREAMS, "separable")
NETWORK_WEIGHTS = np.array([1, 1, 0.5, 0.5, 2], np.float32) / 5
NON_SIGNS = {"idle": 0.6, "foreign": 0.4}
"""Idle hands, and the signs of another language, with the say that each has."""
_NEIGHBOURS, _FARTHEST = 2, 0.45


class SkeletonEncoder:
    def __init__(self, models: Path) -> None:
        self._models, self._network = models, Network(models / "signs.onnx")

    def encode(self, hands: np.ndarray) -> np.ndarray:
        """Unit vectors (..., D) for hands (..., FRAMES, 2, 21, 3): those of `NETWORKS`, weighted and end to end."""
        takes = hands.reshape(-1, *hands.shape[-4:])
        directions = np.array([self._network(skeleton_streams(take))[0] for take in takes])
        return (directions * np.sqrt(NETWORK_WEIGHTS)[:, None]).reshape(*hands.shape[:-4], -1)

    def rarity(self, directions: np.ndarray) -> np.ndarray:
        """How far each is from the nearest non-signs."""
        rarity = np.zeros(directions.shape[:-1])
        for kind, share in NON_SIGNS.items():
            nearest = np.partition(1 - directions @ self._non_signs[kind].T, _NEIGHBOURS)[..., :_NEIGHBOURS]
            rarity += share * np.minimum(nearest.mean(axis=-1), _FARTHEST)
        return rarity

    @cached_property
    def _non_signs(self) -> dict[str, np.ndarray]:
        return {kind: each.astype(np.float32) for kind, each in read_tables(self._models / "non-signs.npz").items()}
