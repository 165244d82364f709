"""Dynamic time warping between tidied takes of `FRAMES` frames."""

import numpy as np

from signkeys.core.hand import PARENTS, normalised, palm_centre
from signkeys.word_signs.streams import FRAMES, participation

# Chosen on WLASL. None is critical: halving or doubling one moves top-1 by about two points.
_DEPTH = np.array([1, 1, 0.7], np.float32)
_SHAPE, _PLACE, _SPEED, _PRESENCE = 0.22, 0.5, 0.15, 0.3
_HANDS = np.array([1, 0.7], np.float32)
_STRETCH = 0.15
_MIRRORING = np.array([*[-1, 1, 1] * (21 + 20), -1, 1, -1, 1, 1] * 2, np.float32)


def warping_features(hands: np.ndarray) -> np.ndarray:
    """(N, FRAMES, F) for hands (N, FRAMES, 2, 21, 3): each hand's joints, bones, place and speed."""
    centre, joints = palm_centre(hands)[..., :2], normalised(hands)
    bones = (joints - joints[..., PARENTS, :])[..., 1:, :]
    bones /= np.linalg.norm(bones, axis=-1, keepdims=True) + 1e-6
    parts = [
        _SHAPE * (np.concatenate([joints, bones], axis=-2) * _DEPTH).reshape(*hands.shape[:3], -1),
        _PLACE * np.arcsinh(centre - np.nanmean(centre[:, :, :1], axis=1, keepdims=True)),
        _SPEED * np.arcsinh(8 * np.gradient(centre, axis=1)),
        np.full((*hands.shape[:3], 1), _PRESENCE, np.float32),
    ]
    features = np.nan_to_num(np.concatenate(parts, axis=-1)) * (participation(hands) * _HANDS)[..., None]
    return features.reshape(len(hands), FRAMES, -1).astype(np.float32, copy=False)


def mirrored_features(features: np.ndarray) -> np.ndarray:
    """As the other hand would give them."""
    return features * _MIRRORING


def rough_features(features: np.ndarray) -> np.ndarray:
    """(..., 4 F) from (..., FRAMES, F). The distance between two of these is like the warped one, but larger."""
    return (
        features.reshape(*features.shape[:-2], 4, -1, features.shape[-1])
        .mean(axis=-2)
        .reshape(*features.shape[:-2], -1)
        / 2
    )


def warped_distances(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """(N, M) the mean distance between frames, along the best alignment of each pair."""
    rows, columns = (each.transpose(1, 0, 2).reshape(-1, each.shape[-1]) for each in (these, those))
    squares = (rows**2).sum(axis=1)[:, None] + (columns**2).sum(axis=1) - 2 * rows @ columns.T
    costs = np.sqrt(np.abs(squares)).reshape(FRAMES, len(these), FRAMES, len(those))
    total = np.full((FRAMES + 1, FRAMES + 1, len(these), len(those)), np.inf, np.float32)
    total[0, 0] = 0
    for diagonal in range(2 * FRAMES - 1):  # The cells of a diagonal do not depend on each other.
        i = np.arange(max(0, diagonal - FRAMES + 1), min(diagonal, FRAMES - 1) + 1)
        j = diagonal - i
        cost = costs[i, :, j]
        total[i + 1, j + 1] = cost + np.minimum(
            total[i, j] + cost, np.minimum(total[i, j + 1], total[i + 1, j]) + _STRETCH
        )
    return total[-1, -1] / (2 * FRAMES)
