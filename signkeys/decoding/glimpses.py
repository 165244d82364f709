"""Notes what else the hand looked like around each letter that is read."""

from collections import deque

import numpy as np

from signkeys.core.scores import Scores
from signkeys.core.signs import SPELLING, Spelled
from signkeys.decoding.ticks import TICKS_PER_S

_WORTH_NOTING = 0.05


class GlimpseLog:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, np.ndarray]] = deque(maxlen=TICKS_PER_S)

    def see(self, time_s: float, scores: Scores | None) -> None:
        if scores:
            self._recent.append((time_s, scores.shapes))
        else:
            self._recent.clear()

    def spelled(self, symbol: str, time_s: float, since_s: float) -> Spelled:
        """A symbol that is read now, with what has been seen since the one before."""
        seen = [shapes for seen_s, shapes in self._recent if seen_s > since_s]
        best = zip(SPELLING.symbols, SPELLING.chances(np.array(seen)).max(axis=0).tolist(), strict=True) if seen else ()
        return Spelled(symbol, time_s, tuple(each for each in best if each[0].isalpha() and each[1] > _WORTH_NOTING))
