"""Performs a script, sign by sign, and notes when each sign arrives and leaves.

A script is a sequence of handshapes' names, "j", "z", "zz", " " for the blank, and these:
"lower" and "flat" are the two blanks, a name from `FIDGETS` is that
fidget, a number holds still for that many seconds, and a `Style` changes the style from there on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import normalised
from signkeys.core.scores import BENT_V, COMMAND_SHAPES, FLAT, LETTERS
from signkeys.synthetic.fidgets import FIDGET_FPS, FIDGETS, fidget
from signkeys.synthetic.geometry import blend
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.strokes import j_stroke, z_stroke
from signkeys.synthetic.style import Double, Style
from signkeys.synthetic.timeline import Timeline

Step = str | float | Style
LOWER = "lower"
STROKES = ("j", "z", "zz")

_RESTING_SHAPES = (FLAT, FLAT, "c", "o", "a", "s", "5", "x", "n")
_COMMAND_HOLD_S = 0.6


@dataclass(frozen=True)
class Span:
    name: str
    """A handshape, a stroke or `LOWER`."""
    arrive_s: float
    leave_s: float
    prelude: bool = False
    """The handshape was only the start of the stroke that follows."""


class Performer:
    def __init__(self, repertoire: Repertoire, style: Style, rng: np.random.Generator) -> None:
        self._repertoire, self._style, self._rng = repertoire, style, rng
        self._held: str | None = None
        self._up = False
        self.spans: list[Span] = []
        self.timeline = Timeline(self._resting_pose(), self._resting_place())
        self.timeline.hold(0.3)

    def perform(self, script: Sequence[Step]) -> None:
        for step, following in zip(script, [*script[1:], LOWER], strict=True):
            if isinstance(step, Style):
                self._style = step
            elif not isinstance(step, str):
                self.timeline.hold(step)
                self.spans[-1:] = [replace(span, leave_s=self.timeline.now_s) for span in self.spans[-1:]]
            elif step == LOWER or (step == " " and self._rng.random() < self._style.lowers):
                self._lower()
            elif step in STROKES:
                self._stroke(step)
            elif step in FIDGETS:
                self._fidget(step)
            else:
                self._shape(FLAT if step == " " else step, following)

    def _shape(self, name: str, following: Step) -> None:
        rng, style, first = self._rng, self._style, not self._up
        move_s, hold_s = self._pace()
        if first or following == LOWER:  # Even the fluent dwell on the ends of a word.
            hold_s = max(hold_s, rng.uniform(0.2, 0.6) if first else rng.uniform(0.15, 0.5))
        if name in COMMAND_SHAPES:
            hold_s = max(hold_s, _COMMAND_HOLD_S)
        if name == self._held:
            self._double()
        else:
            pose = self._pose(name)
            if hold_s < 0.2 and following in LETTERS:
                for neighbour in (self.timeline.pose, self._pose(str(following))):
                    pose = self._toward(pose, neighbour, rng.uniform(0, style.undershoot, 6))
            self._reach(pose, move_s)
        self._dwell(name, hold_s)

    def _pace(self) -> tuple[float, float]:
        style = self._style
        move_s = min(style.letter_s * style.moving_share, style.longest_move_s)
        ragged = np.exp(self._rng.normal(0, 0.3 * style.unevenness, 2) - (0.3 * style.unevenness) ** 2 / 2)
        return move_s * ragged[0], (style.letter_s - move_s) * ragged[1]

    def _reach(self, pose: np.ndarray, move_s: float) -> None:
        """Get to a pose, from the last one or from rest."""
        rng, line, sloppy = self._rng, self.timeline, self._style.unevenness
        if not self._up:
            formed = rng.uniform(0.3, 1)
            line.move(self._toward(line.pose, pose, formed * rng.uniform(0, 1.5) * sloppy), line.place, 0.05)
            above = self._nudge(0.3)
            rise_s = rng.uniform(0.25, 0.5) + rng.uniform(0, 0.6) * sloppy * min(self._style.letter_s, 1)
            line.move(pose, above, rise_s, np.array([1, *rng.uniform(0.5, 2, 5)]))
        else:
            place = 0.9 * line.place + self._nudge(rng.choice([0.04, 0.15, 0.35], p=[0.35, 0.4, 0.25]))
            if move_s > 0.25 and rng.random() < 0.4 * sloppy:
                # A learner passes through some other shape, or forms the letter a few fingers at a time.
                share = rng.choice([0.0, 1.0, rng.random()], 6)
                via = self._toward(line.pose, pose, share)
                if rng.random() < 0.5:
                    via = self._toward(via, self._pose(str(rng.choice(_RESTING_SHAPES))), rng.uniform(0.3, 1))
                line.move(via, (line.place + place) / 2, move_s * 0.6)
                line.hold(rng.uniform(0, min(0.3, 0.12 * self._style.letter_s)))
                move_s *= 0.6
            creep = rng.uniform(0, 0.3, 6) * sloppy * (move_s > 0.2)
            if creep.any() and rng.random() < 0.5:  # The move starts and ends with a creep.
                line.move(self._toward(line.pose, pose, creep[::-1]), line.place, move_s * 0.3)
                line.move(self._toward(pose, line.pose, creep), place, move_s * 0.5, np.exp(rng.normal(0, 0.35, 6)))
                place, move_s = place + self._nudge(0.06), move_s * 0.4
            line.move(pose, place, move_s, np.exp(rng.normal(0, 0.35 * sloppy, 6)))
        self._up = True

    def _dwell(self, name: str, hold_s: float, prelude: bool = False) -> None:
        rng, line = self._rng, self.timeline
        arrive_s, leave_s = line.now_s, line.now_s + hold_s
        while leave_s - line.now_s > 0.6 and rng.random() < 0.7 * self._style.unevenness:
            # Nobody is a statue: the fingers settle and the arm drifts, and none of it is a second letter.
            line.hold(rng.uniform(0, 0.5) * (leave_s - line.now_s))
            settled = self._toward(line.pose, self._pose(name), rng.random() ** 2)
            duration_s = min(rng.uniform(0.15, 1.2), leave_s - line.now_s)
            drift = self._nudge(0.25 * duration_s) * (0.6, 1.4, 2)
            line.move(settled @ rotation(*rng.normal(0, 6 * duration_s, 3)), line.place + drift, duration_s)
        line.hold(leave_s - line.now_s)
        self.spans.append(Span(name, arrive_s, leave_s, prelude))
        self._held = name

    def _double(self) -> None:
        rng, line = self._rng, self.timeline
        pose, place = line.pose, line.place
        duration_s = float(np.clip(self._style.letter_s * rng.uniform(0.6, 1), 0.17, rng.uniform(0.3, 0.6)))
        size = rng.uniform(0.75, 1.7) if self._style.unevenness else 1.2
        match self._style.double or rng.choice(list(Double)):
            case Double.SLIDE:
                outward = -1 if rng.random() < 0.8 and place[0] > -1.5 else 1
                line.move(pose, place + np.array([0.6 * size * outward, rng.normal(0, 0.08), 0]), duration_s)
            case Double.BOUNCE:
                nod = rotation(0, rng.uniform(0, 25) * size, 0)
                away = np.array([rng.normal(0, 0.15), rng.choice([-0.35, 0.35]), rng.uniform(-0.08, 0.12)])
                line.move(pose @ nod, place + size * away, duration_s / 2)
                line.move(pose, place + self._nudge(0.1), duration_s / 2)
            case _:
                spread = np.linalg.norm(pose[[8, 12, 16, 20]] - pose[0], axis=1).mean() > 1.45
                loose = self._toward(pose, self._pose("o" if spread else "c"), 0.5 * size)
                if rng.random() < 0.6 * self._style.unevenness:  # With a flick of the wrist.
                    loose = loose @ rotation(*rng.uniform((-20, 0, -20), (130, 100, 70)))
                    place = place + self._nudge(0.4)
                line.move(loose, place + self._nudge(0.4), duration_s * 0.6)
                line.move(pose, place + self._nudge(0.12), duration_s * 0.6)

    def _stroke(self, name: str) -> None:
        rng, style, first = self._rng, self._style, not self._up
        start = {"j": "i", "zz": BENT_V}.get(name) or str(rng.choice(list("11111ddxg" if style.unevenness else "1")))
        take = (j_stroke if name == "j" else z_stroke)(self._pose(start), rng)
        move_s, hold_s = self._pace()
        if self._held == start:
            self._double()
        self._reach(normalised(take[0]), move_s)
        self._dwell(start, hold_s * rng.choice([0.1, rng.uniform(0.2, 0.7)]) + first * rng.uniform(0, 0.2), True)
        slowest_s = 1.4 if name == "j" else 2.8
        duration_s = min(rng.uniform(0.5, 1) * style.letter_s + rng.uniform(0.15, 0.4), slowest_s)
        duration_s *= rng.uniform(0.6, 1) * (1 if name == "j" else 1.5)
        self.timeline.play(take, duration_s)
        arrive_s = self.timeline.now_s - duration_s * (0.3 if name == "j" else 0.22)
        self.timeline.hold(hold_s * rng.uniform(0.1, 1))
        self.spans.append(Span(name, arrive_s, self.timeline.now_s))
        self._held = None

    def _lower(self) -> None:
        rng, line = self._rng, self.timeline
        if self._up:
            drop_s = rng.uniform(0.25, 0.45) + rng.uniform(0, 0.5) * min(self._style.letter_s, 1)
            start_s, start, rest = line.now_s, line.place, self._resting_place()
            pose = self._resting_pose() if rest[1] < self._style.floor_palms or rng.random() < 0.7 else line.pose
            line.move(pose, rest, drop_s, np.array([1, *[rng.uniform(0.5, 2)] * 5]))
            line.hold(rng.uniform(0.2, 0.4) + rng.uniform(0, 0.7) * self._style.letter_s)
            gone = np.clip((min(self._style.floor_palms, 3) - start[1]) / (rest[1] - start[1]), 0.3, 0.9)
            self.spans.append(Span(LOWER, start_s + gone * drop_s + 0.1, line.now_s))
        self._up, self._held = False, None

    def _fidget(self, name: str) -> None:
        take = fidget(name, self._pose, self._rng)
        self.timeline.move(normalised(take[0]), self._nudge(0.8), self._rng.uniform(0.25, 0.5))
        self.timeline.play(take, len(take) / FIDGET_FPS)
        self._up, self._held = True, None

    def _pose(self, shape: str) -> np.ndarray:
        return self._repertoire.pose(shape, self._rng)

    def _resting_pose(self) -> np.ndarray:
        rng = self._rng
        turn = rotation(rng.uniform(0, 180), rng.uniform(0, 70), rng.uniform(70, 190))
        if rng.random() < 0.4:  # Laid on the desk.
            turn = rotation(rng.uniform(-20, 60), rng.uniform(60, 120), rng.uniform(-10, 60))
        return self._pose(str(rng.choice(_RESTING_SHAPES))) @ turn

    def _resting_place(self) -> np.ndarray:
        rng, floor = self._rng, self._style.floor_palms
        in_view = floor > 4.5 and rng.random() < 0.8
        return np.array(
            [rng.normal(0.5, 1), rng.uniform(2.2, floor - 0.7) if in_view else floor + 2, rng.normal(0, 0.1)]
        )

    def _nudge(self, size_palms: float) -> np.ndarray:
        return self._rng.normal(0, size_palms, 3) * (1, 1, 0.15) * min(1.0, 0.3 + self._style.unevenness)

    @staticmethod
    def _toward(pose: np.ndarray, other: np.ndarray, share: float | np.ndarray) -> np.ndarray:
        """`share` is one number, or one for the palm and each finger."""
        by_joint = np.repeat(np.broadcast_to(np.clip(share, 0, 1), 6), (1, 4, 4, 4, 4, 4))
        return normalised(blend(pose, other, by_joint))


def spell(text: str) -> list[Step]:
    """The script for lower-case letters and spaces."""
    return [step.replace("Z", "zz") for step in text.replace("zz", "Z")]
