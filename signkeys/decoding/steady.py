"""Reads signs by majority over a hold time that the signer picks. Movement counts for nothing, so neither
does shaking."""

from collections import Counter, deque
from pathlib import Path

import numpy as np

from signkeys.core.hand import hanging
from signkeys.core.scores import Scores
from signkeys.core.signs import NOTHING, SPACE, Alphabet, Context, Spelled
from signkeys.decoding.glimpses import GlimpseLog
from signkeys.decoding.language import language_in
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

_WINDOW_HOLDS = 1.6  # A shape must fill one hold time of this many: room for a spasm in the middle.
_LOWERED = "lowered"
_CONVERSING_AFTER_S = 10.0


class SteadyReader:
    """It has `AutomaticReader`'s methods, but a symbol is settled as it is read, so there is never a tail."""

    def __init__(self, models: Path, hold_s: float) -> None:
        self.tail: list[Spelled] = []
        self._language = language_in(models)
        self._needed = round(hold_s * TICKS_PER_S)
        self._votes: deque[tuple[str, Scores | None]] = deque(maxlen=round(self._needed * _WINDOW_HOLDS))
        self._standing = _LOWERED
        self._alphabet: Alphabet | None = None
        self._unsettled_s, self._hold_s, self._glimpses = 0.0, hold_s, GlimpseLog()

    @property
    def conversing(self) -> bool:
        """No shape has had a majority for longer than anyone takes to form one."""
        return self._unsettled_s > _CONVERSING_AFTER_S

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Spelled]:
        alphabet = context.alphabet
        self._glimpses.see(time_s, scores)
        if alphabet is not self._alphabet and self._votes:
            # The shape that changed the mode may still be held, and must not count as new in this one.
            self._votes = deque(((_vote(each, alphabet), each) for _, each in self._votes), self._votes.maxlen)
            self._standing = self._leader()[0]
        self._alphabet = alphabet
        self._votes.append((_vote(scores, alphabet), scores))
        leader, count = self._leader()
        self._unsettled_s = self._unsettled_s + TICK_S if count < self._needed else 0.0
        if count < self._needed or leader == self._standing:
            return []
        self._standing = leader
        if leader == _LOWERED:
            return [Spelled(SPACE, time_s)]
        voters = [each.shapes for vote, each in self._votes if each and vote == leader]
        symbol = self._language.choose(np.mean(voters, axis=0), context)
        return [] if NOTHING in (leader, symbol) else [self._glimpses.spelled(symbol, time_s, time_s - self._hold_s)]

    def flush(self) -> list[Spelled]:
        return []

    def take(self, count: int) -> list[Spelled]:
        return []

    def interrupt(self) -> list[Spelled]:
        return []

    def ignore(self) -> None:
        pass

    def gives_way(self, start_s: float, end_s: float, remoteness: float) -> bool:
        """Letters come too slowly here to pass for a sign's movement."""
        return True

    def trust(self) -> None:
        self._unsettled_s = 0.0

    def _leader(self) -> tuple[str, int]:
        return Counter(vote for vote, _ in self._votes).most_common(1)[0]


def _vote(scores: Scores | None, alphabet: Alphabet) -> str:
    if scores is None:
        return _LOWERED
    symbol = alphabet.likeliest(scores.shapes)
    return _LOWERED if symbol == NOTHING and hanging(scores.points) else symbol
