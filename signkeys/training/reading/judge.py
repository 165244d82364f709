"""Fits the judge, which tells spelling from all else that a hand does.

It is apart from the reader, because a reader that is taught to stay silent for signs reads words far worse.
"""

from typing import Any

import keras
import numpy as np

from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.reading.movements import TICKS, Movement
from signkeys.training.reading.network import StreamingNetwork, flag_loss

_WIDTH, _MEMORY, _BATCH = 24, 32, 32


def train_judge(movements: Movement, rng: np.random.Generator, steps: int) -> keras.Model:
    """`movements` are stacked. Gives the network that runs a tick at a time."""
    seed_keras(rng)
    network = StreamingNetwork(movements.ticks.shape[-1], 1, _WIDTH, _MEMORY)

    def batch() -> Batch:
        rows = rng.integers(len(movements.ticks), size=_BATCH)
        return movements.ticks[rows].astype(np.float32), movements.spelling[rows].astype(np.float32)

    def loss(flags: Any, logits: Any) -> Any:
        return keras.ops.mean(flag_loss(flags, logits)) / TICKS

    fit(network.whole(TICKS), batch, steps, "The judge", loss, rate=3e-3, decay=0.1, compiled=True)
    return network.stepping()
