"""Finds each character of a known text in a recording of it, by what the CTC model says is being held.

A signer's own form of a letter may be read as another. So any hold may be the letter that is due, and what it is read
as only settles which hold is whose.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.hand import NO_HAND
from signkeys.core.resources import MODELS
from signkeys.core.scores import FLAT, SHAPES, Scores, Sighting
from signkeys.core.signs import SPELLING, signs_of
from signkeys.decoding.ctc_model import BLANK, HELD_LAG_TICKS, TOKENS, CtcModel
from signkeys.decoding.features import SEEN, SPEEDS, features
from signkeys.decoding.ticks import TICK_S, Ticker

_OWN_FORM, _STRAY, _NO_HOLD = 0.05, 0.03, 1e-3
"""The chances of a letter while another is held, of a hold between two letters, and of a letter that is not held."""
_STILL_PALMS_PER_S = 0.6
_MIDDLE = (0.15, 0.85)  # A stretch's ends are on the way from and to other letters.
_BETWEEN = [TOKENS.index(BLANK), TOKENS.index(FLAT)]
_READ_AS = {
    token: [at for at, each in enumerate(TOKENS) if token in (each, SPELLING.meanings.get(each))] for token in TOKENS
}


class Found(NamedTuple):
    letter: str
    frames: list[Scores]
    """The middle of its stretch."""
    start_s: float
    length_s: float


def letters_of(text: str) -> list[str]:
    """A double letter is one stretch."""
    return [each for each, _ in groupby(signs_of(text)) if each in TOKENS]


def align(text: str, sightings: Iterable[Sighting], models: Path = MODELS) -> list[Found]:
    """In order. A letter for which the hand is unseen is missing."""
    ticker, letters = Ticker(), letters_of(text)
    ticks = [scores for sighting in sightings for _, scores in ticker.ticks(*sighting)]
    if not any(ticks):
        return []
    shapes = np.array([each.shapes if each else np.zeros(len(SHAPES)) for each in ticks])
    hands = np.array([each.hands if each else [NO_HAND] * 2 for each in ticks])
    found = []
    for letter, its in zip(letters, stretches(held_in(shapes, hands, models), letters), strict=False):
        if seen := [each for each in ticks[its.start : its.stop] if each]:
            first, last = (int(share * len(seen)) for share in _MIDDLE)
            found.append(Found(letter, seen[first : last + 1], its.start * TICK_S, len(its) * TICK_S))
    return found


def held_in(shapes: np.ndarray, hands: np.ndarray, models: Path) -> np.ndarray:
    """(ticks, TOKENS) the chance that each is being held. The arguments are as for `features`."""
    shapes, hands = (np.concatenate([each, each[-1:].repeat(HELD_LAG_TICKS, axis=0)]) for each in (shapes, hands))
    model, rows = CtcModel(models), features(shapes, hands)
    held = np.array([model.step(each).held for each in rows])[HELD_LAG_TICKS:]
    # The network knows no hold of a shape that is like no letter, so a hand that keeps still is not on its way.
    speeds = 2 * np.sinh(rows[: len(held), SPEEDS])
    held[:, 0] *= 1 - rows[: len(held), SEEN] * np.exp(-np.square(speeds / _STILL_PALMS_PER_S).mean(axis=1))
    return held


def stretches(held: np.ndarray, tokens: Sequence[str]) -> list[range]:
    """The likeliest ticks of each token, by Viterbi's method. None if there are too few ticks."""
    if not 0 < len(tokens) <= len(held):
        return []
    holding = held[:, _BETWEEN].sum(axis=1) < 0.5
    # The states are the time before the first token, that token, the time after it, and so on.
    costs = np.tile(np.log(1 - (1 - _STRAY) * holding)[:, None], 2 * len(tokens) + 1)
    for at, token in enumerate(tokens):
        costs[:, 2 * at + 1] = np.log(held[:, _READ_AS[token]].sum(axis=1) + _OWN_FORM * holding + _NO_HOLD)
    best, moves = np.full(costs.shape[1] + 2, -np.inf), np.zeros(costs.shape, np.int8)
    best[2], no_skip = 0, np.where(np.arange(costs.shape[1]) % 2, 0, -np.inf)
    for tick, its in enumerate(costs):
        ways = np.array([best[2:], best[1:-1], best[:-2] + no_skip])
        moves[tick], best[2:] = ways.argmax(axis=0), ways.max(axis=0) + its
    state, path = costs.shape[1] - 1 - int(best[-2] > best[-1]), np.zeros(len(held), int)
    for tick in reversed(range(len(held))):
        path[tick], state = state, state - int(moves[tick, state])
    return [range(*path.searchsorted([state, state + 1]).tolist()) for state in range(1, costs.shape[1], 2)]
