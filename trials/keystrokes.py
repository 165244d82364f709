"""Types into a real window on whatever desktop this is. Leave the mouse and keyboard alone meanwhile.

pytest trials/keystrokes.py
"""

import sys
from contextlib import closing

import pytest

from signkeys.core.keys import Key
from signkeys.platform.current import SYSTEM
from tests.support.command import DEMO, DEMO_TEXT, TOP, signkeys
from tests.support.desktop import ASCII, running, swap_two_words, wait_for


@pytest.fixture
def holds(tmp_path, monkeypatch):
    """Opens a text field, and gives a function that waits for its text."""
    monkeypatch.setenv("SIGNKEYS_HOME", str(tmp_path / "home"))
    file = tmp_path / "field.txt"

    def holds(text):
        wait_for(lambda: file.read_text("utf-8") == text, 10)
        return file.read_text("utf-8")

    with running(sys.executable, TOP / "tests" / "support" / "qt_field.py", file, "target"):
        assert wait_for(file.exists), "the field never got the focus"
        yield holds


def test_characters_and_keys(holds):
    with closing(SYSTEM.open_keyboard()) as keyboard:
        assert keyboard.obstacle() == ""
        keyboard.type(ASCII + "é👍x!")
        for key in (Key.LEFT, Key.BACKSPACE):
            keyboard.press(key)
        assert holds(ASCII + "é👍!") == ASCII + "é👍!"


def test_shortcuts(holds):
    with closing(SYSTEM.open_keyboard()) as keyboard:
        swap_two_words(keyboard)
        assert holds("two one") == "two one"


def test_the_demo_with_the_tray_and_overlay_up(holds):
    assert signkeys("run", "--awake", "--source", DEMO).returncode == 0
    assert holds(DEMO_TEXT) == DEMO_TEXT
