"""Choosing and opening a camera, against a stand-in for OpenCV. trials/cameras.sh has a real driver."""

import threading
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from signkeys.capture import devices, directshow, listing, live
from signkeys.capture.devices import Device, open_device
from signkeys.capture.listing import camera_index, cameras
from signkeys.core.errors import NoCameraError, SignKeysError
from signkeys.platform.current import SYSTEM
from tests.support.desktop import wait_for

RAW, JPEG = (cv2.VideoWriter.fourcc(*name) for name in ("YUYV", "MJPG"))


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(names, **more):
        listed = [SimpleNamespace(index=index, name=name) for index, name in names.items()]
        system = replace(SYSTEM, **{"list_cameras": lambda: listed, "camera_rank": lambda _: 0} | more)
        for module in (devices, listing):
            monkeypatch.setattr(module, "SYSTEM", system)

    return plug_in


class Driver:
    """`rates` are by format and width."""

    def __init__(self, rates=None, opens=True, reads=True):
        self.rates, self.settings = rates or {}, {cv2.CAP_PROP_FOURCC: RAW}
        self.isOpened, self.read, self.release = lambda: opens, lambda: (reads, None), lambda: None

    @property
    def mode(self):
        return self.settings[cv2.CAP_PROP_FOURCC], self.settings[cv2.CAP_PROP_FRAME_WIDTH]

    def set(self, setting, value):
        self.settings[setting] = value

    def get(self, setting):
        return (
            self.rates.get(self.mode, 5 if self.rates else -1)
            if setting == cv2.CAP_PROP_FPS
            else self.settings[setting]
        )


class DirectShow:
    """As OpenCV's cap_dshow.cpp, on a clock of its own. It sends `frames`, after `start_s`, and then stalls."""

    def __init__(self, rates, frames=10_000, start_s=0):
        self.rates, self.frames, self.start_s, self.now_s = rates, frames, start_s, 0.0
        self.mode, self.asked_fps, self.plugged_in, self.released = (RAW, 1280), 0, True, threading.Event()
        self.isOpened, self.grab, self.release = lambda: True, lambda: self.plugged_in, self.released.set

    def set(self, setting, value):
        width = value if setting == cv2.CAP_PROP_FRAME_WIDTH else self.mode[1]
        self.mode = value if setting == cv2.CAP_PROP_FOURCC and (value, width) in self.rates else RAW, width
        self.asked_fps = value if setting == cv2.CAP_PROP_FPS else self.asked_fps

    def get(self, setting):
        return self.asked_fps if setting == cv2.CAP_PROP_FPS else self.mode[0]

    def retrieve(self):
        if self.now_s + 1 < self.start_s or not self.frames:
            self.now_s += 1
            return False, None
        self.frames -= 1
        self.now_s += 1 / self.rates.get(self.mode, 5)
        return True, np.full((1, 1, 3), self.frames)

    def read(self):
        return self.retrieve()


@pytest.fixture
def on_windows(plug_in, monkeypatch):
    def on_windows(*arguments, **more):
        driver = DirectShow(*arguments, **more)
        plug_in({cv2.CAP_DSHOW: "Cam"})
        monkeypatch.setattr(cv2, "VideoCapture", lambda *index: driver if index else Driver(opens=False))
        monkeypatch.setattr(directshow, "_TURNS", {cv2.CAP_DSHOW: threading.Lock()})
        for module in (directshow, live):
            monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: driver.now_s))
        return driver

    return on_windows


def test_twin_cameras_get_a_name_each(plug_in):
    plug_in({700: "Virtual", 701: "Cam", 702: "Cam"})
    assert cameras() == {"Virtual": 700, "Cam": 701, "Cam 2": 702}


def test_the_default_camera_is_the_one_that_the_system_ranks_first(plug_in):
    plug_in({1200: "Phone", 1201: "Built in"}, camera_rank=lambda camera: camera.name == "Phone")
    assert camera_index("0") == 1201


@pytest.mark.parametrize(
    ("source", "index"),
    [
        ("0", 202),
        ("integrated", 202),
        ("Integrated IR Camera", 200),
        ("/dev/video0", 200),
        ("desk", 204),
        ("Desk", 206),
        ("4", 204),
        ("9", 9),
        ("704", 704),
        ("attic", None),
    ],
)
def test_an_infrared_camera_is_used_only_when_asked_for(plug_in, source, index):
    plug_in({200: "Integrated IR Camera", 202: "Integrated Camera", 204: "Desk Mirror", 206: "Desk"})
    assert camera_index(source) == index


@pytest.mark.parametrize("opens", [True, False])
@pytest.mark.parametrize("source", ["60", "desk cam"])
def test_a_busy_camera_is_not_called_absent(plug_in, monkeypatch, opens, source):
    plug_in({260: "Desk Cam"})
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: Driver(opens=opens, reads=False))
    with pytest.raises(SignKeysError, match='"Desk Cam" is busy') as raised:
        open_device(source)
    assert not isinstance(raised.value, NoCameraError)


