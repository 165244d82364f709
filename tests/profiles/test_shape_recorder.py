from dataclasses import replace
from itertools import count

import pytest

from signkeys.capture.files import read_video
from signkeys.core.scores import Scores
from signkeys.core.signs import shape_of
from signkeys.evaluation.labels import read_labels
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.format import CALIBRATED
from signkeys.profiles.shape_recorder import ShapeRecorder
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Style
from tests.support.calibrating import LIVELY
from tests.support.command import DATA, needs_data
from tests.support.signing import recogniser, sightings


def recorded(names, seen, on_timer=False):
    """The takes of each prompt that was filled, and what the last was queried as."""
    recorder, filled = ShapeRecorder(on_timer, FittedProfile()), []
    recorder.ask(names[0])
    for sighting in sightings(seen, Style(20), LIVELY) if isinstance(seen, str) else seen:
        if len(filled) < len(names) and (takes := recorder.see(*sighting)):
            filled.append("".join(each.text for each in takes))
            recorder.ask(names[len(filled) % len(names)])
    return filled, recorder.queried


def test_letters_follow_one_another_without_lowering_the_hand():
    assert recorded("tuvwmn", "".join(f"{each}<2>" for each in "tuvwmn")) == (list("tuvwmn"), "")


@pytest.mark.parametrize("on_timer", [False, True])
def test_one_hold_fills_one_prompt_even_where_the_tracker_loses_it(on_timer):
    seen = [(time_s, None if at % 50 < 4 else scores) for at, (time_s, scores) in enumerate(sightings("p<15>"))]
    assert recorded("pq", seen, on_timer) == (["p"], "")


@pytest.mark.slow
@needs_data
def test_a_real_p_seldom_fills_q(scorer):
    clips = [each.file for each in read_labels(DATA / "dev" / "letters" / "labels.csv") if each.text == "p"]
    filled = [recorded("pq", scorer.watch(read_video(each)))[0] for each in clips]
    assert [each[0] for each in filled] == ["p"] * 4
    assert filled.count(["p"]) >= 3  # One reads as a Q for over a second, and a level of brightness can tip it.


def test_another_letter_is_queried_and_is_kept_only_if_it_is_shown_again():
    assert recorded("b", "y<9>") == ([], "y")
    assert recorded("b", "y<3> b<3>") == (["b"], "")
    assert recorded("b", "y<3> <1>y<3>") == (["bb"], "")


def test_a_sign_is_steady_while_the_tracker_swaps_its_fingers():
    hands = [pose(replace(HANDSHAPES[each], turn=HANDSHAPES["side-6"].turn)) for each in "wf"]
    twins = [Scores(recogniser().score_landmarks(each), each) for each in hands]
    assert recorded(["backspace"], [(at / 30, twins[at // 4 % 2]) for at in range(70)])[0] == ["backspace"]


def test_a_relaxed_hand_is_not_recorded():
    assert recorded("a", "<flat><5>") == ([], "")


def test_a_shaking_hand_is_recorded_on_a_timer():
    assert recorded("a", sightings("a<5>", camera=Camera(0.005, tremor_hz=6)), on_timer=True)[0] == ["a"]


def test_a_signer_who_follows_each_prompt_needs_under_three_seconds_for_it():
    """The hand takes each shape a moment after the recorder asks for it, so the time is the recorder's own."""
    recorder, ticks = ShapeRecorder(False, FittedProfile()), count()
    for name in CALIBRATED:
        recorder.ask(name)
        points = pose(HANDSHAPES[shape_of(name)])
        seen = Scores(recogniser().score_landmarks(points), points)
        assert any(recorder.see(next(ticks) / 30, seen if waited > 15 else None) for waited in range(90)), name
