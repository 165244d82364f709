"""Reads spelling at whatever pace it comes, and gives out only what is settled. The rest is its tail."""

import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.core.scores import Scores
from signkeys.core.signs import MARKS, MOVEMENTS, SPACE, Context, Spelled
from signkeys.decoding import tuning
from signkeys.decoding.features import FeatureStream
from signkeys.decoding.judge import Judge
from signkeys.decoding.lexicon import APOSTROPHE, Lexicon
from signkeys.decoding.search import Search
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.decoding.transcriber import Transcriber

_STROKE_STARTS = "idgx1"
_NUMBER_OR_WORD = re.compile(rf"(?<![a-z'])[\d{''.join(tuning.TWINS)}]+\Z")
_LONGEST_TAIL = 30
_RESTING_TICKS = 4 * TICKS_PER_S  # With no hand for this long the networks cost nothing, and then start afresh.


class AutomaticReader:
    lag_s = tuning.LOOKAHEAD_TICKS * TICK_S
    """What it reads now, the hand showed this long ago."""

    def __init__(self, models: Path, lexicon: Lexicon | None = None, reader: Path | None = None) -> None:
        """The reading network may come from another folder, `reader`."""
        self.tail: list[Spelled] = []
        """The likeliest reading of what is not sent yet."""
        self.undecided_from_s = math.inf
        """What the hand has shown since then may yet turn out to be a word sign."""
        self._features, self._judge = FeatureStream(), Judge(models)
        self._transcriber, self._context = Transcriber(reader or models, lexicon or Lexicon(models)), Context()
        self._tick, self._time_s = 0, 0.0
        self._vouched_tick = self._ignored_tick = 0
        """Until when the judge was sure of what was reported, and until when nothing that is reported counts."""
        self._held_ticks = 0
        """Since the last symbol was reported, not counting any movement."""
        self._in_a_gap, self._in_a_word = True, False
        self._likely_until_s = -math.inf
        self._since_a_sign: set[str] | None = None
        """The symbols that have followed a word sign with no gap. One alone is only the shape that it ended in."""
        self._gap_waits = False
        """A word has ended, and its last letters may yet be a word sign's."""

    @property
    def conversing(self) -> bool:
        """The hand is signing or fidgeting, and not spelling."""
        return self._judge.conversing

    @property
    def spells(self) -> bool:
        return self._judge.fairly_sure

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Spelled]:
        self._tick, self._time_s = self._tick + 1, time_s
        self._follow(context)
        features, transcriber = self._features.next(scores), self._transcriber
        if self._features.unseen_ticks >= _RESTING_TICKS:
            if self._features.unseen_ticks == _RESTING_TICKS:
                transcriber.network.forget()
                self._judge.forget()
            return [] if self._in_a_gap else self.end_word()
        transcriber.hear(self._tick, features, scores.shapes if scores else None, context)
        self._held_ticks = 0 if transcriber.symbol else self._held_ticks + transcriber.network.holding
        ended = self.end_word() if self._gap_waits and (transcriber.symbol or not self._undecided) else []
        return ended + self._read(features)

    def offer(self, symbol: str, text: str, start_s: float, end_s: float, remoteness: float) -> bool:
        """Has the search weigh a word sign against the letters of its stretch. It comes out as `symbol`, which is not
        ASCII, if it wins. Says whether it leads."""
        search, ticks = self._transcriber.begin(self._context), range(self._tick_of(start_s), self._tick_of(end_s) + 1)
        odds = math.exp(tuning.NEARNESS * (tuning.EVEN_REMOTENESS - remoteness) - self._judge.odds)
        contested = any(tick in ticks for tick in search.unsent[1])
        search.offer(symbol, text, ticks, odds if contested else tuning.NEGLIGIBLE**-2)
        self._in_a_gap = False
        self._show()
        return symbol in search.best

    def finish(self) -> list[Spelled]:
        """The recording has ended, and the hand is gone with it."""
        spelled, self.undecided_from_s = [], math.inf
        while not (self._features.gone and self._in_a_gap):
            spelled += self.read(self._time_s + TICK_S, None, self._context)
        return spelled[:-1] if spelled and spelled[-1].symbol == SPACE else spelled

    def end_word(self) -> list[Spelled]:
        """The signer has marked a gap: the tail, as far as it was spelling, and a space."""
        self._weigh_the_end()
        space = Spelled(SPACE, self._time_s - self.lag_s, self._search.rivals() if self._search else ())
        spelled = self.take(len(self.tail) if self._judge.likely and not self._trails else self._vouched())
        if self._in_a_word:
            self._judge.spelled()
        self.drop()
        self._in_a_gap, self._in_a_word, self._since_a_sign = True, False, None
        return [*spelled, space]

    def interrupt(self, word_ends: bool) -> list[Spelled]:
        """A command has been signed. Unless the `word_ends` with it, the tail is sent just as it was shown."""
        if word_ends:
            self._weigh_the_end()
        spelled = self.take(len(self.tail))
        self._judge.trust()
        self.drop()
        self._in_a_gap, self._since_a_sign = False, None
        return spelled

    def take(self, count: int) -> list[Spelled]:
        """The tail's first symbols, settled or not. They are not read again."""
        if not (count and self._search):
            return []
        self._search.send(count)
        taken, self.tail, self._in_a_word = self.tail[:count], self.tail[count:], True
        if (sign := next((each for each in taken if not each.symbol.isascii()), None)) is None:
            return taken
        self._judge.explain()
        self._since_a_sign = {each.symbol for each in self.tail[-1:]}
        # What was read on the way into it counts only if it was spelling.
        return [
            each for each in taken if not (each.symbol.isascii() and self._likely_until_s < each.shown_s < sign.shown_s)
        ]

    def drop(self) -> None:
        """What is unsent is lost."""
        self._transcriber.drop()
        self.tail, self._gap_waits = [], False

    def ignore(self) -> None:
        """What the hand shows is not spelling, and is not read when spelling goes on."""
        self.drop()
        self._ignored_tick = self._tick + tuning.SOONEST_TICKS

    @property
    def _search(self) -> Search | None:
        return self._transcriber.search

    @property
    def _undecided(self) -> bool:
        return bool(self.tail) and self.tail[-1].shown_s > self.undecided_from_s and self.tail[-1].symbol.isascii()

    @property
    def _trails(self) -> bool:
        return self._since_a_sign is not None and len(self._since_a_sign) < 2

    def _read(self, features: np.ndarray) -> list[Spelled]:
        transcriber, context = self._transcriber, self._context
        gap = self._features.gone or transcriber.gap
        if not (gap or self._gap_waits or self._tick <= self._ignored_tick) and transcriber.advance(context):
            self._in_a_gap = False
            self._show()
        if transcriber.symbol.isdigit() and transcriber.symbol != "5":  # Too many signs have an open hand.
            self._judge.expect()
        if transcriber.symbol and self._since_a_sign is not None:
            self._since_a_sign.add(transcriber.symbol)
        if context.spelling and context.holds:  # A page waits for its letter, which the signer may have to look up.
            self._judge.keep_trusting()
        self._judge.weigh(features, transcriber.clues, gap)
        if self._judge.likely:
            self._likely_until_s = self._time_s - self.lag_s
        patient = self._held_ticks > tuning.PATIENT_TICKS and transcriber.clues.held > tuning.CLEAR
        if self._judge.sure or (patient and len(self.tail) == 1 and self._judge.fairly_sure):
            self._vouched_tick = max(self._vouched_tick, self._tick - tuning.STOOD_TICKS)
        if gap and not (self._in_a_gap or self._gap_waits):
            self._vouched_tick = self._tick if self._judge.likely else self._vouched_tick
            self._gap_waits = self._judge.likely and self._undecided
            return [] if self._gap_waits else self.end_word()
        lost = self._judge.lost or (len(self.tail) > _LONGEST_TAIL and not self._judge.likely)
        return [] if self._gap_waits else self._give_up() if lost else self.take(self._settled())

    def _tick_of(self, shown_s: float) -> int:
        return self._tick + round((shown_s + self.lag_s - self._time_s) * TICKS_PER_S)

    def _follow(self, context: Context) -> None:
        english = context.before is not None
        switched = self._search and (self._search.has_english != english or context.digits != self._context.digits)
        if (switched and not self.tail) or context.alphabet is not self._context.alphabet:
            self.drop()
        self._context = context

    def _weigh_the_end(self) -> None:
        if self._search:
            self._search.end_word()
            self._show()

    def _show(self) -> None:
        if search := self._search:
            now_s, (text, ticks) = self._time_s - self.lag_s, search.unsent
            self.tail = [
                Spelled(each, now_s - (self._tick - at) * TICK_S) for each, at in zip(text, ticks, strict=True)
            ]
            if self.tail:
                self.tail[-1] = replace(self.tail[-1], rivals=search.rivals())

    def _vouched(self) -> int:
        """How much of the tail the judge has been sure of, or ends in a word sign."""
        text, ticks = self._search.unsent if self._search else ("", [])
        signs = [at + 1 for at, each in enumerate(text) if not each.isascii()]
        return max([sum(tick <= self._vouched_tick for tick in ticks) * (not self._trails), *signs])

    def _give_up(self) -> list[Spelled]:
        """This is no spelling, but the shape that is held now may yet begin some."""
        sent = self.take(self._vouched())
        over = self.tail and self._time_s - self.tail[-1].shown_s > 2 * self.lag_s
        if over and self._search and self._search.last_symbol in MOVEMENTS:
            self.drop()
        elif self._search and len(self.tail) > 1:
            self._search.keep_only_last()
            self._show()
        return sent

    def _settled(self) -> int:
        """How much of the tail to send now."""
        if not (self.tail and self._search):
            return 0
        text, ticks = self._search.unsent
        word_start = len(re.sub(r"[!-~]*\Z", "", text))
        aged = sum(self._tick - tick > tuning.LONGEST_WAIT_TICKS for tick in ticks)
        held_on = self._held_ticks >= tuning.STROKE_WAIT_TICKS
        if (unsure := _NUMBER_OR_WORD.search(self._search.best)) and not held_on:
            aged = min(aged, len(text) - len(unsure[0]))
        count = max(self._search.agreed(), aged)
        if (
            self._transcriber.hurried
            and self._search.has_english
            and self._tick - ticks[-1] <= tuning.LONGEST_WAIT_TICKS
        ):
            count = min(count, word_start)  # A quick word waits whole.
        elif APOSTROPHE in text[word_start:]:  # "can't" may go on as "canteen".
            count = min(count, text.rfind(APOSTROPHE))
        may_be_drawn = self._context.strokes and text[-1] in _STROKE_STARTS and not held_on
        if may_be_drawn or (text[-1] in MARKS and self._search.has_english):  # No word ends in a mark.
            count = min(count, len(text) - 1)
        decided = sum(each.shown_s <= self.undecided_from_s or not each.symbol.isascii() for each in self.tail)
        decided = max(decided, aged * self._judge.sure)
        return max(min(count, self._vouched(), decided), len(text) - _LONGEST_TAIL, 0)
