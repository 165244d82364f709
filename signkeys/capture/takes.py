"""Recordings of hand landmarks on disk: `.npz` files of takes, as docs/developers/reference.md describes them."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from signkeys.capture.arrays import MalformedError, read_arrays
from signkeys.capture.files import USUAL_FPS, check_readable
from signkeys.core.errors import SignKeysError

_MOST_BYTES, _MOST_FRAMES, _MOST_TAKES, _MOST_S = 300_000_000, 500_000, 100_000, 5 * 3600
_MOST_CHARACTERS = 10_000_000
_TOO_LARGE = (
    f"too large. A file of takes may unpack to {_MOST_BYTES // 10**6} MB, and hold {_MOST_TAKES:,} takes, "
    f"{_MOST_FRAMES:,} frames and {_MOST_S // 3600} hours"
)
_LABELS = ("text", "signer", "split", "gloss")
_FARTHEST = 1e6  # No picture is this many pixels across.
_NOSE, _SHOULDERS = 0, [11, 12]


@dataclass(frozen=True)
class LandmarkTake:
    hands: np.ndarray
    """(frames, 2, 21, 3), the two in no fixed order, and NaN where a hand is unseen."""
    fps: float = USUAL_FPS
    body: np.ndarray | None = None
    """(frames, 3): the x and y of the point between the shoulders, and its distance from the nose. NaN if unseen."""
    text: str | None = None
    signer: str | None = None
    split: str | None = None
    gloss: str | None = None
    """The word that it signs, where `text` is empty because nothing should be typed."""


def holds_takes(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def read_takes(path: Path) -> list[LandmarkTake]:
    """In the file's order. A source with no depth is given as flat."""
    check_readable(path)
    try:
        return _takes(read_arrays(path, ("points", "length", "fps", "body", *_LABELS), _MOST_BYTES, _TOO_LARGE))
    except MalformedError as error:
        raise SignKeysError(f"{path}: {error}.") from None


def _takes(arrays: dict[str, np.ndarray]) -> list[LandmarkTake]:
    hands, lengths = _frames(arrays)
    fps = _per_take(arrays, "fps", len(lengths), "fiu", USUAL_FPS)
    if not all(1 <= each <= 1000 for each in fps):
        raise MalformedError("`fps` must be from 1 to 1000")
    if (lengths / fps).sum() > _MOST_S:
        raise MalformedError(_TOO_LARGE)
    labels = zip(*(_per_take(arrays, name, len(lengths), "Uiu", None) for name in _LABELS), strict=True)
    body = _body(arrays["body"], len(hands)) if "body" in arrays else None
    return [
        LandmarkTake(
            hands[start:end],
            rate,
            None if body is None else body[start:end],
            *(None if label is None else str(label) for label in its_labels),
        )
        for (start, end), rate, its_labels in zip(pairwise([0, *lengths.cumsum()]), fps, labels, strict=True)
    ]


def _frames(arrays: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """All frames end to end (frames, 2, 21, 3), and each take's length."""
    if (points := arrays.get("points")) is None:
        raise MalformedError("it has no array `points`")
    if points.dtype.kind not in "fiu" or points.ndim not in (3, 4) or points.shape[-2:] != (21, 3):
        raise MalformedError(f"`points` must be numbers, 21 × 3 for each hand. It is {points.dtype} {points.shape}")
    if not points.size:
        raise MalformedError("it has no takes")
    if (lengths := arrays.get("length")) is None:
        lengths, points = np.full(len(points), points[0].size // 63), points.reshape(-1, 1, 21, 3)
    points = points.reshape(len(points), -1, 21, 3)
    if len(points) > _MOST_FRAMES or lengths.size > _MOST_TAKES:
        raise MalformedError(_TOO_LARGE)
    if points.shape[1] > 2:
        raise MalformedError(f"with `length`, `points` must be frames × 2 hands × 21 × 3. It is {points.shape}")
    if lengths.dtype.kind not in "iu" or lengths.ndim != 1 or (lengths < 1).any():
        raise MalformedError("`length` must list each take's number of frames, from 1 up")
    if (total := sum(lengths.tolist())) != len(points):
        raise MalformedError(f"`length` adds up to {total} frames, but `points` has {len(points)}")
    hands = np.full((len(points), 2, 21, 3), np.nan, np.float32)
    hands[:, : points.shape[1]] = _places(points, "points")
    hands[np.isnan(hands[..., 2]).all(axis=-1), :, 2] = 0
    # Some programs write zeros for a hand that is not there.
    hands[np.isnan(hands).any(axis=(2, 3)) | ~np.ptp(hands, axis=2).any(axis=-1)] = np.nan
    return hands, lengths.astype(int)


def _per_take(arrays: dict[str, np.ndarray], name: str, takes: int, kinds: str, default: object) -> list:
    if (values := arrays.get(name)) is None:
        return [default] * takes
    if values.dtype.kind not in kinds or values.shape not in ((), (1,), (takes,)):
        each = "string" if "U" in kinds else "number"
        raise MalformedError(f"`{name}` must be one {each}, or one for each of the {takes} takes")
    copies = takes // values.size  # One value stands for every take's.
    if values.dtype.kind == "U" and copies * int(np.strings.str_len(values).sum()) > _MOST_CHARACTERS:
        raise MalformedError(f"too large. `{name}` may have {_MOST_CHARACTERS:,} characters over all the takes")
    return values.ravel().tolist() * copies


def _body(pose: np.ndarray, frames: int) -> np.ndarray:
    if pose.dtype.kind not in "fiu" or pose.shape != (frames, 17, 3):
        raise MalformedError("`body` must be numbers, 17 × 3 for each frame")
    places = _places(pose, "body")[..., :2]
    neck = places[:, _SHOULDERS].mean(axis=1)
    return np.column_stack([neck, np.linalg.norm(neck - places[:, _NOSE], axis=1)])


def _places(values: np.ndarray, name: str) -> np.ndarray:
    if (np.abs(values) > np.float64(_FARTHEST)).any():
        raise MalformedError(f"`{name}` holds a place beyond {_FARTHEST:,.0f}. Give NaN for what is unseen")
    return values.astype(np.float32)
