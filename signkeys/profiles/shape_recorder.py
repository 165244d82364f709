"""Records one handshape after another, hands-free."""

from collections import deque
from enum import Enum, auto

import numpy as np

from signkeys.core.hand import hanging, normalised, palm_centre, palm_size
from signkeys.core.resources import MODELS
from signkeys.core.scores import FLAT, INDEX, Scores, Sighting
from signkeys.core.signs import shape_of
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.prompted import Prompted
from signkeys.profiles.vetting import plainly_another
from signkeys.recognition.likeness import likeness_in

_TAKE_S = 1.2
_STEADY_S, _STEADY_PALMS, _IN_PLACE_PALMS = 0.45, 0.22, 0.7
# A hand that rests while its owner studies the picture is steady too, so an unexpected shape must stay longer.
_AS_PICTURED, _STEADY_IF_UNEXPECTED_S = 0.03, 1.2
_MOVED_ON_PALMS = 0.6
_RELEASED_S, _ANOTHER_SHAPE, _WAS_NOT = 0.3, 0.55, 0.1
_COUNTDOWN_S, _REST_S, _REST_EVERY = 3.0, 10.0, 10
_FEWEST_FRAMES = 2
_RELAXED = 0.8


class Phase(Enum):
    WAITING = auto()
    RECORDING = auto()
    RESTING = auto()


class ShapeRecorder:
    def __init__(self, on_timer: bool, fitted: FittedProfile) -> None:
        """`on_timer` is for a hand that is never steady. What is `fitted` knows the signer's own forms so far."""
        self._on_timer, self._fitted, self._count = on_timer, fitted, 0
        self._recent: deque[tuple[float, Scores]] = deque()
        self._last: list[Scores] = []
        """The take before, while the hand has not let go of it."""
        self._still_up = ""
        """What that was, until the hand has been lowered."""
        self._shown_s = self._up_s = 0.0
        self._take: list[Sighting] = []
        self._since_s: float | None = None
        self.ask("")

    @property
    def fresh(self) -> bool:
        """The hand has changed since the last take, so it is not still showing that."""
        return not self._last

    def ask(self, name: str) -> None:
        self._name, self.queried = name, ""
        """The other sign that the first take plainly was. Shown the same way again, it is the signer's own form."""
        self._takes: list[Prompted] = []
        rest = self._on_timer and self._last and self._count % _REST_EVERY == 0
        self._begin(Phase.RESTING if rest else Phase.WAITING, None)

    def see(self, time_s: float, scores: Scores | None) -> list[Prompted]:
        """The takes of what was asked for, once that is done."""
        if self._since_s is None or time_s < self._since_s:
            self._since_s = self._shown_s = time_s
        if scores and scores.repeated:
            return []
        self._watch_the_release(time_s, scores)
        spent_s = time_s - self._since_s
        if self.phase is Phase.RECORDING:
            return self._record(time_s, scores, spent_s)
        if self.phase is Phase.RESTING:
            self.progress = spent_s / _REST_S
            if self.progress >= 1:
                self._begin(Phase.WAITING, time_s)
        elif not self.fresh:
            self._begin(Phase.WAITING, time_s)
        else:
            self.progress = min(spent_s / _COUNTDOWN_S, 1) if self._on_timer else self._steadiness(time_s, scores)
            if self.progress >= 1 and scores:
                self._take = []
                self._begin(Phase.RECORDING, time_s)
        return []

    def _watch_the_release(self, time_s: float, scores: Scores | None) -> None:
        if scores and not _at_rest(scores, "p"):
            self._up_s = time_s
        elif time_s - self._up_s > _RELEASED_S:
            self._still_up = ""
        if self._last and scores and self._up_s == time_s:
            # From U to V is a small change, which the recogniser sees better than a distance does.
            wanted = INDEX[shape_of(self._name)]
            became = scores.shapes[wanted] > 0.5 and np.mean([each.shapes[wanted] for each in self._last]) < _WAS_NOT
            apart = likeness_in(MODELS).apart(scores.points[None], np.array([each.points for each in self._last]))
            if not became and apart.min() < _ANOTHER_SHAPE:
                self._shown_s = time_s
        if time_s - self._shown_s > _RELEASED_S:
            self._last = []

    def _steadiness(self, time_s: float, scores: Scores | None) -> float:
        if scores is None or _at_rest(scores, self._name):
            self._recent.clear()
            return 0.0
        while self._recent and not self._same_hold(scores, self._recent[0][1]):
            self._recent.popleft()
        self._recent.append((time_s, scores))
        expected = scores.shapes[INDEX[shape_of(self._name)]] > _AS_PICTURED
        return (time_s - self._recent[0][0]) / (_STEADY_S if expected else _STEADY_IF_UNEXPECTED_S)

    def _record(self, time_s: float, scores: Scores | None, spent_s: float) -> list[Prompted]:
        self.progress, frames = spent_s / _TAKE_S, [each for _, each in self._take if each]
        # A signer who moves on early must not have the next letter recorded as this one.
        left = bool(scores and frames and self._reshaped(scores, frames[0]) > _MOVED_ON_PALMS)
        if scores and not left:
            self._take.append((time_s, scores))
        if self.progress < 1 and (self._on_timer or not left):
            return []
        self._begin(Phase.WAITING, time_s)
        if len(frames) < _FEWEST_FRAMES:
            return []
        self._last, self._shown_s, self._count = frames[::3], time_s, self._count + 1
        readings = (frames, filter(None, map(self._fitted.calibrated, frames)))
        others = [plainly_another(self._name, np.array([scores.shapes for scores in each])) for each in readings]
        other = others[0] if all(others) else ""
        if other and other == self._still_up:  # The hand has only shifted in the hold before.
            return []
        earlier = self._takes if other == self.queried else []  # Otherwise that was a slip.
        self._takes = [*earlier, Prompted(self._name, self._take, command=len(self._name) > 1)]
        self.queried, self._still_up = "" if earlier else other, other or self._name
        return [] if self.queried else self._takes

    def _same_hold(self, scores: Scores, before: Scores) -> bool:
        moved = np.linalg.norm(palm_centre(scores.points - before.points)[:2]) / palm_size(scores.points)
        return bool(moved < _IN_PLACE_PALMS and self._reshaped(scores, before) < _STEADY_PALMS)

    def _reshaped(self, *hands: Scores) -> float:
        """The most that two joints have parted or met, which turning the hand leaves alone."""
        # In a hand on its side, the tracker swaps the fingers back and forth while the reading stays.
        if all(each.shapes[INDEX[shape_of(self._name)]] > 0.5 for each in hands):
            return 0.0
        poses = (normalised(each.points) for each in hands)
        one, other = (np.linalg.norm(pose[:, None] - pose[None], axis=-1) for pose in poses)
        return float(np.abs(one - other).max())

    def _begin(self, phase: Phase, time_s: float | None) -> None:
        self.phase, self.progress = phase, 0.0
        self._since_s = time_s
        self._recent.clear()


def _at_rest(scores: Scores, wanted: str) -> bool:
    down = hanging(scores.points) and wanted not in tuple("mnpq")
    return bool(down or scores.shapes[[INDEX[FLAT], INDEX["5"]]].sum() > _RELAXED)
