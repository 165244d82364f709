"""Reads spelling at whatever pace it comes, and gives out only what is settled. The rest is its tail."""

import math
from pathlib import Path

from rapidfuzz.distance import Prefix

from signkeys.core.scores import Scores
from signkeys.core.signs import NOTHING, SPACE, Context, Spelled
from signkeys.decoding.arm import Arm
from signkeys.decoding.evidence import Evidence
from signkeys.decoding.glimpses import GlimpseLog
from signkeys.decoding.language import language_in
from signkeys.decoding.odds import SpellingOdds
from signkeys.decoding.passing import passing_in
from signkeys.decoding.search import Phase, Search
from signkeys.decoding.sign_reading import Trail
from signkeys.decoding.ticks import TICK_S

# A new symbol needs this lead over every reading that differs. That shrinks to nothing over the wait, which is
# longer by twice the signer's shortest letter.
_MARGIN, _WAIT_S = 2.0, 0.5
_STROKE_STARTS, _STROKE_WAIT_S = "idgx", 2.5  # A learner may hold these a good while before drawing a J or a Z.
_TWIST_TICKS, _TWIST_FALL = 15, 7.5  # A J goes on moving after it is read, but not as fast as a drop.
_STOOD_S = 0.2
_LONGEST_TAIL = 12  # With more and still no sign of spelling, the oldest is given up.


