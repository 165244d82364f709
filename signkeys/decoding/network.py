"""Runs the reading network a tick at a time, and sees that a long hold is reported exactly once.

The network reports a letter in one tick, which suits letters that run into each other. It is less sure in which tick
of a learner's three seconds to do so, and may spread its report thinly or repeat it. What the hand is holding, it knows
at every tick.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.network import StatefulNetwork, softmax
from signkeys.core.scores import FLAT, INDEX
from signkeys.core.signs import MOVEMENTS
from signkeys.decoding import tuning
from signkeys.decoding.features import FOR_THE_READER
from signkeys.decoding.tokens import BLANK, TOKENS

_SILENCE = np.array([token == BLANK for token in TOKENS], np.float32)
_SHAPED, _SHAPES = np.array([(at, INDEX[each]) for at, each in enumerate(TOKENS) if each in INDEX and each != FLAT]).T
_OUTPUTS = 2 * len(TOKENS) + 2
_SUREST_LOGIT = 9.0  # The search divides by what is left to 1.
# A report is of the oldest of the last few ticks.
_REMEMBERED_TICKS, _REPORTED_TICKS = tuning.LOOKAHEAD_TICKS + 1, tuning.LOOKAHEAD_TICKS - tuning.SOONEST_TICKS + 2


class Evidence(NamedTuple):
    tokens: np.ndarray = _SILENCE
    """The chance that each of `TOKENS` is new in this tick."""
    hurried: float = 0.0
    """That the signer is quick enough to run words together."""
    opens_word: float = 0.0
    """That a letter which is reported now begins a word, although no gap was marked."""
    held: float = 0.0
    """Of the likeliest thing that the hand is holding."""


def check_reader(models: Path) -> None:
    """That the folder holds a reading network with this release's features and tokens."""
    try:
        network = StatefulNetwork(models / "reader.onnx")
        fits = (network.features, len(network(np.zeros(network.features)))) == (FOR_THE_READER.stop, _OUTPUTS)
    except (SignKeysError, ValueError, IndexError):
        fits = False
    if not fits:
        raise SignKeysError(f"{models} holds no reader that `signkeys train` of this release has written.")


class ReadingNetwork:
    def __init__(self, models: Path) -> None:
        self._network = StatefulNetwork(models / "reader.onnx")
        self._hold = _Hold()
        self._shapes: deque[np.ndarray | None] = deque([None] * _REMEMBERED_TICKS, _REMEMBERED_TICKS)

    @property
    def holding(self) -> bool:
        return self._hold.ticks > 0

    def forget(self) -> None:
        self._network.forget()
        self._hold = _Hold()

    def weigh(self, features: np.ndarray, shapes: np.ndarray | None) -> Evidence:
        logits, count = self._network(features[FOR_THE_READER]), len(TOKENS)
        tokens, held = softmax(np.array([logits[:count], logits[-count:]]))
        flags = logits.item(count) - tuning.UNHURRIED_BIAS, logits.item(count + 1)
        hurried, opens_word = (1 / (1 + math.exp(-min(each, _SUREST_LOGIT))) for each in flags)
        tokens = self._once_a_hold(tokens, held, hurried > 0.5)
        self._shapes.append(shapes)
        tokens = tokens if tokens.item(0) > tuning.SILENT else self._with_scores(tokens)
        return Evidence(tokens, hurried, opens_word, held[1:].max().item())

    def _with_scores(self, tokens: np.ndarray) -> np.ndarray:
        """Tier 1 has learned from real hands, and may be calibrated, so it has a second say in which letter it is."""
        seen = [each for each in islice(self._shapes, _REPORTED_TICKS) if each is not None]
        letters = tokens[_SHAPED]
        if not (seen and letters.any()):
            return tokens
        weighed = letters * (np.mean(seen, axis=0)[_SHAPES] + tuning.UNLIKELY) ** tuning.TIER_1
        tokens = tokens.copy()
        tokens[_SHAPED] = weighed * (letters.sum() / weighed.sum())
        return tokens

    def _once_a_hold(self, tokens: np.ndarray, held: np.ndarray, hurried: bool) -> np.ndarray:
        hold, token, chance = self._hold, int(tokens.argmax()), 1 - tokens.item(0)
        # A hold that waits to be reported is not given up at the first doubt.
        waiting = hold.ticks and hold.reported < 0.5 and not hurried
        between = held.item(0) > (tuning.SURELY if waiting else 0.5)
        overtaken = hurried and hold.reported > 0.5 and token not in (0, hold.likeliest)
        if hold.ticks and (between or overtaken or held.item(hold.likeliest) < tuning.NO_LONGER):
            late = hold.report() if hold.reported < 0.5 and chance < 0.5 else None
            self._hold = _Hold(before=hold.likeliest if hold.reported > 0.5 else hold.before)
            if late is not None:
                return late
        hold = self._hold
        if between:
            hold.before = token or hold.before
            return tokens
        hold.add(held)
        if hold.ticks >= tuning.LONG_HOLD_TICKS:
            hold.kept_back = max(hold.kept_back, chance)
            return hold.report() if hold.reported < 0.5 < hold.chance else _SILENCE
        if hurried or (hold.reported < 0.5 and (chance > tuning.CLEAR or TOKENS[token] in MOVEMENTS)):
            hold.reported += chance
            return tokens if hurried else _sharpened(tokens)
        hold.kept_back = max(hold.kept_back, chance)
        return _SILENCE


@dataclass(slots=True)
class _Hold:
    before: int = 0
    """The token of the last hold that was reported."""
    ticks: int = 0
    lately: np.ndarray = field(default_factory=lambda: 0 * _SILENCE)
    likeliest: int = 0
    """What it has looked like, until it is reported."""
    reported: float = 0.0
    kept_back: float = 0.0
    """The chance that it has been reported, and the best of the reports that were too doubtful."""

    @property
    def chance(self) -> float:
        """That it is a letter of its own. The same letter again needs a surer report, whatever its length."""
        if self.likeliest == self.before:
            return self.kept_back**2
        return max(self.kept_back, min(self.ticks / tuning.LONG_HOLD_TICKS, 1) - self.reported)

    def add(self, held: np.ndarray) -> None:
        self.ticks += 1
        if self.reported < 0.5:
            self.lately = self.lately * tuning.HOLD_FADES + held * (1 - _SILENCE)
            self.likeliest = int(self.lately.argmax())

    def report(self) -> np.ndarray:
        chance = self.chance**2 / (self.chance**2 + (1 - self.chance) ** 2)
        self.reported += chance
        return chance * _sharpened(self.lately) + (1 - chance) * _SILENCE


def _sharpened(chances: np.ndarray) -> np.ndarray:
    """So that English cannot overrule a letter that was clear."""
    return chances**2 / (chances @ chances)
