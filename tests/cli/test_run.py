"""`signkeys run` as a program, with a camera on loopback."""

import json
import resource
import signal
import subprocess
import sys
import urllib.request
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room
from signkeys.service.control import Ask, ask
from signkeys.service.status import Report
from tests.support.command import DEMO, DEMO_TEXT, SIGNKEYS, assert_one_message, signkeys
from tests.support.desktop import wait_for
from tests.support.machine import holding

pytestmark = pytest.mark.slow


@pytest.fixture
def camera():
    with closing(LoopbackCamera(empty_room(7))) as running:
        yield running


def test_with_no_ui_a_busy_camera_is_one_message(camera):
    with urllib.request.urlopen(camera.url):
        assert_one_message(signkeys("run", "--no-ui", "--source", camera.url), "127.0.0.1")


def test_after_a_suspend_it_is_on_standby(camera, desktop):
    child = desktop.start(
        *SIGNKEYS, "run", "--no-ui", "--awake", "--source", camera.url, stderr=subprocess.PIPE, text=True
    )
    assert "Typing" in child.stderr.readline()
    child.send_signal(signal.SIGSTOP)
    assert not wait_for(child.poll, 5)
    child.send_signal(signal.SIGCONT)
    assert "asleep" in child.stderr.readline()
    assert "On standby" in next(line for line in child.stderr if "stream" not in line)
    assert ask(Ask.TOGGLE) == "typing"


@pytest.mark.parametrize("disk", ["full", "with no room for a folder"])
def test_on_a_full_disk_one_signkeys_starts_and_a_second_does_not(camera, desktop, home, disk):
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0)) if disk == "full" else None
    if not full:
        (home / "state").touch()  # Even root cannot make a folder here.
    command = [*SIGNKEYS, "run", "--no-ui", "--source", camera.url]
    child = desktop.start(*command, stderr=subprocess.PIPE, text=True, preexec_fn=full)
    assert "toggle" in child.stderr.readline()
    assert "On standby" in child.stderr.readline()
    for second in (["run", "--no-ui"], ["run"], ["toggle"]):
        assert_one_message(signkeys(*second, env=desktop.env, preexec_fn=full, timeout=60), "running already")


def test_a_start_removes_what_killed_saves_left(home):
    parts = [home / folder / ".any.999999999.part" for folder in (".", "profiles", "state")]
    for part in parts:
        part.parent.mkdir(exist_ok=True)
        part.touch()
    signkeys("run", "--no-ui", "--source", DEMO)
    assert not any(map(Path.exists, parts))


def test_a_camera_that_freezes_on_a_letter_types_nothing(camera, desktop):
    text = desktop.window("qt")
    child = desktop.start(
        *SIGNKEYS, "run", "--no-ui", "--awake", "--source", camera.url, stderr=subprocess.PIPE, text=True
    )
    assert "Typing" in child.stderr.readline()
    camera.frozen = True
    camera.show(holding("b"))
    assert "frozen" in child.stderr.readline()
    assert wait_for(lambda: camera.viewers)  # It has been opened again, and still shows the same picture.
    assert not wait_for(lambda: not Report(*json.loads(ask(Ask.REPORT))).camera_problem, 1)
    camera.frozen = False
    assert "On standby" in next(line for line in child.stderr if "stream" not in line)
    assert text("") == ""


WATCH = """
import runpy, sys, threading, psutil
seen = []
sys.addaudithook(lambda event, details: event == "socket.__new__" and details[1] in (2, 10) and seen.append(details))
def look():
    while not threading.Event().wait(0.02):
        seen.extend(psutil.Process().net_connections("inet"))
threading.Thread(target=look, daemon=True).start()
try:
    runpy.run_module("signkeys", run_name="__main__")
finally:
    print(seen)
"""


def test_typing_a_clip_opens_no_internet_socket_and_stores_no_text(desktop, home):
    text = desktop.window("qt")
    assert desktop.run(sys.executable, "-c", WATCH, "run", "--no-ui", "--awake", "--source", DEMO) == "[]"
    assert "jazz" in text(DEMO_TEXT)
    stored = [file.read_bytes().lower() for file in home.rglob("*") if file.is_file()]
    assert any(b"typing" in each or b"standby" in each for each in stored)
    assert not any(word in each for each in stored for word in (b"hello", b"jazz", b"world"))
