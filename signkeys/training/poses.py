"""Gathers every recorded, labelled hand pose, as right hands in three dimensions."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from signkeys.core.geometry import unit
from signkeys.core.hand import normalised
from signkeys.core.scores import INDEX, OTHER
from signkeys.synthetic.geometry import as_right_hand

DRAWN = "drawn"
"""The signer of the poses that were tracked in drawings of the model hand."""
_OPEN_HANDS = "kazuhito00"
_Y_SPREAD_DEG = 45


@dataclass(frozen=True)
class Poses:
    points: np.ndarray
    """(N, 21, 3) normalised right hands."""
    shape: np.ndarray
    """(N,) indices into `SHAPES`."""
    signer: np.ndarray

    @classmethod
    def of(cls, points: np.ndarray, shape: str, signer: str) -> "Poses":
        return cls(points, np.full(len(points), INDEX[shape]), np.full(len(points), signer))

    @classmethod
    def join(cls, parts: Iterable["Poses"]) -> "Poses":
        points, shape, signer = zip(*((part.points, part.shape, part.signer) for part in parts), strict=True)
        return cls(np.concatenate(points).astype(np.float32), np.concatenate(shape), np.concatenate(signer))

    def where(self, rows: np.ndarray) -> "Poses":
        return Poses(self.points[rows], self.shape[rows], self.signer[rows])

    def showing(self, *shapes: str) -> "Poses":
        return self.where(np.isin(self.shape, [INDEX[shape] for shape in shapes]))


def recorded_poses(data: Path, tracked: Poses) -> Poses:
    """The pose sets and the still letters of the takes, together with poses `tracked` in pictures."""
    solid, flat = [tracked], []
    for file in [*sorted((data / "poses").glob("*.npz")), *sorted((data / "takes").glob("*.npz"))]:
        with np.load(file) as arrays:
            points, text = arrays["points"].astype(np.float32), arrays["text"]
        if points.ndim == 4:
            points = points[:, points.shape[1] // 2]
        shape = np.array([INDEX.get(name or ("5" if file.stem == _OPEN_HANDS else OTHER), -1) for name in text])
        usable = (shape >= 0) & ~np.isnan(points[:, :, 0]).any(axis=1)
        if file.stem == _OPEN_HANDS:  # Only an upright open hand is a 5.
            usable &= points[:, 0, 1] - points[:, 9, 1] > np.abs(points[:, 0, 0] - points[:, 9, 0])
        # A source's files share people, so the source stands for the signer.
        poses = Poses(points, shape, np.full(len(points), file.stem)).where(usable)
        if np.isnan(points[..., 2]).all():
            flat.append(poses)
        elif usable.any():
            solid.append(Poses(as_right_hand(poses.points), poses.shape, poses.signer))
    known = Poses.join(solid)
    poses = Poses.join([known, *(_with_depth(each, known) for each in flat)])
    return poses.where(~_narrow_y(poses))


def _narrow_y(poses: Poses) -> np.ndarray:
    """Some learners' Y is so little spread that it is a fluent signer's I."""
    thumb, little = (unit((poses.points[:, tip] - poses.points[:, base])[:, :2]) for tip, base in ((4, 2), (20, 17)))
    return (poses.shape == INDEX["y"]) & ((thumb * little).sum(axis=1) > np.cos(np.radians(_Y_SPREAD_DEG)))


def _with_depth(poses: Poses, known: Poses) -> Poses:
    """Give 2D poses the depth, and the handedness, of the most alike 3D poses of the same shape."""
    points = poses.points.copy()
    for shape in np.unique(poses.shape):
        alike = known.points[known.shape == shape] if shape != INDEX[OTHER] else known.points
        scale = np.sqrt((alike[..., :2] ** 2).sum(axis=(1, 2), keepdims=True))
        alike = alike / scale
        outline = normalised(np.nan_to_num(points[poses.shape == shape]))
        outline /= np.sqrt((outline**2).sum(axis=(1, 2), keepdims=True))
        both = np.stack([outline, outline * (-1, 1, 1)]).astype(np.float32)
        likeness = both.reshape(2, len(outline), -1) @ alike.reshape(len(alike), -1).T
        side, rows = likeness.max(axis=2).argmax(axis=0), np.arange(len(outline))
        lifted = both[side, rows]
        lifted[..., 2] = alike[np.argsort(-likeness[side, rows], axis=1)[:, :5], :, 2].mean(axis=1)
        points[poses.shape == shape] = normalised(lifted)
    return Poses(points, poses.shape, poses.signer)
