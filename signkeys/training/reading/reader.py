"""Fits the CTC model to lessons."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from signkeys.decoding.ctc_model import TOKENS
from signkeys.decoding.features import FOR_THE_READER, MEASURES, SEEN
from signkeys.synthetic.camera import wander
from signkeys.training.export import to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.reading.ctc import ctc_loss
from signkeys.training.reading.lessons import TICKS, Lesson
from signkeys.training.reading.network import StreamingNetwork, flag_loss

WEIGHTS = "reader.npz"
"""The same as in `reader.onnx`, for a training to go on from."""
BATCH = 16
_WIDTH, _MEMORY = 80, 112
_FLAG_WEIGHT, _SHOWN_WEIGHT = 0.05, 0.12
_POSE_NOISE = 0.45


def shuffled(lessons: Lesson, rng: np.random.Generator) -> Iterator[Lesson]:
    """Batches without end, of lessons that are stacked."""
    while True:
        rows = rng.integers(len(lessons.ticks), size=BATCH)
        yield Lesson(*(each[rows] for each in lessons))


def train_reader(
    batches: Iterator[Lesson],
    rng: np.random.Generator,
    steps: int,
    weights: Sequence[np.ndarray] = (),
    rate: float = 4e-3,
    kept_in: Path | None = None,
) -> keras.Model:
    """Gives the network that runs a tick at a time. It goes on from any `weights`, and `kept_in` is as for `fit`."""
    seed_keras(rng)
    network = StreamingNetwork(FOR_THE_READER.stop, 2 * len(TOKENS) + 2, _WIDTH, _MEMORY)
    whole, stepping = network.whole(TICKS), network.stepping()
    if weights:
        stepping.set_weights(weights)

    def batch() -> Batch:
        ticks, tokens, windows, length, flags, shown = next(batches)
        ticks = ticks.astype(np.float32)
        ticks[..., MEASURES] += _other_poses(rng) * ticks[..., SEEN, None]
        return ticks, [tokens, windows, length, flags.astype(np.float32), shown.astype(np.int32)]

    def loss(targets: Any, logits: Any) -> Any:
        tokens, windows, length, flags, shown = targets
        of_tokens, of_flags, of_shown = tf.split(logits, [len(TOKENS), 2, len(TOKENS)], axis=-1)
        # CTC speaks only once a letter. Naming the held shape at every tick as well teaches the same far sooner.
        naming = tf.nn.sparse_softmax_cross_entropy_with_logits(shown, of_shown) * tf.sequence_mask(
            length, TICKS, tf.float32
        )
        extras = _FLAG_WEIGHT * flag_loss(flags, of_flags) + _SHOWN_WEIGHT * tf.reduce_sum(naming, axis=1)
        return tf.reduce_mean(ctc_loss(of_tokens, tokens, windows, length) + extras)

    fit(whole, batch, steps, "The CTC model", loss, rate, compiled=True, kept_in=kept_in)
    return stepping


def save_reader(reader: keras.Model, models: Path) -> None:
    (models / "reader.onnx").write_bytes(to_onnx(reader))
    np.savez_compressed(models / WEIGHTS, *(each.astype(np.float16) for each in reader.get_weights()))


def _other_poses(rng: np.random.Generator) -> np.ndarray:
    """Offsets for the measures of the pose. With those exact, the network would trust them over tier 1, which knows
    real hands better."""
    shape = TICKS, BATCH, MEASURES.stop - MEASURES.start
    noise = rng.standard_normal(shape[1:]) + 0.7 * wander(rng, shape, 40) + 0.4 * wander(rng, shape, 6)
    return (_POSE_NOISE * rng.random((BATCH, 1)) * noise).swapaxes(0, 1)
