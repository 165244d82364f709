"""Some of tests/support/jobs.py, in Qt and xterm. trials/applications.py runs the rest, and in more applications."""

import sys

import pytest

from tests.support.applications import FULL, PASSWORD, Form, Terminal
from tests.support.desktop import PRELUDE
from tests.support.jobs import (
    IN_A_FORM,
    IN_A_TERMINAL,
    a_drifting_pointer_loses_nothing,
    backspace_does_not_follow_the_focus,
)

pytestmark = pytest.mark.slow


def test_qt(desktop, home):
    form = Form(desktop, "qt")
    for job in (a_drifting_pointer_loses_nothing, backspace_does_not_follow_the_focus, *IN_A_FORM):
        job(form)
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert not any(text in stored for text in (b"bear", b"5551234", b"own words", b"busy", b"rrow"))


def test_xterm(desktop):
    terminal = Terminal(desktop)
    for job in IN_A_TERMINAL:
        job(terminal)


def test_a_chromium_that_was_started_first(desktop):
    form = Form(desktop, "chromium", earlier=True)
    form.go(FULL).sign("words <delete-word>")
    shown = form.go(PASSWORD).sign("bear <3>")
    assert form.holds("bear", PASSWORD) and form.holds("my own words", FULL)
    assert (shown.said, shown.hint.startswith("Chromium cannot be read")) == ([], True)
    code = f"{PRELUDE}; print(*SYSTEM.open_field_reader().unread_browsers())"
    assert desktop.run(sys.executable, "-c", code) == "Chromium"


@pytest.mark.parametrize("toolkit", ["qt", "gtk"])
def test_an_editor_that_has_the_focus_already_is_found_and_takes_text_with_no_key(desktop, toolkit):
    form = Form(desktop, toolkit).begin("xfox").keys("Left")
    code = f"{PRELUDE}; reader = SYSTEM.open_field_reader(); print([reader.insert(each) for each in ('👍', 'é!', 'ü')])"
    assert desktop.run(sys.executable, "-c", code) == "[True, True, True]"
    assert form.holds("xfo👍é!üx")
