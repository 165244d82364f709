"""What each tick says for each symbol, weighed by its share of the signer's shortest letter."""

import math
from dataclasses import dataclass

from signkeys.core.hand import hanging
from signkeys.core.scores import INDEX, OTHER, TURNED_I, Scores
from signkeys.core.signs import NOTHING, Context
from signkeys.decoding.movement import Motion, Movement
from signkeys.decoding.tempo import QUICKEST_S, Tempo
from signkeys.decoding.ticks import TICK_S

_EVEN_CHANCE, _LEAST_CHANCE = 0.25, 0.02  # A tick speaks for a symbol above the first, and against it below.
_SHARED = 0.4  # A shape that is torn between two letters is still a letter: this much of that is given back.
_FLUENT_S, _SLOW_S = 0.13, 0.25  # Of the shortest letter.

# A shape counts for half where the fingers or the palm move this fast, in palms a second.
_FINGER_SPEED, _OF_THEIR_FASTEST, _FASTEST_FADES_S = 1.5, (0.5, 0.35), 0.4
_PALM_SPEED, _PALMS_A_DWELL = 7.0, 2.0
_CREEPING, _BURST_FADES_S = 1.7, 0.2  # Going to the next letter, even a learner's fingers are quicker than this.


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
    shortest_s: float = QUICKEST_S
    """The shortest letter that this signer is expected to make."""
    creeping: bool = False
    """The fingers have lately moved slowly, if at all."""

    @property
    def fluent(self) -> bool:
        return self.shortest_s < _FLUENT_S

    @property
    def slow(self) -> bool:
        return self.shortest_s > _SLOW_S


class Evidence:
    def __init__(self, letter_s: float | None = None) -> None:
        self.tempo, self._movement, self._tick = Tempo(letter_s), Movement(), 0
        self._before: Scores | None = None
        self._likeliest, self._likeliest_s = NOTHING, 0.0
        self._fastest_fingers = self._burst = 0.0

    def weigh(self, scores: Scores | None, context: Context) -> Moment:
        motion = self._movement.measure(scores)
        self._tick += 1
        if scores is None:
            self.tempo.follow(motion, 0.0)
            return Moment(self._tick, motion, {}, {}, {})
        if motion.ticks_in_view == 1:
            self._before, self._likeliest = None, NOTHING
        # Speeds are centred on the tick before, so its shape is the one that goes with them.
        shapes, self._before = (self._before or scores).shapes, scores
        chances = dict(zip(context.alphabet.symbols, context.alphabet.chances(shapes).tolist(), strict=True))
        no_symbol, other = chances.pop(NOTHING), float(shapes[INDEX[OTHER]])
        if context.strokes:
            chances["j"] = float(shapes[INDEX[TURNED_I]])
            chances["i"] = max(chances["i"] - chances["j"], 0)
        likeliest = max(chances, key=chances.__getitem__)
        self._likeliest, self._likeliest_s = likeliest, (self._likeliest_s + TICK_S) * (likeliest == self._likeliest)
        self._burst = max(motion.finger_speed, self._burst * math.exp(-TICK_S / _BURST_FADES_S))

        self.tempo.follow(motion, self._likeliest_s)
        dwell_s, shortest_s = self.tempo.dwell_s, self.tempo.shortest_s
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
            self._burst < _CREEPING,
        )

    def _calm(self, motion: Motion, dwell_s: float, fluent: bool) -> float:
        """0..1. Fluent fingers never stop, but they slow down for a letter and not for a shape in passing."""
        self._fastest_fingers = max(motion.finger_speed, self._fastest_fingers * math.exp(-TICK_S / _FASTEST_FADES_S))
        share = _OF_THEIR_FASTEST[0 if fluent else 1]
        fingers = motion.finger_speed / (_FINGER_SPEED + share * self._fastest_fingers)
        palm = abs(motion.palm.velocity) / min(_PALM_SPEED, _PALMS_A_DWELL / dwell_s)
        return 1 / (1 + fingers**2 + palm**2)
