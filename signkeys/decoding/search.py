"""A beam search over the ways to read the hand so far. Of the readings that reach one state, the best lives on.

Scores are in the units of `Moment.gains`: a clear, calm letter gains about 1.4 in the shortest time that the signer
would give it.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from signkeys.core.signs import NOTHING, SPACE, Context
from signkeys.decoding import strokes
from signkeys.decoding.evidence import Moment
from signkeys.decoding.language import Language
from signkeys.decoding.movement import furthest
from signkeys.decoding.passing import Passing
from signkeys.decoding.strokes import Leg
from signkeys.decoding.ticks import TICKS_PER_S

_BEAM = 5.0
_LETTER_COST, _STROKE_COST = 0.5, 0.4
_EXTRA_COSTS = {SPACE: 0.5, "j": 1.5}  # Hands flatten between letters, and a J is seldom without its I.
_FLICKER_COST, _FLICKER_S = 0.8, 0.5  # For a new letter from a pose that has not changed in this long.
_FLICKER_COSTS_AFTER = {NOTHING: 0.0, "j": 0.5}  # An I after a J changes no finger.
_PLAIN, _PLAIN_SHARE = 0.9, 0.5  # A shape as plain as this pays this share of it, as V must after U.
_ENGLISH, _MOST_SURPRISE = 0.1, 1.0  # Or a name's quick letters, which gain little, would be lost.
_SLOW_LETTER_TICKS = 3  # At least, or English would pay for a glimpse that eases an odd spelling.
_I_IN_A_J = 0.85  # Of an I's gain. So at a fluent pace, one that lasts is a letter of its own.
_STOPPED = 0.6  # A shape at which a fluent hand stops dead is this much less likely to be passed.
_MOST_EXPLAINED = 1.5  # Shapes that gained more than this were not only passed.
_FORMING_COST, _FORMING_TICKS = 0.1, TICKS_PER_S  # A shape that was calm for longer had been formed.

_DOUBLE_GAIN = 0.25
_HELD_BEFORE_A_DOUBLE = 0.7  # Of the shortest letter. Slow fingers squeeze and let go as they settle.
_CALM, _SLIDING = 1.3, 1.7  # Palms a second.
_SLIDE_PALMS, _BOUNCE_PALMS, _OPENING_PALMS = 0.45, 0.28, 0.27
_AWAY_TICKS, _BACK, _BACK_SHARE = 2, 0.7, 0.4  # A wide bounce comes back less exactly.
_FORESHORTENED = "ghpq"  # The tracker's guess at these hands jumps about, which is no bounce or opening.
_LONGEST_DOUBLE_TICKS = TICKS_PER_S
_LONG_HOLD, _LONG_HOLD_TICKS = 1.7, 21  # Of the letter before; and at most, for only the fluent double that way.
_STALLED_TICKS = 9
_DRAWING_WITHIN = 0.3


class Phase(Enum):
    HOLD = auto()
    GAP = auto()
    """After a letter, or before the first."""
    DOUBLE = auto()
    """The held letter slides, bounces or opens, which may turn out to double it."""
    STROKE = auto()


@dataclass(slots=True)
class Reading:
    phase: Phase
    symbol: str | Leg
    score: float
    text: str
    """What it has read, and is not sent yet."""
    began: Moment
    """Of the phase."""
    letter_tick: int = 0
    """When its last letter began."""
    before_ticks: int = 0
    """How long the letter before that one took, if it was in the same word."""
    ticks: int = 0
    """Calm ones in a hold, those away from the letter in a double, and stalled ones in a stroke."""
    slid: bool = False
    most_away: float = 0.0
    passed: dict[str, float] = field(default_factory=dict)
    """What each symbol would have gained during a gap."""

    @property
    def whole(self) -> bool:
        """It could end here."""
        return self.phase is Phase.HOLD or self.phase is Phase.GAP


class Search:
    def __init__(self, language: Language, passing: Passing, now: Moment, context: Context, held: str = "") -> None:
        """`held` is a symbol that the hand shows, and that is not to be read again."""
        self._language, self._passing, self._now, self._context = language, passing, now, context
        self.best = Reading(Phase.HOLD if held else Phase.GAP, held, 0.0, "", now)
        self.drawing = False
        """A stroke is under way, and may yet replace the best reading's last letters."""
        self.gained = 0.0
        """What the best score rose by in the last tick."""
        self._readings = [self.best]
        self._calm = False
        self._doubling: set[tuple[str | Leg, str]] = set()
        self._next: dict[tuple[Phase, str | Leg], Reading] = {}

    def advance(self, now: Moment, context: Context) -> None:
        self._now, self._context, self._next = now, context, {}
        self._calm = now.calm > 0.5 and abs(now.motion.palm.velocity) < _CALM
        self._doubling = {(each.symbol, each.text) for each in self._readings if each.phase is Phase.DOUBLE}
        for reading in self._readings:
            if isinstance(reading.symbol, Leg):
                self._go_on_drawing(reading, reading.symbol)
            elif reading.phase is Phase.HOLD:
                self._go_on_holding(reading, reading.symbol)
            elif reading.phase is Phase.GAP:
                self._go_on_moving(reading, reading.symbol)
            else:
                self._go_on_doubling(reading, reading.symbol)
        self.best = max((each for each in self._next.values() if each.whole), key=lambda each: each.score)
        self.gained = top = self.best.score
        self._readings = [each for each in self._next.values() if each.score > top - _BEAM]
        for each in self._readings:
            each.score -= top
        self.drawing = now.motion.unseen_s < 0.1 and any(
            isinstance(each.symbol, Leg)
            and each.score > -_DRAWING_WITHIN
            and strokes.under_way(each.symbol, each.began, now)
            for each in self._readings
        )

    def agreed(self, text: str, margin: float) -> bool:
        """Whether every reading within `margin` of the best, and any stroke under way, begins with this text."""
        return all(
            each.text.startswith(text)
            for each in self._readings
            if (self.drawing and each.score > -_DRAWING_WITHIN if each.phase is Phase.STROKE else each.score > -margin)
        )

    def cut(self, count: int) -> None:
        """The best reading's first symbols are sent, so the readings that differ on them end here."""
        sent = self.best.text[:count]
        self._readings = [each for each in self._readings if each.text.startswith(sent)]
        for each in self._readings:
            each.text = each.text[count:]

    def keep_only_held(self) -> None:
        """What was read was no spelling, but the shape that is held now may yet begin some."""
        for each in self._readings:
            each.text = each.text[-1:] if each.phase is Phase.HOLD and each.text[-1:] == each.symbol != "j" else ""

    def _go_on_holding(self, held: Reading, symbol: str) -> None:
        now, score = self._now, held.score
        if not now.slow or now.tick - held.began.tick >= _SLOW_LETTER_TICKS:
            self._enter(held, Phase.GAP, symbol, score, held.text)
        if symbol not in (SPACE, "j"):
            arrived = held.ticks > now.slow * _HELD_BEFORE_A_DOUBLE * now.shortest_s * TICKS_PER_S
            if arrived and self._calm and symbol in now.shown and (symbol, held.text) not in self._doubling:
                self._enter(held, Phase.DOUBLE, symbol, score + self._hold_gain(held, symbol), held.text)
            self._begin_strokes(held, score, symbol)
            self._go_on_forming(held, symbol)
        held.score += self._hold_gain(held, symbol)
        held.ticks += self._calm
        self._offer(held)

    def _go_on_forming(self, held: Reading, symbol: str) -> None:
        """Fingers that creep from one shape into another, as from C to O, were forming the second all along."""
        now, text, formed = self._now, held.text[:-1], self._now.likeliest
        unsettled = held.text.endswith(symbol) and held.ticks < _FORMING_TICKS
        if now.creeping and unsettled and formed in now.shown and formed not in (symbol, SPACE, "j"):
            score = held.score + self._english(text, symbol) + now.gains[formed] - _FORMING_COST
            self._read(replace(held, text=text), formed, formed, score)

    def _hold_gain(self, held: Reading, symbol: str) -> float:
        """A letter that is sent stays that letter while it could be, however the likeliest one flickers. So does
        a J, though a calm hand that is turned right round looks like an I."""
        shown = self._now.shown
        if symbol == "j" and "j" not in shown and "i" in shown and self._calm:
            return shown["i"] * (_I_IN_A_J if self._now.fluent else 1)
        return max(shown.values()) if not held.text and symbol in shown else self._now.gains.get(symbol, 0)

    def _go_on_moving(self, gap: Reading, last: str) -> None:
        now, text = self._now, gap.text
        score = gap.score - _LETTER_COST
        self._begin_strokes(gap, score, NOTHING)
        if now.shown:
            moving = 1 - _STOPPED * now.calm * now.fluent
            gap.passed = gap.passed | {
                each: gap.passed.get(each, 0) + gain * moving for each, gain in now.shown.items()
            }
        for symbol, gain in now.shown.items():
            if symbol == last:  # The tracker slipped, and the letter is still there.
                self._enter(gap, Phase.HOLD, symbol, score + gain, text)
                continue
            explained = self._passing.between(self._context.alphabet, last, symbol)
            gain += min(sum(each * explained.get(other, 0) for other, each in gap.passed.items()), _MOST_EXPLAINED)
            flicker = _FLICKER_COSTS_AFTER.get(last, _FLICKER_COST) * min(now.motion.still_s / _FLICKER_S, 1)
            gain -= _EXTRA_COSTS.get(symbol, 0) + flicker * (_PLAIN_SHARE if now.chances[symbol] > _PLAIN else 1)
            self._read(gap, symbol, symbol, score + gain)
            if self._may_hide_a_letter(gap):
                self._read(gap, last + symbol, symbol, score + gain - _ENGLISH)
        self._offer(gap)

    def _may_hide_a_letter(self, gap: Reading) -> bool:
        """A fluent double may be only a longer hold, and a J drawn with the arm ends as an I. English decides."""
        if (word := self._context.word) is None:
            return False
        long_hold = 0 < _LONG_HOLD * gap.before_ticks < self._now.tick - gap.letter_tick < _LONG_HOLD_TICKS
        return long_hold or (gap.symbol == "i" and (word + gap.text).lower().endswith("j"))

    def _go_on_doubling(self, double: Reading, symbol: str) -> None:
        now, then = self._now.motion, double.began.motion
        shift, gain = now.palm.place - then.palm.place, self._hold_gain(double, symbol)
        away = abs(shift.imag) / _BOUNCE_PALMS  # 1 is far enough.
        if symbol in _FORESHORTENED:
            away /= 2
        elif now.pose:
            away = max(away, furthest(now.reach, then.reach) / _OPENING_PALMS)
            if self._now.likeliest != symbol:  # Turning the hand counts too, if that takes it out of the letter.
                away = max(away, furthest(now.pose, then.pose) / (2 * _OPENING_PALMS))
        age_ticks, settled = self._now.tick - double.began.tick, self._calm and symbol in self._now.shown
        slid = double.slid and abs(shift.real) > max(_SLIDE_PALMS, 1.5 * abs(shift.imag))
        least_ticks = _AWAY_TICKS + (not self._now.fluent)
        if settled and (slid or (double.ticks >= least_ticks and away < max(_BACK, _BACK_SHARE * double.most_away))):
            # The tracker's jitter can pass for a bounce or an opening, but not for a slide.
            self._read(double, symbol, symbol, double.score + gain + _DOUBLE_GAIN, doubtful=not slid)
        elif settled and away < _BACK / 2 and age_ticks > _STALLED_TICKS:  # A slow drift never adds up.
            self._enter(double, Phase.DOUBLE, symbol, double.score + gain, double.text)
        elif age_ticks < _LONGEST_DOUBLE_TICKS:
            # Another letter on the way is likelier a letter.
            double.score += gain if symbol in self._now.shown else -max(self._now.shown.values(), default=0) / 4
            double.ticks, double.most_away = double.ticks + (away > 1), max(double.most_away, away)
            double.slid |= abs(now.palm.velocity.real) > _SLIDING
            self._offer(double)

    def _begin_strokes(self, before: Reading, score: float, held: str) -> None:
        for leg in strokes.first_legs(self._now, held) if self._context.strokes else ():
            text = strokes.before(leg, before.text, held, self._now)
            refund = self._english(before.text[:-1], held) if text != before.text else 0
            self._enter(before, Phase.STROKE, leg, score + refund + strokes.weigh(leg, self._now)[0], text)

    def _go_on_drawing(self, stroke: Reading, leg: Leg) -> None:
        now = self._now
        if (shape := strokes.ending(leg, stroke.began, now)) is not None:
            # The bent V of a ZZ is like no letter, which must not count against it.
            self._read(stroke, leg.letters, shape, stroke.score + max(now.gains[shape], 0) - _STROKE_COST)
        elif following := strokes.following(leg, stroke.began, now):
            self._enter(stroke, Phase.STROKE, following, stroke.score + strokes.weigh(following, now)[0], stroke.text)
        gain, stalled = strokes.weigh(leg, now)
        stroke.score += gain
        stroke.ticks = stroke.ticks + stalled if stalled else max(stroke.ticks - 2, 0)
        twisted = leg.letters == "j" and now.chances.get("j", 0) > 0.6
        if stroke.ticks <= _STALLED_TICKS and not twisted:
            self._offer(stroke)

    def _read(self, before: Reading, symbols: str, held: str, score: float, doubtful: bool = False) -> None:
        now, text = self._now, before.text
        for symbol in symbols:
            score, text = score - self._english(text, symbol, doubtful), text + symbol
        in_word = before.letter_tick and before.phase is Phase.GAP and before.symbol != SPACE and held.isalpha()
        before_ticks = now.tick - before.letter_tick if in_word and held != "j" else 0
        self._offer(Reading(Phase.HOLD, held, score, text, now, now.tick, before_ticks))

    def _enter(self, before: Reading, phase: Phase, symbol: str | Leg, score: float, text: str) -> None:
        self._offer(Reading(phase, symbol, score, text, self._now, before.letter_tick, before.before_ticks))

    def _offer(self, reading: Reading) -> None:
        state = reading.phase, reading.symbol
        if (rival := self._next.get(state)) is None or reading.score > rival.score:
            self._next[state] = reading

    def _english(self, text: str, symbol: str, doubtful: bool = False) -> float:
        word = self._context.word
        surprise = 0 if word is None else self._language.surprise(word + text, symbol)
        return _ENGLISH * (surprise if doubtful or self._now.slow else min(surprise, _MOST_SURPRISE))
