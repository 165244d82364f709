"""Tier 1's two heads. They are trained apart, since most of the data is landmarks with no picture."""

from collections.abc import Iterator
from pathlib import Path

import keras
import numpy as np
from keras import layers

from signkeys.core.geometry import rotation
from signkeys.core.scores import FLAT, INDEX, LETTERS, OTHER, SHAPES
from signkeys.recognition.likeness import likeness_in
from signkeys.recognition.skeleton import SKELETON_SIZE, SkeletonHead, skeleton_features
from signkeys.synthetic.geometry import as_right_hand
from signkeys.training.augment import balanced, crossed, other_hands
from signkeys.training.export import save_weights, saved_weights, to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.fluent_poses import chances
from signkeys.training.pictures import Readings
from signkeys.training.poses import Poses

_BATCH, _AT_ONCE = 256, 24
_CROSSED = 0.5  # The share of the letters that are mixed with another hand's.
_MEMBERS = 4  # On hands unlike the recorded ones, one network's luck is a point or two, so several are averaged.


def train_skeleton_head(poses: Poses, rng: np.random.Generator, steps: int, models: Path) -> None:
    seed_keras(rng)
    head, members = _skeleton_head()
    for number, member in enumerate(members, 1):
        fit(member, skeleton_batches(poses, rng).__next__, steps, f"Tier 1: skeleton {number}", compiled=True)
    _save(head, models)


def adapt_skeleton_head(poses: Poses, start: Path, rng: np.random.Generator, steps: int, models: Path) -> None:
    """Goes on from the head in `start`. Half of each batch is other hands, with what that head made of them, so that
    it forgets neither the commands nor the hands that are no letter."""
    seed_keras(rng)
    (head, members), before, chance = _skeleton_head(), SkeletonHead(start), balanced(poses.shape, poses.signer)
    head.set_weights(saved_weights(start, "skeleton"))
    typical = as_right_hand(likeness_in(start).typical.reshape(-1, 21, 3))

    def batch() -> Batch:
        rows, (known, others) = rng.choice(len(chance), _BATCH // 2, p=chance), rng.choice(typical, (2, _BATCH // 2))
        known[::4] = crossed(known[::4], others[::4], rng)
        known[1::4] = known[1::4] @ rotation(*rng.normal(0, 60, (3, len(known[1::4]))))
        real, known = other_hands(poses.points[rows], rng), other_hands(known, rng)
        wanted = 0.95 * np.eye(len(SHAPES))[poses.shape[rows]] + 0.05 / len(SHAPES)
        return skeleton_features(np.vstack([real, known])), np.vstack([wanted, before(known)]).astype(np.float32)

    loss = keras.losses.CategoricalCrossentropy(from_logits=True)
    votes = keras.Model(head.input, [each(head.input) for each in members])
    fit(votes, batch, steps, "Tier 1: skeleton", lambda wanted, its: sum(loss(wanted, e) for e in its), rate=5e-4)
    _save(head, models)


def _skeleton_head() -> tuple[keras.Model, list[keras.Model]]:
    """The mean of the members' logits, and the members."""
    skeleton, members = keras.Input((SKELETON_SIZE,)), []
    for _ in range(_MEMBERS):
        hidden = [layers.Dense(width, "relu") for width in (256, 128)]
        members.append(keras.Sequential([keras.Input((SKELETON_SIZE,)), *hidden, layers.Dense(len(SHAPES))]))
    return keras.Model(skeleton, layers.Average()([each(skeleton) for each in members])), members


def _save(head: keras.Model, models: Path) -> None:
    (models / "skeleton.onnx").write_bytes(to_onnx(head, samples=None))
    save_weights(head.get_weights(), models, "skeleton")


def skeleton_batches(poses: Poses, rng: np.random.Generator) -> Iterator[Batch]:
    """Without end. Many are made at once, which is far quicker."""
    # A letter is likelier than a digit or a command, and "not a letter" has the most ground to cover.
    weight = np.array([1.0 if shape in LETTERS else 0.5 for shape in SHAPES])
    weight[[INDEX[FLAT], INDEX[OTHER]]] = 1.0, 3.0
    chance = chances(poses) * weight[poses.shape]
    while True:
        rows = rng.choice(len(chance), _AT_ONCE * _BATCH, p=chance / chance.sum())
        rows = rows[np.argsort(poses.shape[rows], kind="stable")]  # So that each row's neighbour has its shape.
        points, shape = poses.points[rows], poses.shape[rows]
        at = np.flatnonzero((shape == np.roll(shape, 1)) & (shape < len(LETTERS)) & (rng.random(len(rows)) < _CROSSED))
        points[at] = crossed(points[at], points[at - 1], rng)
        skeletons = skeleton_features(other_hands(points, rng))
        yield from ((skeletons[each], shape[each]) for each in rng.permutation(len(rows)).reshape(_AT_ONCE, _BATCH))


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
