"""Sums up recorded movements that are no ASL sign, for a taught sign's reach to be set against."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.core.geometry import unit
from signkeys.evaluation.recorded_words import Recorded
from signkeys.word_signs.encoder import SkeletonEncoder
from signkeys.word_signs.streams import EVEN, MIRROR
from signkeys.word_signs.take import resampled, tidied

_KINDS, _ROUNDS, _TICKS = 500, 8, (8, 40)


def train_non_signs(
    sets: Mapping[str, Sequence[Recorded]], rng: np.random.Generator, stretches: int, models: Path
) -> None:
    """A set for each of `NON_SIGNS`. Needs the encoder in `models`, and writes beside it."""
    encoder, kinds = SkeletonEncoder(models), {}
    for kind, words in sets.items():
        takes = [take.hands[np.isfinite(take.hands[:, 0, 0, 0])] for word in words if (take := tidied(word.take))]
        hands = np.array([_stretch(takes[at], rng) for at in rng.choice(len(takes), stretches)])
        hands[::2] *= MIRROR
        kinds[kind] = _means(encoder.encode(hands), min(_KINDS, stretches)).astype(np.float16)
    np.savez_compressed(models / "non-signs.npz", allow_pickle=False, **kinds)


def _stretch(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    length = min(round(np.exp(rng.uniform(*np.log(_TICKS)))), len(hands))
    start = rng.integers(len(hands) - length + 1)
    return resampled(hands[start : start + length], EVEN)


def _means(directions: np.ndarray, count: int) -> np.ndarray:
    """k-means, on the sphere."""
    means = directions[:count]
    for _ in range(_ROUNDS):
        nearest = (directions @ means.T).argmax(axis=1)
        means = unit(np.array([directions[nearest == at].sum(axis=0) for at in np.unique(nearest)]))
    return means
