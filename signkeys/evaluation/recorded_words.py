"""Reads files of recorded word signs."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.hand_order import in_order
from signkeys.core.scores import SHAPES, Scores, Sighting
from signkeys.decoding.ticks import TICK_S
from signkeys.recognition.recogniser import Recogniser
from signkeys.word_signs.take import Take, tidied

_HELD_AFTER_TICKS = 20
_Take = TypeVar("_Take")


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
        words.append(Recorded(take, each.gloss or each.text or "", each.signer or "", each.split or ""))
    return words


def halves(idle: Sequence[_Take]) -> tuple[Sequence[_Take], Sequence[_Take]]:
    """Those to learn from, and those to measure on. A few between are in neither, since each take follows the last."""
    return idle[: max(len(idle) // 2 - 2, 1)], idle[len(idle) // 2 + 3 :]


def streamed(take: Take, recogniser: Recogniser | None) -> list[Sighting]:
    """The take at 30 frames a second, and then its last frame held. With no `recogniser`, its shapes are not scored."""
    whole = tidied(take) or take
    hands = np.concatenate([whole.hands, whole.hands[-1:].repeat(_HELD_AFTER_TICKS, axis=0)])
    body = whole.body if np.isfinite(whole.body).all() else None

    def scores(lead: np.ndarray, other: np.ndarray) -> Scores | None:
        if np.isnan(lead).any():
            return None
        shapes = recogniser.score_landmarks(lead) if recogniser else np.zeros(len(SHAPES))
        return Scores(shapes, lead, other if np.isfinite(other).all() else None, body)

    return [
        (at * TICK_S, scores(*frame))
        for at, frame in enumerate(np.where(np.isnan(hands[:, :1]), hands[:, ::-1], hands))
    ]
