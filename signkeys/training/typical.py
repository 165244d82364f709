"""Learns what calibration needs to know of everyone else: typical hands, and the axes along which hands differ."""

from pathlib import Path

import cv2
import numpy as np

from signkeys.core.hand import normalised
from signkeys.core.scores import LETTERS, SHAPES
from signkeys.recognition.likeness import distances, hand_features, on_another_day
from signkeys.training.fluent_poses import chances
from signkeys.training.poses import Poses

_FORMS, _DRAWS, _AVERAGED, _DAYS, _AXES = 24, 2000, 16, 8, 96


def train_typical(poses: Poses, rng: np.random.Generator, models: Path) -> None:
    cv2.setRNGSeed(int(rng.integers(2**31)))
    chance = chances(poses)
    weights = (chance * (poses.shape == shape) for shape in range(len(SHAPES)))
    hands = np.array([_forms(rng.choice(poses.points, _DRAWS, p=each / each.sum())) for each in weights])

    days = hand_features(on_another_day(np.tile(hands.reshape(-1, 21, 3), (_DAYS, 1, 1)), rng)).astype(float)
    centre, by_form = days.mean(axis=0), days.reshape(_DAYS, len(SHAPES), _FORMS, -1)
    spreads, axes = np.linalg.eigh(np.cov((by_form - by_form.mean(axis=0)).reshape(days.shape).T))
    axes /= np.sqrt(spreads + spreads.mean())  # So that what a day changes counts for little.
    axes = axes @ np.linalg.eigh(np.cov((days @ axes).T))[1][:, -_AXES:]
    letters = by_form[:, : len(LETTERS)] @ axes
    axes /= np.sqrt(letters.var(axis=(0, 2)).sum(axis=-1).mean())
    tables = {"hands": hands, "centre": centre, "axes": axes}
    np.savez_compressed(
        models / "typical.npz", allow_pickle=False, **{name: each.astype(np.float16) for name, each in tables.items()}
    )


def _forms(hands: np.ndarray) -> np.ndarray:
    rows, until = normalised(hands).reshape(-1, 63).astype(np.float32), (cv2.TERM_CRITERIA_COUNT, 20, 0)
    _, _, centres = cv2.kmeans(rows, _FORMS, np.zeros(0), until, 1, cv2.KMEANS_PP_CENTERS)
    # An odd hand gets a cluster to itself, and no recorded hand is to be shipped as it is.
    rows = np.unique(rows, axis=0)
    nearest = distances(centres, rows).argsort(axis=1)[:, :_AVERAGED]
    return normalised(rows[nearest].mean(axis=1).reshape(-1, 21, 3))
