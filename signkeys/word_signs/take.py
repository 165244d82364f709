"""One performance of a word sign, and its tidying."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from signkeys.core.hand import palm_centre, palm_size

FEWEST_FRAMES = 4
_LOW_PALMS = 1.3  # This far under the sign's usual height, the hand is still rising or already dropping.
_STILL_SHARE = 0.04  # Of a take's whole movement, what its still start and its still end may each hold.
_MARGIN_FRAMES = 2
_BRIDGED_FRAMES = 8
_HELD_PALMS, _HELD_FRAMES = 0.35, 30


@dataclass(frozen=True)
class Take:
    hands: np.ndarray
    """(frames, 2, 21, 3) evenly spaced in time, NaN where a hand is unseen."""
    body: np.ndarray = field(default_factory=lambda: np.full(3, np.nan, np.float32))
    """The x and y of the point between the shoulders, and its distance from the nose. NaN if unseen."""
    directions: Mapping[str, np.ndarray] = field(default_factory=dict)
    """What the video streams made of it, if it was filmed."""


def tidied(take: Take, lately: int = 0) -> Take | None:
    """In palms, with dropouts bridged and the leading hand first. None if it shows too little of a hand.

    With `lately`, only that many last frames decide which hand leads.
    """
    hands = take.hands.astype(np.float32)
    seen = np.isfinite(hands[:, :, 0, 0])
    if seen.sum(axis=0).max(initial=0) < FEWEST_FRAMES:
        return None
    palm = np.nanmedian(palm_size(hands))
    hands = np.stack([_bridged(hands[:, slot]) for slot in (0, 1)], axis=1) / palm
    height = -palm_centre(hands[-lately:])[..., 1]
    # The leading hand is the one that is there, high and busy.
    merit = np.nansum(np.maximum(height - np.nanmax(height) + 4, 0.1), axis=0) + 4 * _movement(hands[-lately:]).sum(
        axis=0
    )
    return replace(take, hands=hands[:, ::-1] if merit[1] > merit[0] else hands, body=take.body / palm)


def core(take: Take) -> Take | None:
    """A tidied take without the hand's rise and drop, nor its waiting at either end."""
    if (whole := tidied(take)) is None:
        return None
    return tidied(replace(whole, hands=whole.hands[core_frames(whole)]))


def core_frames(whole: Take) -> np.ndarray:
    """Of a tidied take."""
    frames = np.flatnonzero(np.isfinite(whole.hands[:, 0, 0, 0]))
    height = -palm_centre(whole.hands[frames, 0])[:, 1]
    usual = np.percentile(height, 60)
    up = np.flatnonzero(height > min(usual - _LOW_PALMS, height.max() - 2 * _LOW_PALMS))
    if up[-1] - up[0] >= FEWEST_FRAMES:
        frames = frames[up[0] : up[-1] + 1]
    if (held := _held(whole.hands[frames])) is not None:
        return frames[held]
    movement = _movement(whole.hands[frames]).max(axis=1)
    done = np.maximum(movement - 0.5 * np.percentile(movement, 30), 1e-6).cumsum()
    start, end = np.searchsorted(done / done[-1], (_STILL_SHARE, 1 - _STILL_SHARE))
    return frames[max(start - _MARGIN_FRAMES, 0) : end + _MARGIN_FRAMES + 2]


def resampled(hands: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The hands at these fractions of the way through."""
    at = places * (len(hands) - 1)
    before = np.clip(at.astype(int), 0, len(hands) - 2)
    share = (at - before).astype(np.float32)[:, None, None, None]
    between = hands[before] + share * (hands[before + 1] - hands[before])
    return np.where(np.isnan(between), hands[np.round(at).astype(int)], between)


def _held(hands: np.ndarray) -> np.ndarray | None:
    """The hold's first frames, if the sign is only a handshape, raised and kept still for a second or more."""
    away = (hands[:, 0] - np.median(hands[:, 0], axis=0))[..., :2]
    still = np.linalg.norm(away, axis=-1).max(axis=-1) < _HELD_PALMS
    shift = away.mean(axis=1)
    only_lower = (np.abs(away - shift[:, None]).max(axis=(1, 2)) < _HELD_PALMS) & (shift[:, 1] > np.abs(shift[:, 0]))
    if still.sum() < _HELD_FRAMES or (still | only_lower).mean() < 0.9:
        return None
    return np.flatnonzero(still)[: 2 * _HELD_FRAMES // 3]


def _movement(hands: np.ndarray) -> np.ndarray:
    """(T - 1, 2) how far each hand's joints move from frame to frame."""
    return np.nan_to_num(np.linalg.norm(np.diff(hands[..., :2], axis=0), axis=-1).mean(axis=-1))


def _bridged(hand: np.ndarray) -> np.ndarray:
    seen = np.flatnonzero(np.isfinite(hand[:, 0, 0]))
    hand = hand.copy()
    for at in np.flatnonzero((np.diff(seen) > 1) & (np.diff(seen) <= _BRIDGED_FRAMES + 1)):
        start, end = seen[at : at + 2]
        hand[start : end + 1] = np.linspace(hand[start], hand[end], end - start + 1)
    return hand
