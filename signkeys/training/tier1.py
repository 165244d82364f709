"""Tier 1's two heads. They are trained apart, since most of the data is landmarks with no picture."""

import keras
import numpy as np
from keras import layers

from signkeys.core.scores import FLAT, INDEX, LETTERS, OTHER, SHAPES
from signkeys.recognition.skeleton import SKELETON_SIZE, skeleton_features
from signkeys.training.augment import balanced, other_hands
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.fluent_poses import chances
from signkeys.training.pictures import Readings
from signkeys.training.poses import Poses

_BATCH = 256
_MEMBERS = 4  # On hands unlike the recorded ones, one network's luck is a point or two, so several are averaged.


def train_skeleton_head(poses: Poses, rng: np.random.Generator, steps: int) -> keras.Model:
    seed_keras(rng)
    # A letter is likelier than a digit or a command, and "not a letter" has the most ground to cover.
    weight = np.array([1.0 if shape in LETTERS else 0.5 for shape in SHAPES])
    weight[[INDEX[FLAT], INDEX[OTHER]]] = 1.0, 3.0
    chance = chances(poses) * weight[poses.shape]
    draws = iter(rng.choice(len(chance), (_MEMBERS * steps, _BATCH), p=chance / chance.sum()))

    def batch() -> Batch:
        rows = next(draws)
        return skeleton_features(other_hands(poses.points[rows], rng)), poses.shape[rows]

    skeleton, votes = keras.Input((SKELETON_SIZE,)), []
    for number in range(1, _MEMBERS + 1):
        hidden = [layers.Dense(width, "relu") for width in (256, 128)]
        member = keras.Sequential([keras.Input((SKELETON_SIZE,)), *hidden, layers.Dense(len(SHAPES))])
        fit(member, batch, steps, f"Tier 1: skeleton {number} of {_MEMBERS}")
        votes.append(member(skeleton))
    return keras.Model(skeleton, layers.Average()(votes))


def train_appearance_head(readings: Readings, rng: np.random.Generator, steps: int) -> keras.Model:
    """Scores the letters alone: there are no pictures of most other shapes."""
    seed_keras(rng)
    rows = readings.shape < len(LETTERS)
    pooled, shape = readings.pooled[rows].astype(np.float32), readings.shape[rows]
    scale = layers.Normalization(
        mean=pooled.mean(axis=0), variance=pooled.var(axis=0) + 0.1 * pooled.var(axis=0).mean()
    )
    model = keras.Sequential([keras.Input(pooled.shape[1:]), scale, layers.Dropout(0.5), layers.Dense(len(LETTERS))])
    draws = iter(rng.choice(len(shape), (steps, _BATCH), p=balanced(shape, readings.signer[rows])))

    def batch() -> Batch:
        drawn = next(draws)
        return pooled[drawn], shape[drawn]

    fit(model, batch, steps, "Tier 1: appearance", rate=1e-3, decay=0.5)
    return model
