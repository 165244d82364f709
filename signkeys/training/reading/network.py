"""The CTC model's network. It is causal, learns from whole recordings, and runs a tick at a time with the same
weights."""

from itertools import accumulate
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from signkeys.core.scores import SHAPES
from signkeys.decoding.ctc_model import HELD_LAG_TICKS, LOOKAHEAD_TICKS, TOKENS
from signkeys.decoding.features import FOR_THE_READER
from signkeys.training.reading.gru import Gru

_GAPS = (1, 3)
"""Each convolution looks at this tick, the one so far back, and the one twice as far."""
_WINDOW = LOOKAHEAD_TICKS + 4  # The ticks whose scores the attention can copy.
_HELD_AT = _WINDOW - 1 - HELD_LAG_TICKS
_TOKEN_OF = np.array([[shape == token for token in TOKENS] for shape in SHAPES], np.float32)


class CtcNetwork:
    """Two gated convolutions see the last few ticks. A GRU then remembers the tempo, and what it has reported.

    Attention copies tier 1's scores of a recent tick into the logits. So the layers need only learn when a letter is
    formed, which is the same for all letters, and where tier 1 is wrong.
    """

    def __init__(self, width: int, memory: int) -> None:
        # By these names, Muon leaves a layer to AdamW.
        self._width, self._entry, self._gru = width, layers.Dense(width, name="embedding"), Gru(memory)
        around_due = keras.initializers.Constant(0.4 * np.exp(-((np.arange(_WINDOW) - _HELD_AT + 0.5) ** 2) / 8))
        self._attention = layers.Dense(_WINDOW, None, True, "zeros", around_due, name="embedding_of_lags")
        self._blocks = [(layers.LayerNormalization(), layers.Dense(2 * width), layers.Dense(width)) for _ in _GAPS]
        self._scaled, self._hidden = layers.LayerNormalization(), layers.Dense(memory, "silu")
        self._exit = layers.Dense(2 * len(TOKENS) + 2)
        self._past_shapes = [(_WINDOW - 1, len(SHAPES)), *((2 * gap, width) for gap in _GAPS)]
        self._state_sizes = [*(ticks * size for ticks, size in self._past_shapes), memory]

    def whole(self, ticks: int) -> keras.Model:
        """From features (ticks, inputs) to logits (ticks, outputs)."""
        features = keras.Input((ticks, FOR_THE_READER.stop))
        recent, (scores, *_) = self._encoded(features, [None] * len(self._past_shapes))
        return keras.Model(features, self._read(recent, self._gru(recent), scores))

    def stepping(self) -> keras.Model:
        """From one tick's features and the state, which begins as zeros, to its logits and the next state."""
        features, state = keras.Input((FOR_THE_READER.stop,)), keras.Input((sum(self._state_sizes),))
        *flat, memory = ops.split(state, list(accumulate(self._state_sizes[:-1])), axis=1)
        pasts = [ops.reshape(each, (-1, *shape)) for each, shape in zip(flat, self._past_shapes, strict=True)]
        recent, seen = self._encoded(features[:, None], pasts)
        memory = self._gru(recent[:, 0], memory=memory)
        kept = [ops.reshape(each[:, 1:], (-1, size)) for each, size in zip(seen, self._state_sizes, strict=False)]
        logits = self._read(recent, memory[:, None], seen[0])[:, 0]
        return keras.Model([features, state], [logits, ops.concatenate([*kept, memory], axis=1)])

    def _encoded(self, features: Any, pasts: list[Any]) -> tuple[Any, list[Any]]:
        """Also gives the scores and each convolution's input, with their `pasts` in front. A past of None is zeros."""
        ticks, seen = features.shape[1], [_after(pasts[0], features[..., : len(SHAPES)], _WINDOW - 1)]
        values = self._entry(ops.concatenate([features, _likeness(seen[0], ticks)], axis=-1))
        for gap, past, (scaled, mixed, added) in zip(_GAPS, pasts[1:], self._blocks, strict=True):
            seen.append(since := _after(past, scaled(values), 2 * gap))
            around = ops.concatenate([since[:, start : start + ticks] for start in (0, gap, 2 * gap)], axis=-1)
            gate, signal = ops.split(mixed(around), 2, axis=-1)
            values = values + added(ops.sigmoid(gate) * signal)
        return self._scaled(values), seen

    def _read(self, recent: Any, remembered: Any, scores: Any) -> Any:
        ticks, hidden = recent.shape[1], self._hidden(ops.concatenate([recent, remembered], axis=-1))
        shares, named = self._attention(hidden), ops.matmul(scores, _TOKEN_OF)
        if ticks == 1:  # The same sum, as one operation for the runtime.
            new = ops.matmul(shares, named)
        else:
            new = sum(shares[..., at : at + 1] * named[:, at : at + ticks] for at in range(_WINDOW))
        held = 1.5 * named[:, _HELD_AT : _HELD_AT + ticks]
        return self._exit(hidden) + ops.concatenate([ops.pad(new, ((0, 0), (0, 0), (0, 2))), held], axis=-1)


def _after(past: Any, now: Any, ticks: int) -> Any:
    return ops.pad(now, ((0, 0), (ticks, 0), (0, 0))) if past is None else ops.concatenate([past, now], axis=1)


def _likeness(scores: Any, ticks: int) -> Any:
    """How like each tick in the window is to the newest, and to the one that is being read, as Bhattacharyya
    coefficients. And how sure tier 1 is now."""
    roots = ops.exp(scores - 2) - 0.1  # Of the probabilities, nearly.
    pairs, length = 3 * ops.matmul(roots, ops.transpose(roots, (0, 2, 1))) - 1.5, ticks + _WINDOW - 1

    def band(start: int) -> Any:
        """Each row is shifted left by its number."""
        rows = ops.pad(ops.reshape(pairs[:, start : start + ticks], (-1, ticks * length)), ((0, 0), (0, ticks)))
        return ops.reshape(rows, (-1, ticks, length + 1))[..., :_WINDOW]

    surest = 2 * ops.max(scores[:, _WINDOW - 1 :], axis=-1, keepdims=True) - 3
    return ops.concatenate([band(_WINDOW - 1), band(_HELD_AT), surest], axis=-1)


def flag_loss(wanted: Any, logits: Any) -> Any:
    """The cross-entropy (batch,) of yes-or-no outputs (batch, ticks, flags), summed wherever `wanted` is not NaN."""
    known = ops.logical_not(ops.isnan(wanted))
    return ops.sum(ops.where(known, ops.softplus(logits) - ops.where(known, wanted, 0) * logits, 0), axis=(1, 2))
