"""Headless sway, and a service on a session bus of its own that follows the portal's published interface."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection

from signkeys.core.edits import Action, Edit
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.output.target import Batch
from signkeys.platform.current import SYSTEM
from signkeys.platform.linux import active_layout, portal_keyboard
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.machine import Machine
from signkeys.service.typist import Typist
from tests.support.command import DEMO, DEMO_TEXT, signkeys
from tests.support.desktop import ASCII, PRELUDE, as_literal, chromium, running, start_signer, swap_two_words, wait_for
from tests.support.machine import FakeClock, Rig

pytestmark = pytest.mark.slow

_NOBODY = 65534


@pytest.fixture
def sway():
    """With a Russian layout and a terminal. Yields its environment, and the file that the terminal's lines go to."""
    if not all(map(shutil.which, ("sway", "foot", "wtype"))):
        pytest.skip("needs sway, foot and wtype")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, user = Path(name), {"user": _NOBODY, "group": _NOBODY} if os.geteuid() == 0 else {}  # It refuses root.
        config = f"xwayland disable\ninput * xkb_layout ru\nexec foot sh -c 'stty iutf8; cat >{name}/typed'\n"
        (folder / "config").write_text(config)
        if user:
            shutil.chown(folder, _NOBODY)
        env = {"PATH": os.defpath, "XDG_RUNTIME_DIR": name, "HOME": name, "LC_ALL": "C.UTF-8"}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        with running("sway", "-c", folder / "config", env=env | headless, cwd=folder, **user):
            assert wait_for((folder / "typed").exists)
            command = ["swaymsg", "-s", next(folder.glob("sway-ipc*")), "-t", "get_tree"]
            assert wait_for(lambda: b'"foot"' in subprocess.run(command, capture_output=True).stdout)
            yield os.environ | {"XDG_RUNTIME_DIR": name, "WAYLAND_DISPLAY": "wayland-1"}, folder / "typed"


def test_sway_gets_a_clip_with_the_overlay_up_and_all_of_ascii(sway):
    env, typed = sway
    assert signkeys("run", "--awake", "--source", DEMO, env=env).returncode == 0
    code = f"keyboard.type({'-' + ASCII + 'é👍!'!r}); keyboard.press(Key.BACKSPACE); keyboard.press(Key.ENTER)"
    subprocess.run([sys.executable, "-c", f"{PRELUDE}; keyboard = SYSTEM.open_keyboard(); {code}"], env=env)
    assert wait_for(lambda: typed.read_text("utf-8")) == f"{as_literal(DEMO_TEXT)}-{ASCII}é👍\n"


def test_on_sway_another_keyboards_ctrl_and_caps_lock_change_nothing(sway):
    env, typed = sway
    code = f"{PRELUDE}; keys = SYSTEM.open_keyboard(); keys.type('aZu'); keys.press(Key.ENTER)"
    with running("wtype", "-M", "ctrl", "-M", "capslock", "-s", "60000", env=env):
        subprocess.run([sys.executable, "-c", code], env=env)
    assert wait_for(typed.read_text) == "aZu\n"


