"""Makes up word signs: a handshape or two, a turn, a path, and a part for the other hand.

Thirty recorded words cannot teach what tells any two signs apart. An endless made-up vocabulary can.
"""

import numpy as np

from signkeys.core.geometry import bones, joints, rotation, unit
from signkeys.core.scores import INDEX
from signkeys.synthetic.geometry import palm_frame
from signkeys.training.poses import Poses
from signkeys.word_signs.streams import FRAMES

# Most ASL signs use a few plain handshapes.
_SHAPES = [*"abcdefghiklmnorstuvwxy1358", *"55555bbbb1111ssaacov", "flat", "flat", "flat", "claw", "claw", "bent-v"]
_SECOND_HAND = {"none": 0.42, "mirrors": 0.26, "alternates": 0.08, "base": 0.24}


class MadeSigns:
    def __init__(self, poses: Poses) -> None:
        order = np.argsort(poses.shape, kind="stable")
        upright = poses.points[order] @ palm_frame(poses.points[order]).swapaxes(-1, -2)
        self._bones = bones(upright).astype(np.float32)
        self._starts = np.searchsorted(poses.shape[order], np.arange(len(INDEX) + 1))

    def pairs(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """(count, 2, FRAMES, 2, 21, 3): each new sign as two people would make it."""
        shapes = rng.choice([INDEX[shape] for shape in _SHAPES], (count, 3))
        shapes[:, 1] = np.where(rng.random(count) < 0.3, shapes[:, 1], shapes[:, 0])
        # Half the signs share their handshapes and turn with a neighbour, and differ only in movement.
        twin = np.arange(count) // 2 * 2
        twin = np.where(twin < count // 2, twin, np.arange(count))
        shapes = shapes[twin]

        def each(values: np.ndarray, spread: float) -> np.ndarray:
            """A sign's own values, as each of its two signers varies them."""
            return values[:, None] + rng.normal(0, spread, (count, 2, *values.shape[1:]))

        def turns() -> np.ndarray:
            return rng.normal((70, 25, 25), (70, 35, 35), (count, 3))[twin]

        def sometimes(chance: float, spread: tuple[float, ...]) -> np.ndarray:
            return rng.normal(0, spread, (count, len(spread))) * (rng.random((count, 1)) < chance)

        time = np.linspace(0, 1, FRAMES) ** np.exp(rng.normal(0, 0.3, (count, 2, 1)))
        time = np.clip(time * rng.uniform(0.9, 1.3, (count, 2, 1)) + rng.uniform(-0.2, 0.08, (count, 2, 1)), 0, 1)
        repeats = rng.choice([0.5, 1, 2], count, p=[0.45, 0.15, 0.4])[:, None]
        repeats = repeats + (repeats > 1) * rng.choice([-0.5, 0, 0, 0.5, 1], (count, 2))
        phase = (2 * np.pi * repeats[..., None] * time)[..., None]
        line, arc = each(sometimes(0.8, (0.9, 1.1)), 0.15), each(sometimes(0.3, (0.5, 0.5)), 0.05)
        size = np.exp(rng.normal(0, 0.35, (count, 2, 1, 1))) / np.maximum(repeats, 1)[..., None, None]
        drift = each(sometimes(0.2, (1, 1)), 0.3)[:, :, None] * time[..., None]
        first, twist = each(turns(), 14), each(sometimes(0.55, (45, 35, 25)), 9)

        def hand(phase: np.ndarray) -> np.ndarray:
            beat = (1 - np.cos(phase)) / 2
            path = size * (line[:, :, None] * beat + arc[:, :, None] * np.sin(phase)) + drift
            return self._hand(shapes[:, :2], beat, first[:, :, None] + twist[:, :, None] * beat, path, rng)

        lead = hand(phase)
        kind = rng.choice(list(_SECOND_HAND), count, p=list(_SECOND_HAND.values()))
        other = hand(phase + np.pi * (kind == "alternates")[:, None, None, None])
        other[..., 0] = each(rng.uniform(1, 4.5, count), 0.5)[..., None, None] - other[..., 0]
        still = np.zeros_like(phase)
        place = each(rng.normal((-0.8, 0.9), 0.6, (count, 2)), 0.3)[:, :, None] + 0.1 * drift
        base = self._hand(shapes[:, [2, 2]], still, each(turns(), 14)[:, :, None] + still, place, rng) * (-1, 1, 1)
        other[kind == "base"], other[kind == "none"] = base[kind == "base"], np.nan
        return np.stack([lead, other], axis=3).astype(np.float32)

    def _hand(
        self, shapes: np.ndarray, share: np.ndarray, turn: np.ndarray, path: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        low, high = self._starts[shapes][:, None], self._starts[shapes + 1][:, None]
        drawn = self._bones[rng.integers(low, high, (len(shapes), 2, 2))]
        start, end = drawn[:, :, None, 0], drawn[:, :, None, 1]
        mixed = start + share[..., None].astype(np.float32) * (end - start)
        points = joints(unit(mixed) * np.linalg.norm(start, axis=-1, keepdims=True))
        points = points @ rotation(*np.moveaxis(turn, -1, 0)).astype(np.float32)
        points[..., :2] += path[..., None, :]
        return points
