"""Tells the rise before a word and the drop after it from the travel of a sign. Lengths are in palms."""

from signkeys.decoding.judging.movement import Motion
from signkeys.decoding.ticks import TICK_S

_SWAY = 1.3  # Palms a second. A spelling hand moves this much.
_SLANT = 1.5  # A rise or a drop may go this far for each palm of height.
_FALLING, _SLOWED, _DROPPING = 0.6, 3.0, 5.0  # Palms a second.
_LOWERED_PALMS, _OUT_OF_VIEW_PALMS, _RAISED_PALMS = 2.5, 0.8, 0.7
_GONE_S, _LEFT_S, _HANGING_S = 0.5, 0.1, 0.3
_PAUSE_TICKS, _RESTED_TICKS = 4, 8  # A rise or a fall goes on through a shorter pause than the first.


class Arm:
    def __init__(self) -> None:
        self.lowered = False
        """The hand has gone down, and has not been raised since."""
        self.at_rest = False
        """It is out of view, hangs, or has just dropped: nothing that it shows now is a letter."""
        self.dropping = False
        """It is falling fast, which may be a drop or only the dip of a P."""
        self.travel_palms = 0.0
        """What this tick adds to the movement that spelling does not explain."""
        self._tick = self._rising_tick = self._falling_tick = self._fast_tick = self._lowered_tick = 0
        self._fallen_palms = self._fall_travel_palms = self._lowest = self._hanging_s = 0.0

    def follow(self, motion: Motion, hanging: bool) -> None:
        self._tick, velocity = self._tick + 1, motion.velocity
        travel = max(abs(velocity) - _SWAY, 0) * TICK_S
        vertical = min(travel, _SLANT * abs(velocity.imag) * TICK_S)
        rising = self._tick - self._rising_tick < _PAUSE_TICKS and -velocity.imag > _FALLING
        if rising or motion.ticks_in_view <= _PAUSE_TICKS:
            self._rising_tick = self._tick
            travel -= vertical * (velocity.imag < 0)
        if velocity.imag > _FALLING:
            self._falling_tick, travel = self._tick, travel - vertical
            self._fallen_palms += velocity.imag * TICK_S
            self._fall_travel_palms += vertical
        elif motion.reach and self._tick - self._falling_tick >= _PAUSE_TICKS:
            travel += self._fall_travel_palms  # It was no drop after all.
            self._end_fall()
        self.travel_palms = travel
        if velocity.imag > _SLOWED or not motion.reach:
            self._fast_tick = self._tick
        self.dropping = velocity.imag > _DROPPING or (self.dropping and self._tick - self._fast_tick < _PAUSE_TICKS - 1)

        self._hanging_s = (self._hanging_s + TICK_S) * hanging
        left = motion.unseen_s > (_LEFT_S if self._fallen_palms > _OUT_OF_VIEW_PALMS else _GONE_S)
        self.at_rest = left or self._hanging_s > _HANGING_S or self._fallen_palms > _LOWERED_PALMS
        height = motion.place.imag
        if self.at_rest:
            self.lowered, self._lowered_tick, self._lowest = True, self._tick, height
            self._end_fall()
        elif self.lowered:
            self._lowest = max(self._lowest, height)
            risen = self._lowest - height > _RAISED_PALMS and self._tick - self._lowered_tick > _RESTED_TICKS
            if risen or motion.ticks_in_view <= 1 or motion.unseen_s > 2 * _LEFT_S:
                self.lowered, self._rising_tick = False, self._tick

    def _end_fall(self) -> None:
        self._fallen_palms, self._fall_travel_palms, self.dropping = 0.0, 0.0, False
