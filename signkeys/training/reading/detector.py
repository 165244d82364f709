"""Fits the spelling detector, which tells spelling from all else that a hand does.

It is apart from the reader, because a reader that is taught to stay silent for signs reads words far worse.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from signkeys.training.export import save_weights, to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.reading.movements import Moments
from signkeys.training.reading.network import flag_loss

_MEMBERS, _WIDTH, _BATCH = 5, 48, 256
_NOISE = 0.8  # Of each measure's spread, so that none is trusted further than the generator is true to life.


def train_detector(
    moments: Moments, rng: np.random.Generator, steps: int, models: Path, saved: Sequence[np.ndarray] = ()
) -> None:
    """Writes the mean of a few small perceptrons. `moments` are stacked. It goes on gently from any `saved` weights."""
    seed_keras(rng)
    summaries, flags = (each.reshape(-1, each.shape[-1]).astype(np.float32) for each in moments)
    mean, spread, *weights = saved or (summaries.mean(axis=0), summaries.std(axis=0) + 0.01)
    summary = keras.Input(summaries.shape[1:])
    scaled = layers.Normalization(mean=mean, variance=spread**2)(summary)
    members = [[layers.Dense(_WIDTH, "silu"), layers.Dense(_WIDTH, "silu"), layers.Dense(2)] for _ in range(_MEMBERS)]
    logits = ops.stack([keras.Sequential(each)(scaled) for each in members], axis=1)
    network = keras.Model(summary, logits)
    if weights:
        network.set_weights(weights)

    def batch() -> Batch:
        rows = rng.integers(len(summaries), size=_BATCH)
        noise = _NOISE * spread * rng.standard_normal((_BATCH, len(spread)), np.float32)
        return summaries[rows] + noise, flags[rows, None]

    def loss(wanted: Any, each: Any) -> Any:
        return ops.mean(flag_loss(wanted, each))

    fit(network, batch, steps, "The spelling detector", loss, 3e-4 if weights else 3e-3, decay=0.1, compiled=True)
    (models / "detector.onnx").write_bytes(to_onnx(keras.Model(summary, ops.mean(logits, axis=1))))
    save_weights([mean, spread, *network.get_weights()], models, "detector")
