"""A hand's key postures in time, and the frames between them."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from signkeys.synthetic.posture import ARM, PART, PLACE, hands_of, postures_of

_TOGETHER, _ARM = np.zeros(ARM + 1), np.eye(ARM + 1)[ARM]
_FINEST_FPS = 30


class _Key(NamedTuple):
    time_s: float
    posture: np.ndarray
    eased: bool = True
    late_s: np.ndarray = _TOGETHER
    """When each part of the hand gets here, after the others."""


class Timeline:
    def __init__(self, posture: np.ndarray, inertia_s: float) -> None:
        """The hand cannot follow a change that is quicker than `inertia_s`, so quick letters fall short."""
        self._keys, self._inertia_s = [_Key(0.0, posture)], inertia_s

    @property
    def now_s(self) -> float:
        return self._keys[-1].time_s

    @property
    def posture(self) -> np.ndarray:
        return self._keys[-1].posture

    @property
    def place(self) -> np.ndarray:
        return self.posture[PLACE]

    def move(
        self,
        posture: np.ndarray,
        place: np.ndarray,
        duration_s: float,
        late_s: np.ndarray = _TOGETHER,
        arm_late_s: float = 0.0,
    ) -> None:
        """Each part both leaves and arrives `late_s`. The arm takes `arm_late_s` longer over the way."""
        posture, last = posture.copy(), self._keys[-1]
        posture[PLACE] = place
        self._keys.append(last._replace(late_s=late_s))
        self._keys.append(_Key(last.time_s + max(duration_s, 1e-3), posture, True, late_s + arm_late_s * _ARM))

    def hold(self, duration_s: float) -> None:
        self._keys.append(_Key(self.now_s + max(duration_s, 1e-3), self.posture, True, np.full(ARM + 1, -math.inf)))

    def play(self, take: np.ndarray, duration_s: float) -> None:
        """Follow a take (frames, 21, 3), in palms, from wherever the hand is now."""
        postures = postures_of(take)
        postures[:, PLACE] += self.place - postures[0, PLACE]
        times_s = self.now_s + np.linspace(0, duration_s, len(take))
        self._keys += [_Key(time_s, posture, False) for time_s, posture in zip(times_s, postures, strict=True)]

    def sample(self, times_s: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The normalised hands (T, 21, 3) and their places (T, 3) at evenly spaced times."""
        finer = math.ceil((step_s := times_s[1] - times_s[0]) * _FINEST_FPS - 0.01)
        fine_s = times_s[0] + np.arange(finer * len(times_s)) * step_s / finer
        key_s, postures, eased, late_s = map(np.array, zip(*self._keys, strict=True))
        by_part_s = np.maximum.accumulate(key_s[:, None] + late_s)
        reached = np.column_stack([np.interp(fine_s, each, np.arange(len(each))) for each in by_part_s.T])
        before = np.minimum(reached.astype(int), len(key_s) - 2)
        share = reached - before
        share = np.where(eased[before + 1], share * share * (3 - 2 * share), share)[:, PART, None].astype(np.float32)
        start, end = (postures.astype(np.float32)[before[:, PART] + step, np.arange(len(PART))] for step in (0, 1))
        frames = start + share * (end - start)
        if self._inertia_s:
            spread = self._inertia_s * finer / step_s
            rows = cv2.GaussianBlur(frames.reshape(len(frames), -1), (1, 0), 1, sigmaY=spread)
            frames = rows.reshape(frames.shape)
        return hands_of(frames[::finer])
