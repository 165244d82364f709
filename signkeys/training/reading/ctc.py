"""The CTC loss, with each token kept to a window of time. Left to itself, a causal network reports ever later."""

from typing import Any

import tensorflow as tf

_COST_A_LATE_TICK = 0.03
_LEAST_CHANCE = 1e-7


def ctc_loss(log_chances: Any, tokens: Any, windows: Any, length: Any) -> Any:
    """(batch,) with the gradient of minus the log chance of each row's tokens: the cross-entropy against where the
    forward and backward passes expect them. `log_chances` are (batch, ticks, classes), and class 0 is the blank. The
    other arguments are as in `TrainingExample`."""
    ticks = tf.range(log_chances.shape[1])[None, :, None]
    # The states are a blank, the first token, a blank, and so on.
    states = tf.pad(tf.reshape(tf.stack([0 * tokens, tokens], axis=-1), (tokens.shape[0], -1)), ((0, 0), (0, 1)))
    first, due, last = (tf.repeat(each, 2, axis=1)[:, None] for each in tf.unstack(windows, axis=-1))
    at, final = tf.range(states.shape[1]), 2 * tf.math.count_nonzero(tokens, 1, True, tf.int32)
    is_token, is_final = (states > 0)[:, None], (at == final)[:, None]
    opens, closes = tf.pad(first, ((0, 0), (0, 0), (1, 0))), tf.pad(last, ((0, 0), (0, 0), (0, 1)))
    counts = ticks < length[:, None, None]
    allowed = tf.where(counts, (opens <= ticks) & ((ticks <= closes) | is_final) & (at <= final)[:, None], is_final)
    late_ticks = tf.cast(
        tf.where(is_token, tf.maximum(ticks - tf.pad(due, ((0, 0), (0, 0), (1, 0))), 0), 0), tf.float32
    )
    of_states = tf.matmul(log_chances, tf.one_hot(states, log_chances.shape[-1]), transpose_b=True)
    chances = tf.where(allowed, tf.exp(tf.stop_gradient(of_states) - _COST_A_LATE_TICK * late_ticks) + _LEAST_CHANCE, 0)

    skips = tf.cast((states > 0) & (states != tf.roll(states, 2, axis=1)), tf.float32)
    forward = _arriving(chances, skips, tf.cast(at == 0 * final, tf.float32))
    backward = _arriving(
        chances[:, ::-1, ::-1], tf.roll(skips, -2, axis=1)[:, ::-1], tf.cast(at == final, tf.float32)[:, ::-1]
    )
    expected = forward * chances * backward[:, ::-1, ::-1]
    expected = tf.math.divide_no_nan(expected, tf.reduce_sum(expected, axis=-1, keepdims=True))
    return -tf.reduce_sum(tf.where(counts, expected * of_states, 0), axis=(1, 2))


def _arriving(chances: Any, skips: Any, start: Any) -> Any:
    """(batch, ticks, states) the share of the paths that come into each state at each tick."""

    def spread(paths: Any) -> Any:
        before = tf.pad(paths, ((0, 0), (2, 0)))
        return (paths + before[:, 1:-1] + skips * before[:, :-2]) / (tf.reduce_max(paths, 1, True) + 1e-30)

    first = spread(start)
    later = tf.scan(lambda paths, tick: spread(paths * tick), tf.transpose(chances[:, :-1], (1, 0, 2)), first)
    return tf.concat([first[:, None], tf.transpose(later, (1, 0, 2))], axis=1)
