"""Leans the scores toward one signer's own handshapes.

A hand is compared with the recorded ones by a distance that is nearly blind to turning, stretching and jitter,
since one sitting shows few angles. The networks keep their say, except between shapes that they are seen to
mix up on this signer's hand.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.core.geometry import bones, joints, rotation, unit
from signkeys.core.hand import normalised
from signkeys.core.network import Network, softmax
from signkeys.core.scores import INDEX, OTHER, SHAPES, Scores
from signkeys.recognition.skeleton import skeleton_features

_MIRROR = np.array([-1, 1, 1], np.float32)
_TURN_DEG, _WOBBLE_PALMS, _STRETCH = np.array([20, 16, 12]), 0.03, (0.05, 0, 0.2)
_SHRINKAGE = 0.3

# A distance of 1 is what that much turning and wobble does to a hand. Chosen on the learners and the stills.
ALIKE = 0.45
"""Two recordings nearer than this cannot be told apart."""
_CLAIMS, _CLAIMS_FROM_NOTHING, _CLAIM_FADES = 1.0, 1.35, 0.4  # From a shape that was not recorded.
_FAMILIAR = 2.5  # Beyond this from every recording, the networks' answer stands.
_SHARPNESS, _MIXED_UP, _FLOOR = 6.0, 0.5, 0.002


class Calibration:
    def __init__(self, samples: Mapping[str, np.ndarray], models: Path, replaced: Collection[str] = ()) -> None:
        """`samples` are normalised hands by shape. The usual form of a shape in `replaced` stops counting."""
        self.shapes = list(samples)
        self._replaced = [INDEX[shape] for shape in replaced]
        self._recorded = np.array([INDEX[shape] for shape in samples])
        self._rest = np.setdiff1d(np.arange(len(SHAPES)), self._recorded)
        self._starts = np.cumsum([0, *map(len, samples.values())])[:-1]
        rng, hands = np.random.default_rng(0), np.concatenate(list(samples.values()))

        some = hands[rng.integers(len(hands), size=2000)] * np.where(rng.random((2000, 1, 1)) < 0.5, _MIRROR, 1)
        nuisance = _features(_varied(some, rng)) - _features(some)
        spreads, axes = np.linalg.eigh(nuisance.T @ nuisance / len(some))
        self._whiten = (axes / np.sqrt(spreads + _SHRINKAGE * spreads.mean())).astype(np.float32)
        self._whiten /= np.sqrt(((nuisance @ self._whiten) ** 2).sum(axis=1).mean())
        self._examples = _features(np.concatenate([hands, hands * _MIRROR])) @ self._whiten
        self._squares = (self._examples**2).sum(axis=1)

        network = Network(models / "skeleton.tflite")
        varied = (skeleton_features(_varied(each[rng.integers(len(each), size=30)], rng)) for each in samples.values())
        self.read_as = np.array([np.mean([softmax(network(row)[0]) for row in rows], axis=0) for rows in varied])
        """(shapes, SHAPES) what tier 1 makes of each recording."""
        read_as = self._without_replaced(self.read_as)
        self._claims = np.clip(3 * read_as[:, self._rest] - 0.3, 0, 0.95)
        self._mixed_up = np.minimum(read_as / _MIXED_UP, 1)
        self._reach = np.where(self._rest == INDEX[OTHER], _CLAIMS_FROM_NOTHING, _CLAIMS)

    def distances(self, points: np.ndarray) -> np.ndarray:
        """From a hand, left or right, to the nearest sample of each of `shapes`."""
        seen = _features(points) @ self._whiten
        squares = (self._squares - 2 * self._examples @ seen + seen @ seen).reshape(2, -1).min(axis=0)
        return np.minimum.reduceat(np.sqrt(np.abs(squares)), self._starts)

    def applied(self, scores: Scores) -> Scores:
        shapes, distances = self._without_replaced(scores.shapes), self.distances(scores.points)
        near = np.clip((self._reach - distances[:, None]) / _CLAIM_FADES, 0, 1)
        claimed = (near * self._claims).max(axis=0) * shapes[self._rest]
        trust = np.clip(_FAMILIAR - distances.min(), 0, 1)
        prior = shapes[self._recorded] + trust * (self._mixed_up @ shapes) + _FLOOR
        # A replaced shape has no usual form to fall back on, so it must be near its recording.
        prior[np.isin(self._recorded, self._replaced) & (distances > _CLAIMS_FROM_NOTHING)] = 1e-9
        shapes[self._rest] -= claimed
        share = softmax(np.log(prior) - trust * _SHARPNESS * distances)
        shapes[self._recorded] = share * (shapes[self._recorded].sum() + claimed.sum())
        return replace(scores, shapes=shapes)

    def _without_replaced(self, shapes: np.ndarray) -> np.ndarray:
        shapes = shapes.copy()
        shapes[..., INDEX[OTHER]] += shapes[..., self._replaced].sum(axis=-1)
        shapes[..., self._replaced] = 0
        return shapes


def _features(points: np.ndarray) -> np.ndarray:
    """The skeleton, and the bend of each joint."""
    along = unit(bones(normalised(points))[..., 1:, :]).reshape(*points.shape[:-2], 5, 4, 3)
    bends = np.linalg.norm(along[..., [1, 2, 3, 3, 3], :] - along[..., [0, 1, 2, 1, 0], :], axis=-1)
    return np.concatenate([skeleton_features(points), bends.reshape(*points.shape[:-2], -1)], -1, dtype=np.float32)


def _varied(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    hands = joints(bones(hands) + rng.normal(0, _WOBBLE_PALMS, hands.shape))
    hands = hands @ rotation(*rng.normal(0, _TURN_DEG, (len(hands), 3)).T)
    return hands * np.exp(rng.normal(0, _STRETCH, (len(hands), 3)))[:, None]
