"""The reader and the focus tracker, on a made-up Mac."""

import os
from types import SimpleNamespace

import pytest

from signkeys.core.field import FieldKind
from signkeys.core.focus import Access
from signkeys.core.whereabouts import Box, Extents
from signkeys.output.field import FieldReading
from signkeys.output.focus_tracker import FocusTracker
from tests.support.mac import Application, Control, Mac, window


@pytest.fixture
def mac():
    mac = Mac()
    with mac.running() as macos:
        mac.reader, mac.keyboard = macos.SYSTEM.open_field_reader(), macos.SYSTEM.open_keyboard()

        def look():
            try:
                return FieldReading(mac.reader.read())
            except TimeoutError:
                return FieldReading(None, answered=False)

        fields, clock = SimpleNamespace(look=look, unread_browsers=tuple), SimpleNamespace(now_s=lambda: mac.now_s)
        mac.tracker = FocusTracker(fields, clock)
        yield mac


def after(mac, time_s):
    for _ in range(round(10 * time_s)):
        mac.now_s += 0.1
        mac.tracker.update(mac.keyboard)
    return mac.tracker.focus


def password():
    return Control("AXTextField", "AXSecureTextField", "secret", 6)


@pytest.mark.parametrize(
    ("title", "toolkit"), [("Google Chrome", "chromium"), ("Spotify", "chromium"), ("Slack", "electron")]
)
def test_chromium_and_electron_are_asked_for_their_fields(mac, title, toolkit):
    mac.bring_forward(Application(title, 7, Control(text="Hello", caret=5), toolkit))
    focus = after(mac, 2.5)
    assert (focus.access, focus.caret.before, focus.moves) == (Access.READABLE, "Hello", 0)


def test_another_application_is_not_made_to_animate_its_windows(mac):
    notes = mac.bring_forward(Application("Notes", 7, Control()))
    assert (after(mac, 0.3).access, notes.asked_s) == (Access.READABLE, {})


def test_a_password_is_one_from_the_first_reading_and_loses_no_letter_when_it_is_reported(mac):
    mac.secure_pid = mac.bring_forward(Application("Slack", 7, password(), "electron")).pid
    assert all(after(mac, 0.1).kind is FieldKind.PASSWORD for _ in range(25))
    assert (mac.tracker.caret.before, mac.tracker.moves, mac.texts_read) == ("••••••", 0, 0)


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("role", [None, "AXTextField", "AXTextArea", "AXGroup", "AXWindow"])
def test_secure_input_is_a_password_whatever_the_role_and_only_while_it_lasts(mac, role, answers):
    mac.bring_forward(Application("Vault", 7, role and Control(role, text="secret", caret=6), answers=answers))
    mac.secure_pid = 7
    assert (after(mac, 0.1).kind, mac.texts_read) == (FieldKind.PASSWORD, 0)
    mac.secure_pid = None
    assert after(mac, 0.1).kind is (FieldKind.PROSE if answers else FieldKind.UNKNOWN)


def test_a_terminal_is_one_again_after_its_password_prompt(mac):
    mac.bring_forward(Application("Terminal", 7, Control(text="$ ", settable=False)))
    kinds = []
    for mac.secure_pid in (None, 7, None):
        kinds.append(after(mac, 0.1).kind)
    assert kinds == [FieldKind.TERMINAL, FieldKind.PASSWORD, FieldKind.TERMINAL]


def test_secure_input_that_another_application_left_on_is_no_password(mac):
    mac.bring_forward(Application("Notes", 7, Control()))
    mac.secure_pid = 8
    assert after(mac, 0.1).kind is FieldKind.PROSE


def test_our_own_windows_are_never_asked(mac):
    mac.bring_forward(Application("SignKeys", os.getpid(), Control()))
    assert (mac.reader.read(), mac.reader.locate()) == (None, None)


@pytest.mark.parametrize("has_the_front_window", [True, False])
def test_an_application_that_never_answers_inherits_no_field(mac, has_the_front_window):
    mac.bring_forward(Application("Notes", 7, Control("AXButton")))
    assert after(mac, 0.1).kind is FieldKind.BUTTON
    game = Application("Game", 8, answers=False)
    mac.windows.insert(0, window(game, 8, layer=0 if has_the_front_window else 25))
    after(mac, 0.1)  # The window comes before the focus does.
    mac.bring_forward(game)
    del mac.windows[0]
    assert (after(mac, 6).kind, mac.tracker.in_doubt) == (FieldKind.UNKNOWN, False)


@pytest.mark.parametrize("control", [Control(), password()], ids=["prose", "password"])
def test_an_application_that_stalls_keeps_its_own_field(mac, control):
    safari = mac.bring_forward(Application("Safari", 7, control))
    mac.secure_pid = control.subrole and 7
    before, safari.answers = after(mac, 0.1), False
    stalled, safari.answers = after(mac, 1), True
    assert (stalled.access, stalled.kind) == (Access.NOT_ANSWERING, before.kind)
    assert after(mac, 0.1) == before


@pytest.mark.parametrize(
    ("text", "caret", "box"),
    [
        ("abc", 0, Box(100, 200, 0, 16)),
        ("ab\ncd", 4, Box(108, 216, 0, 16)),
        ("abc", 3, Box(124, 200, 0, 16)),
        ("ab\n", 3, Box(124, 200, 0, 32)),
        ("", 0, None),
    ],
)
def test_the_caret_is_placed_by_a_character_beside_it(mac, text, caret, box):
    mac.bring_forward(Application("Notes", 7, Control(text=text, caret=caret)))
    mac.reader.read()
    assert mac.reader.locate() == Extents(box, Box(100, 200, 400, 120), one_line=False, empty=not text)


def test_a_button_has_no_caret_to_place(mac):
    notes = mac.bring_forward(Application("Notes", 7, Control()))
    mac.reader.read()
    notes.control = Control("AXButton")
    assert (mac.reader.read().kind, mac.reader.locate()) == (FieldKind.BUTTON, None)


def test_the_window_is_the_frontmost_that_is_ordinary_and_seen(mac):
    chrome = Application("Google Chrome", 7)
    strays = [window(chrome, 1, layer=8), window(chrome, 2, alpha=0), window(chrome, 3, box=(0, 620, 300, 22))]
    mac.windows = [*strays, window(chrome, 4, box=(-1440, 25, 1200, 800)), window(chrome, 5)]
    assert mac.keyboard.window() == (4, "Google Chrome", False, Box(-1440, 25, 1200, 800))
    for mac.windows in (strays, None):
        assert mac.keyboard.window() == (None, "", False, None)
