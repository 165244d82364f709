"""A hand's key poses in time, and the frames between them."""

from dataclasses import dataclass

import numpy as np

from signkeys.core.hand import normalised, palm_centre, palm_size
from signkeys.synthetic.geometry import blend

_FINGER_OF_JOINT = np.repeat(np.arange(6), (1, 4, 4, 4, 4, 4))


@dataclass(frozen=True)
class _Key:
    time_s: float
    pose: np.ndarray
    place: np.ndarray
    eased: bool
    timing: np.ndarray
    """For the palm and each finger, the power that its share of the way here is raised to."""


class Timeline:
    """Poses are normalised hands (21, 3). A place is x and y in palms, and the log of the hand's size."""

    def __init__(self, pose: np.ndarray, place: np.ndarray) -> None:
        self._keys = [_Key(0.0, pose, place, False, np.ones(6))]

    @property
    def now_s(self) -> float:
        return self._keys[-1].time_s

    @property
    def pose(self) -> np.ndarray:
        return self._keys[-1].pose

    @property
    def place(self) -> np.ndarray:
        return self._keys[-1].place

    def move(self, pose: np.ndarray, place: np.ndarray, duration_s: float, timing: np.ndarray | None = None) -> None:
        time_s = self.now_s + max(duration_s, 1e-3)
        self._keys.append(_Key(time_s, pose, place, True, np.ones(6) if timing is None else timing))

    def hold(self, duration_s: float) -> None:
        self.move(self.pose, self.place, duration_s)

    def play(self, take: np.ndarray, duration_s: float) -> None:
        """Follow a take (frames, 21, 3), in palms, from wherever the hand is now."""
        places = np.column_stack([palm_centre(take)[:, :2], np.log(palm_size(take))])
        places += self.place - places[0]
        times = self.now_s + np.linspace(0, duration_s, len(take))
        for time_s, pose, place in zip(times[1:], normalised(take[1:]), places[1:], strict=True):
            self._keys.append(_Key(time_s, pose, place, False, np.ones(6)))

    def sample(self, times_s: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The poses (T, 21, 3) and places (T, 3) at these times."""
        times, poses, places, eased, timing = map(
            np.array, zip(*(vars(key).values() for key in self._keys), strict=True)
        )
        after = np.clip(np.searchsorted(times, times_s), 1, len(times) - 1)
        share = np.clip((times_s - times[after - 1]) / (times[after] - times[after - 1]), 0, 1)[:, None]
        share = share ** timing[after]
        share = np.where(eased[after, None], share * share * (3 - 2 * share), share).astype(np.float32)
        poses = poses.astype(np.float32)
        between = normalised(blend(poses[after - 1], poses[after], share[:, _FINGER_OF_JOINT]))
        return between, places[after - 1] + share[:, :1] * (places[after] - places[after - 1])
