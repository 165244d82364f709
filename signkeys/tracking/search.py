"""Looks for hands that are not being followed yet, trying one view of the picture after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from signkeys.core.hand import Hand
from signkeys.core.region import Region
from signkeys.tracking.colour import Correction, levelled, swapped, warmed
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.palms import PalmDetector

_HOPEFUL = 0.1  # Presence at which a first, roughly placed reading is worth a second.
_FOUND = 0.8
_FOUND_BLIND = 0.95  # With no palm to vouch for it, a face can pass for a hand at less.


@dataclass(frozen=True)
class View:
    window: Region
    correction: Correction
    blind: bool = False
    """Skip the palm detector and ask the landmark network, which minds colour less, about the window."""


def views_of(picture: np.ndarray) -> list[View]:
    """The views to try, most useful first."""
    height, width = picture.shape[:2]
    short, long = sorted((height, width))
    whole, distant, middle = (Region(width / 2, height / 2, size) for size in (long, 1.6 * long, short))
    # A small hand is a few pixels in the whole view: show it in overlapping squares along the long side.
    side = min(short, 0.6 * long)
    places = [long / 2, side / 2, long - side / 2]
    tiles = [Region(at, height / 2, side) if width > height else Region(width / 2, at, side) for at in places]
    return [
        View(whole, levelled),
        View(distant, levelled),  # For a hand that fills the frame.
        *(View(tile, levelled) for tile in tiles),
        View(distant, warmed),
        View(whole, swapped),
        View(middle, levelled, blind=True),
        View(middle, warmed, blind=True),
    ]


class HandSearch:
    def __init__(self, reader: LandmarkReader) -> None:
        self._reader = reader
        self._palms = PalmDetector()
        self.reset()

    def reset(self) -> None:
        self._turn = 0
        self._favourite = 0
        self.calls = 0
        """How many times the last step ran a network."""

    def restart(self) -> None:
        """Something has moved after a calm, so the next view tried is the one that worked last."""
        self._turn += self._turn % 2

    def step(self, picture: np.ndarray, known: Sequence[Region]) -> list[tuple[Hand, Correction]]:
        """Try one view: the last that worked on every other turn, and the rest in rotation between."""
        views = views_of(picture)
        self._turn += 1
        self.calls = 0
        choice = self._favourite if self._turn % 2 else self._turn // 2 % len(views)
        found = list(self._try(picture, views[choice], known))
        if found and not known and not views[choice].blind:
            self._favourite = choice
        return found

    def everywhere(self, picture: np.ndarray) -> list[tuple[Hand, Correction]]:
        """Try views until one shows a hand."""
        for view in views_of(picture):
            if found := list(self._try(picture, view, [])):
                return found
        return []

    def _try(self, picture: np.ndarray, view: View, known: Sequence[Region]) -> Iterator[tuple[Hand, Correction]]:
        taken = list(known)
        self.calls += not view.blind
        for region in [view.window] if view.blind else self._palms.find(picture, view.window, view.correction):
            if any(region.overlaps(other) for other in taken):
                continue
            hand = self._read(picture, region, view.correction)
            if hand.presence < _HOPEFUL and not view.blind:
                continue
            for _ in range(2 if view.blind else 1):
                hand = self._read(picture, Region.around(hand.points), view.correction)
            if hand.presence < (_FOUND_BLIND if view.blind else _FOUND):
                continue
            if not any(hand.region.overlaps(other) for other in taken):
                taken.append(hand.region)
                yield self._in_true_colour(picture, hand, view.correction)

    def _read(self, picture: np.ndarray, region: Region, correction: Correction) -> Hand:
        self.calls += 1
        return self._reader.read(picture, region, correction)

    def _in_true_colour(self, picture: np.ndarray, hand: Hand, correction: Correction) -> tuple[Hand, Correction]:
        """Once a hand is found, the plain correction usually holds it, and that is what recognition knows best."""
        if correction is not levelled:
            plain = self._reader.read(picture, Region.around(hand.points), levelled)
            if plain.presence >= hand.presence - 0.02:
                return plain, levelled
        return hand, correction
