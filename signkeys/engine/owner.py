"""Whose hand is read: the one that woke SignKeys, or else the first that typed."""

from collections import deque
from operator import attrgetter

from signkeys.core.hand import Place, hanging
from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, Command, Held, Sign, Spelled

_SCENERY_TICKS, _HIDDEN_TICKS, _REMEMBERED = 60, 15, 4
_LOWERED_PALMS = 1.0
_LATELY_TICKS, _SHOWN_S = 150, 0.5
# Across and up in palms, and the ratio of sizes. A print sways, so across counts for less.
_THE_SPOT, _SAME_PLACE, _SAME_ARM = (2.0, 1.5, 1.35), (2.5, 0.6, 1.4), (2.0, 4.0, 1.5)


class Owner:
    def __init__(self) -> None:
        self.place: Place | None = None
        """Where the owner last signed."""
        self.stranger = False
        """The hand in view is somebody else's."""
        self._seen: Place | None = None
        self._lately: deque[tuple[float, Place]] = deque(maxlen=_LATELY_TICKS)
        self._scenery: deque[Place] = deque(maxlen=_REMEMBERED)
        """Where lifeless hands have been seen that were not the owner's."""
        self._last_sign: str | None = None
        self._signed_at: Place | None = None
        self._unseen_ticks = self._lifeless_ticks = 0
        self._returned = False

    def own(self, time_s: float, scores: Scores | None, awake: bool) -> Scores | None:
        """The tick, if its hand may type. Asleep, any hand is heard, and none owns SignKeys."""
        here = Place.of(scores.points) if scores else None
        theirs = bool(scores and here and (not awake or self._is_theirs(here, scores.lifeless)))
        self.stranger = bool(scores and not theirs and not scores.lifeless and not hanging(scores.points))
        lifeless = bool(scores and scores.lifeless and not (theirs and awake))
        self._lifeless_ticks = (self._lifeless_ticks + 1) * lifeless
        if here and self._lifeless_ticks == _SCENERY_TICKS and not self._is_scenery(here):
            self._scenery.append(here)
        self._follow(here if theirs else None)
        self._lately.extend([(time_s, here)] if here and theirs else [])
        return scores if theirs else None

    def release(self) -> None:
        self.place, self.stranger = None, False

    def claim(self, here: Place) -> None:
        """The owner has signed here."""
        self._seen = here
        self._signed(here)

    def _signed(self, here: Place) -> None:
        self.place = self._signed_at = here
        self._scenery = deque((each for each in self._scenery if not each.near(here, *_SAME_PLACE)), _REMEMBERED)

    def repeats(self, sign: Sign) -> bool:
        """Takes note of a sign, and says whether it is only the last one again, on a hand that was hidden meanwhile."""
        name = sign.symbol if isinstance(sign, Spelled | Held) else sign if isinstance(sign, Command) else None
        if name == SPACE and self._unseen_ticks:
            return False
        self._returned &= name is not None and name == self._last_sign
        self._last_sign = None if name == SPACE else name
        if isinstance(sign, Spelled):
            # A word may be sent as the hand drops, which is not where it was spelled.
            shown = [place for time_s, place in self._lately if 0 <= sign.shown_s - time_s < _SHOWN_S]
            shown = [each for each in shown if shown[-1].near(each, *_SAME_ARM)]
            if name != SPACE and (here := min(shown, key=attrgetter("y_px"), default=self._seen)):
                self._signed(here)
        elif self._seen and (self.place is None or not self._unseen_ticks):
            self.claim(self._seen)
        return self._returned

    def _is_theirs(self, here: Place, lifeless: bool) -> bool:
        if lifeless:
            return not self._is_scenery(here) and (self.place is None or self.place.near(here, *_THE_SPOT))
        return self.place is None or self.place.in_reach(here)

    def _is_scenery(self, here: Place) -> bool:
        return any(each.near(here, *_SAME_PLACE) for each in self._scenery)

    def _follow(self, here: Place | None) -> None:
        if here is None:
            self._unseen_ticks += 1
            return
        was_hidden = self._unseen_ticks >= _HIDDEN_TICKS
        in_place = bool(self._seen and self._seen.near(here, *_SAME_PLACE))
        moved = bool(self._signed_at and abs(here.y_px - self._signed_at.y_px) > _LOWERED_PALMS * here.palm_px)
        if moved or (was_hidden and not in_place):
            self._last_sign = None
        self._returned = self._last_sign is not None and (self._returned or was_hidden)
        self._seen, self._unseen_ticks = here, 0
