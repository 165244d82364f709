"""The signer's tempo, as the shortest letter that they would make.

It comes from how long their shapes last, and never from the letters read: one missed would slow the tempo, and lose
the next.
"""

import math
from collections import deque

from signkeys.decoding.movement import Motion
from signkeys.decoding.ticks import TICK_S

# The shortest letter grows with the cube of the dwell, since the fluent dwell on a first letter too, and a learner
# dwells far longer.
QUICKEST_S, _SLOWEST_S, _DWELL_S, _DWELL_FADES_S = 0.04, 1.0, 0.7, 4.0
_LONGEST_DWELL_S, _FINGER_PALMS_A_DWELL = 1.6, 16.0
_TRAVELLING = 1.5  # Palms a second. A shape that is kept through a rise, a Z or a double is no dwell.
_OF_A_USUAL_LETTER, _RUNS = 0.35, 4  # Two long letters among the last few are no accident of the first.
_LONGEST_OWN_DWELL_S, _BORNE_OUT, _GUESS_LETTERS = 3.5, 1.2, 2.5  # For a signer whose tempo is known.
# Before there is a letter to go by, whoever moves slowly is taken to dwell for as long as they take to go this far.
_DWELL_PALMS, _LONGEST_GUESS_S = 6.0, 2.0
_RISE_TICKS, _RISE_PALMS, _LONGEST_GUESS_UNRAISED_S = 25, 0.3, 0.8


class Tempo:
    def __init__(self, letter_s: float | None) -> None:
        """`letter_s` is how long this signer usually keeps a letter. It only moves the limits of what is made of
        their hand now, so they can still change their pace."""
        self.dwell_s = 0.0
        """How long the signer keeps a letter."""
        self.shortest_s = QUICKEST_S
        self._longest_s = min(max(letter_s or 0, _LONGEST_DWELL_S), _LONGEST_OWN_DWELL_S)
        self._longest_guess_s = min(_GUESS_LETTERS * (letter_s or math.inf), _LONGEST_GUESS_S)
        self._seen_s = self._seen_before_s = self._shape_s = self._shape_kept_s = self._pose_kept_s = 0.0
        self._runs_s = deque([0.0] * _RUNS, _RUNS)
        self._fastest = self._first_height = 0.0
        self._rose = False

    def follow(self, motion: Motion, shape_s: float) -> None:
        """Once a tick. `shape_s` is how long the likeliest symbol has been so."""
        self._seen_s *= math.exp(-TICK_S / _DWELL_FADES_S)
        if not motion.pose:
            return
        if motion.ticks_in_view == 1:
            self._runs_s.extend([0.0] * _RUNS)
            self._fastest, self._first_height, self._rose = 0.0, motion.palm.place.imag, False
        self._time_the_hold(motion, shape_s)
        self.dwell_s = max(self._seen_s, self._guess_s(motion))
        *_, second_s, longest_s = sorted(self._runs_s)
        known_slow = min(self._longest_s, _BORNE_OUT * longest_s) > _LONGEST_DWELL_S  # Then one long letter is enough.
        self.shortest_s = max(
            min(QUICKEST_S * (1 + (self.dwell_s / _DWELL_S) ** 3), _SLOWEST_S),
            _OF_A_USUAL_LETTER * min(longest_s if known_slow else second_s, self._longest_s),
        )

    def excuse_hold(self) -> None:
        """The shape is being held because SignKeys asks for that, which says nothing of the signer's tempo."""
        self._seen_s = min(self._seen_s, self._seen_before_s)
        self._shape_kept_s = self._pose_kept_s = 0.0

    def _time_the_hold(self, motion: Motion, shape_s: float) -> None:
        if not shape_s:
            self._runs_s.extend([self._shape_kept_s] * (self._shape_s >= QUICKEST_S))
            self._seen_before_s = self._seen_s
        in_place_s, self._shape_s = TICK_S * (abs(motion.palm.velocity) <= _TRAVELLING), shape_s
        self._shape_kept_s = self._shape_kept_s + in_place_s if shape_s else 0.0
        self._pose_kept_s = self._pose_kept_s + in_place_s if motion.still_s else 0.0
        # Quick fingers show that a long hold was only a pause.
        longest_s = min(self._longest_s, _FINGER_PALMS_A_DWELL / (motion.finger_speed + 1e-6))
        self._seen_s = min(max(self._seen_s, self._pose_kept_s, self._shape_kept_s), longest_s)

    def _guess_s(self, motion: Motion) -> float:
        self._fastest = max(self._fastest, abs(motion.palm.velocity), motion.finger_speed / 2, 0.1)
        self._rose |= motion.ticks_in_view < _RISE_TICKS and self._first_height - motion.palm.place.imag > _RISE_PALMS
        longest_s = _LONGEST_GUESS_S if self._rose else _LONGEST_GUESS_UNRAISED_S
        return min(_DWELL_PALMS / self._fastest, longest_s, self._longest_guess_s)
