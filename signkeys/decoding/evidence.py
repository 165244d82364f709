"""What each tick says for each symbol, weighed by the signer's own tempo."""

import math
from collections import deque
from dataclasses import dataclass

from signkeys.core.hand import hanging
from signkeys.core.scores import INDEX, OTHER, TURNED_I, Scores
from signkeys.core.signs import NOTHING, Context
from signkeys.decoding.movement import Motion, Movement
from signkeys.decoding.ticks import TICK_S

_EVEN_CHANCE, _LEAST_CHANCE = 0.25, 0.02  # A tick speaks for a symbol above the first, and against it below.
_SHARED = 0.4  # A shape that is torn between two letters is still a letter: this much of that is given back.

# A tick counts for its share of the shortest letter that this signer would make. That grows with the cube of how
# long they dwell, since the fluent dwell on a first letter too, and a learner dwells far longer.
_QUICKEST_S, _SLOWEST_S, _DWELL_S, _DWELL_FADES_S = 0.04, 1.0, 0.7, 2.0
_LONGEST_DWELL_S, _FINGER_PALMS_A_DWELL = 1.6, 18.0
_OF_A_USUAL_LETTER, _RUNS = 0.35, 4  # Two long letters among the last few are no accident of the first.
_LONGEST_OWN_DWELL_S, _BORNE_OUT, _GUESS_LETTERS = 3.5, 1.2, 2.5  # For a signer whose tempo is known.
_FLUENT_S, _SLOW_S = 0.13, 0.25  # Of the shortest letter.
# Before there is a letter to go by, whoever moves slowly is taken to dwell for as long as they take to go this far.
_DWELL_PALMS, _LONGEST_GUESS_S = 6.0, 2.0
_RISE_TICKS, _RISE_PALMS, _LONGEST_GUESS_UNRAISED_S = 25, 0.3, 0.8

# A shape counts for half where the fingers or the palm move this fast, in palms a second.
_FINGER_SPEED, _OF_THEIR_FASTEST, _FASTEST_FADES_S = 1.5, (0.5, 0.35), 0.4
_PALM_SPEED, _PALMS_A_DWELL = 7.0, 2.0


@dataclass(frozen=True, slots=True)
class Moment:
    tick: int
    motion: Motion
    chances: dict[str, float]
    """By symbol. That of "j" is the turned I which ends it. Empty while the hand is unseen."""
    gains: dict[str, float]
    """What the tick adds to a reading in which the symbol is being held."""
    shown: dict[str, float]
    """The gains that are above nothing."""
    likeliest: str = NOTHING
    likeliest_s: float = 0.0
    """How long it has been."""
    command: bool = False
    """The shape is a known one that is no symbol."""
    hanging: bool = False
    calm: float = 0.0
    """0..1: how slow the hand is, for this signer."""
    shortest_s: float = _QUICKEST_S
    """The shortest letter that this signer is expected to make."""

    @property
    def fluent(self) -> bool:
        return self.shortest_s < _FLUENT_S

    @property
    def slow(self) -> bool:
        return self.shortest_s > _SLOW_S


