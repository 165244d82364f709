"""Cuts real clips shorter. The cuts go by the hand's movement alone, never by what the models read."""

from collections.abc import Sequence

import numpy as np

from signkeys.core.hand import INDEX_TIP, NO_HAND, PINKY_TIP, palm_size
from signkeys.core.scores import Sighting

_SECOND = 30  # In frames, as are all lengths here: the clips are 30 fps.
_SHORT_HOLD = (5, 10)


def _points(sightings: Sequence[Sighting]) -> np.ndarray:
    points = np.array([scores.points if scores else NO_HAND for _, scores in sightings])
    return points[..., :2] / np.nanmedian(palm_size(points))


def short_holds(sightings: Sequence[Sighting], letters: int, rng: np.random.Generator) -> list[int]:
    """The frames left when each letter's hold is cut to 5-10, and the moves between letters are kept whole."""
    points = _points(sightings)
    speed = np.nan_to_num(
        np.linalg.norm(np.roll(points, -2, axis=0) - np.roll(points, 2, axis=0), axis=-1).mean(axis=1)
    )
    speed[:2] = speed[-2:] = 0
    # The learners keep an even beat, so each move is the fastest moment near where the beat puts it.
    beat = len(speed) / letters
    edges = [0]
    for move in range(1, letters):
        first = round((move - 0.45) * beat)
        start = end = peak = first + int(speed[first : round((move + 0.45) * beat)].argmax())
        moving = speed > max(0.25 * speed[peak], 1.5 * np.median(speed))
        while start > edges[-1] + _SHORT_HOLD[0] and moving[max(start - 3, 0) : start].any():
            start -= 1
        while end < len(speed) - _SHORT_HOLD[0] and moving[end : end + 3].any():
            end += 1
        edges += [start, end]
    kept = np.ones(len(speed), bool)
    for start, end in np.reshape([*edges, len(speed)], (-1, 2)):
        hold = rng.integers(_SHORT_HOLD[0], _SHORT_HOLD[1] + 1)
        kept[start + hold // 2 : max(end - (hold + 1) // 2, 0)] = False
    return np.flatnonzero(kept).tolist()


def the_second(sightings: Sequence[Sighting], letter: str) -> list[int]:
    """The frames of the stillest second with a hand in it, or for J and Z of the fingertip's widest sweep."""
    points = _points(sightings)
    windows = np.lib.stride_tricks.sliding_window_view(points, _SECOND, axis=0)
    if letter in "jz":
        merit = np.abs(np.diff(windows[:, PINKY_TIP if letter == "j" else INDEX_TIP, 0], axis=-1)).sum(axis=-1)
    else:
        merit = -windows.std(axis=-1).mean(axis=(1, 2))
    start = int(np.nan_to_num(merit, nan=-np.inf).argmax())
    return list(range(start, start + _SECOND))
