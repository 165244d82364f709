"""Trains the video streams: one 3D CNN design for the four kinds of picture, and an LSTM over all their features.

Like the skeleton's encoder, each learns to give two takes of one sign the same direction.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import keras
import numpy as np
from keras import layers, ops

from signkeys.core.streams import Stream
from signkeys.core.view import FEATURES
from signkeys.training.export import to_onnx
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.words.encoder import partner_loss
from signkeys.word_signs.clips import CHANNELS, CLIP_FRAMES, SIDE_PX, Clips, mirrored
from signkeys.word_signs.video import LSTM, TAG, WIDTH, VideoEncoder, model_file

_PAIRS, _SHIFT_PX = 20, 4
_LONGER = {Stream.HANDS: 3, Stream.COLOUR: 3}  # The first costs little, and the second has the most to learn.
_LEFT_OUT = 0.3  # How often the LSTM goes without a stream.


def train_video(signs: Sequence[Sequence[Clips]], rng: np.random.Generator, steps: int, out: Path) -> None:
    """Each sign is its takes. A stream that fewer than two signs have is not trained."""
    seed_keras(rng)
    for stream in Stream:
        if len(takes := [its for sign in signs if (its := [take[stream] for take in sign if stream in take])]) > 1:
            network = _trained(stream, takes, rng, steps * _LONGER.get(stream, 1))
            model_file(out, stream).write_bytes(to_onnx(network))
    train_lstm(signs, rng, steps, out)


def train_lstm(signs: Sequence[Sequence[Clips]], rng: np.random.Generator, steps: int, out: Path) -> None:
    """Over the streams in `out`. It is there to join them, so it learns from signs that have several, if any do."""
    several, encoder = [sign for sign in signs if max(map(len, sign)) > 1], VideoEncoder(out)
    features = [np.array([encoder.read_frames(take)[0] for take in sign]) for sign in several or signs]
    model_file(out, LSTM).write_bytes(to_onnx(_trained_lstm(features, rng, steps)))
    weights = b"".join(model_file(out, name).read_bytes() for name in (*encoder.streams, LSTM))
    (out / TAG).write_text(hashlib.sha256(weights).hexdigest()[:16], "ascii")


def _trained(
    stream: Stream, signs: Sequence[Sequence[np.ndarray]], rng: np.random.Generator, steps: int
) -> keras.Model:
    if stream is Stream.HANDS:
        clip = keras.Input((CLIP_FRAMES, 2, FEATURES))
        hands = layers.Dense(2 * WIDTH, "relu", use_bias=False)(layers.Dropout(0.2)(clip))
        frames = ops.concatenate([ops.sum(hands, axis=2), ops.max(hands, axis=2)], axis=-1)  # Whichever hand is first.
    else:
        clip = keras.Input((CLIP_FRAMES, SIDE_PX, SIDE_PX, CHANNELS[stream]))
        frames = _convolved(clip)
    frames = layers.LayerNormalization()(layers.Dense(WIDTH)(frames))
    later = layers.Conv1D(2 * WIDTH, 3, activation="relu")(frames)
    halves = [ops.mean(half, axis=1) for half in ops.split(later, 2, axis=1)]
    direction = layers.UnitNormalization()(
        layers.Dense(WIDTH)(ops.concatenate([*halves, ops.max(later, axis=1)], axis=-1))
    )

    def batch() -> Batch:
        pairs = _pairs(signs, rng)
        if stream is not Stream.HANDS:
            pairs = np.array([_augmented(stream, pair, rng) for pair in pairs])
        return pairs.reshape(-1, *pairs.shape[2:]), np.arange(2 * len(pairs)) ^ 1

    fit(keras.Model(clip, direction[:, None]), batch, steps, f"Video: {stream}", partner_loss, rate=3e-3)
    return keras.Model(clip, [frames, direction])


def _convolved(x: Any) -> Any:
    """(CLIP_FRAMES, features) from a clip. It keeps the frames, and shrinks the picture to 3 × 3."""
    for width, span, side, stride in ((24, 1, 4, 4), (32, 3, 3, 2), (48, 3, 3, 2)):
        # A 3D convolution, as a 2D one over neighbouring frames. TensorFlow's own takes ten times as long on a CPU.
        padded = ops.pad(x, ((0, 0), (span // 2, span // 2), (0, 0), (0, 0), (0, 0)))
        x = ops.concatenate([padded[:, at : at + CLIP_FRAMES] for at in range(span)], axis=-1) if span > 1 else x
        convolution = layers.Conv2D(width, side, stride, "same", activation="relu", kernel_initializer="he_normal")
        x = convolution(ops.reshape(x, (-1, *x.shape[2:])))
        x = ops.reshape(x, (-1, CLIP_FRAMES, *x.shape[1:]))
    return layers.Dropout(0.1)(layers.Reshape((CLIP_FRAMES, -1))(x))


def _trained_lstm(signs: Sequence[np.ndarray], rng: np.random.Generator, steps: int) -> keras.Model:
    features = keras.Input(signs[0].shape[1:])
    states = layers.LSTM(2 * WIDTH, return_sequences=True, unroll=True)(layers.Reshape((CLIP_FRAMES, -1))(features))
    direction = layers.UnitNormalization()(layers.Dense(WIDTH)(ops.mean(states, axis=1)))

    def batch() -> Batch:
        pairs = _pairs(signs, rng)
        kept = rng.random(pairs.shape[-2:-1]) > _LEFT_OUT
        pairs *= (kept if kept.any() else ~kept)[:, None]
        pairs += rng.normal(0, 0.5, pairs.shape) * (pairs != 0)  # The streams know these takes better than any others.
        return pairs.reshape(-1, *pairs.shape[2:]), np.arange(2 * len(pairs)) ^ 1

    fit(keras.Model(features, direction[:, None]), batch, steps, "Video: LSTM", partner_loss, compiled=True)
    return keras.Model(features, direction)


def _pairs(signs: Sequence[Any], rng: np.random.Generator) -> np.ndarray:
    """Two takes each of some signs."""
    chosen = (signs[at] for at in rng.choice(len(signs), min(_PAIRS, len(signs)), replace=False))
    return np.array(
        [[sign[at] for at in rng.choice(len(sign), 2, replace=len(sign) < 2)] for sign in chosen], np.float32
    )


def _augmented(stream: Stream, pair: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Both mirrored or neither, and each shifted, hurried or slowed, and made stronger or weaker."""
    takes = []
    for clip in mirrored(stream, pair) if rng.random() < 0.5 else pair:
        times = np.linspace(rng.normal(0, 0.06), rng.normal(1, 0.06), CLIP_FRAMES).clip(0, 1) ** np.exp(
            rng.normal(0, 0.2)
        )
        zoom, shifts = np.exp(rng.normal(0, 0.08)), rng.uniform(-_SHIFT_PX, _SHIFT_PX, 2)
        moved = np.column_stack([zoom * np.eye(2), SIDE_PX / 2 * (1 - zoom) + shifts])
        frames = clip[np.round(times * (CLIP_FRAMES - 1)).astype(int)]
        clip = np.array(
            [cv2.warpAffine(each, moved, (SIDE_PX, SIDE_PX), borderMode=cv2.BORDER_REPLICATE) for each in frames]
        )
        gain = np.exp(rng.normal(0, 0.15, clip.shape[-1]))
        takes.append(clip * gain.astype(np.float32))
    return np.array(takes)
