"""Choosing and opening a camera, against a stand-in for OpenCV. trials/cameras.sh has a real driver."""

import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from signkeys.capture import devices, listing, live
from signkeys.capture.devices import Device, open_device
from signkeys.capture.listing import camera_indices, cameras
from signkeys.core.errors import NoCameraError, SignKeysError
from signkeys.platform.current import SYSTEM
from tests.support.desktop import wait_for

RAW, JPEG = (cv2.VideoWriter.fourcc(*name) for name in ("YUYV", "MJPG"))


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(names, **more):
        listed = [SimpleNamespace(index=index, name=name) for index, name in names.items()]
        for module in (devices, listing):
            monkeypatch.setattr(module, "SYSTEM", replace(SYSTEM, list_cameras=lambda: listed, **more))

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


def test_twin_cameras_get_a_name_each_and_drivers_do_not(plug_in):
    plug_in({1400: "Cam", 1401: "Cam", 700: "Virtual", 701: "Cam", 702: "Cam"})
    assert cameras() == {"Cam": [1400, 701], "Cam 2": [1401, 702], "Virtual": [700]}


@pytest.mark.parametrize(
    ("source", "indices"),
    [
        ("0", [202]),
        ("integrated", [202]),
        ("Integrated IR Camera", [200]),
        ("/dev/video0", [200]),
        ("desk", [204]),
        ("Desk", [206]),
        ("4", [204]),
        ("9", [9]),
        ("704", [704]),
        ("attic", []),
    ],
)
def test_an_infrared_camera_is_used_only_when_asked_for(plug_in, source, indices):
    plug_in({200: "Integrated IR Camera", 202: "Integrated Camera", 204: "Desk Mirror", 206: "Desk"})
    assert camera_indices(source) == indices


@pytest.mark.parametrize("opens", [True, False])
@pytest.mark.parametrize("source", ["60", "desk cam"])
def test_a_busy_camera_is_not_called_absent(plug_in, monkeypatch, opens, source):
    plug_in({260: "Desk Cam"})
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: Driver(opens=opens, reads=False))
    with pytest.raises(SignKeysError, match='"Desk Cam" is busy') as raised:
        open_device(source)
    assert not isinstance(raised.value, NoCameraError)


def test_directshow_is_tried_on_the_same_camera_where_media_foundation_fails(plug_in, monkeypatch):
    plug_in({1400: "Old Cam", 700: "Virtual", 701: "Old Cam"})
    drivers = {1400: Driver(reads=False), 700: Driver(), 701: Driver()}
    monkeypatch.setattr(cv2, "VideoCapture", drivers.get)
    assert open_device("0").video is drivers[701]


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