@pytest.fixture
def on_sway(sway, monkeypatch):
    """A function that has sway run a command."""
    env, typed = sway
    for name in ("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(name, env[name])
    return lambda command: subprocess.run(["swaymsg", "-qs", next(typed.parent.glob("sway-ipc*")), command], check=True)


def test_on_sway_a_change_of_window_loses_nothing_of_the_users(sway, on_sway):
    env, typed = sway
    with ExitStack() as stack:
        sign = start_signer(stack, env)
        on_sway(f"exec foot sh -c 'cat >{typed}2'")
        assert wait_for(typed.with_name("typed2").exists)
        sign("hi ")
        on_sway("focus left")
        subprocess.run(["wtype", "user's draft"], check=True)
        sign("<keys>q<enter>")
        on_sway("focus right")
        sign("by")
        on_sway("focus left")
        assert sign("<delete-word>").hint == Refusal.NOT_OURS
    assert typed.read_text() == "user's draft?\n"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_on_sway_chromium_takes_no_character_for_the_key_that_it_is_on(sway, on_sway):
    folder, text = sway[1].parent, "let's just keep it open. So, 1+1=2?"
    (folder / "page.html").write_text(
        "<title>ready</title><script>controls = 0</script>"
        "<textarea autofocus onkeydown='controls += event.keyCode < 32' onkeyup='document.title = controls + value'>"
    )
    on_sway(f"exec {shlex.join(chromium(folder / 'page.html', folder))} --ozone-platform=wayland")
    tree = ["swaymsg", "-s", next(folder.glob("sway-ipc*")), "-t", "get_tree"]

    def titled(title):
        return wait_for(lambda: f'"name": "{title}"' in subprocess.run(tree, capture_output=True, text=True).stdout)

    assert titled("ready")
    with closing(SYSTEM.open_keyboard()) as keyboard:
        keyboard.type(text)
        keyboard.type(".")
        assert titled(f"0{text}.")
        keyboard.press(Key("ctrl+a"))
        swap_two_words(keyboard)
        assert wait_for(lambda: 'two one"' in subprocess.run(tree, capture_output=True, text=True).stdout)


@pytest.mark.skipif(not shutil.which("swaylock"), reason="needs swaylock")
def test_a_locker_is_known_whatever_its_name_and_an_empty_workspace_is_not_one(sway, on_sway, monkeypatch):
    folder = sway[1].parent
    monkeypatch.setattr(os, "getuid", lambda: folder.stat().st_uid)
    shutil.copy(shutil.which("swaylock"), folder / "curtain")
    locked = SYSTEM.watch_lock_screen()
    on_sway("workspace 2")
    assert not wait_for(locked, 0.5)
    on_sway("workspace 1")
    on_sway(f"exec sh -c 'sleep 0.3; exec {folder}/curtain'")
    assert wait_for(locked)


class Portal:
    """org.freedesktop.portal.RemoteDesktop, version 2, with a screen saver, layouts and logind."""

    SIGNATURES = {  # noqa: RUF012
        "CreateSession": "a{sv}",
        "SelectDevices": "oa{sv}",
        "Start": "osa{sv}",
        "NotifyKeyboardKeysym": "oa{sv}iu",
        "NotifyKeyboardKeycode": "oa{sv}iu",
    }

    def __init__(self):
        self.allows, self.locked, self.dialogs, self.keys = True, False, 0, []
        self.sessions, self._token, self.layout = {}, None, "fr"
        self.others, self.recent, self.per_window, self.answering = [], [], False, threading.Event()
        self.answering.set()
        self.bus = open_dbus_connection("SESSION")
        for name in ("org.freedesktop.portal.Desktop", "org.gnome.ScreenSaver", "org.freedesktop.login1"):
            self.bus.send_and_get_reply(message_bus.RequestName(name))
        threading.Thread(target=self._serve, daemon=True).start()

    def close_sessions(self):
        for handle in self.sessions:
            self.bus.send(new_signal(DBusAddress(handle, interface="org.freedesktop.portal.Session"), "Closed"))
        self.sessions.clear()

    def _serve(self):
        with suppress(OSError, ValueError):
            while True:
                if (call := self.bus.receive()).header.message_type == MessageType.method_call:
                    try:
                        self._answer(call, call.header.fields)
                    except (AssertionError, KeyError):
                        self.bus.send(new_error(call, "org.freedesktop.DBus.Error.AccessDenied"))

    def _answer(self, call, fields):
        method, sender = fields[HeaderFields.member], fields[HeaderFields.sender][1:].replace(".", "_")
        if method == "GetActive":
            return self.bus.send(new_method_return(call, "b", (self.locked,)))
        if method == "Get":
            return self.bus.send(new_method_return(call, "v", (("b", self.logind[call.body[1]]),)))
        if method.startswith("getLayout"):
            answer = ("u", (1,)) if method == "getLayout" else ("a(sss)", ([("us", "", ""), (self.layout, "", "")],))
            return self.bus.send(new_method_return(call, *answer))
        if method == "Read":  # Of org.freedesktop.portal.Settings, which wraps its value twice.
            layouts = {"sources": [*self.others, self.layout], "mru-sources": self.recent}.get(call.body[1])
            value = ("b", self.per_window) if layouts is None else ("a(ss)", [("xkb", each) for each in layouts])
            return self.bus.send(new_method_return(call, "v", (("v", value),)))
        assert fields[HeaderFields.interface] == "org.freedesktop.portal.RemoteDesktop"
        assert fields[HeaderFields.signature] == self.SIGNATURES[method]
        if method.startswith("NotifyKeyboard"):
            assert self.sessions[call.body[0]]["started"]
            self.keys.append(call.body[2:])
            return self.bus.send(new_method_return(call))
        options, results, refused = call.body[-1], {}, 0
        if method == "CreateSession":
            handle = f"/org/freedesktop/portal/desktop/session/{sender}/{options['session_handle_token'][1]}"
            self.sessions[handle], results = {}, {"session_handle": ("s", handle)}
        elif method == "SelectDevices":
            assert (options["types"], options["persist_mode"]) == (("u", 1), ("u", 2))
            self.sessions[call.body[0]] = options
        else:
            session = self.sessions[call.body[0]]
            asks = session.get("restore_token") != ("s", self._token)
            self.dialogs, self._token = self.dialogs + asks, f"token-{len(self.sessions)}-{sender}"
            session["started"] = self.allows or not asks
            refused = int(not session["started"])
            results = {} if refused else {"devices": ("u", 1), "restore_token": ("s", self._token)}
        request = f"/org/freedesktop/portal/desktop/request/{sender}/{options['handle_token'][1]}"
        response = DBusAddress(request, interface="org.freedesktop.portal.Request")
        if method == "Start" and not self.answering.is_set():
            self.bus.send(new_method_return(call, "o", (request,)))
            self.answering.wait(30)
            return self.bus.send(new_signal(response, "Response", "ua{sv}", (refused, results)))
        # Ahead of the reply, which the interface allows.
        self.bus.send(new_signal(response, "Response", "ua{sv}", (refused, results)))
        return self.bus.send(new_method_return(call, "o", (request,)))


@pytest.fixture
def gnome(tmp_path, monkeypatch):
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    (config := tmp_path / "bus.conf").write_text(
        f"<busconfig><listen>unix:tmpdir={tempfile.gettempdir()}</listen><policy context='default'>"
        "<allow send_destination='*' eavesdrop='true'/><allow eavesdrop='true'/><allow own='*'/></policy></busconfig>"
    )
    with ExitStack() as cleanup:
        command = ["dbus-daemon", f"--config-file={config}", "--print-address"]
        daemon = cleanup.enter_context(running(*command, stdout=subprocess.PIPE, text=True))
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "no-virtual-keyboard"))
        monkeypatch.setattr(portal_keyboard, "_LEDS", tmp_path)
        yield Portal()


