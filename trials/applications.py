"""The jobs of tests/support/jobs.py in the applications that are too slow for the main tests, and an input method.

trials/applications.sh
"""

import sys
import time

import pytest

from signkeys.core.refusal import Refusal
from tests.conftest import desktop, home  # noqa: F401
from tests.support.applications import Form, Writer
from tests.support.desktop import ASCII, PRELUDE, wait_for
from tests.support.jobs import IN_A_FORM, IN_AN_EDITOR


@pytest.mark.parametrize("toolkit", ["qt", "gtk", "chromium", "firefox"])
def test_a_form(desktop, toolkit):  # noqa: F811
    form = Form(desktop, toolkit)
    for job in (*IN_AN_EDITOR, *IN_A_FORM):
        job(form)
    if toolkit == "firefox":
        form.keys("ctrl+l").sign("weather ")
        code = f"{PRELUDE}; print(SYSTEM.open_field_reader().read().caret.before)"
        assert desktop.run(sys.executable, "-c", code).lower() == "weather"


def test_writer(desktop):  # noqa: F811
    writer = Writer(desktop)
    for job in IN_AN_EDITOR:
        job(writer)
    writer.begin("Pages").keys(*["ctrl+Return"] * 3, "ctrl+Home", "ctrl+a")  # The caret is then off the screen.
    assert writer.sign("<enter>by ").hint == Refusal.SELECTED
    assert writer.keys("ctrl+Home").text(0).startswith("Pages")


@pytest.mark.parametrize("toolkit", ["gtk", "qt", "chromium"])
def test_ibus_hangul_changes_no_letter(desktop, toolkit):  # noqa: F811
    desktop.env |= {"GTK_IM_MODULE": "ibus", "QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}
    form = Form(desktop, toolkit, beside=("ibus-daemon", "--panel=disable", "--xim"))
    desktop.run("ibus", "engine", "hangul", check=False)
    time.sleep(2)
    form.begin("").keys("shift+space", "r", "k", "space")
    assert form.holds("가 "), "Hangul is not on"
    form.sign("dark sky ")
    assert wait_for(lambda: form.text(0) == "가 dark sky", 5), form.text(0)
    code = f"{PRELUDE}; keyboard = SYSTEM.open_keyboard(); keyboard.type({ASCII!r}); keyboard.close()"
    desktop.run(sys.executable, "-c", code)
    assert form.holds(f"가 dark sky{ASCII}")
