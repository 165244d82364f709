"""Fits the CTC model to examples."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from signkeys.decoding.ctc_model import TOKENS
from signkeys.decoding.features import FOR_THE_READER, MEASURES, SEEN
from signkeys.synthetic.camera import wander
from signkeys.training.export import save_weights, to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.reading.ctc import ctc_loss
from signkeys.training.reading.examples import TICKS, TrainingExample
from signkeys.training.reading.network import Ensemble, flag_loss

BATCH = 12
_WIDTH, _MEMORY, _MEMBERS = 80, 112, 3
_FLAG_WEIGHT, _SHOWN_WEIGHT = 0.05, 0.12
_POSE_NOISE = 0.45


def shuffled(examples: TrainingExample, rng: np.random.Generator) -> Iterator[TrainingExample]:
    """Batches without end, of examples that are stacked."""
    while True:
        rows = rng.integers(len(examples.ticks), size=BATCH)
        yield TrainingExample(*(each[rows] for each in examples))


def train_reader(
    batches: Iterator[TrainingExample],
    rng: np.random.Generator,
    steps: int,
    weights: Sequence[np.ndarray] = (),
    rate: float = 4e-3,
    kept_in: Path | None = None,
) -> keras.Model:
    """Gives the network that runs a tick at a time. It goes on from any `weights`, with as many members as they have.
    `kept_in` is as for `fit`."""
    seed_keras(rng)
    members = sum(each.shape == (FOR_THE_READER.stop, _WIDTH) for each in weights) or _MEMBERS
    network = Ensemble(FOR_THE_READER.stop, 2 * len(TOKENS) + 2, _WIDTH, _MEMORY, members)
    whole, stepping = network.whole(TICKS), network.stepping()
    if weights:
        stepping.set_weights(weights)

    def batch() -> Batch:
        ticks, tokens, windows, length, flags, shown = next(batches)
        views = np.tile(ticks.astype(np.float32), (members, 1, 1, 1))
        for view in views:
            view[..., MEASURES] += _other_poses(rng) * view[..., SEEN, None]
        return list(views), [tokens, windows, length, flags.astype(np.float32), shown.astype(np.int32)]

    def loss(targets: Any, logits: Any) -> Any:
        tokens, windows, length, flags, shown = targets
        of_tokens, of_flags, of_shown = tf.split(logits, [len(TOKENS), 2, len(TOKENS)], axis=-1)
        # Each member answers for its own errors, but all to one alignment. Otherwise they would emit a token at
        # different ticks, and their mean at none.
        of_tokens, of_shown = (tf.reduce_mean(tf.nn.log_softmax(each), axis=1) for each in (of_tokens, of_shown))
        # CTC speaks only once a letter. Naming the held shape at every tick as well teaches the same far sooner.
        wanted = tf.one_hot(shown, len(TOKENS)) * tf.sequence_mask(length, TICKS, tf.float32)[..., None]
        naming = -tf.reduce_sum(wanted * of_shown, axis=(1, 2))
        flagging = sum(flag_loss(flags, each) for each in tf.unstack(of_flags, axis=1)) / members
        extras = _FLAG_WEIGHT * flagging + _SHOWN_WEIGHT * naming
        return tf.reduce_mean(ctc_loss(of_tokens, tokens, windows, length) + extras)

    fit(whole, batch, steps, "The CTC model", loss, rate, compiled=True, kept_in=kept_in, muon=True)
    return stepping


def save_reader(reader: keras.Model, models: Path) -> None:
    (models / "reader.onnx").write_bytes(to_onnx(reader))
    save_weights(reader.get_weights(), models, "reader")


def _other_poses(rng: np.random.Generator) -> np.ndarray:
    """Offsets for the measures of the pose. With those exact, the network would trust them over tier 1, which knows
    real hands better."""
    shape = TICKS, BATCH, MEASURES.stop - MEASURES.start
    noise = rng.standard_normal(shape[1:]) + 0.7 * wander(rng, shape, 40) + 0.4 * wander(rng, shape, 6)
    return (_POSE_NOISE * rng.random((BATCH, 1)) * noise).swapaxes(0, 1)
