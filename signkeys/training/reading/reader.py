"""Fits the CTC model to examples."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from signkeys.decoding.ctc_model import TOKENS
from signkeys.training.export import save_weights, to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.reading.ctc import ctc_loss
from signkeys.training.reading.examples import TICKS, TrainingExample
from signkeys.training.reading.network import CtcNetwork, flag_loss
from signkeys.training.reading.perturbing import perturbed

BATCH = 12
_WIDTH, _MEMORY = 80, 112
_FLAG_WEIGHT, _SHOWN_WEIGHT = 0.05, 0.12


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
    rate: float = 9e-3,
    kept_in: Path | None = None,
) -> keras.Model:
    """Gives the network that runs a tick at a time. It goes on from any `weights`. `kept_in` is as for `fit`."""
    seed_keras(rng)
    network = CtcNetwork(_WIDTH, _MEMORY)
    whole, stepping = network.whole(TICKS), network.stepping()
    if weights:
        stepping.set_weights(weights)

    def batch() -> Batch:
        ticks, tokens, windows, length, flags, shown = next(batches)
        return perturbed(ticks, rng), [tokens, windows, length, flags.astype(np.float32), shown.astype(np.int32)]

    def loss(targets: Any, logits: Any) -> Any:
        tokens, windows, length, flags, shown = targets
        of_tokens, of_flags, of_shown = tf.split(logits, [len(TOKENS), 2, len(TOKENS)], axis=-1)
        of_tokens, of_shown = map(tf.nn.log_softmax, (of_tokens, of_shown))
        # CTC speaks only once a letter. Naming the held shape at every tick as well teaches the same far sooner.
        wanted = tf.one_hot(shown, len(TOKENS)) * tf.sequence_mask(length, TICKS, tf.float32)[..., None]
        naming = -tf.reduce_sum(wanted * of_shown, axis=(1, 2))
        extras = _FLAG_WEIGHT * flag_loss(flags, of_flags) + _SHOWN_WEIGHT * naming
        return tf.reduce_mean(ctc_loss(of_tokens, tokens, windows, length) + extras)

    fit(whole, batch, steps, "The CTC model", loss, rate, compiled=True, kept_in=kept_in, muon=True)
    return stepping


def save_reader(reader: keras.Model, models: Path) -> None:
    (models / "reader.onnx").write_bytes(to_onnx(reader))
    save_weights(reader.get_weights(), models, "reader")
