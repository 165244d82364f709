"""Real keystrokes into real windows."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from functools import cache

import pytest

from signkeys.capture.takes import read_takes
from signkeys.evaluation.tally import Tally
from tests.support.command import DATA, DEMO, DEMO_TEXT, SIGNKEYS, TOP, needs_data, signkeys
from tests.support.desktop import ASCII, PRELUDE, as_literal, start_signer, wait_for

pytestmark = pytest.mark.slow

LAYOUTS = ["us", "fr", "de"]
SWAPPING = "from tests.support.desktop import swap_two_words; swap_two_words(keyboard)"


@cache
def replayed(clip):
    return json.loads(signkeys("replay", "--json", clip).stdout)["text"]


def assert_types_what_replay_reports(desktop, clip, window, layout):
    """A terminal is literal."""
    desktop.run("setxkbmap", layout)
    text = desktop.window(window)
    result = signkeys("run", "--source", clip, "--awake", "--no-ui", env=desktop.env)
    assert result.returncode == 0, result.stderr
    assert (expected := as_literal(replayed(clip)) if window == "xterm" else replayed(clip)).strip()
    assert text(expected) == expected


@pytest.mark.parametrize(("window", "layout"), [("xterm", "de"), ("qt", "fr")])
def test_the_bundled_clip_is_typed(desktop, window, layout):
    assert_types_what_replay_reports(desktop, DEMO, window, layout)
    assert replayed(DEMO) == DEMO_TEXT


@needs_data
@pytest.mark.parametrize(("window", "layout", "clip"), [("xterm", "fr", "learner-0/am"), ("qt", "de", "learner-1/you")])
def test_strangers_spelling_is_typed(desktop, window, layout, clip):
    assert_types_what_replay_reports(desktop, DATA / "dev" / "spelling" / f"{clip}.mp4", window, layout)


@needs_data
def test_a_fluent_signer_is_typed_rightly_and_with_no_backspace(desktop):
    clip, text = DATA / "dev" / "spelling" / "fluent" / "alligator.mp4", desktop.window("qt")
    assert signkeys("run", "--source", clip, "--awake", env=desktop.env).returncode == 0
    assert text("Alligator") == "Alligator"
    events = json.loads(signkeys("replay", "--json", clip).stdout)["events"]
    assert {event["action"] for event in events} <= {"type", "word-end"}


@needs_data
def test_deaf_signers_sentences_are_typed_at_their_own_pace_with_their_spaces(desktop):
    file, text, sign = (
        DATA / "dev" / "fluent" / "sentences.npz",
        desktop.window("qt"),
        start_signer(desktop, desktop.env),
    )
    takes, tally = read_takes(file)[:3], Tally()
    for number in range(len(takes)):
        sign(f"{file} {number}")
    sign(" <3>")  # The last word waits whole, since this field cannot be read.
    tally.add(" ".join(take.text for take in takes), typed := text(""))
    print(typed)
    assert tally.errors <= 0.16 * tally.characters


def test_short_chat_messages_are_typed_whole(desktop):
    text, sign = desktop.window("qt"), start_signer(desktop, desktop.env)
    sign("<40wpm>me too see you soon do not go <3>")
    assert text("Me too see you soon do not go") == "Me too see you soon do not go"


def test_standby_types_nothing(desktop):
    text = desktop.window("qt")
    result = signkeys("run", "--source", DEMO, "--no-ui", env=desktop.env)
    assert (result.returncode, text("")) == (0, "")
    assert "standby" in result.stderr


def with_keyboard(desktop, code):
    """In a process of its own, because pynput binds to a display as it is imported."""
    start = f"import subprocess, time\n{PRELUDE}\nkeyboard = SYSTEM.open_keyboard()\n"
    return desktop.run(sys.executable, "-c", f"{start}{code}\nkeyboard.close()")


@pytest.mark.parametrize("layout", [*LAYOUTS, "ru", "us -variant intl"])
@pytest.mark.parametrize("window", ["xterm", "qt"])
def test_all_of_ascii_on_any_layout(desktop, window, layout):
    desktop.run("setxkbmap", *layout.split())
    text = desktop.window(window)
    with_keyboard(desktop, f"keyboard.type({ASCII + '!'!r}); keyboard.press(Key.BACKSPACE)")
    assert text(ASCII) == ASCII


def test_a_change_of_layout_or_caps_lock_while_running(desktop):
    text = desktop.window("qt")
    changes = ["true", "setxkbmap fr", "setxkbmap us,de -option grp:sclk_toggle", "xdotool key 78", "xdotool key 66"]
    with_keyboard(
        desktop, f"for each in {changes}: subprocess.run(each.split()); keyboard.type('aZy1@'); time.sleep(0.3)"
    )
    assert text("aZy1@" * 5) == "aZy1@" * 5


@pytest.mark.parametrize("held", ["ctrl", "alt", "super", "shift", "ctrl+alt", "Control_R"])
def test_a_held_modifier_makes_no_shortcut(desktop, held):
    text = desktop.window("qt")
    hold = f"subprocess.run(['xdotool', 'keydown', '{held}'])"
    with_keyboard(
        desktop, f"keyboard.type('one two'); {hold}; keyboard.press(Key.BACKSPACE); {hold}; keyboard.type('a7')"
    )
    assert text("one twa7") == "one twa7"


def test_accents_and_emoji(desktop):
    text = desktop.window("qt")
    with_keyboard(desktop, "keyboard.type('Zoë Łuk 👍')")
    assert text("Zoë Łuk 👍") == "Zoë Łuk 👍"


@pytest.mark.parametrize("layout", ["us", "fr", "ru"])
def test_shortcuts_on_any_layout(desktop, layout):
    desktop.run("setxkbmap", layout)
    text = desktop.window("qt")
    with_keyboard(desktop, f"import sys; sys.path.append({str(TOP)!r})\n{SWAPPING}")
    assert text("two one") == "two one"


def test_every_named_key_arrives_and_a_failure_leaves_no_modifier_down(desktop):
    code = """
