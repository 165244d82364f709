"""The service on V4L2 devices. cameras.sh runs this inside qemu, where everything is far slower."""

import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from signkeys.capture.devices import open_device
from signkeys.capture.listing import cameras
from signkeys.core.edits import State
from signkeys.service.doctor import findings_in, own_report
from signkeys.service.events import StatusChanged
from signkeys.service.machine import Machine
from signkeys.service.rate import SLOWED
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.settings.config import Config
from signkeys.tracking.search import HandSearch
from tests.support.desktop import running, wait_for
from tests.support.machine import FakeKeyboard, FakeSpeaker

FIRST, SECOND, THIRD = (f"vivid-00{number}-vid-cap" for number in range(3))
DRIVER = Path("/sys/bus/platform/drivers/vivid")
PATIENCE_S = 60


def node(name):
    (file,) = (each for each in Path("/sys/class/video4linux").glob("*/name") if each.read_text().strip() == name)
    return f"/dev/{file.parent.name}"


def control(name, *settings):
    subprocess.run(["v4l2-ctl", "-d", node(name), *settings], check=True)


def streaming(name):
    """Another program's use of the camera."""
    return running("v4l2-ctl", "-d", node(name), "--stream-mmap", stdout=subprocess.DEVNULL)


def is_free(name):
    probe = ["v4l2-ctl", "-d", node(name), "--stream-mmap", "--stream-count=1"]
    return b"busy" not in subprocess.run(probe, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


@pytest.fixture(autouse=True)
def plugged_in_afresh(tmp_path, monkeypatch):
    """The first camera shows only red, and the second only blue."""
    monkeypatch.setenv("SIGNKEYS_HOME", str(tmp_path))
    monkeypatch.setattr(HandSearch, "_try", lambda *_: ())  # They show no hand, and emulated networks take minutes.
    (DRIVER / "unbind").write_text("vivid.0")
    plug_in()


def plug_in():
    (DRIVER / "bind").write_text("vivid.0")
    control(FIRST, "--set-ctrl=test_pattern=7")
    control(SECOND, "--set-ctrl=test_pattern=9")


class Watched:
    def __init__(self, camera):
        self.config, self.status = Config(camera=camera), None
        self.service = Service(self.config, Machine(open_keyboard=FakeKeyboard, open_speaker=FakeSpeaker))
        self.service.subscribe(self._hear)

    def _hear(self, event):
        if isinstance(event, StatusChanged):
            before, now = self.status, event.status
            if before is None or (before.state, before.problem, before.notices) != (
                now.state,
                now.problem,
                now.notices,
            ):
                print(f"{time.monotonic():.0f} s:", now.state, now.problem, *now.notices, flush=True)
            self.status = now

    def until(self, condition, within_s=PATIENCE_S):
        return wait_for(lambda: self.status and condition(self.status), within_s)

    def sees(self, colour):
        channel = {"blue": 0, "red": 2}[colour]
        return self.until(lambda now: now.picture is not None and now.picture.mean(axis=(0, 1)).argmax() == channel)


@contextmanager
def signkeys_on(camera):
    watched = Watched(camera)
    (thread := threading.Thread(target=watched.service.run)).start()
    try:
        yield watched
    finally:
        watched.service.stop()
        thread.join()


def test_each_camera_is_listed_once():
    assert list(cameras()) == [FIRST, SECOND, THIRD]


def test_a_camera_left_slow_is_asked_for_30_frames_a_second():
    control(FIRST, "--set-fmt-video=width=3840,height=2160", "--set-parm=5")
    device = open_device(FIRST)
    shape = device.video.read()[1].shape
    device.video.release()
    assert (device.fps, shape[1]) == (30, 640)


def test_cameras_are_chosen_by_name_and_changed_while_running():
    with signkeys_on("VIVID-001") as signkeys:
        assert signkeys.sees("blue")
        signkeys.config.change(camera=FIRST)
        assert signkeys.sees("red")
        assert is_free(SECOND)


def test_a_busy_camera_is_named_and_taken_when_it_is_free():
    with ExitStack() as call:
        call.enter_context(streaming(FIRST))
        assert wait_for(lambda: not is_free(FIRST))
        with signkeys_on("0") as signkeys:
            assert signkeys.until(lambda now: "Another program" in now.problem)
            call.close()
            assert signkeys.sees("red")


def test_an_unplugged_camera_is_reported_and_found_again():
    with signkeys_on(SECOND) as signkeys:
        assert signkeys.sees("blue")
        (DRIVER / "unbind").write_text("vivid.0")
        assert signkeys.until(lambda now: "Plug it in" in now.problem)
        plug_in()
        assert signkeys.sees("blue")
        assert signkeys.status.state is State.STANDBY


def test_a_lent_camera_returns_though_an_idle_program_keeps_it_open():
    with signkeys_on(FIRST) as signkeys, Path(node(FIRST)).open("rb") as idle, running("sleep", "1000", stdin=idle):
        assert signkeys.sees("red")
        assert not is_free(FIRST)
        assert signkeys.service.change_state(Cause.CHOSE_LEND).result() is State.LENT
        assert signkeys.until(lambda now: now.state is State.LENT) and wait_for(lambda: is_free(FIRST))
        with streaming(FIRST) as call:
            assert not signkeys.until(lambda now: now.state is not State.LENT, 15)
            assert call.poll() is None
        assert signkeys.until(lambda now: now.state is State.STANDBY)
        assert signkeys.sees("red")


def test_a_camera_that_drops_its_rate_is_noticed():
    with signkeys_on(FIRST) as signkeys:
        assert signkeys.sees("red")
        assert signkeys.until(lambda now: now.calm and not now.problem and SLOWED not in now.notices)
        control(FIRST, "--set-ctrl=percentage_of_dropped_buffers=50")
        assert signkeys.until(lambda now: SLOWED in now.notices)
        control(FIRST, "--set-ctrl=percentage_of_dropped_buffers=0")
        assert signkeys.until(lambda now: not now.problem and SLOWED not in now.notices)


def test_doctor_measures_a_named_camera():
    assert findings_in(own_report(Config(camera=SECOND).settings))[0].words.startswith("It gives 640 ×")
