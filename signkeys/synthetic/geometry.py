"""A palm's own axes, and the way from one hand to another."""

import numpy as np

from signkeys.core.geometry import bones, joints, unit
from signkeys.core.hand import normalised


def palm_frame(points: np.ndarray) -> np.ndarray:
    """Matrices (..., 3, 3) that turn an upright right hand, palm out, the way these right hands are turned."""
    down = unit(points[..., 0, :] - points[..., [5, 9, 13], :].mean(axis=-2))
    back = unit(np.cross(points[..., 5, :] - points[..., 17, :], down))
    return np.stack([np.cross(down, back), down, back], axis=-2)


def as_right_hand(points: np.ndarray) -> np.ndarray:
    """Hands (N, 21, 3), normalised, and mirrored where needed so that the fingers curl as a right hand's do."""
    points = normalised(points)
    upright = points @ palm_frame(points).swapaxes(-1, -2)
    left = upright[:, [3, 4, 7, 8, 11, 12, 15, 16, 19, 20], 2].mean(axis=1) > 0
    points[left, :, 0] *= -1
    return points


def blend(start: np.ndarray, end: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Hands part of the way from `start` to `end` (..., 21, 3). `share` is (..., 21), by bone.

    The palm turns as one piece and the fingers swing in its frame, so that nothing shrinks on the way.
    """
    frames = palm_frame(start), palm_frame(end)
    first, last = (bones(hand) @ frame.swapaxes(-1, -2) for hand, frame in zip((start, end), frames, strict=True))
    share = share[..., None]
    lengths = np.linalg.norm(first, axis=-1, keepdims=True), np.linalg.norm(last, axis=-1, keepdims=True)
    swung = first * (1 - share) + last * share
    # A bone that folds right over passes in front of the palm, never through it.
    folded = np.clip(-(unit(first) * unit(last)).sum(axis=-1), 0, 1)
    swung[..., 2] -= folded * (2 * share * (1 - share) * lengths[0])[..., 0]
    swung = unit(swung) * (lengths[0] * (1 - share) + lengths[1] * share)
    turn = share[..., :1, :]
    between = frames[0] * (1 - turn) + frames[1] * turn
    down = unit(between[..., 1, :])
    back = unit(np.cross(between[..., 0, :], down))
    return joints(swung) @ np.stack([np.cross(down, back), down, back], axis=-2)