from signkeys.core.keys import KEY_NAMES
from Xlib import X, display
from Xlib.ext import xtest
watcher = display.Display()
watcher.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
for name in KEY_NAMES:
    keyboard.press(Key(name))
watcher.sync()
events = [watcher.next_event() for _ in range(watcher.pending_events())]
print(len({each.detail for each in events if each.type == X.KeyPress}) - len(KEY_NAMES))
send = xtest.fake_input
xtest.fake_input = lambda to, kind, code: 1 / 0 if (kind, code) == (X.KeyPress, 39) else send(to, kind, code)
try:
    keyboard.press(Key("ctrl+alt+shift+super+s"))
except ZeroDivisionError:
    print(any(watcher.query_keymap()))"""
    assert with_keyboard(desktop, code).split() == ["0", "False"]


def test_arrows_move_the_caret(desktop):
    text = desktop.window("qt")
    with_keyboard(desktop, "keyboard.type('ac'); keyboard.press(Key.LEFT); keyboard.type('b')")
    assert text("abc") == "abc"


def test_only_the_users_clicks_and_keys_are_counted_and_the_window_is_named(desktop):
    desktop.window("xterm", "other")
    desktop.window("xterm")
    deeds = {
        "mousemove_relative 1 0": 0,
        "click 4": 0,
        "key Shift_L": 0,
        "click 1": 1,
        "key a": 1,
        "key ctrl+b Home": 2,
    }
    code = f"""
for deed in {list(deeds)}:
    keyboard.type("aZ"); subprocess.run(["xdotool", *deed.split()]); keyboard.press(Key.BACKSPACE)
    print(keyboard.presses())
subprocess.run("xdotool search --name target windowfocus --sync".split())
first = keyboard.window()
subprocess.run("xdotool search --name other windowfocus --sync".split())
print(first.application, first.identity != keyboard.window().identity)"""
    assert with_keyboard(desktop, code).split() == [*map(str, deeds.values()), "XTerm", "True"]


@pytest.mark.skipif(not shutil.which("xkbset"), reason="needs xkbset")
def test_the_keyboards_own_accessibility_changes_no_letter_and_stays_as_it_is(desktop):
    text = desktop.window("xterm")
    for setting in ("bouncekeys 900", "slowkeys 600", "sticky twokey"):
        desktop.run("xkbset", *setting.split())
        before = desktop.run("xkbset", "q")
        with_keyboard(desktop, "keyboard.type('Tommy'); keyboard.press(Key.BACKSPACE); keyboard.press(Key.BACKSPACE)")
        assert desktop.run("xkbset", "q") == before
        desktop.run("xkbset", "-" + setting.split()[0])
    assert text("Tom" * 3) == "Tom" * 3


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_key_is_left_down(desktop, how):
    from Xlib.display import Display

    desktop.window("qt")
    typing = f"{PRELUDE}\nkeyboard = SYSTEM.open_keyboard()\n"
    typing += "while True: keyboard.type('AZ'); keyboard.press(Key('ctrl+shift+left'))"
    command = (
        [sys.executable, "-c", typing]
        if how == "SIGKILL"
        else [*SIGNKEYS, "run", "--source", DEMO, "--awake", "--no-ui"]
    )
    process = desktop.start(*command)
    assert wait_for((desktop.folder / "target.txt").read_text)
    process.send_signal(getattr(signal, how))
    assert process.wait(30) == (-signal.SIGKILL if how == "SIGKILL" else 0)
    with closing(Display(desktop.env["DISPLAY"])) as display:
        assert wait_for(lambda: not any(display.query_keymap()), 5)


def test_the_display_closing_is_one_message(desktop):
    command = [*SIGNKEYS, "run", "--source", DEMO, "--awake", "--no-ui"]
    with subprocess.Popen(command, env=desktop.env, stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        desktop.server.terminate()
        assert process.stderr.read() == "signkeys: The display has closed, so there is nothing to type into.\n"
    assert process.returncode == 1
