"""Watches for commands, and for letters that stand for one. They go by plain rules and not by the search, so that
what it takes to send Enter can be said in a sentence: the shape, clear and in one place, for its whole time."""

from collections import deque
from collections.abc import Mapping
from itertools import islice, takewhile

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.scores import INDEX, Scores
from signkeys.core.signs import HARMLESS, HOLDABLE, LEFT, NO_HOLDS, RIGHT, Command, Context, Filling, Held, Hold, Pick
from signkeys.decoding.slides import SlideWatcher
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
# Many signs rub or tap on one spot, in a shape that is near a command's. So what is less than plain must keep still.
_PLAIN, _STILL_PALMS_PER_S, _STRIDE_TICKS = 0.85, 0.6, 5
_UNVOUCHED_S = 1.2
# A word's first letter is dwelt on for longer than a step takes. So only a step that follows another is that quick.
_FIRST_STEP_S, _FOLLOWS_TICKS = 0.75, 10
_PASSING_TICKS, _NEARLY = 4, 0.95
_BESIDE_PALMS, _CAME_PALMS, _CAME_S = 3.0, 0.6, 2.0
_RELEASED, _RELEASE_S = 0.2, 0.35
_UNSEEN_SHARE = 0.6  # A hand that is only unseen takes longer to let go, since the tracker may have lost it.
_REPEAT_AFTER_S, _FIRST_REPEAT_S, _FASTEST_REPEAT_S = 1.0, 0.5, 0.15
_ANY_LETTER = {symbol: Hold(HOLDABLE.shapes_of(symbol), 0.0) for symbol in HOLDABLE.symbols if symbol}


