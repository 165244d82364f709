"""Finds each letter of a known text in a recording of it.

A signer's own form of a letter may look like another letter, or like none. So a letter is looked for first of all as
a calm stretch of one pose, and what that pose is read as only settles which stretch is whose.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from signkeys.core.hand import TIPS, hanging, normalised, palm_centre, palm_size
from signkeys.core.scores import INDEX, OTHER, Scores, Sighting
from signkeys.core.signs import SPACE, SPELLING
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S, Ticker

_LONGEST_TICKS = 4 * TICKS_PER_S
_UNREAD = 0.25  # What a stretch that is not read as its letter at all is worth, where a clear one is worth 1 more.
_LOOSE_PALMS = 0.35  # Fingertips that stray this far from their mean halve a stretch's worth.
_MIDDLE = (0.15, 0.85)  # Of a stretch's calm. Its ends are on the way from and to other letters.
_FINGER_SPEED, _PALM_SPEED = 3.0, 4.0  # Palms a second, each of which halves the calm.
_BEGINS_AS = {"j": "i", "z": "d"}


class Found(NamedTuple):
    letter: str
    frames: list[Scores]
    """The middle of its stretch."""
    start_s: float
    length_s: float


def letters_of(text: str) -> list[str]:
    """A double letter is one stretch."""
    return [match[1] for match in re.finditer(r"([a-z])\1*", text)]


def align(text: str, sightings: Iterable[Sighting]) -> list[Found]:
    """In order. A letter for which no stretch is left is missing."""
    ticker, letters = Ticker(), letters_of(text)
    ticks = [scores for sighting in sightings for _, scores in ticker.ticks(*sighting)]
    seen = [(at, scores) for at, scores in enumerate(ticks) if scores]
    if not (seen and letters):
        return []
    points, shapes = np.array([each.points for _, each in seen]), np.array([each.shapes for _, each in seen])
    chances = dict(zip(SPELLING.symbols, SPELLING.chances(shapes).T, strict=True))
    resting = np.array(list(map(hanging, points))) & (shapes[:, INDEX[OTHER]] > 0.5)
    calm = _calm(points) * (1 - chances[SPACE]) * ~resting
    tips = normalised(points)[:, TIPS, :2].reshape(len(seen), -1)
    mass = _sums(calm) + 1e-6
    spread = _sums(calm * (tips**2).sum(axis=1)) / mass - sum((_sums(calm * each) / mass) ** 2 for each in tips.T)
    # The root makes two letters with a stretch each worth more than one that takes both.
    worth = np.sqrt(mass) / (1 + spread / _LOOSE_PALMS**2)
    read = (chances[_BEGINS_AS.get(each, each)] for each in letters)
    stretches = _best_stretches((worth * (_UNREAD + _sums(calm * each) / mass) for each in read), len(seen))
    found = []
    for letter, (start, end) in zip(letters, stretches, strict=True):
        if (share := calm[start:end].cumsum()).size and share[-1]:
            first, last = start + np.searchsorted(share, share[-1] * np.array(_MIDDLE))
            frames = [scores for _, scores in seen[first : last + 1]]
            found.append(Found(letter, frames, seen[start][0] * TICK_S, (end - start) * TICK_S))
    return found


def _calm(points: np.ndarray) -> np.ndarray:
    """(ticks,) 0..1: how slow the fingers and the palm are."""
    places = np.concatenate(
        [normalised(points)[:, TIPS], palm_centre(points)[:, None] / np.median(palm_size(points))], 1
    )
    around = np.pad(places[..., :2], ((1, 1), (0, 0), (0, 0)), "edge")
    squares = (((around[2:] - around[:-2]) * TICKS_PER_S / 2) ** 2).sum(axis=-1)
    return 1 / (1 + squares[:, :5].sum(axis=1) / 2 / _FINGER_SPEED**2 + squares[:, 5] / _PALM_SPEED**2)


def _sums(values: np.ndarray) -> np.ndarray:
    """(ticks, longest): over each stretch, by its last tick and its length less one."""
    windows = sliding_window_view(np.pad(values, (_LONGEST_TICKS - 1, 0)), _LONGEST_TICKS)
    return windows[:, ::-1].cumsum(axis=1)


def _best_stretches(worths: Iterable[np.ndarray], ticks: int) -> list[tuple[int, int]]:
    """Each letter's start and end, given what each stretch is worth to each, laid out as `_sums` does."""
    best, choices, places = np.zeros(ticks + 1), [], np.arange(ticks + 1)
    for worth in worths:
        before = sliding_window_view(
            np.pad(best[:-1], (_LONGEST_TICKS - 1, 0), constant_values=-np.inf), _LONGEST_TICKS
        )
        totals = before[:, ::-1] + worth
        lengths, ending = np.append(0, totals.argmax(axis=1) + 1), np.append(-np.inf, totals.max(axis=1))
        lengths, ending = lengths * (ending > best), np.maximum(ending, best)
        best = np.maximum.accumulate(ending)
        choices.append((np.maximum.accumulate(places * (ending == best)), lengths))
    stretches, start = [], ticks
    for ends, lengths in reversed(choices):
        end = int(ends[start])
        start = end - int(lengths[end])
        stretches.append((start, end))
    return stretches[::-1]
