"""The real program under Xvfb, with a window manager and a tray host, worked by mouse and keyboard."""

import json
import subprocess
import sys
import time
from contextlib import closing
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client
from pathlib import Path

import pytest

from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room
from signkeys.profiles.folder import Profiles
from signkeys.service.control import Ask, ask
from signkeys.service.status import Report
from signkeys.settings.config import Config
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import film, save_video, sign
from signkeys.synthetic.style import Style
from tests.support.command import DEMO, DEMO_TEXT, SIGNKEYS, TOP, signkeys
from tests.support.desktop import as_literal, wait_for
from tests.support.signing import script

pytestmark = pytest.mark.slow

OVERLAY, PANEL = "^SignKeys overlay$", "^Menu - SignKeys$"


@pytest.fixture
def service(desktop):
    desktop.tray_host()
    with closing(LoopbackCamera(empty_room(7))) as camera:
        child = desktop.start(*SIGNKEYS, "run", "--source", camera.url, stderr=subprocess.PIPE, text=True)
        assert any("standby" in line for line in child.stderr)
        assert wait_for(lambda: desktop.find(OVERLAY))
        yield child


def state():
    return Report(*json.loads(ask(Ask.REPORT))).state


def pick(desktop, *keys):
    """Opens the tray's menu with the mouse, and goes on by keyboard."""

    before = desktop.popups()

    def opened():
        desktop.run("xdotool", "mousemove", "12", "14", "click", "3")
        return wait_for(lambda: desktop.popups() > before, 3)

    assert wait_for(opened)
    desktop.keys(*keys, "Return")
    assert wait_for(lambda: desktop.popups() <= before)


@pytest.mark.parametrize("tray", [True, False], ids=["tray host", "no tray host"])
def test_a_clip_is_typed_with_the_overlay_up(desktop, tray):
    if tray:
        desktop.tray_host()
    text = desktop.window("xterm")
    child = desktop.start(*SIGNKEYS, "run", "--source", DEMO, "--awake")
    assert wait_for(lambda: desktop.find(OVERLAY))
    assert bool(wait_for(lambda: desktop.find(PANEL), 3 if tray else 30)) != tray
    assert (child.wait(120), desktop.focus(), text(typed := as_literal(DEMO_TEXT))) == (0, "target", typed)


def test_the_menu_changes_settings_at_once_and_for_good(desktop, service):
    Profiles().create("Ann")
    time.sleep(3.5)  # For the menu to hear of it.
    pick(desktop, *["Down"] * 6, "Right", "Down")
    assert wait_for(lambda: Config().settings.profile == "Ann") and Config().settings.camera == "0"
    pick(desktop, "Up", "Up", "Right")
    assert wait_for(lambda: desktop.focus() == "Manual - SignKeys")
    pick(desktop, "Down", "Down", "Down")
    assert wait_for(lambda: state() == "off")
    pick(desktop, "Up")
    assert service.wait(30) == 0


def test_toggle_the_hotkey_and_a_second_launch(desktop, service, home):
    assert signkeys("toggle").stdout == "typing\n"
    desktop.keys("ctrl+alt+k")
    assert wait_for(lambda: state() == "standby")
    assert signkeys(env=desktop.env).returncode == 0
    assert wait_for(lambda: desktop.find(PANEL))
    assert signkeys("run", "--no-ui", env=desktop.env).stderr == "signkeys: SignKeys is running already.\n"

    address = Path(json.loads((home / "state" / "control.json").read_text())["address"])
    assert [each.stat().st_mode & 0o077 for each in (home / "state" / "control.json", address.parent)] == [0, 0]
    with pytest.raises(AuthenticationError):
        Client(str(address), authkey=b"a guess")
    assert state() == "standby"


def test_the_overlay_is_dragged_and_grown_without_taking_the_focus(desktop, service):
    desktop.window("xterm")
    overlay = wait_for(lambda: desktop.find(OVERLAY))
    desktop.run("xdotool", "mousemove", "--window", overlay, "50", "60", "mousedown", "1", "sleep", "0.3")
    desktop.run("xdotool", "mousemove", "250", "160", "sleep", "0.3", "mouseup", "1")
    assert wait_for(lambda: Config().settings.overlay_place == "200,100")
    desktop.run("xdotool", "click", "1")
    assert wait_for(lambda: Config().settings.large_picture and desktop.box(overlay).width > 200)
    Config().change(overlay=False)
    assert wait_for(lambda: not desktop.find(OVERLAY)) and desktop.focus() == "target"


def test_the_overlay_does_not_cover_the_trays_menu(desktop, service):
    Config().change(overlay_place="0,90")
    assert wait_for(lambda: overlay_x(desktop) == 0)
    desktop.run("xdotool", "mousemove", "12", "14", "click", "3")
    assert wait_for(lambda: desktop.popups() == 2 and overlay_x(desktop) > 600)
    desktop.keys("Escape")
    assert wait_for(lambda: overlay_x(desktop) == 0)


def overlay_x(desktop):
    return desktop.box(desktop.find(OVERLAY)).x


def test_only_the_first_start_is_welcomed(desktop, home):
    desktop.tray_host()
    child = desktop.start(*SIGNKEYS)
    assert wait_for(lambda: desktop.focus() == "Welcome - SignKeys")
    desktop.keys("Escape")
    assert wait_for((home / "config.yaml").exists) and wait_for(lambda: desktop.find(OVERLAY))
    child.terminate()
    child.wait(30)
    desktop.start(*SIGNKEYS)
    assert wait_for(lambda: desktop.find(OVERLAY)) and not desktop.find("^Welcome")


def test_every_window_does_its_job_and_names_its_controls(desktop, tmp_path):
    tour = [sys.executable, "-m", "tests.support.windows_tour", tmp_path]
    done = subprocess.run(tour, cwd=TOP, env=desktop.env, capture_output=True, text=True, timeout=300)
    assert done.stdout == "all well\n", done.stderr


@pytest.mark.long
def test_the_wizard_runs_from_a_recording(desktop, tmp_path):
    # This signer's backspace is a 7. The first seconds are for filling in the first page.
    hands = sign(script("<16>7<3> 7<3> <6>"), Style(20), Camera(jitter_palms=0.002))
    save_video(film(hands), clip := tmp_path / "wizard.mp4")
    child = desktop.start(*SIGNKEYS, "calibrate", "--profile", "Ann", "--source", clip)
    assert wait_for(lambda: desktop.focus() == "Calibrate - SignKeys")
    desktop.keys("shift+Tab", "Return", *["shift+Tab"] * 7, "Down", "shift+Tab", "shift+Tab", "End", *["Up"] * 6)
    desktop.keys("shift+Tab", "shift+Tab", "Down", "shift+Tab", "shift+Tab", "Return")
    assert wait_for(Profiles().names, 60) == ["Ann"]
    profile = Profiles().load("Ann")
    assert (profile.hand, profile.learned.commands) == ("left", {"backspace": "own"})
    assert list(profile.learned.showings) == ["backspace"]
    assert child.wait(90) == 0
    assert Config().settings.profile == "Ann"
