"""Watches for command signs. They go by plain rules and not by the search, so that what it takes to send
Enter can be said in a sentence: the shape, clear and in one place, for its whole time."""

from collections import deque
from collections.abc import Mapping

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.scores import INDEX, Scores
from signkeys.core.signs import Command
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

HOLD_S = {
    Command.KEYS: 0.35,
    Command.CAPITAL: 0.35,
    Command.ACCEPT: 0.4,
    Command.BACKSPACE: 0.4,
    Command.DELETE_WORD: 0.6,
    Command.ENTER: 1.0,
    Command.WAKE: 1.2,
}
CLEAR = 0.72  # Mean probability over the hold.
_IN_PLACE_PALMS = 0.3  # Root mean square distance from the mean place.
_DRASTIC = (Command.BACKSPACE, Command.DELETE_WORD, Command.ENTER)
_BESIDE_PALMS, _CAME_PALMS, _CAME_S = 3.0, 0.6, 2.0
_RELEASED, _RELEASE_S = 0.2, 0.35
_UNSEEN_SHARE = 0.6  # A hand that is only unseen takes longer to let go, since the tracker may have lost it.
_REPEAT_AFTER_S, _FIRST_REPEAT_S, _FASTEST_REPEAT_S = 1.0, 0.5, 0.15


class CommandWatcher:
    def __init__(self, signs: Mapping[Command, str], steady_hold_s: float | None) -> None:
        """In steady mode every hold is longer by the signer's own, and the hand may shake."""
        self._shapes = {command: INDEX[shape] for command, shape in signs.items()}
        self._extra_s = steady_hold_s or 0.0
        self._ticks = {command: round((HOLD_S[command] + self._extra_s) * TICKS_PER_S) for command in signs}
        self._recent: deque[Scores | None] = deque(maxlen=max(self._ticks.values(), default=1))
        self._others: deque[np.ndarray | None] = deque(maxlen=round(_CAME_S * TICKS_PER_S))
        self._latched: Command | None = None
        self._released_s = self._repeat_in_s = self._repeat_s = 0.0

    def watch(self, scores: Scores | None) -> Command | None:
        self._recent.append(scores)
        self._others.append(scores.other if scores else None)
        if self._latched and (repeat := self._follow(self._latched, scores)):
            return repeat
        for command, shape in self._shapes.items():
            if command != self._latched and scores and scores.shapes[shape] > 0.5 and self._is_held(command):
                self.latch(command)
                return command
        return None

    def latch(self, command: Command) -> None:
        """It does not count again until it is let go."""
        self._latched, self._released_s = command, 0.0
        self._repeat_in_s, self._repeat_s = _REPEAT_AFTER_S + self._extra_s, _FIRST_REPEAT_S + self._extra_s

    def _follow(self, command: Command, scores: Scores | None) -> Command | None:
        """A sign counts once until it is let go, but backspace repeats, faster and faster."""
        chance = scores.shapes[self._shapes[command]] if scores else 0.0
        self._released_s = self._released_s + TICK_S * (1 if scores else _UNSEEN_SHARE) if chance < _RELEASED else 0.0
        if self._released_s > _RELEASE_S + self._extra_s / 2:
            self._latched = None
            self._recent.clear()
        elif command == Command.BACKSPACE and chance > 0.5:
            self._repeat_in_s -= TICK_S
            if self._repeat_in_s <= 0:
                self._repeat_in_s = self._repeat_s
                self._repeat_s = max(0.85 * self._repeat_s, _FASTEST_REPEAT_S + self._extra_s)
                return command
        return None

    def _is_held(self, command: Command) -> bool:
        ticks = self._ticks[command]
        hold = list(self._recent)[-ticks:]
        chances = [each.shapes[self._shapes[command]] if each else 0.0 for each in hold]
        if len(hold) < ticks or chances[0] < 0.5 or np.mean(chances) < CLEAR:
            return False
        points = np.array([each.points for each in hold if each])
        spread = np.sqrt(palm_centre(points)[:, :2].var(axis=0).sum()) / palm_size(points).mean()
        two_handed = command in _DRASTIC and self._other_hand_came_to(points[-1])
        return bool(self._extra_s or (spread < _IN_PLACE_PALMS and not two_handed))

    def _other_hand_came_to(self, points: np.ndarray) -> bool:
        """As in CENTER, which holds the backspace shape. A hand that only rests nearby does not count."""
        if not (others := [each for each in self._others if each is not None]):
            return False
        places = (palm_centre(np.array(others)) - palm_centre(points))[:, :2] / palm_size(points)
        return bool(np.linalg.norm(places[-1]) < _BESIDE_PALMS and np.ptp(places, axis=0).max() > _CAME_PALMS)
