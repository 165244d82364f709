"""Follows each hand through a take, whose frames list the two in no fixed order."""

from collections.abc import Iterable

import numpy as np

from signkeys.core.hand import NO_HAND, palm_centre, palm_size


class HandOrder:
    """Keeps each of two hands in one slot from frame to frame."""

    def __init__(self) -> None:
        self._last_seen = np.array([NO_HAND] * 2)

    def ordered(self, hands: np.ndarray) -> np.ndarray:
        """`hands` (2, 21, 3) in the order that leaves each nearest to where it was last seen."""
        gaps = np.linalg.norm(palm_centre(hands)[:, None, :2] - palm_centre(self._last_seen)[None, :, :2], axis=-1)
        if not np.isnan(gaps).all():
            hand, slot = divmod(int(np.nanargmin(gaps)), 2)
            # A lone hand far from the only one seen so far is the other hand.
            far = np.isfinite(gaps).sum() == 1 and gaps[hand, slot] > 3 * palm_size(hands[hand])
            hands = hands[::-1] if (hand != slot) != far else hands
        self._last_seen = np.where(np.isnan(hands), self._last_seen, hands)
        return hands


def in_order(hands: Iterable[np.ndarray]) -> np.ndarray:
    """(frames, 2, 21, 3)"""
    return np.array(list(map(HandOrder().ordered, hands)))
