"""One take of a sign, from what was seen of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from signkeys.core.hand import NO_HAND
from signkeys.core.hand_order import in_order
from signkeys.core.scores import Scores
from signkeys.core.view import View
from signkeys.word_signs.take import Take, core, core_frames, tidied


class FilmedTake(NamedTuple):
    whole: Take
    core: Take
    views: list[View]
    """Of the core."""
    body: np.ndarray | None
    """In the frame's pixels."""


def filmed_take(ticks: Sequence[Scores | None]) -> FilmedTake | None:
    """None if it shows too little of a hand."""
    if not (seen := [at for at, tick in enumerate(ticks) if tick]):
        return None
    ticks = ticks[seen[0] : seen[-1] + 1]
    hands = in_order(tick.hands if tick else np.array([NO_HAND] * 2) for tick in ticks)
    bodies = [tick.body for tick in ticks if tick and tick.body is not None]
    body = np.median(bodies, axis=0) if bodies else None
    take = Take(hands) if body is None else Take(hands, body)
    if (whole := tidied(take)) is None or (sign := core(take)) is None:
        return None
    first, last = core_frames(whole)[[0, -1]]
    views = dict.fromkeys(view for tick in ticks[first : last + 1] if tick for view in tick.views)
    return FilmedTake(whole, sign, list(views), body)