class Evidence:
    def __init__(self, letter_s: float | None = None) -> None:
        """`letter_s` is how long this signer usually keeps a letter. It only moves the limits of what is made of
        their hand now, so they can still change their pace."""
        self._movement, self._tick = Movement(), 0
        self._longest_s = min(max(letter_s or 0, _LONGEST_DWELL_S), _LONGEST_OWN_DWELL_S)
        self._longest_guess_s = min(_GUESS_LETTERS * (letter_s or math.inf), _LONGEST_GUESS_S)
        self._before: Scores | None = None
        self._likeliest, self._likeliest_s = NOTHING, 0.0
        self._dwell_s = self._fastest_fingers = self._fastest = self._first_height = 0.0
        self._runs_s = deque([0.0] * _RUNS, _RUNS)
        self._rose = False

    def weigh(self, scores: Scores | None, context: Context) -> Moment:
        motion = self._movement.measure(scores)
        self._tick += 1
        self._dwell_s *= math.exp(-TICK_S / _DWELL_FADES_S)
        if scores is None:
            return Moment(self._tick, motion, {}, {}, {})
        if motion.ticks_in_view == 1:
            self._before, self._likeliest, self._fastest, self._rose = None, NOTHING, 0.0, False
            self._runs_s.extend([0.0] * _RUNS)
            self._first_height = motion.palm.place.imag
        # Speeds are centred on the tick before, so its shape is the one that goes with them.
        shapes, self._before = (self._before or scores).shapes, scores
        chances = dict(zip(context.alphabet.symbols, context.alphabet.chances(shapes).tolist(), strict=True))
        no_symbol, other = chances.pop(NOTHING), float(shapes[INDEX[OTHER]])
        if context.strokes:
            chances["j"] = float(shapes[INDEX[TURNED_I]])
            chances["i"] = max(chances["i"] - chances["j"], 0)
        likeliest = max(chances, key=chances.__getitem__)
        if likeliest != self._likeliest and self._likeliest_s >= _QUICKEST_S:
            self._runs_s.append(self._likeliest_s)
        self._likeliest, self._likeliest_s = likeliest, (self._likeliest_s + TICK_S) * (likeliest == self._likeliest)

        dwell_s = self._dwell(motion)
        shortest_s = min(_QUICKEST_S * (1 + (dwell_s / _DWELL_S) ** 3), _SLOWEST_S)
        *_, second_s, longest_s = sorted(self._runs_s)
        known_slow = min(self._longest_s, _BORNE_OUT * longest_s) > _LONGEST_DWELL_S  # Then one long letter is enough.
        usual_s = longest_s if known_slow else second_s
        shortest_s = max(shortest_s, _OF_A_USUAL_LETTER * min(usual_s, self._longest_s))
        weight, calm = motion.measured * TICK_S / shortest_s, self._calm(motion, dwell_s, shortest_s < _FLUENT_S)
        torn = (1 - no_symbol + _LEAST_CHANCE) / (chances[likeliest] + _LEAST_CHANCE)
        scale = torn**_SHARED / _EVEN_CHANCE
        gains = {symbol: weight * math.log((chance + _LEAST_CHANCE) * scale) for symbol, chance in chances.items()}
        shown = {symbol: gain * (1 if symbol == "j" else calm) for symbol, gain in gains.items() if gain > 0}
        return Moment(
            self._tick,
            motion,
            chances,
            gains | shown,
            shown,
            likeliest,
            self._likeliest_s,
            no_symbol - other > 0.5,
            other > 0.5 and hanging(scores.points),
            calm * motion.measured,
            shortest_s,
        )

    def _dwell(self, motion: Motion) -> float:
        """How long the signer keeps a letter. It is never taken from the letters read: one missed would slow the
        tempo, and lose the next."""
        # Quick fingers show that a long hold was only a pause.
        longest_s = min(self._longest_s, _FINGER_PALMS_A_DWELL / (motion.finger_speed + 1e-6))
        self._dwell_s = min(max(self._dwell_s, motion.still_s, self._likeliest_s), longest_s)
        self._fastest = max(self._fastest, abs(motion.palm.velocity), motion.finger_speed / 2, 0.1)
        risen_palms = self._first_height - motion.palm.place.imag
        self._rose |= motion.ticks_in_view < _RISE_TICKS and risen_palms > _RISE_PALMS
        guess_s = min(_DWELL_PALMS / self._fastest, _LONGEST_GUESS_S if self._rose else _LONGEST_GUESS_UNRAISED_S)
        return max(self._dwell_s, min(guess_s, self._longest_guess_s))

    def _calm(self, motion: Motion, dwell_s: float, fluent: bool) -> float:
        """0..1. Fluent fingers never stop, but they slow down for a letter and not for a shape in passing."""
        self._fastest_fingers = max(motion.finger_speed, self._fastest_fingers * math.exp(-TICK_S / _FASTEST_FADES_S))
        share = _OF_THEIR_FASTEST[0 if fluent else 1]
        fingers = motion.finger_speed / (_FINGER_SPEED + share * self._fastest_fingers)
        palm = abs(motion.palm.velocity) / min(_PALM_SPEED, _PALMS_A_DWELL / dwell_s)
        return 1 / (1 + fingers**2 + palm**2)
