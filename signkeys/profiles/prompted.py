"""Recordings of a signer who was asked for something, and the handshapes in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from signkeys.core.hand import NO_HAND, normalised, palm_centre, palm_size
from signkeys.core.scores import LETTERS, Scores, Sighting
from signkeys.core.signs import NAMED, Command
from signkeys.decoding.alignment import align, letters_of
from signkeys.decoding.ticks import Ticker
from signkeys.profiles.format import LONGEST_SPELLING_FRAMES, MOST_SHOWING_FRAMES, Showing, Spelling

Item = TypeVar("Item")
_HELD_PALMS, _HOLD_SPREAD = 0.12, 1.5
_FRAMES_IN_A_WORD = 6


class Shown(NamedTuple):
    name: str
    showing: Showing
    shapes: np.ndarray
    """(frames, SHAPES) what the networks made of it."""

    @property
    def middle(self) -> np.ndarray:
        return self.showing.hands[len(self.shapes) // 2]


@dataclass(frozen=True, eq=False)
class Prompted:
    text: str
    """A command's name, or else in lower case."""
    sightings: Sequence[Sighting]
    """Uncalibrated."""
    command: bool = False
    source: str = ""
    """Its file, for messages."""

    @property
    def spelled(self) -> bool:
        """It is more than one still shape."""
        return not (self.command or self.text in LETTERS)

    @property
    def wanted(self) -> list[str]:
        """The still shapes that it should hold."""
        return [Command(self.text)] if self.command else [each for each in letters_of(self.text) if each in LETTERS]

    @cached_property
    def shown(self) -> list[Shown]:
        if self.spelled:
            return [
                _shown(each.letter, spread(each.frames, _FRAMES_IN_A_WORD), each.length_s, True)
                for each in align(self.text, self.sightings)
                if each.letter in LETTERS
            ]
        if not (seen := [(time_s, scores) for time_s, scores in self.sightings if scores]):
            return []
        seen = spread(seen, 300)
        held = [each for each, within in zip(seen, _longest_hold([each for _, each in seen]), strict=True) if within]
        frames = spread([scores for _, scores in held], MOST_SHOWING_FRAMES)
        return [_shown(self.text, frames, held[-1][0] - held[0][0], False)]

    def spells_it(self) -> bool:
        """Most of its letters are read as they are."""
        return sum(NAMED.likeliest(each.shapes.mean(axis=0)) == each.name for each in self.shown) > len(self.wanted) / 2

    def as_spelling(self) -> Spelling:
        ticker = Ticker()
        ticks = [scores for sighting in self.sightings for _, scores in ticker.ticks(*sighting)]
        hands = np.array([each.points if each else NO_HAND for each in ticks[:LONGEST_SPELLING_FRAMES]])
        hands -= np.nanmedian(palm_centre(hands), axis=0)
        return Spelling(text=self.text, hands=hands / np.nanmedian(palm_size(hands)))


def spread(items: Sequence[Item], most: int) -> list[Item]:
    return [items[at] for at in np.linspace(0, len(items) - 1, min(len(items), most)).astype(int)]


def _shown(name: str, frames: Sequence[Scores], held_s: float, in_a_word: bool) -> Shown:
    hands = normalised(np.array([each.points for each in frames]))
    showing = Showing(hands=hands, held_s=round(min(max(held_s, 0), 3600), 3), in_a_word=in_a_word)
    return Shown(name, showing, np.array([each.shapes for each in frames]))


def _longest_hold(frames: Sequence[Scores]) -> np.ndarray:
    """Which frames of a clip show the shape that it holds longest, without the rise and the drop."""
    poses = normalised(np.array([each.points for each in frames])).reshape(len(frames), -1)
    gaps = np.linalg.norm(poses[:, None] - poses[None], axis=-1) / np.sqrt(21)
    return gaps[(gaps < _HELD_PALMS).sum(axis=1).argmax()] < _HOLD_SPREAD * _HELD_PALMS