class AutomaticReader:
    def __init__(self, models: Path, letter_s: float | None = None) -> None:
        self.tail: list[Spelled] = []
        """The likeliest reading of what is not sent yet."""
        self._before_drop: list[Spelled] | None = None
        """While the hand falls fast: what would have been sent as it began to."""
        self._language, self._passing = language_in(models), passing_in(models)
        self._evidence, self._arm, self._odds = Evidence(letter_s), Arm(), SpellingOdds()
        self._context, self._last_sent, self._sure_s = Context(), NOTHING, -math.inf
        self._glimpses, self._taken_s, self._trail = GlimpseLog(), -math.inf, Trail()
        self._now = self._evidence.weigh(None, self._context)
        self._restart()

    @property
    def conversing(self) -> bool:
        """The hand is signing or fidgeting, and not spelling."""
        return self._odds.level < 0 and self._arm.travel_palms > 0

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Spelled]:
        before, arm, was_lowered = self._now, self._arm, self._arm.lowered
        self._now = now = self._evidence.weigh(scores, context)
        self._glimpses.see(time_s, scores)
        if context.alphabet is not self._context.alphabet:
            # The shape that changed the mode may still be held, and must not count as new in this one.
            still_held = before.likeliest == self._last_sent and now.chances.get(now.likeliest, 0) > 0.5
            self._restart(now.likeliest if still_held else NOTHING)
        self._context = context
        arm.follow(now, self._drawing)
        if arm.at_rest:
            word = [] if was_lowered else [*self.flush(), Spelled(SPACE, time_s)]
            self._odds.rest()
            self._restart()
            return word
        if was_lowered and not arm.lowered:
            self._odds.begin(now)
            self._restart()
        if not arm.dropping:
            self._before_drop = None
        elif self._before_drop is None:
            self._before_drop = self._spelling(self._odds.likely)
        self._advance(time_s)
        if self._odds.lost:
            spelled = self.take(len(self._spelling(False)))
            self._search.keep_only_held()
            self._follow_the_best(time_s)
            return self._sent(spelled)
        settled, spelling = 0, 0 if arm.dropping else len(self._spelling(self._odds.sure))
        while settled < spelling and self._is_settled(settled, time_s):
            settled += 1
        return self._sent(self.take(settled))

    def flush(self) -> list[Spelled]:
        """The movement is over: the tail, if it was spelling, less the shapes that a dropping hand went through."""
        spelled = self._spelling(self._odds.likely) if self._before_drop is None else self._before_drop
        self.take(len(self.tail))
        self._before_drop = None
        return self._sent(spelled)

    def take(self, count: int) -> list[Spelled]:
        """The tail's first symbols, settled or not. They are not read again."""
        if not count:
            return []
        self._search.cut(count)
        taken, self.tail, self._before_drop = self.tail[:count], self.tail[count:], None
        self._taken_s = taken[-1].shown_s
        return taken

    def gives_way(self, start_s: float, end_s: float, remoteness: float) -> bool:
        """Whether a word sign is a better reading of this stretch than any spelling."""
        return self._trail.sign_wins(start_s, end_s, remoteness)

    def trust(self) -> None:
        """A command or a taught sign explains the movement so far."""
        self._odds.trust()
        self._evidence.tempo.excuse_hold()
        self._arm.lowered = False

    def interrupt(self) -> list[Spelled]:
        """A command has been signed. It ends the tail, and the same letter after it is a new one."""
        self.trust()
        tail = self.flush()
        self._restart()
        return tail

    def ignore(self) -> None:
        """What the hand shows is not spelling, and is not read when spelling goes on."""
        self._evidence.tempo.excuse_hold()
        self._restart(self._now.likeliest if self._now.likeliest in self._now.shown else NOTHING)

    @property
    def _drawing(self) -> bool:
        best, now = self._search.best, self._now
        twisting = best.phase is Phase.HOLD and best.symbol == "j" and now.tick - best.began.tick < _TWIST_TICKS
        return self._search.drawing or (twisting and now.motion.palm.velocity.imag < _TWIST_FALL)

    def _restart(self, held: str = NOTHING) -> None:
        self._search = Search(self._language, self._passing, self._now, self._context, held)
        self.tail, self._before_drop = [], None

    def _advance(self, time_s: float) -> None:
        search, odds, was_drawing = self._search, self._odds, self._drawing
        last = search.best.text[-1:]
        search.advance(self._now, self._context)
        if was_drawing and search.best.text.endswith(("j", "z")) and not search.best.text.endswith(last or SPACE):
            odds.stroke_ended()
        elif self._drawing and not search.drawing:
            odds.excuse()
        odds.weigh(self._now, self._arm.travel_palms, self._drawing)
        self._trail.add(time_s, self._now, search.gained * (odds.level >= 0))
        self._sure_s = time_s if odds.sure else self._sure_s
        self._follow_the_best(time_s)

    def _follow_the_best(self, time_s: float) -> None:
        text, shown = self._search.best.text, "".join(each.symbol for each in self.tail)
        if text != shown:
            same = Prefix.similarity(text, shown)
            since_s = self.tail[same - 1].shown_s if same else self._taken_s
            self.tail = self.tail[:same] + [self._glimpses.spelled(symbol, time_s, since_s) for symbol in text[same:]]
            self.take(max(len(text) - _LONGEST_TAIL, 0))

    def _spelling(self, all_of_it: bool) -> list[Spelled]:
        """Of the tail. A letter that stood while the odds were sure is spelling, whatever sign comes after."""
        return [each for each in self.tail if all_of_it or each.shown_s + _STOOD_S <= self._sure_s]

    def _is_settled(self, at: int, time_s: float) -> bool:
        symbol, age_s = self.tail[at].symbol, time_s - self.tail[at].shown_s
        last = at == len(self.tail) - 1
        if last and self._context.strokes and symbol in _STROKE_STARTS and age_s < _STROKE_WAIT_S:
            return False
        margin = _MARGIN * (1 - age_s / (_WAIT_S + 2 * max(self._now.shortest_s - TICK_S, 0)))
        return self._search.agreed(self._search.best.text[: at + 1], margin)

    def _sent(self, symbols: list[Spelled]) -> list[Spelled]:
        if symbols:
            self._odds.sent(self._now)
            self._last_sent, self._arm.lowered = symbols[-1].symbol, self._arm.at_rest
        return symbols
