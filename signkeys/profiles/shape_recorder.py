"""Records one handshape after another, hands-free."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from signkeys.core.hand import hanging, normalised, palm_centre, palm_size
from signkeys.core.scores import FLAT, INDEX, Scores
from signkeys.core.signs import shape_of

FIRST_TAKE_S, CHECK_TAKE_S = 1.2, 0.3
_STEADY_S, _STEADY_PALMS, _IN_PLACE_PALMS = 0.45, 0.22, 0.7
# A hand that rests while its owner studies the picture is steady too, so an unexpected shape must stay longer.
_AS_PICTURED, _STEADY_IF_UNEXPECTED_S = 0.03, 1.2
_RESHAPED_PALMS, _BECAME = 0.3, 0.4
_COUNTDOWN_S, _REST_S, _REST_EVERY = 3.0, 10.0, 10
_FEWEST_FRAMES = 2
_RELAXED = 0.8


class Phase(StrEnum):
    WAITING = "waiting"
    RECORDING = "recording"
    RESTING = "resting"
    DONE = "done"


@dataclass(frozen=True)
class Prompt:
    name: str
    take_s: float


def prompts_for(names: Sequence[str]) -> list[Prompt]:
    """Every shape, and then every shape again: the second round is what the first is measured on."""
    return [Prompt(name, take_s) for take_s in (FIRST_TAKE_S, CHECK_TAKE_S) for name in names]


class ShapeRecorder:
    def __init__(self, prompts: Sequence[Prompt], on_timer: bool) -> None:
        """`on_timer` is for a hand that is never steady."""
        self.prompts, self.at, self.phase = prompts, 0, Phase.WAITING
        self.progress = 0.0
        """Through this phase, 0..1."""
        self.takes: dict[str, list[list[Scores]]] = {}
        self.fresh = True
        """The hand has changed since the last take, so it is not still showing that."""
        self._on_timer = on_timer
        self._since_s: float | None = None
        self._recent: deque[tuple[float, Scores]] = deque()
        self._take: list[Scores] = []

    def skip(self) -> None:
        self._begin(Phase.WAITING if self.at + 1 < len(self.prompts) else Phase.DONE, None)
        self.at += 1

    def see(self, time_s: float, scores: Scores | None) -> None:
        if self._since_s is None or time_s < self._since_s:
            self._since_s = time_s
        spent_s = time_s - self._since_s
        if self.phase == Phase.RECORDING:
            self._record(time_s, scores, spent_s)
        elif self.phase == Phase.RESTING:
            self.progress = spent_s / _REST_S
            if self.progress >= 1:
                self._begin(Phase.WAITING, time_s)
        elif self.phase == Phase.WAITING:
            self.progress = min(spent_s / _COUNTDOWN_S, 1) if self._on_timer else self._steadiness(time_s, scores)
            if self.progress >= 1 and scores:
                self._take = []
                self._begin(Phase.RECORDING, time_s)

    def _steadiness(self, time_s: float, scores: Scores | None) -> float:
        if scores is None or _at_rest(scores, self.prompts[self.at].name):
            self._recent.clear()
            self.fresh = True
            return 0.0
        wanted = INDEX[shape_of(self.prompts[self.at].name)]
        if not self.fresh:  # From U to V is a small change, which the recogniser sees better than a distance does.
            last = self._take[-1]
            became = scores.shapes[wanted] - last.shapes[wanted] > _BECAME
            self.fresh = bool(became or _reshaped(scores.points, last.points) > _RESHAPED_PALMS)
        while self._recent and not (self.fresh and _same_hold(scores.points, self._recent[0][1].points)):
            self._recent.popleft()
        self._recent.append((time_s, scores))
        expected = scores.shapes[wanted] > _AS_PICTURED
        return (time_s - self._recent[0][0]) / (_STEADY_S if expected else _STEADY_IF_UNEXPECTED_S)

    def _record(self, time_s: float, scores: Scores | None, spent_s: float) -> None:
        prompt = self.prompts[self.at]
        take_s = max(prompt.take_s, FIRST_TAKE_S) if self._on_timer else prompt.take_s
        self.progress = spent_s / take_s
        # A signer who moves on early must not have the next letter recorded as this one.
        left = bool(scores and self._take and _reshaped(scores.points, self._take[0].points) > 2 * _RESHAPED_PALMS)
        if scores and not left:
            self._take.append(scores)
        if self.progress < 1 and (self._on_timer or not left):
            return
        if len(self._take) < _FEWEST_FRAMES:
            self._begin(Phase.WAITING, time_s)
            return
        self.takes.setdefault(prompt.name, []).append(self._take)
        self.fresh = False
        self.skip()
        if self._on_timer and self.phase != Phase.DONE and self.at % _REST_EVERY == 0:
            self._begin(Phase.RESTING, time_s)

    def _begin(self, phase: Phase, time_s: float | None) -> None:
        self.phase, self.progress, self._since_s = phase, 0.0, time_s
        self._recent.clear()


def _at_rest(scores: Scores, wanted: str) -> bool:
    down = hanging(scores.points) and wanted not in ("p", "q")
    return bool(down or scores.shapes[[INDEX[FLAT], INDEX["5"]]].sum() > _RELAXED)


def _reshaped(points: np.ndarray, before: np.ndarray) -> float:
    """The most that two joints have parted or met, which turning the hand leaves alone."""
    one, other = (np.linalg.norm(pose[:, None] - pose[None], axis=-1) for pose in map(normalised, (points, before)))
    return float(np.abs(one - other).max())


def _same_hold(points: np.ndarray, before: np.ndarray) -> bool:
    moved = np.linalg.norm((palm_centre(points) - palm_centre(before))[:2]) / palm_size(points)
    return bool(moved < _IN_PLACE_PALMS and _reshaped(points, before) < _STEADY_PALMS)