def test_the_portal_asks_once_and_gets_every_key(gnome, home):
    for _ in range(3):
        with closing(SYSTEM.open_keyboard()) as keyboard:
            keyboard.type("aZ👍")
            keyboard.press(Key.SHIFT_TAB)
    strikes = [(keysym, down) for keysym in (0x61, 0x5A, 0x101F44D) for down in (1, 0)]
    assert gnome.keys == [*strikes, (0xFFE1, 1), (0xFF09, 1), (0xFF09, 0), (0xFFE1, 0)] * 3
    assert (gnome.dialogs, (home / "state" / "portal-token").stat().st_mode & 0o077) == (1, 0)


def test_caps_lock_is_lifted_around_the_text(gnome, tmp_path):
    (tmp_path / "input3::capslock").mkdir()
    (tmp_path / "input3::capslock" / "brightness").write_text("1\n")
    with closing(SYSTEM.open_keyboard()) as keyboard:
        keyboard.type("a")
    assert [keysym for keysym, down in gnome.keys if down] == [0xFFE5, 0x61, 0xFFE5]


@pytest.fixture
def typist(gnome):
    fields = FieldWatcher(machine := Machine(clock := FakeClock()), allowed=False)
    with closing(fields), closing(Typist(machine, fields)) as running:
        running.clock = clock
        yield running


def send(typist, text):
    """Gives why it may not have arrived."""
    typist.send(Batch([Edit(Action.TYPE, text)], typist.focus.moves))
    typist.finish()
    return next((each.why for each in [*typist.take_refusals()]), None)


def checked(typist, after_s=0):
    typist.clock.sleep(after_s)
    typist.finish()
    typist.check()
    typist.finish()
    return typist.problem


def test_what_gnomes_layout_lacks_is_reported(gnome, typist):
    assert checked(typist) == ""
    for text, refusal in (("é", None), ("ł👍", Refusal.NOT_IN_LAYOUT)):
        assert send(typist, text) is refusal
    gnome.layout, gnome.keys = "ru", []
    assert "Latin letters" in checked(typist)
    assert (send(typist, "a"), gnome.keys) == (Refusal.STOPPED, [])