def test_a_camera_that_the_system_withholds_is_not_opened(plug_in, monkeypatch):
    plug_in({1200: "Cam"}, camera_obstacle=lambda _: "Choose Allow.")
    monkeypatch.setattr(cv2, "VideoCapture", None)
    with pytest.raises(SignKeysError, match="Choose Allow"):
        open_device("0")


@pytest.mark.parametrize(
    ("rates", "mode", "fps"),
    [
        ({(RAW, 640): 29.97, (JPEG, 640): 30}, (RAW, 640), 29.97),
        ({(RAW, 640): 15, (JPEG, 640): 30}, (JPEG, 640), 30),
        ({(RAW, 640): 15, (JPEG, 1280): 60}, (JPEG, 1280), 60),
        ({(RAW, 640): 15, (JPEG, 640): 25}, (JPEG, 640), 25),
        ({}, (RAW, 640), 0),
    ],
)
def test_the_plainest_mode_that_is_fast_enough_is_chosen(plug_in, monkeypatch, rates, mode, fps):
    plug_in({260: "Cam"})
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: Driver(rates))
    device = open_device("0")
    assert (device.video.mode, device.fps) == (mode, fps)


@pytest.mark.parametrize(
    ("promised", "sent", "slowed"), [(30, 30, False), (30, 15, True), (60, 30, False), (15, 15, False), (0, 10, False)]
)
def test_a_camera_that_falls_short_of_its_rate_is_noticed(monkeypatch, promised, sent, slowed):
    frames = []
    monkeypatch.setattr(live, "time", SimpleNamespace(perf_counter=lambda: len(frames) / sent))
    video = SimpleNamespace(
        grab=lambda: frames.append(time.sleep(0.001)) is None, retrieve=lambda: (True, np.zeros(3)), release=int
    )
    with closing(live.LiveSource(lambda: Device(video, "Cam", fps=promised))) as source:
        assert wait_for(lambda: len(frames) > 100)
    assert source.slowed == slowed


@pytest.mark.parametrize(
    ("rates", "mode"),
    [
        ({(RAW, 640): 29, (JPEG, 640): 30}, (RAW, 640)),
        ({(RAW, 640): 15, (JPEG, 640): 30}, (JPEG, 640)),
        ({(RAW, 640): 15, (JPEG, 1280): 30}, (JPEG, 1280)),
        ({(RAW, 640): 15, (JPEG, 640): 25}, (JPEG, 640)),
        ({(RAW, 640): 14.8, (JPEG, 640): 15, (JPEG, 1280): 15.3}, (RAW, 640)),
    ],
)
def test_directshows_mode_is_chosen_by_the_rate_that_it_gives(on_windows, rates, mode):
    driver = on_windows(rates)
    assert (open_device("0").fps, driver.mode) == (30, mode)


def test_directshow_may_take_seconds_over_its_first_frame(on_windows):
    on_windows({(RAW, 640): 30}, start_s=2.5)
    assert open_device("0").video.grab()


def test_a_directshow_camera_that_sends_nothing_is_busy_and_is_let_go(on_windows):
    driver = on_windows({}, frames=0)
    with pytest.raises(SignKeysError, match="busy"):
        open_device("0")
    assert driver.released.is_set()


@pytest.mark.parametrize(("plugged_in", "after_s"), [(True, devices.TIMEOUT_S), (False, 0)])
def test_a_directshow_camera_that_stops_is_reported_as_soon_as_any(on_windows, plugged_in, after_s):
    driver = on_windows({(RAW, 640): 30})
    device, stopped_s = open_device("0"), driver.now_s
    driver.frames, driver.plugged_in = 0, plugged_in
    with closing(live.LiveSource(lambda: device)) as source, pytest.raises(SignKeysError, match="stopped sending"):
        source.read(5)
    assert driver.now_s - stopped_s == pytest.approx(after_s)


def test_a_resting_directshow_camera_gives_ten_frames_a_second(on_windows, monkeypatch):
    driver, taken, resting = on_windows({(RAW, 640): 30}), [], threading.Event()
    device, driver.frames = open_device("0"), 90
    monkeypatch.setattr(Device, "retrieve", lambda _: taken.append(driver.now_s) or (None, None))
    with closing(live.LiveSource(lambda: resting.wait() and device)) as source:
        source.read(0, resting=True)
        resting.set()
        assert driver.released.wait(5)
    assert np.diff(taken) == pytest.approx([0.1] * 29)


def test_a_directshow_camera_is_not_opened_until_its_last_capture_has_closed(on_windows, monkeypatch):
    on_windows({(RAW, 640): 30})
    monkeypatch.setattr(directshow, "_HANDOVER_S", 0)
    first = open_device("0")
    with pytest.raises(SignKeysError, match="busy"):
        open_device("0")
    first.video.release()
    assert open_device("0").video.grab()


def test_an_opencv_that_cannot_read_streams_says_so(monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    monkeypatch.setattr(cv2, "VideoCapture", None)
    with pytest.raises(SignKeysError, match="Use the SignKeys installer"):
        open_device("http://camera.invalid/video")
