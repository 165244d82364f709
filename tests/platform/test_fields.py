"""Signing into real Qt, GTK and Chromium forms, which report their fields, and into xterm, which does not."""

import json
import os
import shutil
import signal
import sys

import pytest

from signkeys.core.field import DOT, Refusal
from tests.support.command import TOP
from tests.support.desktop import PRELUDE, chromium, start_signer, wait_for

pytestmark = pytest.mark.slow
FORMS = TOP / "tests" / "support" / "forms"
CHAT, PASSWORD, EMAIL, NUMBER, FULL, CODE, NEXT, SEARCH = range(8)


class Form:
    def __init__(self, desktop, toolkit):
        command = {"qt": [sys.executable, FORMS / "qt.py"], "gtk": ["/usr/bin/python3", FORMS / "gtk.py"]}.get(
            toolkit, chromium(FORMS / "page.html", desktop.folder, as_root=os.geteuid() == 0)
        )
        if not shutil.which(command[0]):
            pytest.skip(f"needs {command[0]}, which installer/test.sh installs")
        desktop.accessibility()
        self.desktop, self.sign = desktop, start_signer(desktop, desktop.env)
        self.sign(" ")
        self.process = desktop.start(*command)
        self._window = wait_for(lambda: desktop.find("my own words"), 90).split()[0]
        assert wait_for(lambda: self.go(PASSWORD).sign(" ").modes == ["private"]), "the form is not reported"

    def go(self, field):
        self.desktop.keys(f"F{field + 1}")
        return self

    def holds(self, field, text):
        def read():
            return json.loads(self.desktop.run("xdotool", "getwindowname", self._window))[field]

        wait_for(lambda: read() == text, 3)
        return read() == text or pytest.fail(f"the field holds {read()!r}, not {text!r}")


@pytest.mark.parametrize("toolkit", ["qt", "gtk", "chromium"])
def test_the_users_work_is_never_harmed(desktop, home, toolkit):
    form = Form(desktop, toolkit)
    shown = form.sign("bear ")
    assert form.holds(PASSWORD, "bear")
    assert (set("".join(shown.words)), shown.words[-1], shown.said) == ({DOT}, DOT * 4, [])

    shown = form.go(CHAT).sign("we saw <delete-word>ran ")
    assert (form.holds(CHAT, "We ran"), shown.modes, shown.said[:2]) == (True, [], ["W", "e"])
    form.go(EMAIL).sign("al b<keys>a")
    assert form.holds(EMAIL, "alb@")

    assert form.go(NUMBER).sign("i ").modes == ["numbers"]
    form.sign("cat <delete-word>")
    assert form.holds(NUMBER, "5551234")
    form.sign("29 ")
    assert form.holds(NUMBER, "555123429")

    assert form.go(FULL).sign("words <delete-word>").hint == Refusal.CHANGED
    form.sign("hi <keys>d")
    assert form.holds(FULL, "my own words")

    assert form.go(CODE).sign("fox <delete-word>").hint in (Refusal.CHANGED, Refusal.NOT_OURS)
    assert form.holds(CODE, "Fox") and form.holds(NEXT, "xfox")

    form.go(SEARCH).sign("hel ")
    assert form.holds(SEARCH, "Hello")
    form.sign("<delete-word>")
    assert form.holds(SEARCH, "")

    form.go(CHAT).sign("<keys>bup")
    desktop.keys("ctrl+a")
    assert (form.sign(" by ").hint, form.holds(CHAT, "We ran up")) == (Refusal.SELECTED, True)

    form.go(CHAT).sign("<keys>bto")
    desktop.keys("F9")
    assert form.sign(" <1>y y ").hint == Refusal.BUTTON
    desktop.keys("Escape")
    assert form.holds(CHAT, "We ran up to")

    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert not any(text in stored for text in (b"bear", b"5551234", b"own words"))


@pytest.mark.parametrize("toolkit", ["qt", "gtk"])
def test_text_is_inserted_at_the_caret_with_no_key(desktop, toolkit):
    form = Form(desktop, toolkit)
    form.go(NEXT).desktop.keys("Left")
    code = f"{PRELUDE}; reader = SYSTEM.open_field_reader(); print([reader.insert(each) for each in ('👍', 'é!', 'ü')])"
    assert desktop.run(sys.executable, "-c", code) == "[True, True, True]"
    assert form.holds(NEXT, "xfo👍é!üx")


def test_a_hung_application_holds_up_no_letter_and_loses_no_text(desktop):
    form = Form(desktop, "qt")
    form.go(CHAT).sign("we ")
    form.process.send_signal(signal.SIGSTOP)
    try:
        shown = form.sign("ran <delete-word>")
    finally:
        form.process.send_signal(signal.SIGCONT)
    assert (shown.hint, form.holds(CHAT, "We ran")) == (Refusal.NO_ANSWER, True)


def test_leaving_a_password_for_xterm_where_nothing_can_be_read(desktop):
    form = Form(desktop, "qt")
    text = desktop.window("xterm")
    assert form.sign("<capital>we saw <delete-word>ran").modes == []
    desktop.keys("x")
    assert form.sign("<delete-word>").hint == Refusal.NOT_OURS
    assert text("We ranx") == "We ranx"
