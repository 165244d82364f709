"""Hands from recorded movement: word signs and idle hands, which are mostly no letter, and the strokes of J and Z."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.hand import INDEX_TIP, NO_HAND, PINKY_TIP, WRIST, normalised, palm_size
from signkeys.synthetic.geometry import as_right_hand
from signkeys.tracking.recorded import follow_recorded

_STILL_PALMS, _SMALLEST_PALMS = 0.15, 0.35

Words = Mapping[str, Sequence[np.ndarray]]
"""By file, each take (frames, 2, 21, 3) with the leading hand first."""


def followed_takes(folder: Path) -> Words:
    return {
        file.stem: [
            np.array(
                [[each.points if each else NO_HAND for each in pair] for pair in follow_recorded(take.hands, take.fps)]
            )
            for take in read_takes(file)
        ]
        for file in sorted(folder.glob("*.npz"))
    }


def word_hands(words: Words) -> np.ndarray:
    """(N, 21, 3) the leading hand, in every frame of the word signs that has one."""
    hands = np.concatenate([take[:, 0] for takes in words.values() for take in takes])
    return hands[np.isfinite(hands[:, 0, 0])]


def recorded_letters(data: Path) -> list[np.ndarray]:
    """Takes (frames, 2, 21, 3) of one letter each, in which the hand is never lost."""
    # A take's first frame is often left over from the take before.
    takes = (take.hands[1:] for file in sorted((data / "takes").glob("*.npz")) for take in read_takes(file))
    return [take for take in takes if np.isfinite(take[:, 0]).all()]


def recorded_js(data: Path) -> list[np.ndarray]:
    """The takes of J that begin with an upright I, as right hands (frames, 21, 3) in palms."""
    takes = _takes_of(data, "j")
    return [take for take in takes if take[0, WRIST, 1] - take[0, PINKY_TIP, 1] >= 1]


def recorded_strokes(data: Path) -> dict[str, list[np.ndarray]]:
    """Whole Js and Zs, less the time before and after the fingertip moves."""
    js, zs = [_moving(each, PINKY_TIP) for each in recorded_js(data)], _takes_of(data, "z")
    return {
        "j": [each for each in js if np.ptp(each[:, PINKY_TIP, :2], axis=0).min() > _SMALLEST_PALMS],
        "z": [each for each in (_moving(take, INDEX_TIP) for take in zs) if _is_a_z(each[:, INDEX_TIP])],
    }


def _takes_of(data: Path, letter: str) -> list[np.ndarray]:
    files = sorted((data / "takes").glob("*.npz"))
    # A take's first frame is often left over from the take before.
    takes = (take.hands[1:, 0] for file in files for take in read_takes(file) if take.text == letter)
    whole = (take / np.median(palm_size(take)) for take in takes if np.isfinite(take).all())
    return [
        take if np.allclose(as_right_hand(take[:1]), normalised(take[:1]), atol=1e-4) else take * (-1, 1, 1)
        for take in whole
    ]


def _moving(take: np.ndarray, tip: int) -> np.ndarray:
    first, last = (np.linalg.norm(take[:, tip, :2] - take[end, tip, :2], axis=1) > _STILL_PALMS for end in (0, -1))
    return take[max(first.argmax() - 1, 0) : len(take) - last[::-1].argmax() + 1]


def _is_a_z(path: np.ndarray) -> bool:
    """It goes one way, back and down, and the first way again."""
    across = path[:, 0] * np.sign(path[len(path) // 4, 0] - path[0, 0])
    first = across[: len(path) // 2 + 1].argmax()
    second = first + across[first:].argmin()
    legs = across[first] - across[0], across[first] - across[second], across[-1] - across[second]
    return bool(min(*legs, path[-1, 1] - path[0, 1]) > _SMALLEST_PALMS)
