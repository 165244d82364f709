"""Trains the sign encoder: a graph convolution for each stream, and a separable convolution over all four.

Each of the five gives a take a direction, and is taught to give two takes of one sign the same one. So it
can compare signs that it has never seen.
"""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from signkeys.core.geometry import rotation
from signkeys.evaluation.recorded_words import Recorded
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.words.made_signs import MadeSigns
from signkeys.word_signs.streams import CHANNELS, FRAMES, GRAPH_PARENTS, JOINTS, STREAMS, skeleton_streams
from signkeys.word_signs.take import core, resampled

_MADE, _RECORDED = 48, 16  # Signs in a batch, each seen twice.
_WIDTH, _SHARPNESS = 80, 12.0


def train_encoder(words: Sequence[Recorded], made: MadeSigns, rng: np.random.Generator, steps: int) -> keras.Model:
    seed_keras(rng)
    takes: dict[str, list[np.ndarray]] = {}
    for word in words:
        if take := core(word.take):
            takes.setdefault(word.text, []).append(take.hands)
    signs = list(takes.values())

    def batch() -> Batch:
        pairs = [_recorded_pair(signs[at], rng) for at in rng.choice(len(signs), _RECORDED, replace=False)]
        hands = _augmented(np.concatenate([made.pairs(_MADE, rng), pairs]), rng)
        return skeleton_streams(hands), np.arange(len(hands)) ^ 1

    streams = keras.Input((FRAMES, 2, len(JOINTS), len(STREAMS) * CHANNELS))
    graphs = [_graph_network(streams[..., at : at + CHANNELS]) for at in range(0, streams.shape[-1], CHANNELS)]
    directions = layers.UnitNormalization()(ops.stack([*graphs, _separable_network(streams)], axis=1))
    model = keras.Model(streams, directions)
    fit(model, batch, steps, "Sign encoder", partner_loss, rate=3e-3, compiled=True)
    return model


def _graph_network(x: Any) -> Any:
    linked = np.eye(len(JOINTS), dtype=np.float32)[GRAPH_PARENTS]
    linked = np.sign(linked + linked.T)
    neighbours = linked / linked.sum(axis=0)
    mixed = layers.EinsumDense(
        "bthjc,jk->bthkc", (*x.shape[1:-1], x.shape[-1]), kernel_initializer=keras.initializers.Constant(neighbours)
    )
    x = layers.Dense(12, "relu")(ops.concatenate([x, mixed(x)], axis=-1))
    x = layers.Dense(_WIDTH // 2, "relu")(layers.Reshape((FRAMES, 2, -1))(x))
    x = layers.Reshape((FRAMES, _WIDTH))(x)
    return _pooled(x + layers.Dense(_WIDTH, "relu")(_with_neighbours(x)))


def _separable_network(x: Any) -> Any:
    """Joints, then time, then channels: each is mixed in a step of its own."""
    x = layers.Dense(_WIDTH, "relu")(layers.Reshape((FRAMES, 2, -1))(x))
    x = layers.Reshape((FRAMES, 2 * _WIDTH))(x)
    for _ in range(2):
        in_time = layers.EinsumDense("btkc,kc->btc", x.shape[1:])(layers.Reshape((FRAMES, 3, -1))(_with_neighbours(x)))
        x = x + layers.Dense(2 * _WIDTH, "relu")(layers.LayerNormalization()(in_time))
    return _pooled(x)


def _with_neighbours(x: Any) -> Any:
    padded = ops.pad(x, ((0, 0), (2, 2), (0, 0)))
    return ops.concatenate([padded[:, :-4], x, padded[:, 4:]], axis=-1)


def _pooled(x: Any) -> Any:
    half = FRAMES // 2
    parts = [ops.mean(x[:, :half], axis=1), ops.mean(x[:, half:], axis=1), ops.max(x, axis=1)]
    return layers.Dense(_WIDTH)(layers.LayerNormalization()(ops.concatenate(parts, axis=-1)))


def partner_loss(partners: Any, directions: Any) -> Any:
    """Each take must pick out its partner: by each network alone, and by their scores fused before the softmax."""
    scores = ops.einsum("and,bnd->nab", directions, directions)
    scores = ops.concatenate([scores, 1.5 * ops.mean(scores, axis=0, keepdims=True)])
    chances = ops.log_softmax(_SHARPNESS * scores - 1e4 * ops.eye(scores.shape[-1]))
    return -ops.mean(ops.sum(chances * ops.one_hot(partners, scores.shape[-1]), axis=-1))


def _recorded_pair(takes: Sequence[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Two takes of a word, resampled at random. Played backwards, or a part at a time, it is another word."""
    start = rng.choice([0, rng.uniform(0, 0.5)])
    end = rng.choice([1, rng.uniform(start + 0.4, 1)])
    pair, direction = [], rng.choice([1, 1, -1])
    for at in rng.choice(len(takes), 2):
        places = np.linspace(0, 1, FRAMES) ** np.exp(rng.normal(0, 0.25))
        low, high = np.clip(rng.normal((start, end), 0.06), 0, 1)
        hands = resampled(takes[at], low + places * (high - low))[::direction]
        pair.append(hands if np.isfinite(hands[:, 0]).any() else resampled(takes[at], places))
    return np.array(pair) @ rotation(*rng.normal(0, 15, 3))


def _augmented(pairs: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Mirrored by pairs, then each take turned, scaled, shifted and jittered, and its second hand lost at times."""
    pairs[rng.random(len(pairs)) < 0.5, ..., 0] *= -1
    hands = pairs.reshape(-1, *pairs.shape[2:]).astype(np.float32)
    count = len(hands)
    turn = rotation(*rng.normal(0, (10, 8, 6), (count, 3)).T) * np.exp(rng.normal(0, (0.15, 0.1, 0.25), (count, 1, 3)))
    depth = hands[..., :1, 2].copy()  # Each hand's depth is measured from its own wrist.
    hands[..., 2] -= depth
    hands = (hands.reshape(count, -1, 3) @ turn.astype(np.float32)).reshape(hands.shape)
    level = rng.uniform(0, 0.06, (count, 1, 1, 1, 1)).astype(np.float32)
    hands += level * rng.standard_normal(hands.shape, np.float32)
    hands += level * rng.normal(0, 1.2, (count, 1, 2, 21, 3)) + rng.normal(0, 0.15, (count, 1, 2, 1, 3))
    gap = np.abs(np.arange(FRAMES) - rng.uniform(0, FRAMES, (count, 1))) < rng.uniform(-10, 6, (count, 1))
    hands[:, :, 1][gap] = np.nan
    return hands
