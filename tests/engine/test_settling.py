"""What is shown before it is sent, and what becomes of it."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signkeys.capture.takes import LandmarkTake
from signkeys.core.edits import Action
from signkeys.core.focus import Focus
from signkeys.core.frame import Frame
from signkeys.core.geometry import rotation
from signkeys.core.hand import palm_size
from signkeys.core.scores import INDEX, SHAPES, Scores
from signkeys.engine.engine import Engine
from signkeys.engine.replay import replay
from signkeys.engine.scorer import watch_take
from signkeys.output.transcript import Transcript
from signkeys.service.status import Status, with_signing
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import random_camera
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Style, random_style
from tests.support.signing import Form, play, rate, recogniser, sightings
from tests.support.word_signs import in_a_row, letters, seen, word

FRAME = Frame(np.zeros((2, 2, 3), np.uint8), 0.0)


def shown(stream, when=None, form=None, **choices):
    """Each different pair of what is typed and what the overlay shows as unsent. The focus moves `when` one is so."""
    form = form or Form()
    engine, pairs = Engine(form, Settings(**choices), awake=True), [("", "")]
    for sighting in stream:
        engine.step(*sighting)
        if (pair := (form.texts[0], with_signing(Status(), engine, FRAME).unsent)) != pairs[-1]:
            pairs.append(pair)
            if pair == when:
                form.move()
    return pairs


def test_a_letter_shows_before_it_is_sent_and_a_space_waits_for_the_next_word():
    pairs = shown(sightings("by me "))
    assert pairs[1] == ("", "b")
    assert pairs.index(("By", " ")) < pairs.index(("By", " m"))
    assert pairs[-1] == ("By me", " ")


def test_the_i_that_starts_a_j_is_shown_and_never_sent():
    pairs = shown(sightings("oj ", Style(6)))
    assert any(unsent.endswith("i") for _, unsent in pairs)
    assert "Oj" in {typed for typed, _ in pairs} <= {"", "O", "Oj"}


def test_an_i_that_is_only_held_is_sent_in_the_end():
    assert shown(sightings("hi<4>"))[-1] == ("Hi", "")


@pytest.mark.parametrize(
    ("when", "text"), [(("", "b"), "Y me"), (("By", " "), "Byme"), (("By", " m"), "Bye"), (("By", ""), "Byme")]
)
def test_what_is_unsent_is_dropped_when_the_focus_moves(when, text):
    assert shown(sightings("by me<3>", Style(10)), when)[-1] == (text, "")


def test_a_click_before_the_hand_is_raised_loses_nothing():
    form = Form()
    form.move()
    assert shown(sightings("by<3>"), form=form)[-1] == ("By", "")


def test_where_the_focus_is_hidden_a_pause_keeps_the_space_and_protects_the_word():
    form = Form()
    form.focus = Focus(trusted_s=4)
    assert shown(sightings("by <5>me <5><delete-word>"), form=form)[-1][0] == "By me"


def test_standby_tells_of_the_preedit_that_it_drops_and_the_sleep_sign_sends_it():
    form, engine = play(sightings("hi"), finish=False)
    engine.set_awake(False)
    dropped = engine.take_refusal().dropped
    engine.set_awake(True)
    assert (form.texts[0].lower() + dropped, engine.preedit, engine.finish()) == ("hi", [], [])
    assert rate("so i<wake>", "So I") >= 7 / 8


def test_private_mode_shows_no_preedit():
    assert {unsent for _, unsent in shown(sightings("<keys><capital>big "))} == {""}


@settings(max_examples=15)
@given(st.text("ijzdv abc", min_size=3, max_size=12), st.floats(8, 70), st.integers(0, 999))
def test_however_it_is_spelled_nothing_is_deleted(text, wpm, seed):
    rng = np.random.default_rng(seed)
    result = replay(sightings(text, random_style(rng, wpm), random_camera(rng), seed=seed), Settings())
    assert {edit.action for edit in result.edits} <= {Action.TYPE, Action.WORD_END}
    assert "".join(edit.text for edit in result.edits) == result.text


@pytest.mark.slow
def test_the_preedit_stays_small_however_doubtful_the_hand():
    engine, rng, longest = Engine(Form(), Settings(), awake=True), np.random.default_rng(0), 0
    for tick in range(3000):
        shapes = 0.5 * np.eye(len(SHAPES))[tick // 5 % 24] + 0.5 * rng.dirichlet(np.ones(len(SHAPES)))
        engine.awake = True
        engine.step(tick / 30, Scores(shapes, pose(HANDSHAPES[SHAPES[tick // 5 % 24]])))
        longest = max(longest, len(engine.preedit))
    assert 0 < longest <= 32


@pytest.mark.parametrize("name", ["sweep", "circle", "apart"])
def test_a_sign_with_the_handshape_of_a_letter_types_nothing(name):
    assert [play(seen(in_a_row(word(name, seed))))[0].texts[0] for seed in range(8)].count("") >= 7


def test_a_second_hand_that_is_busy_beside_the_first_makes_a_sign_and_one_that_rests_does_not():
    one = in_a_row(word("held"))
    two, resting = one.copy(), in_a_row(letters("lucky"))
    two[:, 1] = one[:, 0] + np.outer(np.sin(np.arange(len(one)) / 2.5), (0, 25, 0))[:, None] + (110, 40, 0)
    resting = np.concatenate([np.full((90, 2, 21, 3), np.nan), resting])
    resting[:, 1] = pose(HANDSHAPES["s"]) @ rotation(180, 0, 20) * 70 + (520, 200, 0)
    jitter = partial(np.random.default_rng(0).normal, 0, 0.01)  # Or a hold would be a frozen picture.
    streams = (watch_take(LandmarkTake(hands + jitter(hands.shape)), recogniser()) for hands in (one, two, resting))
    assert [play(stream)[0].texts[0] for stream in streams] == ["W", "", "Lucky"]


@pytest.mark.parametrize(("came_palms", "deletes"), [(0, True), (3, False)])
def test_backspace_counts_beside_a_resting_hand_and_not_in_a_two_handed_sign(came_palms, deletes):
    points = pose(HANDSHAPES["side-6"])
    below = 2 + came_palms * np.maximum(1 - np.arange(30) / 8, 0)
    shapes = np.eye(len(SHAPES))[INDEX["side-6"]]
    others = (points + np.array([0, palms * palm_size(points), 0]) for palms in below)
    engine = Engine(Transcript(), Settings(), awake=True)
    edits = [
        each for tick, other in enumerate(others) for each in engine.step(tick / 30, Scores(shapes, points, other))
    ]
    assert any(each.action == Action.BACKSPACE for each in edits) == deletes
