"""Performs a script, sign by sign, and notes when each sign arrives and leaves.

A script is a sequence of handshapes' names, `MOVEMENTS`, " " for the style's gap between words, and these:
"lower" and "flat" are those two gaps, a name from `FIDGETS` is that fidget, a `Gesture` is any other movement, a
number holds still for that many seconds, and a `Style` changes the style from there on.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from signkeys.core.hand import normalised
from signkeys.core.scores import BENT_V, COMMAND_SHAPES, FLAT, LETTERS
from signkeys.core.signs import STROKES, TEN, signs_of
from signkeys.synthetic.fidgets import FIDGET_FPS, FIDGETS, fidget
from signkeys.synthetic.forms import TURNING, Forms
from signkeys.synthetic.posture import (
    ARM,
    FINGER_BONES,
    INDEX,
    PALM,
    PLACE,
    THUMB,
    bends,
    hands_of,
    postures_of,
    toward,
    turned,
)
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.strokes import dash_stroke, dot_stroke, j_stroke, slash_stroke, ten_stroke, z_stroke
from signkeys.synthetic.style import Double, Gap, Style
from signkeys.synthetic.timeline import Timeline


class Gesture(NamedTuple):
    """A movement that is not spelling."""

    frames: np.ndarray
    """(frames, 21, 3) a right hand, in palms."""
    duration_s: float
    held_s: tuple[float, float] = (0.0, 0.0)
    """Before it, and after."""


class Slide(NamedTuple):
    """The hand keeps its shape, and goes this far toward its thumb's side."""

    palms: float


Step = str | float | Style | Gesture | Slide
LOWER, GESTURE = "lower", "gesture"

_RESTING_SHAPES = (FLAT, FLAT, "c", "o", "a", "s", "5", "x", "n")
_SLACK_SHAPES = "mmmnoooaecsq5"
_DOWN = np.array([0, 1, 0])
_COMMAND_HOLD_S = 0.6
# Each with the handshapes that it is drawn with.
_DRAWN = {
    ".": (dot_stroke, "111x"),
    "-": (dash_stroke, "11111xglu"),
    "/": (slash_stroke, "bbbb41"),
    TEN: (ten_stroke, "a"),
}
_Choice = TypeVar("_Choice")


@dataclass(frozen=True)
class Span:
    name: str
    """A handshape, a stroke, `LOWER` or `GESTURE`."""
    start_s: float
    """When the hand set out for it."""
    arrive_s: float
    leave_s: float
    style: Style
    prelude: bool = False
    """The handshape was only the start of the stroke that follows."""
    opens_word: bool = False
    """It follows a gap that was neither a lowered hand nor a flat one."""


