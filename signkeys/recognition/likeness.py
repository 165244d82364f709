"""How alike two hands are, by a distance that is nearly blind to turning, stretching and jitter.

One sitting shows few angles, so a plain distance would learn the angle and not the handshape. At a distance of 1 lies
another person's form of the same letter.
"""

from functools import cache
from pathlib import Path

import numpy as np

from signkeys.core.geometry import bones, joints, rotation, unit
from signkeys.core.hand import normalised
from signkeys.core.network import read_tables
from signkeys.recognition.skeleton import skeleton_features

MIRROR = np.array([-1, 1, 1], np.float32)
_TURN_DEG, _WOBBLE_PALMS, _STRETCH = np.array([15, 12, 10]), 0.025, (0.05, 0, 0.2)


class Likeness:
    def __init__(self, models: Path) -> None:
        tables = {name: each.astype(np.float32) for name, each in read_tables(models / "typical.npz").items()}
        self.typical = tables["hands"]
        """(SHAPES, forms, 21, 3) averaged right hands that between them cover each shape's usual forms."""
        self._centre, self._axes = tables["centre"], tables["axes"]

    def places(self, points: np.ndarray) -> np.ndarray:
        """Hands (..., 21, 3) as points (..., axes) for `distances`."""
        return (hand_features(points) - self._centre) @ self._axes

    def apart(self, hands: np.ndarray, others: np.ndarray) -> np.ndarray:
        """(hands, others), whichever of them are left or right."""
        places = self.places(hands)
        return np.minimum(*(distances(places, self.places(others * side)) for side in (1, MIRROR)))


likeness_in = cache(Likeness)


def distances(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    squares = np.vecdot(places, places)[..., None] - 2 * places @ others.T + np.vecdot(others, others)
    return np.sqrt(np.abs(squares))


def hand_features(points: np.ndarray) -> np.ndarray:
    """The skeleton, and the bend of each joint."""
    along = unit(bones(points)[..., 1:, :]).reshape(*points.shape[:-2], 5, 4, 3)
    bends = np.linalg.norm(along[..., [1, 2, 3, 3, 3], :] - along[..., [0, 1, 2, 1, 0], :], axis=-1)
    return np.concatenate([skeleton_features(points), bends.reshape(*points.shape[:-2], -1)], -1, dtype=np.float32)


def on_another_day(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Hands (N, 21, 3) turned, stretched and shaken a little, and half of them mirrored."""
    hands = joints(bones(normalised(hands)) + rng.normal(0, _WOBBLE_PALMS, hands.shape))
    hands = hands @ rotation(*rng.normal(0, _TURN_DEG, (len(hands), 3)).T)
    stretch = np.exp(rng.normal(0, _STRETCH, (len(hands), 3))) * np.where(rng.random((len(hands), 1)) < 0.5, MIRROR, 1)
    return (hands * stretch[:, None]).astype(np.float32)
