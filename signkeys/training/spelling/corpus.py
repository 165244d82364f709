"""Reads Google's ASL Fingerspelling corpus, as Kaggle gives it.

Two tables list the phrases. Each Parquet file holds about a thousand of them, a frame a row, with MediaPipe Holistic's
points as shares of a picture whose size is not recorded.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.capture.takes import LandmarkTake
from signkeys.core.errors import SignKeysError
from signkeys.core.hand import PARENTS
from signkeys.core.resources import MODELS
from signkeys.recognition.likeness import likeness_in

TABLES = ("train.csv", "supplemental_metadata.csv")
POINTS = [f"{axis}_{side}_hand_{joint}" for side in ("left", "right") for joint in range(21) for axis in "xyz"]
_COLUMNS = ("path", "sequence_id", "participant_id", "phrase")
LONGEST_FRAMES = 3600
_ROWS_AT_ONCE = 8192
_ASPECTS = np.geomspace(0.4, 2.5, 61)
_STARTS, _ENDS = [*range(1, 21), 5, 5, 9, 1], [*PARENTS[1:], 17, 13, 17, 17]  # The bones, and spans across the palm.


class Phrase(NamedTuple):
    text: str
    signer: str


class Skip(StrEnum):
    """Why a phrase is neither learned from nor tested on."""

    ABSENT = "not in their Parquet file"
    NO_HAND = "with no hand in view"
    TOO_SHORT = "with under three frames of a hand for each character"
    TOO_LONG = "longer than two minutes"
    UNREADABLE = "with no character that SignKeys reads"


def listed(place: Path) -> dict[Path, dict[int, Phrase]]:
    """By Parquet file, its phrases by their ids. `place` is the corpus's folder, or one of its tables."""
    tables = [place] if place.is_file() else [place / name for name in TABLES if (place / name).is_file()]
    if not tables:
        raise SignKeysError(f"{place}: no exported practice, and no folder that holds {' or '.join(TABLES)}.")
    files = defaultdict[Path, dict[int, Phrase]](dict)
    for table in tables:
        try:
            with table.open(encoding="utf-8-sig", newline="") as file:
                for row in csv.DictReader(file, restval=""):
                    path, number, signer, text = (row[each] for each in _COLUMNS)
                    if path:
                        files[table.parent / path][int(number)] = Phrase(text.lower(), signer)
        except (KeyError, ValueError, OSError, csv.Error):
            raise SignKeysError(f"{table}: not the corpus's table, with the columns {', '.join(_COLUMNS)}.") from None
    return dict(files)


def takes_in(file: Path, phrases: Mapping[int, Phrase]) -> Iterator[tuple[int, LandmarkTake | Skip]]:
    """Each phrase's id, and the hand that spells it, alone and in true proportions."""
    for number, rows in groupby(_rows(file), key=lambda each: each[0]):
        if number not in phrases:
            continue
        _, frames, points = map(np.array, zip(*rows, strict=True))
        seen = np.isfinite(points).all(axis=(2, 3))
        if not seen.any():
            yield number, Skip.NO_HAND
        elif np.ptp(frames) >= LONGEST_FRAMES:
            yield number, Skip.TOO_LONG
        else:
            side, hands = seen.sum(axis=0).argmax(), np.full((np.ptp(frames) + 1, 2, 21, 3), np.nan, np.float32)
            hand, at = points[seen[:, side], side], frames[seen[:, side]] - frames.min()
            hands[at, 0] = hand * (aspect := aspect_ratio(hand), 1, aspect)
            yield number, LandmarkTake(hands, text=phrases[number].text, signer=phrases[number].signer)


def aspect_ratio(hand: np.ndarray) -> float:
    """The picture's width over its height, at which these frames (T, 21, 3) are most like a hand."""
    squares = np.square(hand[:, _STARTS] - hand[:, _ENDS])[:: 1 + len(hand) // 60]
    lengths = squares[..., 1] + _ASPECTS[:, None, None] ** 2 * (squares[..., 0] + squares[..., 2])
    off = np.log(lengths + 1e-12) / 2 - _usual_lengths()
    return _ASPECTS[np.abs(off - np.median(off, axis=-1, keepdims=True)).mean(axis=(1, 2)).argmin()]


@cache
def _usual_lengths() -> np.ndarray:
    """Their logs."""
    hands = likeness_in(MODELS).typical.reshape(-1, 21, 3)
    return np.median(np.log(np.linalg.norm(hands[:, _STARTS] - hands[:, _ENDS], axis=-1)), axis=0)


def _rows(file: Path) -> Iterator[tuple[int, int, np.ndarray]]:
    """Each one's sequence, frame and hands (2, 21, 3). The face and the body, nine tenths of the file, are not read."""
    from pyarrow import ArrowException, parquet

    try:
        for batch in parquet.ParquetFile(file).iter_batches(_ROWS_AT_ONCE, columns=["sequence_id", "frame", *POINTS]):
            points = np.column_stack([batch[name].to_numpy(zero_copy_only=False) for name in POINTS])
            numbers, frames = (batch[name].to_pylist() for name in ("sequence_id", "frame"))
            yield from zip(numbers, frames, points.reshape(-1, 2, 21, 3), strict=True)
    except (ArrowException, OSError, KeyError):
        raise SignKeysError(f"{file}: cut short, damaged, or not one of the corpus's files of landmarks.") from None
