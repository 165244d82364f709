"""Follows the hands in a recording of landmarks, which lists them in no fixed order."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from signkeys.core.hand import NO_HAND, palm_centre, palm_size
from signkeys.core.hand_order import HandOrder
from signkeys.core.region import Region
from signkeys.tracking.choice import HandChoice
from signkeys.tracking.track import GONE_S, Track

_REACH_PALMS = 2.5  # No hand goes further from one sighting to the next.


def follow_recorded(hands: np.ndarray, fps: float) -> Iterator[tuple[Track | None, Track | None]]:
    """For each frame of `hands` (frames, 2, 21, 3), the spelling hand and the other."""
    choice, order, tracks = HandChoice[Track](), HandOrder(), dict[int, Track]()
    for count, frame in enumerate(hands):
        now_s, new = count / fps, []
        if np.isfinite(frame).all() and Region.around(frame[0]).overlaps(Region.around(frame[1])):
            frame = np.array([frame[0], NO_HAND])  # A tracker often reports one hand twice.
        choice.keep(partial(_seen_lately, now_s))
        for slot, points in enumerate(order.ordered(frame)):
            if not np.isfinite(points).all():
                continue
            if tracks.get(slot) in choice.tracks and _apart_palms(points, tracks[slot].points) < _REACH_PALMS:
                tracks[slot].move(points, now_s)
            else:
                tracks[slot] = Track(points, now_s, arrived=count > 0)
                new.append(tracks[slot])
        for track in new:
            choice.admit(track)
        lead, other = choice.choose(now_s), choice.other
        yield lead, other if other and other.seen_s == now_s else None


def _seen_lately(now_s: float, track: Track) -> bool:
    return now_s - track.seen_s < GONE_S


def _apart_palms(points: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm(palm_centre(points - other)[:2]) / palm_size(points))
