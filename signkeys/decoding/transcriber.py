"""Feeds the reading network's reports to the search. It takes every movement for spelling."""

from collections import deque
from pathlib import Path

import numpy as np

from signkeys.core.scores import LETTERS
from signkeys.core.signs import NOTHING, SPACE, SPELLING, STROKES, TEN, Context
from signkeys.decoding import tuning
from signkeys.decoding.lexicon import Lexicon
from signkeys.decoding.movement import Clues
from signkeys.decoding.network import Evidence, ReadingNetwork
from signkeys.decoding.search import Search
from signkeys.decoding.tokens import symbol_chances
from signkeys.decoding.writing import Posteriors

_RECENT_SYMBOLS = 3
_LEAST_LOG = -9.0


class Transcriber:
    def __init__(self, models: Path, lexicon: Lexicon) -> None:
        self.network, self._lexicon = ReadingNetwork(models), lexicon
        self.search: Search | None = None
        """One begins with the first symbol after `drop`, from the text as it is by then."""
        self._evidence, self._now, self._fit = Evidence(), Posteriors(0, {NOTHING: 1.0}), (0.0, 0.0)
        self._recent: deque[str] = deque(maxlen=_RECENT_SYMBOLS)
        self._kind, self._gap = (False, False, False), 0.0

    @property
    def symbol(self) -> str:
        """The likeliest in this tick."""
        return max(self._now.chances, key=self._now.chances.__getitem__)

    @property
    def gap(self) -> bool:
        """The signer has just marked one."""
        return self._gap > 0.5

    @property
    def hurried(self) -> bool:
        return self._evidence.hurried > 0.5

    @property
    def clues(self) -> Clues:
        chances, symbol, evidence = self._now.chances, self.symbol, self._evidence
        reading = 1 - chances[NOTHING], chances[symbol] * bool(symbol), *self._kind
        return Clues(*reading, evidence.held, evidence.hurried, *(max(each, _LEAST_LOG) / 4 for each in self._fit))

    def hear(self, tick: int, features: np.ndarray, shapes: np.ndarray | None, context: Context) -> None:
        self._evidence = evidence = self.network.weigh(features, shapes)
        chances = symbol_chances(evidence.tokens, context)
        after_a_letter = self.search and self.search.has_english and self.search.best[-1:].isalpha()
        # Without a gap before it, an unhurried signer's open hand is the flat one.
        self._gap = chances.pop(SPACE, 0) + (chances.pop("5", 0) if after_a_letter and not self.hurried else 0)
        chances[NOTHING] += self._gap
        silent = chances[NOTHING] > tuning.SILENT or self.gap
        self._now = Posteriors(tick, {NOTHING: 1.0} if silent else chances, evidence.hurried, evidence.opens_word)
        if symbol := self.symbol:
            drawn = symbol == TEN or any(each in STROKES.get(symbol, "") for each in self._recent)
            self._kind = symbol not in self._recent, drawn, not drawn and symbol not in LETTERS
            self._recent.append(symbol)

    def advance(self, context: Context) -> bool:
        """Searches what was just heard. Says whether the best text may have changed."""
        if self.search is None and len(self._now.chances) > 1:
            self.begin(context)
        if changed := bool(self.search and self.search.advance(self._now)):
            self._fit = self.search.fit if self.search else self._fit
        return changed

    def begin(self, context: Context) -> Search:
        twins = context.digits and context.alphabet is SPELLING
        self.search = self.search or Search(self._lexicon, context.before, twins)
        return self.search

    def drop(self) -> None:
        self.search, self._fit = None, (0.0, 0.0)
        self._recent.clear()