class HoldWatcher:
    def __init__(self, signs: Mapping[Command, str], steady_hold_s: float | None) -> None:
        """In steady mode every hold is longer by the signer's own, and the hand may shake."""
        self._commands: dict[str, Hold] = {
            command: Hold((INDEX[shape],), HOLD_S[command], command is Command.BACKSPACE)
            for command, shape in signs.items()
        }
        self._extra_s = steady_hold_s or 0.0
        self._recent: deque[Scores | None] = deque(maxlen=self._ticks(max(_UNVOUCHED_S, *HOLD_S.values())))
        self._others: deque[np.ndarray | None] = deque(maxlen=round(_CAME_S * TICKS_PER_S))
        self._letters, self._slides = NO_HOLDS, SlideWatcher(self._ticks(0))
        self._accepted = False
        """The accept sign has had its effect, and may still slide to another suggestion."""
        self.latched: tuple[str, Hold] | None = None
        """It has had its effect, and has not been let go."""
        self.filling: Filling | None = None
        self._tick = 0
        self._let_go: tuple[tuple[int, ...], int] = (), 0
        """The shapes that were last latched, and when that ended."""
        self._released_s = self._repeat_in_s = self._repeat_s = 0.0

    @property
    def letter_lingers(self) -> bool:
        """The hand still shows a letter or a digit that has had its effect."""
        return bool(self.latched and not isinstance(self.latched[0], Command) and not self._released_s)

    @property
    def _follows_a_sign(self) -> bool:
        return self.latched is not None or self._tick - self._let_go[1] < _FOLLOWS_TICKS

    def watch(
        self, scores: Scores | None, context: Context | None = None, spells: bool = True
    ) -> Command | Held | Pick | None:
        """Unless the hand plainly `spells`, a `wary` hold takes longer."""
        self._tick, self.filling = self._tick + 1, None
        self._recent.append(scores)
        self._others.append(scores.other if scores else None)
        letters = context.holds if context else NO_HOLDS
        if context and not context.spelling and letters is not self._letters and not self.letter_lingers:
            self.ignore(scores)  # It was formed for something else.
        self._letters = letters
        if pick := self._slid(scores):
            return pick
        if self.latched and (repeat := self._follow(*self.latched, scores)):
            return repeat
        if (shown := _shown(scores, self._commands, letters)) is None:
            return None
        name, hold = shown
        if hold.wary and not spells:
            hold = hold._replace(time_s=_UNVOUCHED_S)
        elif hold.wary and context and context.resumable and not self._follows_a_sign:
            hold = hold._replace(time_s=_FIRST_STEP_S)
        if self.latched and self.latched[1].shapes == hold.shapes:
            return None
        if not self._is_held(name, hold):
            self.filling = self._filling(name, hold)
            return None
        if name is Command.ACCEPT and self._slides.setting_out:
            return None
        self._latch(name, hold)
        self._accepted = name is Command.ACCEPT
        return name if isinstance(name, Command) else Held(name)

    def ignore(self, scores: Scores | None) -> None:
        """What this hand shows does not count until it is let go."""
        if shown := _shown(scores, self._commands, _ANY_LETTER):
            self._latch(shown[0], shown[1]._replace(repeats=False))

    def interrupt(self) -> None:
        """What is being held stops repeating, or never acts, until it is let go. A harmless command goes on."""
        self._accepted = False
        if self.latched and self.latched[1].repeats:
            self._latch(self.latched[0], self.latched[1]._replace(repeats=False))
        lately = islice(reversed(self._recent), self._ticks(_RELEASE_S))
        shown = next(filter(None, (_shown(each, self._commands, self._letters) for each in lately)), None)
        if shown and shown[0] not in HARMLESS:
            self._latch(shown[0], shown[1]._replace(repeats=False))

    def _slid(self, scores: Scores | None) -> Pick | None:
        if (accept := self._commands.get(Command.ACCEPT)) is None:
            return None
        side = self._slides.watch(scores if _chance(scores, accept) > 0.5 else None)
        latched = bool(self.latched and self.latched[0] is Command.ACCEPT)
        if not side or (latched and not self._accepted):
            return None
        if np.mean([_chance(each, accept) for each in list(self._recent)[-self._ticks(accept.time_s) :]]) < CLEAR:
            return None
        self._latch(Command.ACCEPT, accept)
        return Pick(LEFT if side > 0 else RIGHT, instead=latched)

    def _latch(self, name: str, hold: Hold) -> None:
        self.latched, self._released_s, self._accepted = (name, hold), 0.0, False
        self._repeat_in_s, self._repeat_s = _REPEAT_AFTER_S + self._extra_s, _FIRST_REPEAT_S + self._extra_s

    def _follow(self, name: str, hold: Hold, scores: Scores | None) -> Command | Held | None:
        """A sign counts once until it is let go, unless it repeats, faster and faster."""
        chance = _chance(scores, hold)
        self._released_s = self._released_s + TICK_S * (1 if scores else _UNSEEN_SHARE) if chance < _RELEASED else 0.0
        if self._released_s > _RELEASE_S + self._extra_s / 2:
            self.latched, self._let_go = None, (hold.shapes, self._tick)
        elif hold.repeats and chance > 0.5:
            self._repeat_in_s -= TICK_S
            if self._repeat_in_s <= 0:
                self._repeat_in_s = self._repeat_s
                self._repeat_s = max(0.85 * self._repeat_s, _FASTEST_REPEAT_S + self._extra_s)
                return name if isinstance(name, Command) else Held(name, again=True)
        return None

    def _ticks(self, time_s: float) -> int:
        return round((time_s + self._extra_s) * TICKS_PER_S)

    def _filling(self, name: str, hold: Hold) -> Filling | None:
        """One that is long enough, and yet unclear or on the move, stays nearly full."""
        shown = sum(1 for _ in takewhile(lambda each: _chance(each, hold) > 0.5, reversed(self._recent)))
        return Filling(name, min(shown / self._ticks(hold.time_s), _NEARLY)) if shown >= _PASSING_TICKS else None

    def _is_held(self, name: str, hold: Hold) -> bool:
        ticks = self._ticks(hold.time_s)
        fresh = self._tick - self._let_go[1] if self._let_go[0] == hold.shapes else ticks
        recent = list(self._recent)[-ticks:]
        chances = [_chance(each, hold) for each in recent]
        if min(len(recent), fresh) < ticks or chances[0] < 0.5 or np.mean(chances) < CLEAR:
            return False
        points = np.array([each.points for each in recent if each])
        places = palm_centre(points)[:, :2] / palm_size(points).mean()
        strides = np.linalg.norm(places[_STRIDE_TICKS:] - places[:-_STRIDE_TICKS], axis=1)
        still = (
            name in HARMLESS
            or np.mean(chances) > _PLAIN
            or strides.mean() < _STILL_PALMS_PER_S * _STRIDE_TICKS * TICK_S
        )
        in_place = still and np.sqrt(places.var(axis=0).sum()) < _IN_PLACE_PALMS
        two_handed = name not in (*HARMLESS, Command.ACCEPT) and self._other_hand_came_to(points[-1])
        return bool(self._extra_s or (in_place and not two_handed))

    def _other_hand_came_to(self, points: np.ndarray) -> bool:
        """As in CENTER, which holds the backspace shape. A hand that only rests nearby does not count."""
        if not (others := [each for each in self._others if each is not None]):
            return False
        places = (palm_centre(np.array(others)) - palm_centre(points))[:, :2] / palm_size(points)
        return bool(np.linalg.norm(places[-1]) < _BESIDE_PALMS and np.ptp(places, axis=0).max() > _CAME_PALMS)


def _chance(scores: Scores | None, hold: Hold) -> float:
    return sum(scores.shapes[shape] for shape in hold.shapes) if scores else 0.0


def _shown(scores: Scores | None, *among: Mapping[str, Hold]) -> tuple[str, Hold] | None:
    likeliest = int(scores.shapes.argmax()) if scores else None
    named = ((name, hold) for holds in among for name, hold in holds.items() if likeliest in hold.shapes)
    return next(((name, hold) for name, hold in named if _chance(scores, hold) > 0.5), None)
