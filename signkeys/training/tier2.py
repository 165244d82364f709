"""Tier 2: small CNNs for each confusable set."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from keras import layers

from signkeys.core.scores import INDEX
from signkeys.recognition.skeleton import SKELETON_SIZE, skeleton_features
from signkeys.training.augment import balanced, other_hands
from signkeys.training.fitting import Batch, fit, seed_keras
from signkeys.training.fluent_poses import chances
from signkeys.training.pictures import Readings
from signkeys.training.poses import Poses

# With five people's pictures to learn from, one CNN's luck is as large as its gain, so several are averaged.
_MEMBERS = 3
_SKELETON_WEIGHT = 0.25  # Low, because tier 1 has seen the skeleton already.


def train_specialist(
    letters: str, readings: Readings, poses: Poses, rng: np.random.Generator, steps: int
) -> keras.Model:
    """Takes the pixels, the landmark network's feature map and the skeleton, and gives the set's logits.

    The skeleton branch is fitted apart, on the far larger set of poses.
    """
    seed_keras(rng)
    members = [_fit_pictures(readings, letters, rng, steps) for _ in range(_MEMBERS)]
    skeleton = _fit_skeleton(poses, letters, rng, steps)
    inputs = [keras.Input(tensor.shape[1:]) for tensor in (*members[0].inputs, *skeleton.inputs)]
    pictures = layers.Average()([member(inputs[:2]) for member in members])
    return keras.Model(inputs, pictures + _SKELETON_WEIGHT * skeleton(inputs[2]))


def _cnn(readings: Readings, classes: int) -> keras.Model:
    def convolve(x: Any, width: int, kernel: int, stride: int = 1) -> Any:
        x = layers.Conv2D(width, kernel, stride, "same", use_bias=False)(x)
        return layers.ReLU()(layers.BatchNormalization(momentum=0.9)(x))

    pixels, feature_map = keras.Input(readings.pixels.shape[1:]), keras.Input(readings.feature_map.shape[1:])
    # Given pixels every time, the network learns the training signers' rooms.
    edges = layers.Dropout(0.5, noise_shape=(None, 1, 1, 1))(convolve(pixels, 8, 4, 4))
    x = layers.Concatenate()([edges, convolve(layers.SpatialDropout2D(0.2)(feature_map), 48, 1)])
    x = layers.GlobalAveragePooling2D()(convolve(convolve(x, 48, 3, 2), 64, 3))
    return keras.Model([pixels, feature_map], layers.Dense(classes)(layers.Dropout(0.3)(x)))


def _draws(
    shape: np.ndarray, chance: np.ndarray, letters: str, rng: np.random.Generator, size: tuple[int, int]
) -> Iterator[Batch]:
    """Batches of rows that show these letters, and each row's place in `letters`."""
    wanted = np.array([INDEX[letter] for letter in letters])
    rows = np.flatnonzero(np.isin(shape, wanted))
    for drawn in rng.choice(rows, size, p=chance[rows] / chance[rows].sum()):
        yield drawn, (shape[drawn, None] == wanted).argmax(axis=1)


def _fit_pictures(readings: Readings, letters: str, rng: np.random.Generator, steps: int) -> keras.Model:
    model = _cnn(readings, len(letters))
    draws = _draws(readings.shape, balanced(readings.shape, readings.signer), letters, rng, (steps, 32))

    def batch() -> Batch:
        rows, answers = next(draws)
        maps = readings.feature_map[rows].astype(np.float32)
        for feature_map, (top, left) in zip(maps, rng.integers(0, 11, (len(rows), 2)), strict=True):
            feature_map[top : top + 4, left : left + 4] = 0  # So that no one finger decides.
        return [readings.pixels[rows] / np.float32(255), maps], answers

    fit(model, batch, steps, f"Tier 2: pictures of {letters}", rate=3e-3)
    return model


def _fit_skeleton(poses: Poses, letters: str, rng: np.random.Generator, steps: int) -> keras.Model:
    hidden = [layers.Dense(128, "gelu"), layers.Dropout(0.2), layers.Dense(64, "gelu")]
    model = keras.Sequential([keras.Input((SKELETON_SIZE,)), *hidden, layers.Dense(len(letters))])
    draws = _draws(poses.shape, chances(poses), letters, rng, (steps, 192))

    def batch() -> Batch:
        rows, answers = next(draws)
        return skeleton_features(other_hands(poses.points[rows], rng)), answers

    fit(model, batch, steps, f"Tier 2: skeletons of {letters}")
    return model
