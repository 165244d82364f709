"""Follows the hands in a recording of landmarks, which lists them in no fixed order."""

from collections.abc import Iterator

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.region import Region
from signkeys.tracking.choice import HandChoice
from signkeys.tracking.track import GONE_S, Track

_REACH_PALMS = 2.5  # No hand goes further from one sighting to the next.


def follow_recorded(hands: np.ndarray, fps: float) -> Iterator[tuple[np.ndarray | None, np.ndarray | None]]:
    """For each frame of `hands` (frames, hands, 21, 3), the points of the spelling hand and of the other."""
    choice = HandChoice[Track]()
    for count, (frame, seen) in enumerate(zip(hands, np.isfinite(hands).all(axis=(2, 3)), strict=True)):
        now_s = count / fps
        found = list(frame[seen])
        if len(found) == 2 and Region.around(found[0]).overlaps(Region.around(found[1])):
            del found[1]  # A tracker often reports one hand twice.
        choice.merge()
        strangers = _match(found, [each for each in (choice.lead, choice.other) if each], now_s)
        if choice.lead and now_s - choice.lead.seen_s >= GONE_S:
            choice.lose_lead()
        if choice.other and now_s - choice.other.seen_s >= GONE_S:
            choice.other = None
        for points in strangers:
            choice.admit(Track(points, now_s, arrived=count > 0))
        lead, other = choice.choose(now_s), choice.other
        yield lead.points if lead else None, other.points if other and other.seen_s == now_s else None


def _match(hands: list[np.ndarray], tracks: list[Track], now_s: float) -> list[np.ndarray]:
    """Moves each track to the hand that is nearest to it, and returns the hands that are left."""
    left = dict(enumerate(hands))
    pairs = [(_apart_palms(points, track.points), at, track) for at, points in left.items() for track in tracks]
    for apart_palms, at, track in sorted(pairs, key=lambda pair: pair[0]):
        if apart_palms < _REACH_PALMS and at in left and track.seen_s < now_s:
            track.move(left.pop(at), now_s)
    return list(left.values())


def _apart_palms(points: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm(palm_centre(points - other)[:2]) / palm_size(points))
