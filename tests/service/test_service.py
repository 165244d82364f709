"""The service's requests and events, and the failures that it survives."""

import numpy as np
import pytest

from signkeys.core.edits import State
from signkeys.core.field import DOT
from signkeys.core.frame import Frame
from signkeys.core.hand import normalised
from signkeys.engine.engine import Engine
from signkeys.profiles import fitted
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import Learned, Profile, Showing
from signkeys.recognition.recogniser import Recogniser
from signkeys.service.events import Edited, SettingsChanged, StatusChanged
from signkeys.service.log import LOG, Stage
from signkeys.service.states import Cause
from signkeys.tracking.tracker import HandTracker
from tests.support.machine import FakeCamera, FakeKeyboard, holding


def test_other_threads_have_nothing_but_requests(rig):
    public = {name: getattr(rig.service, name) for name in dir(rig.service) if not name.startswith("_")}
    assert {name for name, each in public.items() if each.__name__ != "queued"} == {"run", "turns"}


def test_every_listener_hears_every_event_whatever_the_others_do(rig, log):
    heard, secret = [], "hunter" + "2"
    rig.service.subscribe(lambda _: int(secret))
    rig.service.subscribe(heard.append)
    rig.config.change(auto_capitals=False)
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.keyboard.text == "b")
    assert {type(event) for event in heard} == {SettingsChanged, StatusChanged, Edited}
    assert (rig.status.state, rig.status.notices) == (State.TYPING, (Stage.LISTENER.failed,))
    assert (log.read_text().count("ValueError"), secret in log.read_text()) == (1, False)


def test_a_request_that_raises_is_answered_and_so_is_the_next(rig):
    rig.speaker.say = None
    answers = rig.service.say("hello"), rig.service.report()
    assert rig.until(answers[1].done)
    assert isinstance(answers[0].exception(0), TypeError)


def test_a_request_is_answered_even_after_the_end(rig):
    rig.service.stop()
    assert len(list(rig.turns)) == 1
    assert (rig.service.report().cancelled(), rig.camera.open) == (True, False)


def test_private_mode_shows_and_says_nothing_that_was_signed(rig):
    rig.config.change(speech="letter")
    rig.service.toggle_private()
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.keyboard.text == "b")
    status = rig.status
    assert (status.picture, status.hands, status.suggestions) == (None, (), ())
    assert status.forming + status.word + status.unsent == DOT
    rig.answer(rig.service.toggle_private())
    assert (rig.status.word, rig.speaker.said) == ("", [])


def test_edits_to_the_file_apply_and_a_broken_one_stops_nothing(rig, home):
    (home / "config.yaml").write_text("auto_capitals: off\nprofile: Nobody\nspeach: on\n")
    assert rig.until(lambda: len(rig.status.notices) == 2)
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.keyboard.text == "b")


def test_a_profile_that_cannot_be_fitted_does_not_leave_the_last_signers_in_use(rig, scorer, monkeypatch):
    hands = normalised(np.array([each.points for _, each in scorer.watch(map(Frame, holding("3"), range(7)))]))
    showings = {"t": [Showing(hands=hands, held_s=1)]}
    Profiles().save(Profile(name="Ann", learned=Learned(showings=showings)))
    Profiles().save(Profile(name="Bo", learned=Learned(showings=showings, commands={"enter": "off"})))
    rig.config.change(profile="Ann")
    rig.camera.pictures = holding("3")
    assert rig.until(lambda: rig.status.forming == "t")
    monkeypatch.setattr(fitted, "Calibration", None)
    rig.config.change(profile="Bo")
    assert rig.until(lambda: rig.status.hands and rig.status.forming != "t", 0.5)
    assert "Fitting the profile failed" in rig.status.notices[0]
    rig.camera.pictures = holding("pinch")
    assert not rig.until(lambda: "\n" in rig.keyboard.text, 2)


STAGES = [
    (FakeCamera, "read"),
    (HandTracker, "follow"),
    (Recogniser, "score"),
    (Engine, "step"),
    (FakeKeyboard, "type"),
]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [ValueError, EOFError])
@pytest.mark.parametrize(("owner", "method"), STAGES)
def test_a_stage_that_fails_is_shown_logged_and_restarted(rig, log, monkeypatch, owner, method, kind):
    secret = "hunter" + "2"

    def fail(*_, **__):
        raise kind(secret)

    with monkeypatch.context() as broken:
        broken.setattr(owner, method, fail)
        rig.camera.pictures = holding("b")
        assert rig.until(lambda: "failed" in rig.status.problem)
    assert rig.status.state is State.STANDBY
    assert rig.until(lambda: rig.status.hands and rig.service._typist._keyboard)
    rig.until(lambda: False, 1)
    rig.camera.pictures = holding("y")  # A hand that had never changed would pass for a print.
    rig.service.change_state(Cause.CHOSE_TYPING)
    assert rig.until(lambda: rig.keyboard.text.lower().endswith("y"))
    assert (kind.__name__ in log.read_text(), secret in log.read_text()) == (True, False)


def test_the_log_rotates(log):
    for _ in range(1000):
        LOG.info("x" * 1000)
    assert sum(file.stat().st_size for file in log.parent.iterdir()) < 700_000
