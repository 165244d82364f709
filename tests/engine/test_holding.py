"""Pages, picks and shortcuts on a synthetic hand, through the recogniser and the decoder."""

import numpy as np
import pytest

from signkeys.core.scores import Scores
from signkeys.core.signs import COMMAND_SIGNS, Command, Context, Held
from signkeys.decoding.holds import HoldWatcher
from signkeys.engine.engine import Engine
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Pace, Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Style
from signkeys.text.pager import holds_of
from signkeys.text.pages import EDITING, MOVING
from tests.support.signing import Form, held, play, sightings

CTRL = "<keys>[8k]"


def outcomes(signing, style=None, **settings):
    """The text and keys of four performances, by either hand in turn."""
    cameras = (Camera(jitter_palms=0.003, left_handed=seed % 2 == 1) for seed in range(4))
    forms = [play(sightings(signing, style, each, seed=seed), **settings)[0] for seed, each in enumerate(cameras)]
    return [(form.fields[0].text.partition(": ")[2], form.keys) for form in forms]


@pytest.mark.slow
@pytest.mark.parametrize("wpm", [12, 50])
@pytest.mark.parametrize(
    ("signing", "text", "keys"),
    [
        ("hi <keys>[3s]<2>you ", "Hi you", ["ctrl+s"]),
        (f"{CTRL}w<1.5>ok ", "ok", ["ctrl+w"]),
        ("<keys>[3] <1>[c]<1.5> ", "", ["ctrl+c"]),
        ("thank <accept><2> ", "Thank you", []),
        ("we wan<accept><1> ", "We want", []),
        ("cafe<keys>[7a]<1>s ", "Cafés", ["backspace"]),
    ],
)
def test_a_held_sign_acts_once_and_is_not_typed_as_well(signing, text, keys, wpm):
    assert outcomes(signing, Style(wpm)).count((text, keys)) >= 3


@pytest.mark.slow
def test_the_pages_work_at_the_steady_pace_with_a_tremor():
    signing = "h<1>i<1><keys><1>3<1.2>s<1.5> <2>"
    cameras = (Camera(jitter_palms=0.003, tremor_hz=4 + seed / 2) for seed in range(8))
    forms = [
        play(sightings(signing, Style(15), each, seed=seed), pace=Pace.STEADY)[0] for seed, each in enumerate(cameras)
    ]
    assert [(form.texts[0], form.keys) for form in forms].count(("Hi", ["ctrl+s"])) >= 6


class Shown:
    """Gives an engine the chances of a hand, with no recogniser."""

    def __init__(self, *opening):
        self.form, self._ticks = Form(), 0
        self.engine = Engine(self.form, Settings(), awake=True)
        for shape in opening:
            self.show(0.7, **{shape: 1})

    def show(self, time_s, speed_palms=0.0, **chances):
        for tick in range(round(30 * time_s)):
            self._ticks += 1
            points = pose(HANDSHAPES[next(iter(chances))]) + np.array([speed_palms * tick / 30, 0, 0])
            self.engine.step(self._ticks / 30, Scores(held(**chances), points))
        return self.form.keys


@pytest.mark.parametrize(
    ("time_s", "speed_palms", "chances", "keys"),
    [
        (1.1, 0, {"w": 0.9}, ["ctrl+w"]),
        (0.8, 0, {"w": 1}, []),
        (3, 0, {"w": 0.65, "v": 0.35}, []),
        (1.5, 3, {"w": 1}, []),
    ],
    ids=["deliberate", "brief", "unclear", "moving"],
)
def test_a_shortcut_needs_a_clear_letter_held_in_place(time_s, speed_palms, chances, keys):
    shown = Shown("claw", "8", "k")
    assert (shown.show(time_s, speed_palms, **chances), shown.form.texts[0]) == (keys, "")


def test_spelling_at_speed_does_nothing_while_moving():
    shown = Shown("claw", "3", "o")
    for letter in "world" * 3:
        assert shown.show(0.2, **{letter: 1}) == []


@pytest.mark.parametrize(
    ("page", "spells", "time_s"), [(MOVING, True, 0.35), (MOVING, False, 1.2), (EDITING, False, 0.5)]
)
def test_on_a_page_that_stays_open_a_hand_that_may_be_talking_holds_for_longer(page, spells, time_s):
    watcher, context = HoldWatcher(COMMAND_SIGNS, None), Context(holds=holds_of(page, False, False))
    signs = [watcher.watch(Scores(held(r=1), pose(HANDSHAPES["r"])), context, spells) for _ in range(40)]
    assert (signs.index(Held("r")) + 1) / 30 == pytest.approx(time_s, abs=0.04)


@pytest.mark.parametrize(("chance", "rub_palms", "deletes"), [(0.8, 0, True), (0.95, 0.15, True), (0.8, 0.15, False)])
def test_a_shape_that_is_only_near_a_commands_must_keep_still(chance, rub_palms, deletes):
    watcher, points = HoldWatcher(COMMAND_SIGNS, None), pose(HANDSHAPES["side-8"])
    shapes = held(**{"side-8": chance, "5": 1 - chance})
    signs = [watcher.watch(Scores(shapes, points + np.array([0, rub_palms * np.sin(at / 2), 0]))) for at in range(60)]
    assert (Command.DELETE_WORD in signs) == deletes


def test_a_step_repeats_while_it_is_held_and_a_shortcut_does_not():
    shown = Shown("claw", "3", "o")
    assert shown.show(1.2, w=1) == ["ctrl+left"]
    assert set(shown.show(3, w=1)) == {"ctrl+left"} and 6 <= len(shown.form.keys) <= 12
    assert Shown("claw", "3").show(4, w=1) == ["alt+tab"]
    assert Shown("claw", "8", "k", "claw").show(4, t=1) == ["ctrl+tab"]
    assert Shown("claw", "3").show(2.2, b=1) == ["backspace"] * 3


def test_a_letter_that_is_still_held_does_nothing_more_when_the_focus_or_the_profile_changes():
    shown = Shown("claw")
    assert shown.show(1.5, y=1) == ["esc"]
    shown.engine.focus_on_our_control(True)
    assert shown.show(2, y=1) == ["esc"]
    assert shown.show(1, b=1) == ["esc", "space"]
    shown.engine.configure(Settings(), FittedProfile())
    assert shown.show(2, b=1) == ["esc", "space"]


def test_commands_work_on_a_control_of_ours_that_was_reached_with_the_mouse():
    shown = Shown()
    shown.engine.focus_on_our_control(True)
    assert shown.show(1.5, b=1) == []
    shown.show(0.7, claw=1)
    assert shown.show(1.5, t=1)[:1] == ["tab"]
    shown.engine.set_awake(True)  # Which ends the steering.
    shown.show(1.5, **{"wide-l": 1})
    assert not shown.engine.awake
