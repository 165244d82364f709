"""Runs the reading network a tick at a time, and sees that a long hold is reported exactly once.

The network reports a letter in one tick, which suits letters that run into each other. It is less sure in which tick
of a learner's three seconds to do so, and may spread its report thinly or repeat it. What the hand is holding, it knows
at every tick.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.network import StatefulNetwork, softmax
from signkeys.decoding import tuning
from signkeys.decoding.features import FOR_THE_READER
from signkeys.decoding.tokens import BLANK, TOKENS

_SILENCE = np.array([token == BLANK for token in TOKENS], np.float32)


class Evidence(NamedTuple):
    tokens: np.ndarray = _SILENCE
    """The chance that each of `TOKENS` is new in this tick."""
    hurried: float = 0.0
    """That the signer is quick enough to run words together."""
    opens_word: float = 0.0
    """That a letter which is reported now begins a word, although no gap was marked."""


class ReadingNetwork:
    def __init__(self, models: Path) -> None:
        self._network = StatefulNetwork(models / "reader.tflite")
        self._let_go()

    def forget(self) -> None:
        self._network.forget()
        self._let_go()

    def weigh(self, features: np.ndarray) -> Evidence:
        logits, count = self._network(features[FOR_THE_READER]), len(TOKENS)
        tokens, held = softmax(np.array([logits[:count], logits[-count:]]))
        hurried, opens_word = (1 / (1 + np.exp(-logits[count:-count].clip(-12, 12)))).tolist()
        return Evidence(self._once_a_hold(tokens, held, hurried > 0.5), hurried, opens_word)

    def _once_a_hold(self, tokens: np.ndarray, held: np.ndarray, hurried: bool) -> np.ndarray:
        chance = 1 - tokens.item(0)
        if held.item(0) > 0.5:  # Between two letters.
            kept = self._kept * (self._reported < 0.5)
            self._let_go()
            return _as_chances(tokens + kept) if kept.any() else tokens
        self._ticks, self._held = self._ticks + 1, self._held * tuning.HOLD_FADES + held
        if self._ticks < tuning.LONG_HOLD_TICKS and (hurried or (chance > tuning.CLEAR and self._reported < 0.5)):
            self._reported += chance
            return tokens
        if self._reported > 0.5:
            return _SILENCE
        if self._ticks < tuning.LONG_HOLD_TICKS:
            self._kept = np.maximum(self._kept, tokens * (1 - _SILENCE))
            return _SILENCE
        self._reported = 1.0
        return _as_chances(self._held * (1 - _SILENCE) / self._held[1:].sum())

    def _let_go(self) -> None:
        self._ticks, self._reported = 0, 0.0
        self._held, self._kept = np.zeros((2, len(TOKENS)), np.float32)
        """What the hand has lately been holding, and the doubtful reports of it that wait for the hold's end."""


def _as_chances(tokens: np.ndarray) -> np.ndarray:
    """With the blank's made up to 1, or the others' cut down to it."""
    tokens = tokens / max(tokens[1:].sum(), 1)
    tokens[0] = 1 - tokens[1:].sum()
    return tokens
