"""Turning hands in space, and taking them apart into bones."""

import numpy as np

from signkeys.core.hand import PARENTS


def rotation(yaw_deg: np.ndarray | float, pitch_deg: np.ndarray | float, roll_deg: np.ndarray | float) -> np.ndarray:
    """Matrices (..., 3, 3) for `points @ matrix`, applied in this order to an upright right hand, palm out.

    Yaw turns the palm toward the thumb's side, pitch tips the fingers toward the camera, and roll leans
    them toward the thumb's side.
    """
    matrix = np.eye(3)
    angles = np.radians(np.broadcast_arrays(yaw_deg, pitch_deg, roll_deg))
    for angle, (a, b) in zip(angles, ((0, 2), (1, 2), (0, 1)), strict=True):
        turn = np.broadcast_to(np.eye(3), (*angle.shape, 3, 3)).copy()
        turn[..., a, a] = turn[..., b, b] = np.cos(angle)
        turn[..., a, b], turn[..., b, a] = np.sin(angle), -np.sin(angle)
        matrix = matrix @ turn
    return matrix


def bones(points: np.ndarray) -> np.ndarray:
    """Each joint of hands (..., 21, 3) measured from its parent."""
    return points - points[..., PARENTS, :]


def joints(bone_vectors: np.ndarray) -> np.ndarray:
    """The inverse of `bones`, with the wrist at the origin."""
    points = np.zeros_like(bone_vectors)
    fingers = bone_vectors[..., 1:, :].reshape(*points.shape[:-2], 5, 4, 3)
    points[..., 1:, :] = fingers.cumsum(axis=-2).reshape(*points.shape[:-2], 20, 3)
    return points


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
