"""The service against a camera on loopback: what it shows and types when things go wrong."""

import signal
import subprocess
import sys
import threading
import urllib.request
from contextlib import ExitStack, closing
from functools import cache

import cv2
import pytest

from signkeys.bench.camera import LoopbackCamera
from signkeys.bench.clips import empty_room, noisy
from signkeys.capture import keeper
from signkeys.engine.engine import Engine, State
from signkeys.engine.service import Service
from signkeys.engine.status import CUT_OFF, TOO_DARK
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.config import Config
from signkeys.system.control import ask
from signkeys.system.lock import ScreenLock
from signkeys.system.log import LOG, log_file, start_log
from signkeys.tracking.tracker import HandTracker
from tests.command import DEMO, SIGNKEYS, assert_one_message, signkeys
from tests.desktop import wait_for
from tests.test_tracking import hand, scene

ROOM = list(empty_room(7))


@cache
def holding(shape, place=(320, 240)):
    return list(noisy([scene(hand(shape, place, 70))] * 7))


@pytest.fixture
def camera():
    with closing(LoopbackCamera(ROOM)) as running:
        yield running


@pytest.fixture
def start(camera):
    """Starts a service that types into `service.field`."""

    def started(awake=True, ready=True):
        field = Transcript()
        service = Service(Config(camera=camera.url), awake, keyboard=lambda: field)
        service.field, thread = field, threading.Thread(target=service.run)
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(service.stop)
        assert not ready or wait_for(lambda: service.status.ready)
        return service

    with ExitStack() as cleanup:
        yield started


def recovers_on_standby(service):
    working = wait_for(lambda: service.status.picture is not None and not service.status.problem)
    return working and service.status.state == State.STANDBY


def test_a_camera_that_is_busy_at_the_start(camera, start):
    with urllib.request.urlopen(camera.url):
        service = start(ready=False)
        assert wait_for(lambda: "cannot be opened" in service.status.problem)
    assert recovers_on_standby(service)


def test_with_no_ui_a_busy_camera_is_one_message(camera):
    with urllib.request.urlopen(camera.url):
        assert_one_message(signkeys("run", "--no-ui", "--source", camera.url), camera.url)


def test_a_camera_that_is_unplugged_and_comes_back_at_another_size(camera, start):
    service = start()
    camera.plugged_in = False
    assert wait_for(lambda: service.status.problem)
    camera.show(cv2.resize(each, (960, 540)) for each in holding("b"))
    camera.plugged_in = True
    assert recovers_on_standby(service)
    assert wait_for(lambda: service.status.hands)
    assert (service.status.picture.shape, service.field.text) == ((540, 960, 3), "")


def test_a_camera_that_freezes_on_a_letter_types_nothing(camera, start):
    service = start()
    camera.frozen = True
    camera.show(holding("b"))
    assert wait_for(lambda: "frozen" in service.status.problem)
    assert wait_for(lambda: camera.viewers)  # It has been opened again, and still shows the same picture.
    assert not wait_for(lambda: not service.status.problem, 1)
    camera.frozen = False
    assert recovers_on_standby(service)
    assert service.field.text == ""


def test_off_releases_the_camera(camera, start):
    service = start()
    service.enter(State.OFF)
    assert wait_for(lambda: not camera.viewers and service.status.picture is None)
    service.enter(State.STANDBY)
    assert recovers_on_standby(service)


def test_a_lent_camera_is_not_snatched_and_comes_back_after_the_call(camera, start, monkeypatch):
    monkeypatch.setattr(keeper, "_FREE_AFTER_LOAN_S", 1.0)
    service = start()
    service.enter(State.LENT)
    assert wait_for(lambda: not camera.viewers)
    assert not wait_for(lambda: camera.viewers, 2.5)
    with urllib.request.urlopen(camera.url):
        assert not wait_for(lambda: service.status.state != State.LENT, 3)
    assert recovers_on_standby(service)


def test_a_locked_screen_means_standby(camera, start, monkeypatch):
    service = start()
    monkeypatch.setattr(ScreenLock, "locked", lambda _: True)
    assert wait_for(lambda: service.status.state == State.STANDBY)
    assert service.toggle().result() == State.STANDBY
    assert "locked" in service.status.hint


def test_says_why_nothing_is_typed(camera, start):
    service = start(awake=False)
    camera.show(each // 12 for each in ROOM)
    assert wait_for(lambda: service.status.hint == TOO_DARK)
    camera.show(holding("b", (320, 60)))
    assert wait_for(lambda: service.status.hint == CUT_OFF)


def test_private_mode_shows_nothing_that_was_signed(camera, start):
    service = start()
    service.toggle_private().result()
    camera.show(holding("b"))
    assert wait_for(lambda: service.field.text == "b")
    status = service.status
    assert (status.picture, status.hands, status.suggestions) == (None, (), ())
    assert status.forming + status.word + status.unsent == ""
    service.toggle_private().result()
    assert service.status.word == ""


def test_edits_to_the_file_apply_and_a_broken_one_stops_nothing(camera, start, home):
    service = start()
    (home / "config.yaml").write_text("auto_capitals: off\nprofile: Nobody\nspeach: on\n")
    assert wait_for(lambda: len(service.status.notices) == 2)
    camera.show(holding("b"))
    assert wait_for(lambda: service.field.text == "b")


@pytest.fixture
def log(home):
    before = list(LOG.handlers)
    start_log()
    yield log_file()
    LOG.handlers = before


@pytest.mark.parametrize(
    ("owner", "method"),
    [(cv2, "imdecode"), (HandTracker, "follow"), (Recogniser, "score"), (Engine, "step"), (Transcript, "type")],
)
def test_a_stage_that_fails_is_shown_logged_and_restarted(camera, start, log, monkeypatch, owner, method):
    service, working, secret = start(), getattr(owner, method), "hunter" + "2"

    def fail_once(*_):
        monkeypatch.setattr(owner, method, working)
        raise ValueError(secret)

    monkeypatch.setattr(owner, method, fail_once)
    camera.show(holding("b"))
    assert wait_for(lambda: "failed and was restarted" in service.status.problem)
    assert service.status.state == State.STANDBY
    service.enter(State.TYPING)
    camera.show(holding("y"))
    assert wait_for(lambda: service.field.text.lower().endswith("y"))
    assert "ValueError" in log.read_text()
    assert secret not in log.read_text()


def test_the_log_rotates(log):
    for _ in range(1000):
        LOG.info("x" * 1000)
    assert sum(file.stat().st_size for file in log.parent.iterdir()) < 700_000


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
    assert ask("toggle") == "typing"


def test_a_config_folder_that_cannot_be_written_stops_nothing(camera, desktop, home):
    (home / "state").touch()  # Even root cannot make a folder here.
    child = desktop.start(*SIGNKEYS, "run", "--no-ui", "--source", camera.url, stderr=subprocess.PIPE, text=True)
    assert "toggle" in child.stderr.readline()
    assert "On standby" in child.stderr.readline()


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
    assert "jazz" in text("Hello jazz world ")
    stored = [file.read_bytes().lower() for file in home.rglob("*") if file.is_file()]
    assert any(b"typing" in each or b"standby" in each for each in stored)
    assert not any(word in each for each in stored for word in (b"hello", b"jazz", b"world"))