@pytest.mark.parametrize(
    ("layout", "text", "keys", "lacking"),
    [
        ("de", "zY@", [(21,), (42, 44), (84, 16)], ""),
        ("us(dvorak)", "o", [(31,)], ""),
        ("ru", "жa", [(39,)], "a"),
        ("de", "^", [], "^"),
    ],
)
def test_on_kde_a_character_goes_by_its_key_in_the_active_layout(gnome, monkeypatch, layout, text, keys, lacking):
    parts = {"keycodes": "evdev", "types": "complete", "compat": "complete", "symbols": f"pc+us+{layout}:2"}
    keymap = "xkb_keymap {" + "".join(f'xkb_{part} {{ include "{name}" }};' for part, name in parts.items()) + "};"
    monkeypatch.setattr(active_layout, "_keymap", lambda _: keymap.encode())
    gnome.bus.send(message_bus.RequestName("org.kde.keyboard"))
    with closing(SYSTEM.open_keyboard()) as keyboard:
        keyboard.type(text)
        assert "".join(filter(keyboard.risk, text)) == lacking
    assert [key for key, down in gnome.keys if down] == [key for chord in keys for key in chord]


def test_a_refusal_is_explained_and_not_asked_again_until_the_user_wants(gnome, typist):
    gnome.allows = False
    assert "no permission" in checked(typist)
    assert ("no permission" in checked(typist, after_s=3600), gnome.dialogs) == (True, 1)
    gnome.allows = True
    typist.ask_again()
    assert (checked(typist), gnome.dialogs) == ("", 2)


def test_a_portal_that_has_started_again_is_restored_without_asking(gnome, typist):
    checked(typist)
    gnome.sessions.clear()
    send(typist, "a")
    assert "ended" in checked(typist)
    assert (checked(typist, after_s=3), typist.focus.moves, gnome.dialogs) == ("", 1, 1)


def test_a_session_that_the_lock_screen_closed_is_back_before_a_letter_is_lost(gnome, typist):
    checked(typist)
    gnome.close_sessions()
    time.sleep(0.2)  # For the bus.
    typist.unlocked()
    typist.finish()
    send(typist, "a")
    assert (checked(typist), gnome.keys, gnome.dialogs) == ("", [(0x61, 1), (0x61, 0)], 1)


def test_a_session_that_the_user_stops_stays_stopped_until_they_ask(gnome, typist):
    checked(typist)
    gnome.close_sessions()
    assert wait_for(lambda: "ended" in checked(typist))
    assert ("ended" in checked(typist, after_s=3600), gnome.sessions) == (True, {})
    typist.ask_again()
    assert checked(typist) == ""


def test_an_open_question_is_explained_and_holds_up_nothing(gnome):
    gnome.answering.clear()
    with closing(Rig(open_keyboard=SYSTEM.open_keyboard, awake=True)) as rig:
        rig.keyboard.free.clear()  # So that the rig does not wait for the typist.
        assert wait_for(lambda: rig.until(lambda: "desktop is asking" in rig.status.problem))
        assert "desktop is asking" in rig.answer(rig.service.report()).keyboard_problem
        gnome.answering.set()
        assert wait_for(lambda: rig.until(lambda: not rig.status.problem))


@pytest.mark.parametrize(
    ("others", "layout", "recent", "per_window", "waits"),
    [
        ([], "us", ["ru", "us"], False, False),
        ([], "ru", ["us"], False, True),
        (["us"], "ru", ["de", "ru", "us"], False, True),
        (["us"], "ru", [], False, False),
        (["us"], "ru", ["ru", "us"], True, False),
    ],
)
def test_a_layout_that_gnome_only_remembers_does_not_count(gnome, others, layout, recent, per_window, waits):
    gnome.others, gnome.layout, gnome.recent, gnome.per_window = others, layout, recent, per_window
    with closing(SYSTEM.open_keyboard()) as keyboard:
        assert bool(keyboard.obstacle()) == waits


@pytest.mark.parametrize(("hint", "active", "locked"), [(False, True, False), (True, True, True), (False, False, True)])
def test_logind_says_when_the_screen_is_locked_or_another_users(gnome, monkeypatch, hint, active, locked):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", os.environ["DBUS_SESSION_BUS_ADDRESS"])
    gnome.logind = {"LockedHint": hint, "Active": active}
    assert SYSTEM.watch_lock_screen()() == locked


def test_the_screen_saver_says_when_the_screen_is_locked(gnome):
    locked = SYSTEM.watch_lock_screen()
    assert not locked()
    gnome.locked = True
    assert wait_for(locked)
