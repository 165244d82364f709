"""How likely it is that one word was read as another, given what else the hand looked like.

Costs are minus the natural log of a probability.
"""

import math
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from signkeys.core.scores import CONFUSABLE_SETS
from signkeys.core.signs import Glimpses

_SLIP, _LOOK_ALIKE, _DOUBLE, _STRAY, _GLIMPSED = 10.0, 7.0, 3.5, 7.0, 1.0
_FARTHEST = 15.0  # Two slips that nothing speaks for make another word, however likely that is.


class Misreading:
    def __init__(self, read: str, glimpses: Sequence[Glimpses]) -> None:
        """There are `glimpses` for the last few of the letters `read`, or for all."""
        self.read = read
        self._seen = [dict(each) for each in [*[()] * len(read), *glimpses, ()][-len(read) - 1 :]]

    def cost(self, meant: str) -> float:
        read, cost = self.read, 0.0
        for slip in Levenshtein.editops(read, meant):
            kind, at, meant_at = slip.tag, slip.src_pos, slip.dest_pos
            if kind == "replace":
                cost += self._replacing(at, meant[meant_at])
            elif kind == "insert":
                cost += min(_DOUBLE if _doubled(meant, meant_at) else _SLIP, self._glimpsed(meant[meant_at], at))
            else:
                cost += _DOUBLE if _doubled(read, at) else _STRAY
        cost = min(cost, _SLIP) if sorted(read) == sorted(meant) else cost
        return cost if cost <= _FARTHEST else math.inf

    def other_readings(self) -> Iterator[tuple[str, float]]:
        """With one letter changed for, or led by, one that was glimpsed."""
        read = self.read
        for at, seen in enumerate(self._seen[:-1]):
            for letter in sorted(seen.keys() - set(read[max(at - 1, 0) : at + 1])):
                yield read[:at] + letter + read[at + 1 :], self._replacing(at, letter) + _GLIMPSED
                yield read[:at] + letter + read[at:], self._glimpsed(letter, at) + _GLIMPSED

    def _replacing(self, at: int, letter: str) -> float:
        alike = any(self.read[at] in letters and letter in letters for letters in CONFUSABLE_SETS)
        # The rest of a letter's hold is among the next one's glimpses.
        return min(_LOOK_ALIKE if alike else _SLIP, self._glimpsed(letter, at), self._glimpsed(letter, at + 1))

    def _glimpsed(self, letter: str, at: int) -> float:
        chance = self._seen[at].get(letter)
        return _GLIMPSED - math.log(chance) if chance else math.inf


def _doubled(word: str, at: int) -> bool:
    return word[at] in (word[at - 1 : at], word[at + 1 : at + 2])
