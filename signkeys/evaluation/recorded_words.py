"""Reads files of recorded word signs."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.hand_order import in_order
from signkeys.recognition.words.take import Take


@dataclass(frozen=True)
class Recorded:
    take: Take
    text: str
    signer: str
    split: str


def recorded_words(file: Path) -> list[Recorded]:
    """In the order of their recording."""
    words = []
    for each in read_takes(file):
        take = Take(in_order(each.hands))
        if each.body is not None:
            with warnings.catch_warnings(action="ignore"):  # A take with no body in it gives NaN, as it should.
                take = Take(take.hands, np.nanmedian(each.body, axis=0))
        words.append(Recorded(take, each.text or "", each.signer or "", each.split or ""))
    return words
