"""Spelling against not spelling: the rival of every reading, judged over the whole movement and both hands.

The odds are in seconds of a clear letter on a hand that keeps perfectly still.
"""

import heapq
from collections import deque

from signkeys.core.signs import SPACE
from signkeys.decoding.evidence import Moment
from signkeys.decoding.movement import furthest
from signkeys.decoding.ticks import TICK_S

_SURE, _LIKELY, _LIKELY_IN_A_WORD = 0.9, 0.18, -0.2
_HIGHEST, _LOWEST = 1.2, -0.7  # So that the signer can change from the one to the other without lowering the hand.
_NEXT_WORD, _NEXT_WORD_TICKS = 0.6, 90

# A shape that is torn between two letters is clearer than one that is like none. Held by someone as slow as no
# sign is, it is clear enough: a learner's letters are often torn.
_CLEAR, _RUNNER_UP = 0.75, 0.55
_UNCLEAR_COST, _UNCLEAR_LOWEST = 1.5, -0.3  # An unclear letter is not given up: clear ones may follow it.
_STILL, _BLURRED = 0.7, 5.0  # Palms a second.
_TRAVEL_COST, _OTHER_HAND_COST = 0.35, 5.0
# Several letters in one place. Signs turn the wrist and repeat themselves, so a letter counts by how far its
# fingers are from those of the last few.
_LETTER_GAIN, _LETTER_CHANCE, _LETTER_SPEED, _OTHER_FINGERS_PALMS, _REMEMBERED = 0.8, 0.7, 3.0, 0.25, 3
_FIRST_LETTER_SPEED = 12.0  # It is formed on the way up.
_SAME_FINGERS = ("dglpqtx", "hknpruv", "ijy")  # A sign may go from one of a set to another, so that counts half.
_STROKE_GAIN, _STROKE_PALMS = 0.1, 3.3


class SpellingOdds:
    def __init__(self) -> None:
        self.level = 0.0
        self._letters: deque[tuple[str, tuple[float, ...]]] = deque(maxlen=_REMEMBERED)
        self._drawn_palms = 0.0
        self._sent_tick, self._in_word = -_NEXT_WORD_TICKS, False

    @property
    def sure(self) -> bool:
        """Enough to send a letter while the movement goes on."""
        return self.level > _SURE

    @property
    def likely(self) -> bool:
        """Enough to send it once the movement is over."""
        return self.level > (_LIKELY_IN_A_WORD if self._in_word else _LIKELY)

    @property
    def lost(self) -> bool:
        return self.level <= _LOWEST

    def sent(self, now: Moment) -> None:
        self._sent_tick, self._in_word = now.tick, True

    def trust(self) -> None:
        """The signer has just given a command or a taught sign, so they are talking to SignKeys."""
        self.level, self._drawn_palms = _HIGHEST, 0.0

    def rest(self) -> None:
        """A hand that spells from where it lies has to prove it."""
        self.level, self._drawn_palms = _LOWEST, 0.0
        self._in_word = False
        self._letters.clear()

    def begin(self, now: Moment) -> None:
        """The hand is raised."""
        self.level = _NEXT_WORD * (now.tick - self._sent_tick < _NEXT_WORD_TICKS)

    def stroke_ended(self) -> None:
        self._drawn_palms = max(self._drawn_palms - _STROKE_PALMS, 0)
        self.level += _STROKE_GAIN

    def excuse(self) -> None:
        """The travel so far was the rest of a stroke."""
        self._drawn_palms = 0.0

    def weigh(self, now: Moment, travel_palms: float, drawing: bool) -> None:
        """Travel while `drawing` counts only if no stroke comes of it."""
        self._drawn_palms += travel_palms
        gain = -_OTHER_HAND_COST * now.motion.other_hand * TICK_S
        if not drawing:
            gain, self._drawn_palms = gain - _TRAVEL_COST * self._drawn_palms, 0.0
        if now.motion.measured:
            speed = abs(now.motion.palm.velocity)
            gain += self._of_shape(now, speed, drawing) * TICK_S + self._of_letter(now, speed)
        self.level = min(max(self.level + gain, _LOWEST), _HIGHEST)
        self._in_word &= not self.lost

    def _of_shape(self, now: Moment, speed: float, drawing: bool) -> float:
        first, second = heapq.nlargest(2, now.chances.values())
        either = first + second * (1 if now.slow else _RUNNER_UP)
        clarity = 1 if drawing else (either - _CLEAR) / (1 - _CLEAR)
        if clarity > 0:
            return min(clarity, 1) / (1 + (speed / _STILL) ** 2)
        counts = speed < _BLURRED and not now.command and self.level > _UNCLEAR_LOWEST
        return _UNCLEAR_COST * clarity * counts

    def _of_letter(self, now: Moment, speed: float) -> float:
        symbol, reach, letters = now.likeliest, now.motion.reach, self._letters
        if symbol == SPACE or now.chances[symbol] < _LETTER_CHANCE or not now.likeliest_s:
            return 0
        if speed > (_LETTER_SPEED if letters else _FIRST_LETTER_SPEED):
            return 0
        half = bool(letters) and any({symbol, letters[-1][0]} <= set(each) for each in _SAME_FINGERS)
        apart_palms = min((0 if other == symbol else furthest(reach, its) for other, its in letters), default=0)
        if letters and letters[-1][0] == symbol:
            letters.pop()
        letters.append((symbol, reach))
        return _LETTER_GAIN * min(apart_palms / _OTHER_FINGERS_PALMS, 1) / (1 + half)
