"""A causal network that learns from whole recordings, and runs a tick at a time with the same weights."""

from itertools import accumulate
from typing import Any

import keras
from keras import layers, ops

from signkeys.training.reading.gru import Gru

_GAPS = (1, 3)
"""Each convolution looks at this tick, the one so far back, and the one twice as far."""


class Ensemble:
    """Several streaming networks, whose logits are averaged. Each errs in its own way on hands that are unlike the
    generated ones, so together they read real spelling better than one larger network does."""

    def __init__(self, inputs: int, outputs: int, width: int, memory: int, members: int) -> None:
        self._inputs, self._members = inputs, [_Member(at, outputs, width, memory) for at in range(members)]

    def whole(self, ticks: int) -> keras.Model:
        """From each member's features (ticks, inputs) to the logits of all (members, ticks, outputs)."""
        features = [keras.Input((ticks, self._inputs)) for _ in self._members]
        return keras.Model(features, ops.stack(list(map(_Member.whole, self._members, features)), axis=1))

    def stepping(self) -> keras.Model:
        """From one tick's features and the state, which begins as zeros, to the mean logits and the next state."""
        sizes = [size for each in self._members for size in each.state_sizes]
        features, state = keras.Input((self._inputs,)), keras.Input((sum(sizes),))
        parts = iter(ops.split(state, list(accumulate(sizes[:-1])), axis=1))
        steps = [each.step(features, [next(parts) for _ in each.state_sizes]) for each in self._members]
        following = ops.concatenate([part for _, kept in steps for part in kept], axis=1)
        return keras.Model([features, state], [layers.Average()([logits for logits, _ in steps]), following])


class _Member:
    """Two gated convolutions see the last few ticks. A GRU then remembers the tempo, and what it has reported."""

    def __init__(self, number: int, outputs: int, width: int, memory: int) -> None:
        self._width, self.state_sizes = width, [*(2 * gap * width for gap in _GAPS), memory]
        # By this name, Muon leaves the layer to AdamW.
        self._entry, self._gru = layers.Dense(width, name=f"embedding_{number}"), Gru(memory)
        self._blocks = [(layers.LayerNormalization(), layers.Dense(2 * width), layers.Dense(width)) for _ in _GAPS]
        self._scaled, self._hidden, self._exit = (
            layers.LayerNormalization(),
            layers.Dense(memory, "silu"),
            layers.Dense(outputs),
        )

    def whole(self, features: Any) -> Any:
        recent, _ = self._convolved(features, [None] * len(_GAPS))
        return self._read(recent, self._gru(recent))

    def step(self, features: Any, state: list[Any]) -> tuple[Any, list[Any]]:
        *pasts, memory = state
        recent, pasts = self._convolved(features[:, None], [ops.reshape(each, (1, -1, self._width)) for each in pasts])
        memory = self._gru(recent[:, 0], memory=memory)
        return self._read(recent[:, 0], memory), [*(ops.reshape(each, (1, -1)) for each in pasts), memory]

    def _convolved(self, features: Any, pasts: list[Any]) -> tuple[Any, list[Any]]:
        values, ticks, kept = self._entry(features), features.shape[1], []
        for gap, past, (scaled, mixed, added) in zip(_GAPS, pasts, self._blocks, strict=True):
            now = scaled(values)
            since = ops.pad(now, ((0, 0), (2 * gap, 0), (0, 0))) if past is None else ops.concatenate([past, now], 1)
            around = ops.concatenate([since[:, start : start + ticks] for start in (0, gap, 2 * gap)], axis=-1)
            gate, signal = ops.split(mixed(around), 2, axis=-1)
            values = values + added(ops.sigmoid(gate) * signal)
            kept.append(since[:, ticks:])
        return self._scaled(values), kept

    def _read(self, recent: Any, remembered: Any) -> Any:
        return self._exit(self._hidden(ops.concatenate([recent, remembered], axis=-1)))


def flag_loss(wanted: Any, logits: Any) -> Any:
    """The cross-entropy (batch,) of yes-or-no outputs (batch, ticks, flags), summed wherever `wanted` is not NaN."""
    known = ops.logical_not(ops.isnan(wanted))
    return ops.sum(ops.where(known, ops.softplus(logits) - ops.where(known, wanted, 0) * logits, 0), axis=(1, 2))
