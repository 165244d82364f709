"""Joins two opinions of whether the hand is spelling, with how clearly it has been read.

The rules know better that a few different letters in one place are a word. The network knows better a quick lone
letter from a sign. Each alone lets more signs through, or loses more short words, than the two together.
"""

import heapq
from pathlib import Path

import numpy as np

from signkeys.core.hand import hanging
from signkeys.core.network import StatefulNetwork
from signkeys.core.scores import INDEX, OTHER, Scores
from signkeys.core.signs import NOTHING, Alphabet
from signkeys.decoding.features import FOR_THE_JUDGE
from signkeys.decoding.judging.arm import Arm
from signkeys.decoding.judging.movement import Movement
from signkeys.decoding.judging.odds import HIGHEST, SpellingOdds
from signkeys.decoding.tokens import STROKES

_RULES_FOR, _RULES_AGAINST, _NETWORK, _FOLLOWS = 4.5, 2.5, 0.5, 0.1  # The last is of the way to each tick's opinion.
_READ, _EACH_LETTER, _MOST_LETTERS, _LATELY_TICKS = 0.4, 0.8, 3, 60
_SURE, _LIKELY, _LIKELY_IN_A_WORD, _LOST = 4.6, 1.4, 0.0, -2.0
_SUREST_LOGIT = 3.0  # It is too sure of fiddling that it has not seen the like of.
_SLOW, _UNCLEAR = 0.1, -0.25
_ONE_REPORT_TICKS = 3
_DRAWN_WITH = {"j": "i", "z": "dgxtl"}
_NEXT_WORD, _NEXT_WORD_TICKS = 0.6, 90


class Judge:
    def __init__(self, models: Path) -> None:
        self._network = StatefulNetwork(models / "judge.tflite")
        self._movement, self._arm, self._odds = Movement(), Arm(), SpellingOdds()
        self._opinion = self._by_rule = self._before_the_stroke = 0.0
        self._last = NOTHING
        self._letters: dict[str, tuple[int, float]] = {}
        """Those that were lately read: when, and how clearly."""
        self._tick, self._sent_tick, self._in_word = 0, -_NEXT_WORD_TICKS, False

    @property
    def sure(self) -> bool:
        """Enough to send a letter while the movement goes on."""
        return self._level > _SURE

    @property
    def likely(self) -> bool:
        """Enough to send it once the movement is over."""
        return self._level > (_LIKELY_IN_A_WORD if self._in_word else _LIKELY)

    @property
    def spells(self) -> bool:
        """By its movement alone, whatever has been read."""
        return self._opinion > _LIKELY

    @property
    def lost(self) -> bool:
        return self._opinion < _LOST

    @property
    def conversing(self) -> bool:
        """The hand is signing or fidgeting, and not spelling."""
        return self._opinion < 0 and self._arm.travel_palms > 0

    @property
    def _level(self) -> float:
        # Where the rules see no clear shape, several letters are as likely a sign that opens and closes.
        most = _MOST_LETTERS if self._by_rule > _UNCLEAR else 1
        return self._opinion + _EACH_LETTER * sum(heapq.nlargest(most, (each for _, each in self._letters.values())))

    def forget(self) -> None:
        """The hand has been away for a while."""
        self._network.forget()
        self._opinion = self._by_rule = 0.0

    def weigh(self, scores: Scores | None, features: np.ndarray, alphabet: Alphabet, hurried: float) -> None:
        arm, odds, was_lowered = self._arm, self._odds, self._arm.lowered
        motion, self._tick = self._movement.measure(scores), self._tick + 1
        if len(self._letters) > 1:
            oldest = min(self._letters, key=self._letters.__getitem__)
            if self._tick - self._letters[oldest][0] > _LATELY_TICKS:
                del self._letters[oldest]
        arm.follow(motion, bool(scores and scores.shapes[INDEX[OTHER]] > 0.5 and hanging(scores.points)))
        if arm.at_rest:
            odds.rest()
        elif was_lowered and not arm.lowered:
            odds.level = _NEXT_WORD * (self._tick - self._sent_tick < _NEXT_WORD_TICKS)
        learned = min(self._network(features[FOR_THE_JUDGE]).item(0), _SUREST_LOGIT)
        if scores:
            odds.weigh(scores, alphabet, motion, arm.travel_palms, hurried < _SLOW)
            # Until the reader has reported the drop, it is what came before it that is asked about.
            if not (arm.dropping or (arm.lowered and self._letters)):
                self._by_rule = odds.level
            self._opinion += _FOLLOWS * (_trusted(self._by_rule) + _NETWORK * learned - self._opinion)
        if self.lost:
            self._in_word, self._letters = False, {}

    def read(self, symbol: str, chance: float) -> None:
        """The reader has reported this. The travel of a J or a Z no longer counts against it."""
        if symbol in STROKES and self._last not in _DRAWN_WITH.get(symbol, self._last):
            return  # The reader knows no other movement, so it takes any for a stroke.
        if chance > _READ:
            # Signs repeat themselves, so a letter that is only doubled speaks for nothing.
            again = self._letters.keys() == {symbol} and self._tick - self._letters[symbol][0] > _ONE_REPORT_TICKS
            self._letters[symbol] = self._tick, chance * (not again)
        if symbol in STROKES and chance > 0.5:
            self._restore(self._before_the_stroke)
        elif chance > 0.5:
            self._last, self._before_the_stroke = symbol, max(self._odds.level, 0)

    def sent(self) -> None:
        self._sent_tick, self._in_word, self._arm.lowered = self._tick, True, self._arm.at_rest

    def word_ended(self) -> None:
        self._in_word, self._letters, self._last = False, {}, NOTHING

    def trust(self) -> None:
        """The signer has just given a command or a taught sign, so they are talking to SignKeys."""
        self._restore(HIGHEST)
        self._opinion = max(self._opinion, _SURE)

    def _restore(self, level: float) -> None:
        self._opinion += max(_trusted(level) - _trusted(self._by_rule), 0)
        self._odds.level = self._by_rule = max(self._odds.level, self._by_rule, level)
        self._arm.lowered = False


def _trusted(by_rule: float) -> float:
    """The rules are seldom wrong for spelling, and often against a learner's unclear letter."""
    return by_rule * (_RULES_FOR if by_rule > 0 else _RULES_AGAINST)
