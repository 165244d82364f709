"""Reads spelling at whatever pace it comes, and gives out only what is settled. The rest is its tail."""

from collections import deque
from dataclasses import replace
from pathlib import Path

from signkeys.core.scores import Scores
from signkeys.core.signs import FREE_DIGITS, HOLDABLE, NOTHING, SPACE, Context, Spelled
from signkeys.decoding import tuning
from signkeys.decoding.features import FeatureStream
from signkeys.decoding.judging.judge import Judge
from signkeys.decoding.lexicon import APOSTROPHE, Lexicon
from signkeys.decoding.network import Evidence, ReadingNetwork
from signkeys.decoding.search import Posteriors, Search
from signkeys.decoding.spotter import LONGEST_TICKS
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.decoding.tokens import symbol_chances

_STROKE_STARTS = "idgx"
_LONGEST_TAIL = 30
_RESTING_TICKS = 4 * TICKS_PER_S  # With no hand for this long the networks cost nothing, and then start afresh.


class AutomaticReader:
    lag_s = tuning.LOOKAHEAD_TICKS * TICK_S
    """What it reads now, the hand showed this long ago."""

    def __init__(self, models: Path, lexicon: Lexicon | None = None) -> None:
        self.tail: list[Spelled] = []
        """The likeliest reading of what is not sent yet."""
        self._features, self._network, self._judge = FeatureStream(), ReadingNetwork(models), Judge(models)
        self._lexicon, self._context = lexicon or Lexicon(models), Context()
        self._search: Search | None = None
        """One begins with the first symbol after a marked gap or a command, from the text as it is by then."""
        self._tick, self._time_s = 0, 0.0
        self._vouched_tick = self._ignored_tick = 0
        """Until when the judge was sure of what was reported, and until when nothing that is reported counts."""
        self._held_ticks = 0
        """Since the last symbol was reported, not counting any movement."""
        self._in_a_gap = True
        self._undecided: list[Posteriors] = []
        """The ticks since a digit that may turn out to be held for a pick."""
        self._reported: deque[tuple[float, str]] = deque(maxlen=LONGEST_TICKS)

    @property
    def conversing(self) -> bool:
        """The hand is signing or fidgeting, and not spelling."""
        return self._judge.conversing

    @property
    def spells(self) -> bool:
        return self._judge.spells

    @property
    def in_a_number(self) -> bool:
        return bool(self._search and self._search.in_a_number)

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Spelled]:
        self._tick, self._time_s = self._tick + 1, time_s
        self._follow(context)
        evidence = self._weigh(scores)
        hurried = evidence.hurried > 0.5 and context.before is not None
        digits = self.in_a_number or (hurried and evidence.hurried > tuning.SURELY)
        chances = symbol_chances(evidence.tokens, context, digits, self.in_a_number)
        if self._features.gone or chances.get(SPACE, 0) > 0.5:
            return [] if self._in_a_gap else self.end_word()
        chances[NOTHING] += chances.pop(SPACE, 0)
        if chances[NOTHING] > tuning.SILENT or self._tick <= self._ignored_tick:
            chances = {NOTHING: 1.0}
        self._advance(Posteriors(self._tick, chances, evidence.hurried, evidence.opens_word), scores)
        lost = self._judge.lost or (len(self.tail) > _LONGEST_TAIL and not self._judge.likely)
        return self._give_up() if lost else self.take(self._settled(hurried))

    def finish(self) -> list[Spelled]:
        """The recording has ended, and the hand is gone with it."""
        spelled = []
        while not self._features.gone:
            spelled += self.read(self._time_s + TICK_S, None, self._context)
        return spelled[:-1] if spelled and spelled[-1].symbol == SPACE else spelled

    def end_word(self) -> list[Spelled]:
        """The signer has marked a gap: the tail, as far as it was spelling, and a space."""
        self._weigh_the_end()
        space = Spelled(SPACE, self._time_s - self.lag_s, self._search.rivals() if self._search else ())
        spelled = self.take(len(self.tail) if self._judge.likely else self._vouched())
        self.drop()
        self._judge.word_ended()
        self._in_a_gap = True
        return [*spelled, space]

    def interrupt(self, word_ends: bool) -> list[Spelled]:
        """A command has been signed. Unless the `word_ends` with it, the tail is sent just as it was shown."""
        if word_ends:
            self._weigh_the_end()
        spelled = self.take(len(self.tail))
        self.trust()
        return spelled

    def take(self, count: int) -> list[Spelled]:
        """The tail's first symbols, settled or not. They are not read again."""
        if not (count and self._search):
            return []
        self._search.send(count)
        self._judge.sent()
        taken, self.tail = self.tail[:count], self.tail[count:]
        return taken

    def drop(self) -> None:
        """What is unsent is lost."""
        self._search, self.tail, self._undecided = None, [], []

    def ignore(self) -> None:
        """What the hand shows is not spelling, and is not read when spelling goes on."""
        self.drop()
        self._ignored_tick = self._tick + tuning.SOONEST_TICKS

    def trust(self) -> None:
        """A command or a taught sign explains the movement so far, and may have changed the text."""
        self._judge.trust()
        self._in_a_gap = False
        if not self.tail:
            self.drop()

    def gives_way(self, start_s: float, end_s: float, remoteness: float) -> bool:
        """Whether a word sign is a better reading of this stretch than its letters are. A run of fists, as in
        "name", passes for a nodding one."""
        letters = {symbol for shown_s, symbol in self._reported if start_s < shown_s <= end_s}
        return len(letters) <= max(tuning.LETTERS_IN_A_SIGN * (1 - remoteness), not self._judge.likely)

    def _follow(self, context: Context) -> None:
        english = context.before is not None
        switched = self._search and self._search.has_english != english and not self.tail
        if switched or context.alphabet is not self._context.alphabet:
            self.drop()
        self._context = context

    def _weigh(self, scores: Scores | None) -> Evidence:
        features = self._features.next(scores)
        if self._features.unseen_ticks == _RESTING_TICKS:
            self._network.forget()
            self._judge.forget()
        if self._features.unseen_ticks >= _RESTING_TICKS:
            return Evidence()
        evidence = self._network.weigh(features, scores.shapes if scores else None)
        self._judge.weigh(scores, features, self._context.alphabet, evidence.hurried)
        self._held_ticks += self._network.holding
        if self._judge.sure:
            self._vouched_tick = self._tick - tuning.STOOD_TICKS
        return evidence

    def _advance(self, now: Posteriors, scores: Scores | None) -> None:
        if symbol := max(now.chances, key=now.chances.__getitem__):
            self._held_ticks = 0
            self._judge.read(symbol, now.chances[symbol])
            self._reported.append((self._time_s - self.lag_s, symbol))
        if self._search is None and len(now.chances) > 1:
            self._search, self._in_a_gap = Search(self._lexicon, self._context.before), False
        if self._search:
            self._undecided.append(now)
            if not self._may_be_a_pick(scores):
                ticks, self._undecided = self._undecided, []
                if sum(map(self._search.advance, ticks)):
                    self._show(self._search)

    def _may_be_a_pick(self, scores: Scores | None) -> bool:
        """Then the suggestions must stay as they are until that is known."""
        digits = self._undecided[0].chances.keys() & FREE_DIGITS if self._context.holds else ()
        recent = len(self._undecided) < tuning.LONGEST_WAIT_TICKS
        return bool(digits and recent and scores and HOLDABLE.likeliest(scores.shapes) in digits)

    def _weigh_the_end(self) -> None:
        if self._search:
            self._search.end_word()
            self._show(self._search)

    def _show(self, search: Search) -> None:
        now_s = self._time_s - self.lag_s
        self.tail = [Spelled(each, now_s - (self._tick - at) * TICK_S) for each, at in zip(*search.unsent, strict=True)]
        if self.tail:
            self.tail[-1] = replace(self.tail[-1], rivals=search.rivals())

    def _vouched(self) -> int:
        """How much of the tail the judge has been sure of."""
        return sum(tick <= self._vouched_tick for tick in self._search.unsent[1]) if self._search else 0

    def _give_up(self) -> list[Spelled]:
        """This is no spelling, but the shape that is held now may yet begin some."""
        sent = self.take(self._vouched())
        if self._search and len(self.tail) > 1:
            self._search.keep_only_last()
            self._show(self._search)
        return sent

    def _settled(self, hurried: bool) -> int:
        """How much of the tail to send now."""
        if not (self.tail and self._search) or self._undecided:
            return 0
        text, ticks = self._search.unsent
        ages, word_start = [self._tick - tick for tick in ticks], text.rfind(SPACE) + 1
        count = max(self._search.agreed(), sum(age > tuning.LONGEST_WAIT_TICKS for age in ages))
        if hurried and ages[-1] <= tuning.LONGEST_WAIT_TICKS:
            count = min(count, word_start)  # A quick word waits whole.
        elif APOSTROPHE in text[word_start:]:  # "can't" may go on as "canteen".
            count = min(count, text.rfind(APOSTROPHE))
        if self._context.strokes and text[-1] in _STROKE_STARTS and self._held_ticks < tuning.STROKE_WAIT_TICKS:
            count = min(count, len(text) - 1)
        return max(min(count, self._vouched()), len(text) - _LONGEST_TAIL, 0)
