"""Follows the hands in a recording of landmarks, which lists them in no fixed order."""

from collections.abc import Iterator

import numpy as np

from signkeys.core.hand import NO_HAND, palm_centre, palm_size
from signkeys.core.hand_order import HandOrder
from signkeys.core.region import Region
from signkeys.tracking.choice import HandChoice
from signkeys.tracking.track import GONE_S, Track

_REACH_PALMS = 2.5  # No hand goes further from one sighting to the next.


def follow_recorded(hands: np.ndarray, fps: float) -> Iterator[tuple[np.ndarray | None, np.ndarray | None]]:
    """For each frame of `hands` (frames, hands, 21, 3), the points of the spelling hand and of the other."""
    choice, order, tracks = HandChoice[Track](), HandOrder(), dict[int, Track]()
    for count, frame in enumerate(hands):
        now_s = count / fps
        if np.isfinite(frame).all() and Region.around(frame[0]).overlaps(Region.around(frame[1])):
            frame = np.array([frame[0], NO_HAND])  # A tracker often reports one hand twice.
        choice.merge()
        strangers = {}
        for slot, points in enumerate(order.ordered(frame)):
            if np.isfinite(points).all():
                track = tracks.get(slot)
                if track and track in (choice.lead, choice.other) and _apart_palms(points, track.points) < _REACH_PALMS:
                    track.move(points, now_s)
                else:
                    strangers[slot] = Track(points, now_s, arrived=count > 0)
        if choice.lead and now_s - choice.lead.seen_s >= GONE_S:
            choice.lose_lead()
        if choice.other and now_s - choice.other.seen_s >= GONE_S:
            choice.other = None
        tracks |= strangers
        for track in strangers.values():
            choice.admit(track)
        lead, other = choice.choose(now_s), choice.other
        yield lead.points if lead else None, other.points if other and other.seen_s == now_s else None


def _apart_palms(points: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm(palm_centre(points - other)[:2]) / palm_size(points))
