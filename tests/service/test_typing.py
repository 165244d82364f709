"""Keystrokes leave on a thread of their own."""

import pytest

from signkeys.capture.source import RecordingEndedError
from signkeys.core.edits import State
from signkeys.core.field import DOT, FieldKind
from signkeys.service.events import Edited
from signkeys.service.states import Cause
from signkeys.text.composer import Composer
from tests.support.machine import ROOM, holding

LONG = "ж" * 200


@pytest.fixture
def stuck(rig, monkeypatch):
    """A rig whose keyboard is in the middle of a word sign's long text."""
    monkeypatch.setattr(Composer, "_write", lambda composer, *_: composer._phrase(LONG))
    rig.config.change(auto_capitals=False)
    rig.keyboard.free.clear()
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: any(isinstance(event, Edited) for event in rig.events))
    assert rig.keyboard.stuck.wait(30)
    return rig


def test_slow_typing_holds_up_no_frame_and_is_not_taken_for_sleep(stuck):
    assert not stuck.until(lambda: stuck.status.problem or stuck.status.state is not State.TYPING, 5)
    assert stuck.answer(stuck.service.report()).size_px == (640, 480)
    stuck.keyboard.free.set()
    stuck.turn()
    assert stuck.keyboard.text == LONG


@pytest.mark.parametrize("why", ["the focus moves", "the screen locks", "standby"])
def test_the_rest_of_a_long_text_is_dropped(stuck, why):
    stuck.keyboard.moved, stuck.locked = why == "the focus moves", why == "the screen locks"
    if why == "standby":
        stuck.service.change_state(Cause.TOGGLED)
    stuck.until(bool, 0.6)
    stuck.keyboard.free.set()
    stuck.turn()
    assert stuck.keyboard.text == LONG[:8]


def test_nothing_is_typed_or_spoken_into_our_own_window(rig):
    rig.config.change(speech="letter")
    rig.service.focus_on_our_control(True)
    rig.camera.pictures = holding("b")
    assert not rig.until(lambda: rig.keyboard.text or rig.speaker.said, 3)
    assert rig.status.hint.startswith("Click where you want to write.")
    rig.service.focus_on_our_control(False)
    rig.camera.pictures = holding("y")
    assert rig.until(lambda: rig.keyboard.text == "Y")
    assert rig.speaker.said == ["Y"]


def test_the_typing_test_follows_the_click_that_asked_for_it(rig):
    rig.keyboard.moved = True
    rig.answer(rig.service.type_text("a longer sample"))
    assert rig.keyboard.text == "a longer sample"


def test_the_end_of_a_recording_sends_the_last_letter_and_ends_the_service(rig):
    rig.camera.pictures = holding("i")
    assert not rig.until(lambda: rig.keyboard.text, 2)
    rig.camera.fault = RecordingEndedError()
    assert (len(list(rig.turns)), rig.keyboard.text) == (1, "I")


def test_a_password_field_is_private_until_it_is_left(rig):
    rig.config.change(speech="letter")
    rig.fields.kind = FieldKind.PASSWORD
    assert rig.until(lambda: rig.status.private, 0.5)
    for _ in range(2):  # From habit: on, and off.
        rig.answer(rig.service.toggle_private())
        assert rig.status.private
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.status.word == DOT)
    assert (rig.keyboard.text, rig.speaker.said, rig.status.picture) == ("b", [], None)
    rig.fields.kind = None
    assert rig.until(lambda: not rig.status.private, 0.5)
    assert rig.status.word == ""


def test_a_hung_application_stalls_no_letter(rig):
    rig.fields.free.clear()
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.keyboard.text == "B")


@pytest.mark.parametrize("why", ["standby", "the setting"])
def test_no_field_is_read(rig, why):
    rig.service.change_state(Cause.TOGGLED) if why == "standby" else rig.config.change(read_fields=False)
    rig.until(bool, 0.3)
    rig.fields.reads = 0
    assert not rig.until(lambda: rig.fields.reads, 2)


@pytest.mark.parametrize(("kind", "touched"), [(None, False), (FieldKind.PROSE, True)], ids=["toggle", "hotkey"])
def test_standby_between_two_words_keeps_them_apart(rig, kind, touched):
    rig.fields.kind, rig.camera.pictures = kind, holding("b")
    assert rig.until(lambda: rig.keyboard.text == "B")
    for pictures in (ROOM, holding("y")):
        rig.until(bool, 0.7)
        rig.service.change_state(Cause.TOGGLED)
        rig.keyboard.moved, rig.camera.pictures = touched, pictures
    assert rig.until(lambda: rig.keyboard.text == "B y")
