"""How long letters take to show and to be typed, by the frames' clock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein, Prefix

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.scores import Sighting
from signkeys.core.signs import likeliest_letter
from signkeys.decoding.alignment import align, letters_of
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.settings.model import Settings

Arrivals = Sequence[tuple[str, float]]
"""Each letter, and when the hand had formed it."""

_DROPPED_PALMS, _DROPPING_PALMS_A_S = 1.0, 1.0


@dataclass(frozen=True)
class _Letter:
    letter: str
    shown_s: float
    """Since when the strip has shown it, and all before it, as they were typed."""
    typed_s: float


def from_arrival(takes: Iterable[tuple[Sequence[Sighting], Arrivals]], settings: Settings, models: Path) -> str:
    """For the letters that were typed rightly."""
    delays_s = []
    for sightings, arrivals in takes:
        letters = _letters(sightings, settings, models)
        for signed, typed in _matches([letter for letter, _ in arrivals], [each.letter for each in letters]).items():
            delays_s.append(np.subtract((letters[typed].shown_s, letters[typed].typed_s), arrivals[signed][1]))
    return "{:.0f} ms, {:.0f} ms".format(*1000 * np.median(delays_s, axis=0))


def arrivals_in(sightings: Sequence[Sighting], text: str) -> Arrivals:
    """Real takes have no times, so a letter arrives as its longest run as the likeliest begins."""
    runs = groupby(sightings, lambda each: each[1] and likeliest_letter(each[1].shapes))
    listed = [(letter, list(run)) for letter, run in runs]
    longest = {letter: run[0][0] for letter, run in sorted(listed, key=lambda each: len(each[1]))}
    return [(letter, longest[letter]) for letter in text if letter in longest and text.count(letter) == 1]


def from_drop(takes: Iterable[Sequence[Sighting]], settings: Settings, models: Path) -> str:
    """For the takes that end in a drop of a palm or more. Below 0, the letter came before the drop."""
    delays_s = [
        letters[-1].typed_s - drop_s
        for sightings in takes
        if (drop_s := _drop_s(sightings)) is not None and (letters := _letters(sightings, settings, models))
    ]
    return f"{1000 * np.median(delays_s):.0f} ms, {1000 * max(delays_s):.0f} ms ({len(delays_s)} takes)"


def from_word_end(takes: Iterable[tuple[Sequence[Sighting], str]], settings: Settings, models: Path) -> str:
    """For the words that another follows, and whose last letter was typed rightly. The aligner says when each ends."""
    delays_s = []
    for sightings, text in takes:
        found, letters = align(text, sightings, models), _letters(sightings, settings, models)
        placed = _matches(letters_of(text), [each.letter for each in found])
        typed = _matches(text, [each.letter for each in letters])
        for end in (at - 1 for at, each in enumerate(text) if each == " "):
            if (number := len(letters_of(text[: end + 1])) - 1) in placed and end in typed:
                last = found[placed[number]]
                delays_s.append(letters[typed[end]].typed_s - last.start_s - last.length_s)
    return f"{1000 * np.median(delays_s):.0f} ms, {1000 * max(delays_s):.0f} ms ({len(delays_s)} words)"


def _matches(these: Sequence[str], those: Sequence[str]) -> dict[int, int]:
    """For the places in the first that have a match, its place in the second."""
    blocks = Levenshtein.opcodes(list(these), list(those)).as_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def _letters(sightings: Sequence[Sighting], settings: Settings, models: Path) -> list[_Letter]:
    field = Transcript()
    engine, shown = Engine(field, settings, True, models), ""
    shown_s: list[float] = []
    typed_s: list[float] = []
    # The camera goes on after the recording, with no hand in view.
    after = [(sightings[-1][0] + tick * TICK_S, None) for tick in range(1, TICKS_PER_S)]
    for time_s, scores in [*sightings, *after]:
        engine.step(time_s, scores)
        typed = field.text.lower().replace(" ", "")
        before, shown = shown, typed + engine.unsent.replace(" ", "")
        same = Prefix.similarity(before, shown)
        shown_s[same:] = [time_s] * (len(shown) - same)
        typed_s += [time_s] * (len(typed) - len(typed_s))
    return list(map(_Letter, shown, shown_s, typed_s))


def _drop_s(sightings: Sequence[Sighting]) -> float | None:
    """When the hand began the unbroken fall that takes it down for good."""
    times_s, points = map(np.array, zip(*((time_s, each.points) for time_s, each in sightings if each), strict=True))
    depth = palm_centre(points)[:, 1] / np.median(palm_size(points))
    if not len(above := np.flatnonzero(depth < np.median(depth) + _DROPPED_PALMS)) or above[-1] == len(depth) - 1:
        return None
    start = above[-1]
    while start and depth[start] - depth[start - 1] > _DROPPING_PALMS_A_S * (times_s[start] - times_s[start - 1]):
        start -= 1
    return float(times_s[start])
