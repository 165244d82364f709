"""Spelling against not spelling by rule, from the rise of the hand to its drop.

The odds are in seconds of a clear letter on a hand that keeps perfectly still.
"""

import heapq
from collections import deque

from signkeys.core.scores import INDEX, OTHER, Scores
from signkeys.core.signs import NOTHING, SPACE, Alphabet
from signkeys.decoding.judging.movement import Motion
from signkeys.decoding.ticks import TICK_S

HIGHEST, LOWEST = 1.2, -0.7  # So that the signer can change from the one to the other without lowering the hand.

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


class SpellingOdds:
    def __init__(self) -> None:
        self.level, self._likeliest = 0.0, NOTHING
        self._letters: deque[tuple[str, tuple[float, ...]]] = deque(maxlen=_REMEMBERED)

    def rest(self) -> None:
        """A hand that spells from where it lies has to prove it."""
        self.level = LOWEST
        self._letters.clear()

    def weigh(self, scores: Scores, alphabet: Alphabet, motion: Motion, travel_palms: float, slow: bool) -> None:
        gain = -_OTHER_HAND_COST * motion.other_hand * TICK_S - _TRAVEL_COST * travel_palms
        chances = dict(zip(alphabet.symbols, alphabet.chances(scores.shapes).tolist(), strict=True))
        command = chances.pop(NOTHING) - scores.shapes[INDEX[OTHER]] > 0.5
        before, self._likeliest = self._likeliest, max(chances, key=chances.__getitem__)
        if motion.measured:
            speed, (first, second) = abs(motion.velocity), heapq.nlargest(2, chances.values())
            gain += self._of_shape(first + second * (1 if slow else _RUNNER_UP), speed, command) * TICK_S
            if self._likeliest == before != SPACE and first >= _LETTER_CHANCE:
                gain += self._of_letter(before, motion.reach, speed)
        self.level = min(max(self.level + gain, LOWEST), HIGHEST)

    def _of_shape(self, chance: float, speed: float, command: bool) -> float:
        if (clarity := (chance - _CLEAR) / (1 - _CLEAR)) > 0:
            return min(clarity, 1) / (1 + (speed / _STILL) ** 2)
        return _UNCLEAR_COST * clarity * (speed < _BLURRED and not command and self.level > _UNCLEAR_LOWEST)

    def _of_letter(self, symbol: str, reach: tuple[float, ...], speed: float) -> float:
        letters = self._letters
        if speed > (_LETTER_SPEED if letters else _FIRST_LETTER_SPEED):
            return 0
        if letters and letters[-1][0] == symbol:
            letters[-1] = symbol, reach
            return 0
        half = bool(letters) and any({symbol, letters[-1][0]} <= set(each) for each in _SAME_FINGERS)
        apart_palms = min((0 if other == symbol else _furthest(reach, its) for other, its in letters), default=0)
        letters.append((symbol, reach))
        return _LETTER_GAIN * min(apart_palms / _OTHER_FINGERS_PALMS, 1) / (1 + half)


def _furthest(these: tuple[float, ...], those: tuple[float, ...]) -> float:
    return max(abs(this - that) for this, that in zip(these, those, strict=True))
