"""Reads signs by majority over a hold time that the signer picks. Movement counts for nothing, so neither
does shaking."""

from collections import Counter, deque
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.core.hand import hanging
from signkeys.core.scores import Scores
from signkeys.core.signs import (
    NOTHING,
    SPACE,
    SPELLING,
    WITH_FREE_DIGITS,
    Alphabet,
    Command,
    Context,
    Held,
    Pick,
    Spelled,
)
from signkeys.decoding.letter_model import LetterModel, letter_model_in
from signkeys.decoding.reader import Read
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

_WINDOW_HOLDS = 1.6  # A shape must fill one hold time of this many: room for a spasm in the middle.
_LOWERED = "lowered"
_CONVERSING_AFTER_S = 10.0
_CLEARLY_FORMED = 0.7
_CONTENDER = 0.2  # Of the likeliest letter's probability.
_ENGLISH = 0.5


class SteadyReader:
    """A `Reader` that commits each symbol as it is read, so there is never a preedit or an offer."""

    spells, offer = True, ""

    def __init__(self, models: Path, hold_s: float) -> None:
        self.preedit: list[Spelled] = []
        self._letters = letter_model_in(models)
        self._needed = round(hold_s * TICKS_PER_S)
        self._votes: deque[tuple[str, Scores | None]] = deque(maxlen=round(self._needed * _WINDOW_HOLDS))
        self._standing = _LOWERED
        self._alphabet: Alphabet | None = None
        self._unsettled_s = 0.0

    @property
    def conversing(self) -> bool:
        """No shape has had a majority for longer than anyone takes to form one."""
        return self._unsettled_s > _CONVERSING_AFTER_S

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Read]:
        if context.digits and context.alphabet is SPELLING:
            context = replace(context, alphabet=WITH_FREE_DIGITS)
        alphabet = context.alphabet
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
        symbol = choose(np.mean(voters, axis=0), context, self._letters)
        return [] if NOTHING in (leader, symbol) else [Spelled(symbol, time_s)]

    def finish(self) -> list[Read]:
        return []

    def drop(self) -> None:
        pass

    def interrupt(self, command: Command | Held | Pick) -> list[Read]:
        return [command]

    def ignore(self) -> None:
        pass

    def _leader(self) -> tuple[str, int]:
        return Counter(vote for vote, _ in self._votes).most_common(1)[0]


def choose(shapes: np.ndarray, context: Context, letters: LetterModel) -> str:
    """The symbol meant by one held handshape. A clear one is never overruled."""
    alphabet = context.alphabet
    chances = alphabet.chances(shapes)
    best = alphabet.symbols[chances.argmax()]
    if chances.max() >= _CLEARLY_FORMED or not best.isalpha() or context.before is None:
        return best
    contenders = {
        symbol: chance * letters.prob(context.before, symbol) ** _ENGLISH
        for symbol, chance in zip(alphabet.symbols, chances, strict=True)
        if symbol.isalpha() and chance >= _CONTENDER * chances.max()
    }
    return max(contenders, key=contenders.__getitem__)


def _vote(scores: Scores | None, alphabet: Alphabet) -> str:
    if scores is None:
        return _LOWERED
    symbol = alphabet.likeliest(scores.shapes)
    return _LOWERED if symbol == NOTHING and hanging(scores.points) else symbol
