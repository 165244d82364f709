"""Looks for hands that are not being followed yet, trying one view of the picture after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from signkeys.core.hand import Hand
from signkeys.core.region import Region
from signkeys.tracking.colour import Correction, levelled, swapped, warmed
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.overview import Overview
from signkeys.tracking.palms import PalmDetector

_HOPEFUL = 0.05  # Presence at which a first, roughly placed reading is worth a second.
_FOUND = 0.8
_FOUND_BLIND = 0.95  # With no palm to vouch for it, a face can pass for a hand at less.
_OTHER_VIEW_EVERY = 6  # Turns, once a view is known to work here. Until then it is every other turn.
_HEAD_START = 10  # Turns: about the time that a hand takes to rise.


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
        self._turn = self._head_start = self._favourite = self._other = 0
        self._proven = False
        self._tried: dict[int, Overview] = {}
        """For each view, the room as it was then."""
        self.calls = 0
        """How many times the last step ran a network."""

    def restart(self) -> None:
        """Something has begun to move, so the next views tried are the one that worked last."""
        self._turn += self._turn % 2
        self._head_start = self._turn + _HEAD_START

    def forget(self) -> None:
        """A hand that is lost may still be there, where nothing has changed."""
        self._tried.pop(self._favourite, None)

    def step(
        self, picture: np.ndarray, room: Overview, known: Sequence[Region], hand: Region | None, regardless: bool
    ) -> list[tuple[Hand, Correction]]:
        """Try at most one view: the last that worked on every other turn, and the rest in rotation between.

        Unless `regardless`, one is tried only if it has changed since its last try, away from this `hand`.
        """
        views, self.calls = views_of(picture), 0
        self._turn += 1
        if self._turn % 2:
            choices = [self._favourite]
        elif regardless or (self._turn > self._head_start and not (self._proven and self._turn % _OTHER_VIEW_EVERY)):
            rotation = ((self._other + ahead) % len(views) for ahead in range(1, len(views) + 1))
            choices = [each for each in rotation if each != self._favourite]
        else:
            return []
        for choice in choices:
            if regardless or room.changed(self._tried.get(choice), views[choice].window, hand):
                self._other = self._other if choice == self._favourite else choice
                return self._search(picture, room, views, choice, known)
        return []

    def everywhere(self, picture: np.ndarray, room: Overview) -> list[tuple[Hand, Correction]]:
        """Try views until one shows a hand."""
        views = views_of(picture)
        return next(filter(None, (self._search(picture, room, views, at, []) for at in range(len(views)))), [])

    def _search(
        self, picture: np.ndarray, room: Overview, views: list[View], choice: int, known: Sequence[Region]
    ) -> list[tuple[Hand, Correction]]:
        self._tried[choice] = room
        found = list(self._try(picture, views[choice], known))
        if found and not known and not views[choice].blind:
            self._favourite, self._proven = choice, True
        return found

    def _try(self, picture: np.ndarray, view: View, known: Sequence[Region]) -> Iterator[tuple[Hand, Correction]]:
        taken = list(known)
        self.calls += not view.blind
        for region in [view.window] if view.blind else self._palms.find(picture, view.window, view.correction):
            if any(region.overlaps(other) for other in taken):
                continue
            hand = self._read(picture, region, view.correction)
            if hand.presence < _HOPEFUL:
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
