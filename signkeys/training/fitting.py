"""Fits a Keras model to batches made on the fly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from signkeys.evaluation.progress import progress

Batch = tuple[Any, Any]
"""Inputs and targets: an array each, or a list of arrays."""
_KEPT_EVERY_STEPS = 100


def seed_keras(rng: np.random.Generator) -> None:
    """Call before building a model, so that it does not matter what was built before it."""
    keras.utils.set_random_seed(int(rng.integers(2**31)))
    tf.config.experimental.enable_op_determinism()


def smoothed_cross_entropy(shapes: Any, logits: Any) -> Any:
    """Smoothed, because some training signers form some letters wrongly."""
    wanted = keras.ops.one_hot(shapes, logits.shape[-1])
    return keras.ops.mean(keras.losses.categorical_crossentropy(wanted, logits, True, label_smoothing=0.05))


def fit(
    model: keras.Model,
    next_batch: Callable[[], Batch],
    steps: int,
    description: str,
    loss: Callable[[Any, Any], Any] = smoothed_cross_entropy,
    rate: float = 2e-3,
    decay: float = 0.05,
    compiled: bool = False,
    kept_in: Path | None = None,
    muon: bool = False,
) -> None:
    """`compiled` uses XLA, which on a CPU speeds dense layers up and slows convolutions down. With a folder that its
    progress is `kept_in`, a fit that was stopped goes on where it was. `muon` takes that optimizer in place of AdamW
    for the hidden matrices, which then learn in far fewer steps."""
    warmup = max(1, steps // 20)
    schedule = keras.optimizers.schedules.CosineDecay(0.0, steps, warmup_target=rate, warmup_steps=warmup)
    kind = partial(keras.optimizers.Muon, adam_weight_decay=decay) if muon else keras.optimizers.AdamW
    optimiser = kind(schedule, weight_decay=decay, global_clipnorm=1.0)
    optimiser.build(model.trainable_variables)

    @tf.function(autograph=False, jit_compile=compiled)
    def step(inputs: Any, targets: Any) -> None:
        with tf.GradientTape() as tape:
            error = loss(targets, model(inputs, training=True))
        optimiser.apply(tape.gradient(error, model.trainable_variables), model.trainable_variables)

    state = tf.train.Checkpoint(variables=[each.value for each in (*model.variables, *optimiser.variables)])
    kept = kept_in and tf.train.CheckpointManager(state, kept_in, max_to_keep=1)
    if kept:
        kept.restore_or_initialize()
    for done in progress(range(int(optimiser.iterations) + 1, steps + 1), description):
        step(*next_batch())
        if kept and (done % _KEPT_EVERY_STEPS == 0 or done == steps):
            kept.save()
