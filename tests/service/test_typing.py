"""Keystrokes leave on a thread of their own."""

import threading

import pytest

from signkeys.capture.source import RecordingEndedError
from signkeys.core.edits import State
from signkeys.core.field import DOT, FieldKind
from signkeys.core.refusal import Refusal
from signkeys.output.keyboard import Window
from signkeys.service.doctor import findings_in
from signkeys.service.events import Edited
from signkeys.service.hints import UNREAD
from signkeys.service.machine import Machine
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.settings.config import Config
from signkeys.text.writer import Writer
from tests.support.machine import ROOM, FakeCamera, FakeClock, holding

LONG = "ж" * 200


@pytest.fixture
def stuck(rig, monkeypatch):
    """A rig whose keyboard is in the middle of a word sign's long text."""
    monkeypatch.setattr(Writer, "write", lambda writer, *_: writer.phrase(LONG))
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
    stuck.keyboard.focused, stuck.locked = Window(1 + (why == "the focus moves")), why == "the screen locks"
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
    assert rig.until(lambda: rig.speaker.said == ["Y"])


def test_the_typing_test_follows_the_click_that_asked_for_it(rig):
    rig.keyboard.pressed = 1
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
    rig.until(bool, 0.3)
    assert (rig.keyboard.text, rig.speaker.said, rig.status.picture) == ("b", [], None)
    rig.fields.kind = FieldKind.PROSE
    assert rig.until(lambda: not rig.status.private, 0.5)
    assert rig.status.word == ""


def test_a_field_that_never_answers_again_gets_its_letter_in_the_end(rig):
    rig.fields.free.clear()
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: "does not answer" in rig.status.hint)
    assert rig.until(lambda: rig.keyboard.text == "B")


@pytest.mark.parametrize("why", ["standby", "the setting"])
def test_no_field_is_read(rig, why):
    rig.service.change_state(Cause.TOGGLED) if why == "standby" else rig.config.change(read_fields=False)
    rig.until(bool, 0.3)
    rig.fields.reads = 0
    assert not rig.until(lambda: rig.fields.reads, 2)


@pytest.mark.parametrize("kind", [None, FieldKind.PROSE], ids=["unreadable", "readable"])
@pytest.mark.parametrize(("letter", "rest_s", "presses"), [("b", 0, 0), ("i", 0, 1), ("i", 3, 1)])
def test_standby_sends_the_last_word_and_keeps_it_apart_from_the_next(rig, kind, presses, letter, rest_s):
    rig.fields.kind = kind
    rig.until(bool, 1.5)
    for pictures, time_s in ((holding("y"), 2), (ROOM, 1.2), (holding(letter), 2 + rest_s)):
        rig.camera.pictures = pictures
        rig.until(bool, time_s)
    for pictures in (ROOM, holding("l")):
        rig.keyboard.pressed = presses
        rig.until(bool, 0.15)
        rig.service.change_state(Cause.TOGGLED)
        rig.camera.pictures = pictures
        rig.until(bool, 2)
    rig.camera.pictures = ROOM
    assert rig.until(lambda: rig.keyboard.text == f"Y {letter.replace('i', 'I')} l"), rig.keyboard.text


@pytest.mark.parametrize("kind", [None, FieldKind.PROSE], ids=["unreadable", "readable"])
def test_quitting_sends_the_word_that_waits(rig, kind):
    rig.fields.kind = kind
    rig.until(bool, 1.5)
    rig.camera.pictures = holding("i")
    rig.until(bool, 2)
    assert rig.keyboard.text == ""
    rig.service.stop()
    list(rig.turns)
    assert rig.keyboard.text == "I"


def test_what_a_click_drops_is_shown_and_never_spoken(rig):
    rig.config.change(speech="letter")
    rig.fields.kind = None
    assert rig.until(lambda: rig.status.hint == UNREAD)
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.status.unsent == "B")
    rig.keyboard.pressed = 1
    assert rig.until(lambda: (rig.status.hint, rig.status.dropped) == (Refusal.MOVED, "b"))
    rig.camera.pictures = ROOM
    assert not rig.until(lambda: rig.keyboard.text or rig.speaker.said)


def test_a_browser_that_cannot_be_read_is_named_and_gets_no_capital_and_no_speech(rig):
    rig.config.change(speech="letter")
    rig.fields.kind, rig.fields.browsers, rig.keyboard.focused = None, ("Chromium",), Window(2, "Chromium")
    assert rig.until(lambda: rig.status.hint.startswith("Chromium cannot be read"))
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.status.unsent == "b")
    rig.camera.pictures = ROOM
    assert rig.until(lambda: rig.keyboard.text == "b")
    assert not rig.until(lambda: rig.speaker.said, 1)
    keyboard = findings_in(rig.answer(rig.service.report()))[-1]
    assert (keyboard.good, "start it again" in keyboard.words) == (False, True)


def test_accessibility_is_switched_on_before_the_models_load():
    opened = threading.Event()
    Service(Config(), Machine(open_source=FakeCamera(FakeClock()).opened, open_field_reader=opened.set))._camera.close()
    assert opened.wait(30)