class Performer:
    def __init__(self, repertoire: Repertoire, style: Style, rng: np.random.Generator) -> None:
        self._repertoire, self._style, self._rng, self._forms = repertoire, style, rng, Forms(repertoire, style, rng)
        self._held: str | None = None
        self._up = self._opens_word = self._gliding = False
        self._drift = rng.normal(0, 0.08) * style.fluency  # Many signers' letters step along, as writing does.
        self._start_s = 0.0
        self.spans: list[Span] = []
        self.timeline = Timeline(self._resting(), style.inertia_s)
        self.timeline.hold(0.3)

    def perform(self, script: Iterable[Step], until_s: float = np.inf) -> None:
        for step, following in pairwise(chain(script, [LOWER])):
            self._start_s = self.timeline.now_s
            if self._start_s > until_s:
                break
            if isinstance(step, Style):
                self._style = step
            elif isinstance(step, Gesture):
                self._gesture(step)
            elif isinstance(step, Slide):
                line = self.timeline
                line.move(line.posture, line.place + np.array([step.palms, 0, 0]), self._rng.uniform(0.25, 0.6))
            elif not isinstance(step, str):
                self._wait(step)
            elif step == " ":
                self._gap(self._any(self._style.gaps), following)
            elif step == LOWER:
                self._lower()
            elif step in STROKES:
                self._stroke(step)
            elif step in _DRAWN:
                self._draw(step)
            elif step in FIDGETS:
                take = fidget(step, lambda shape: hands_of(self._forms.of(shape))[0], self._rng)
                self._gesture(Gesture(take, len(take) / FIDGET_FPS))
            else:
                self._shape(step, following)

    def _gap(self, gap: Gap, following: Step) -> None:
        rng, line, sloppy = self._rng, self.timeline, self._style.unevenness
        if gap is Gap.LOWERED:
            self._lower()
        elif gap is Gap.FLAT:
            self._shape(FLAT, following)
        elif self._up:
            self._opens_word = True
            self._wait(rng.uniform(0.3, 1) if gap is Gap.PAUSED else sloppy * rng.uniform(0, 0.6) * rng.random() ** 2)
            if rng.random() < 0.25 * sloppy:  # The hand slackens, or steps aside.
                slack = toward(line.posture, self._forms.stray(line.posture), rng.random())
                line.move(slack, line.place + self._nudge(0.3), rng.uniform(0.06, 0.2))

    def _shape(self, name: str, following: Step) -> None:
        rng, style, first = self._rng, self._style, not self._up
        move_s, hold_s = self._pace()
        brisk = first and rng.random() < 0.45 * style.fluency * style.unevenness * (style.letter_s < 0.5)
        if first and not brisk:  # Even the fluent mostly dwell on the ends of a word.
            hold_s = max(hold_s, rng.uniform(0.25, 0.6) * np.exp(style.unevenness * rng.normal(-0.3, 0.8)))
        if last := following == LOWER or (following == " " and style.gaps == (Gap.LOWERED,)):
            hold_s = max(hold_s, rng.uniform(0.15, 0.5 + 0.5 * style.unevenness))
        if name in (*COMMAND_SHAPES, FLAT):
            hold_s = max(hold_s, rng.uniform(0.25, 0.5) if name == FLAT else _COMMAND_HOLD_S)
        if name == self._held and self._gliding:
            self._gliding, hold_s = False, hold_s if last else hold_s / 2
        elif name == self._held:
            self._double()
        else:
            hurry = style.hurry * style.unevenness * min(0.25 / (move_s + hold_s), 1.3) * (name in LETTERS)
            neighbour = following if isinstance(following, str) and following in LETTERS else None
            posture = self._forms.in_a_run(name, self.timeline.posture, neighbour, hurry * (not first))
            turning = style.fluency * ((name in TURNING) != (self._held in TURNING)) + 2 * (self._held is None)
            move_s += turning * rng.uniform(0, 0.12) * style.unevenness
            stressed = rng.random() < style.fluency * style.unevenness * (0.7 if last else 0.06)
            if following == name and not first and style.double is None and rng.random() < 0.45 * style.fluency:
                self._glide(name, posture, move_s)
                return
            if brisk:
                self._rise_in(posture)
            else:
                self._reach(name, posture, move_s, stressed)
        self._dwell(name, hold_s, onto=self._nudge(0.3) if brisk else None)

    def _pace(self) -> tuple[float, float]:
        style, (whole, move, hold) = self._style, self._rng.standard_normal(3) * 0.33 * self._style.unevenness
        move_s = min(style.letter_s * style.moving_share, style.longest_move_s)
        return move_s * np.exp(0.5 * whole + 0.7 * move), (style.letter_s - move_s) * np.exp(
            whole + hold * (0.5 + 1.2 * style.fluency + style.hurry)
        )

    def _reach(self, name: str, posture: np.ndarray, move_s: float, stressed: bool = False) -> None:
        """Get to a posture, from the last one or from rest. A `stressed` one is set down with the whole arm."""
        rng, line, style, sloppy = self._rng, self.timeline, self._style, self._style.unevenness
        stop_s = rng.random() ** 1.5 * min(1.4, 0.5 * style.letter_s) * (1 - 0.7 * style.fluency)
        if not self._up:
            self._rise(name, posture, move_s, stop_s)
            return
        step_palms = self._any((0.03, 0.06, 0.1, 0.15, 0.25))
        place = 0.93 * line.place + self._nudge(step_palms) + (self._drift, 0, rng.normal(0, 0.06) * sloppy)
        if stressed:
            place = place + rng.uniform(0.2, 1.2) * rng.normal((0, 0.7, 0.1), (0.7, 0.5, 0.08))
            posture = turned(posture, 0, rng.uniform(0, 25), 0)
            late_s = np.eye(ARM + 1)[ARM] * rng.uniform(-0.05, 0.12)
            line.move(posture, place, move_s + rng.uniform(0, 0.12), self._out_of_step(posture, move_s) + late_s)
            return
        via = self._forms.opening(self._held, name, toward(line.posture, posture, 0.5)) if sloppy else None
        if via is None and rng.random() < sloppy * (0.55 - 0.25 * style.hurry + 0.4 * (self._held is None)):
            via = self._forms.unfinished(name, line.posture, posture)
        if via is not None:
            move_s *= rng.uniform(0.55, 0.85)
            line.move(via, (line.place + place) / 2, move_s, self._out_of_step(via, move_s))
            line.hold(stop_s * rng.random())
        elif move_s > 0.25 and rng.random() < 0.5 * sloppy:  # The move ends with a creep.
            line.move(toward(posture, line.posture, rng.uniform(0, 0.45, ARM)), place, move_s * 0.6)
            place, move_s = place + self._nudge(0.06), move_s * rng.uniform(0.5, 1.5)
        line.move(posture, place, move_s, self._out_of_step(posture, move_s))

    def _rise(self, name: str, posture: np.ndarray, move_s: float, stop_s: float) -> None:
        """The letter may be formed on the way up, or only once the hand is there."""
        rng, line, style, sloppy = self._rng, self.timeline, self._style, self._style.unevenness
        hesitates = rng.random() < 0.45 * sloppy * (1 - 0.95 * style.fluency) * (1 - style.hurry)
        slack = rng.random() < 0.55 * sloppy * (1 - 0.6 * style.fluency)
        raised = (
            toward(posture, self._forms.of(self._any(_SLACK_SHAPES)), rng.uniform(0.4, 1, ARM)) if slack else posture
        )
        raised = self._forms.unfinished(name, raised, posture) if hesitates else raised
        rise_s = rng.uniform(0.25, 0.5) + rng.uniform(0, 0.6) * sloppy * min(style.letter_s, 1)
        late_s = rise_s * sloppy * np.array([rng.uniform(-0.3, 0.2), *[rng.uniform(-0.6, 0.2)] * 5, 0])
        line.move(
            raised, self._nudge(0.3) + slack * rng.uniform(0, 0.6) * _DOWN, rise_s * (0.8 if slack else 1), late_s
        )
        self._up = True
        line.hold(hesitates * stop_s)
        if hesitates or slack:
            line.move(posture, self._nudge(0.25), move_s * rng.uniform(0.8, 2))
        elif rng.random() < 0.3 * sloppy:  # It has gone a little too far.
            line.move(posture, line.place + self._nudge(0.2) + rng.uniform(0, 0.5) * _DOWN, rng.uniform(0.1, 0.3))

    def _rise_in(self, posture: np.ndarray) -> None:
        """The letter is formed before the hand comes into view, and is over by the time that it is up."""
        rng, line = self._rng, self.timeline
        rise_s, below = rng.uniform(0.2, 0.4), self._nudge(0.5) + rng.uniform(0.2, 1.2) * _DOWN
        line.move(posture, below, rise_s, rise_s * np.array([*[rng.uniform(-0.6, -0.2)] * 6, 0]))
        self._up = True

    def _out_of_step(self, posture: np.ndarray, move_s: float) -> np.ndarray:
        """A finger that is to stand up is early, and one that is to curl is late, so two letters overlap."""
        late = self._rng.normal(0, 0.2, ARM + 1)
        curling = np.clip(bends(posture) - bends(self.timeline.posture), -2, 2)
        late[INDEX:ARM] += self._rng.uniform(-0.03, 0.2) * curling
        return late * self._style.unevenness * min(move_s, 0.5)

    def _dwell(self, name: str, hold_s: float, prelude: bool = False, onto: np.ndarray | None = None) -> None:
        """The arm may go on `onto` another place meanwhile."""
        arrive_s, self._held = self.timeline.now_s, name
        if onto is None:
            self._keep(hold_s)
        else:
            self.timeline.move(self.timeline.posture, onto, hold_s + self._rng.uniform(0.03, 0.15))
        self._note(name, arrive_s, prelude)

    def _wait(self, time_s: float) -> None:
        self._keep(time_s)
        self.spans[-1:] = [replace(span, leave_s=self.timeline.now_s) for span in self.spans[-1:]]

    def _keep(self, hold_s: float) -> None:
        """Nobody is a statue: the fingers settle and the arm drifts, and none of it is a second letter."""
        rng, line = self._rng, self.timeline
        leave_s = line.now_s + hold_s
        while self._held and leave_s - line.now_s > 0.3 and rng.random() < self._style.unevenness - 0.15:
            line.hold(rng.uniform(0, min(0.5 * (leave_s - line.now_s), 1.5)))
            duration_s = min(rng.uniform(0.2, 1.2), leave_s - line.now_s)
            drift = self._nudge(0.2 * duration_s) * (0.6, 1.4, 2)
            line.move(self._forms.settled(self._held, line.posture), line.place + drift, duration_s)
        line.hold(leave_s - line.now_s)

    def _double(self) -> None:
        rng, line, style = self._rng, self.timeline, self._style
        posture, place = line.posture, line.place
        duration_s = float(np.clip(style.letter_s * rng.uniform(0.6, 1), 0.17, rng.uniform(0.3, 0.6)))
        size = rng.uniform(0.75 - 0.35 * style.hurry, 1.9) if style.unevenness else 1.2
        if style.double is None and rng.random() < 0.35 * style.hurry:  # Only a longer hold.
            line.hold(style.letter_s * rng.uniform(0.4, 1))
            return
        match style.double or self._any((Double.SLIDE, *Double)):
            case Double.SLIDE:
                line.move(posture, place + np.array([0.6 * size * self._outward(), rng.normal(0, 0.08), 0]), duration_s)
            case Double.BOUNCE:
                away = np.array([rng.normal(0, 0.15), self._any((-0.35, 0.35)), rng.uniform(-0.08, 0.12)])
                line.move(turned(posture, 0, rng.uniform(0, 25) * size, 0), place + size * away, duration_s / 2)
                line.move(posture, place + self._nudge(0.1), duration_s / 2)
            case _:
                share = np.full(ARM, min(0.5 * size, 1))
                share[PALM] = 0
                loose = toward(posture, self._forms.of("o" if bends(posture).min() < 0.8 else "c"), share)
                if rng.random() < 0.4 * style.unevenness * (1 - style.hurry):  # With a flick of the wrist.
                    loose, place = turned(loose, *rng.uniform((-20, 0, -20), (130, 100, 70))), place + self._nudge(0.4)
                line.move(loose, place + self._nudge(0.25), duration_s * 0.6)
                line.move(posture, place + self._nudge(0.12), duration_s * 0.6)

    def _glide(self, name: str, posture: np.ndarray, move_s: float) -> None:
        """A practised double has no stop before its slide. The arm sets out while the fingers are on their way."""
        rng, line, start = self._rng, self.timeline, self.timeline.place
        end = start + np.array([rng.uniform(0.45, 1.3) * self._outward(), rng.normal(0, 0.12), 0])
        rest_s, late_s = rng.uniform(0.05, 0.2), self._out_of_step(posture, move_s)
        late_s[ARM] = 0
        line.move(posture, end, move_s, late_s, arm_late_s=rest_s)
        self._dwell(name, 0)
        line.hold(rest_s + rng.uniform(0, 0.06))
        self._gliding = True

    def _outward(self) -> int:
        """Which way a double slides: mostly away from the body's middle, unless the hand is far out already."""
        return -1 if self._rng.random() < 0.85 and self.timeline.place[0] > -1.5 else 1

    def _stroke(self, name: str) -> None:
        rng, style, first = self._rng, self._style, not self._up
        start = {"j": "i", "zz": BENT_V}.get(name) or self._any("11111ddxg" if style.unevenness else "1")
        if (recorded := self._repertoire.strokes.get(name)) and rng.random() < 0.5:
            start, take = "i" if name == "j" else "1", self._any(recorded)
        else:
            take = (j_stroke if name == "j" else z_stroke)(hands_of(self._forms.of(start))[0], rng)
        if name == "j" and rng.random() < style.hurry * style.unevenness:  # A quick J ends in its twist.
            take = take[: round(len(take) * rng.uniform(0.6, 1))]
        move_s, hold_s = self._pace()
        if self._held == start:
            self._double()
        self._reach(start, postures_of(normalised(take[0])), move_s)
        self._dwell(start, hold_s * self._any((0.1, rng.uniform(0.2, 0.7))) + first * rng.uniform(0, 0.3), True)
        slowest_s = 1.4 if name == "j" else 2.0
        duration_s = min(rng.uniform(0.5, 1) * style.letter_s + rng.uniform(0.15, 0.4), slowest_s)
        duration_s *= rng.uniform(0.6, 1) * (1 if name == "j" else 1.5)
        self._start_s, self._held = self.timeline.now_s + 0.3 * duration_s, None
        self.timeline.play(take, duration_s)
        arrive_s = self.timeline.now_s - 0.2 * duration_s
        self.timeline.hold(max(hold_s * rng.uniform(0.1, 1), first * rng.uniform(0, 0.5)))
        self._note(name, arrive_s)

    def _draw(self, name: str) -> None:
        """A mark or a 10. Its handshape is no letter, and is not dwelt on."""
        rng, line, first = self._rng, self.timeline, not self._up
        stroke, shapes = _DRAWN[name]
        posture = self._forms.of(self._any(shapes) if self._style.unevenness else shapes[0])
        if name in ("/", TEN):  # The thumb stands out.
            share = np.eye(ARM)[THUMB] * rng.uniform(0.6 * (name == TEN), 1)
            posture = toward(posture, self._forms.of("l" if name == TEN else "5"), share)
        else:  # The finger points forward from its knuckle.
            posture[FINGER_BONES[0], 0] += rng.uniform(0.1, 1.1) * max(1 - bends(posture)[0] / 2, 0)
        take, (move_s, hold_s) = stroke(hands_of(posture)[0], rng), self._pace()
        self._held = None
        self._reach(name, postures_of(normalised(take[0])), move_s)
        line.hold(min(hold_s, 0.4) * rng.uniform(0, 0.4))
        duration_s = min(rng.uniform(0.15, 0.35) + rng.uniform(0.2, 0.5) * self._style.letter_s, 0.9)
        duration_s *= 1.6 if name == TEN else 1
        line.play(take, duration_s)
        arrive_s = line.now_s - 0.4 * duration_s
        line.hold(max(hold_s * rng.uniform(0, 0.6), first * rng.uniform(0, 0.3)))
        self._note(name, arrive_s)

    def _lower(self) -> None:
        rng, line = self._rng, self.timeline
        if self._up:
            drop_s = rng.uniform(0.25, 0.55) + rng.uniform(0, 0.5) * min(self._style.letter_s, 1)
            self._start_s, start, rest = line.now_s, line.place, self._resting()
            lowest = rest[PLACE, 1]
            posture = rest if lowest < self._style.floor_palms or rng.random() < 0.7 else line.posture
            late_s = drop_s * self._style.unevenness * np.array([*[rng.uniform(-0.35, 0.3)] * 6, 0])
            line.move(posture, rest[PLACE], drop_s, late_s)
            line.hold(
                rng.uniform(0.2 * (1 - self._style.unevenness), 0.4)
                + rng.uniform(0, 0.7) * min(self._style.letter_s, 2)
            )
            gone = np.clip((min(self._style.floor_palms, 2.5) - start[1]) / (lowest - start[1]), 0.3, 0.8)
            self._opens_word = False
            self._note(LOWER, self._start_s + gone * drop_s)
        self._up, self._held = False, None

    def _gesture(self, gesture: Gesture) -> None:
        rng, line = self._rng, self.timeline
        line.move(postures_of(normalised(gesture.frames[0])), self._nudge(0.8), rng.uniform(0.2, 0.55))
        arrive_s = line.now_s
        line.hold(gesture.held_s[0])
        line.play(gesture.frames, gesture.duration_s)
        line.hold(gesture.held_s[1])
        self._note(GESTURE, arrive_s)
        self._up, self._held = True, None

    def _note(self, name: str, arrive_s: float, prelude: bool = False) -> None:
        now_s = self.timeline.now_s
        self.spans.append(Span(name, self._start_s, arrive_s, now_s, self._style, prelude, self._opens_word))
        self._opens_word = False

    def _resting(self) -> np.ndarray:
        rng, floor = self._rng, self._style.floor_palms
        turn_deg = rng.uniform((0, 0, 70), (150, 70, 170))
        if rng.random() < 0.4:  # Laid on the desk.
            turn_deg = rng.uniform((-20, 60, -10), (60, 120, 60))
        posture = turned(self._forms.of(self._any(_RESTING_SHAPES)), *turn_deg)
        in_view = floor > 4.5 and rng.random() < 0.8
        posture[PLACE] = (
            rng.normal(0.5, 1.5),
            rng.uniform(1.5, floor - 1.5) if in_view else floor + 2,
            rng.normal(0, 0.1),
        )
        return posture

    def _nudge(self, size_palms: float) -> np.ndarray:
        return self._rng.normal(0, size_palms, 3) * (1, 1, 0.15) * min(1.0, 0.3 + self._style.unevenness)

    def _any(self, choices: Sequence[_Choice]) -> _Choice:
        return choices[int(self._rng.integers(len(choices)))]


def spell(text: str) -> list[Step]:
    """The script for lower-case letters, digits, `MARKS` and spaces."""
    return [*signs_of(text)]
