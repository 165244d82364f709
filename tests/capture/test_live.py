"""Streams that come in bursts, damaged, or under a secret address."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signkeys.capture.cadence import Cadence
from signkeys.capture.devices import open_device
from signkeys.capture.files import read_video
from signkeys.capture.source import is_file, open_source
from signkeys.core.addresses import shown
from signkeys.core.errors import SignKeysError
from signkeys.engine.replay import replay
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room, noisy
from signkeys.profiles.active import ActiveProfile
from signkeys.settings.config import Config
from signkeys.settings.model import Settings
from tests.support.command import DEMO, DEMO_TEXT
from tests.support.desktop import wait_for


@pytest.mark.parametrize("fps", [15, 30])
@pytest.mark.parametrize("burst", [1, 5, 9, 12])
def test_frames_that_arrive_together_get_the_times_at_which_they_were_filmed(fps, burst):
    cadence, times_s = Cadence(), []
    for last in range(burst, 150, burst):
        together = [cadence.arrived(last / fps + each / 1000) for each in range(burst)]
        assert together == [False] + [True] * (burst - 1)
        times_s += cadence.times_s(burst, last / fps)
    assert np.diff(times_s)[-90:] == pytest.approx(1 / fps)


def test_frames_that_went_missing_leave_a_gap():
    cadence = Cadence()
    for frame in range(60):
        cadence.arrived(frame / 30)
        cadence.times_s(1, frame / 30)
    assert cadence.times_s(3, 4.0)[0] > 3.8


@pytest.mark.slow
@pytest.mark.parametrize("burst_s", [0.4])
def test_a_stream_in_bursts_reads_as_the_smooth_one(burst_s):
    pictures, frames = [frame.picture for frame in read_video(DEMO)], []
    with closing(LoopbackCamera(empty_room(7))) as camera, closing(open_source(camera.url)) as source:
        camera.burst_s = burst_s
        assert wait_for(lambda: source.read(1))
        camera.show([*noisy(pictures), *empty_room(90)])
        while len(frames) < 2 or frames[-1].time_s - frames[0].time_s < len(pictures) / 30 + 3:
            frames += filter(None, [source.read(1)])
    assert replay(FrameScorer().watch(frames), Settings()).text == DEMO_TEXT


@pytest.mark.slow
def test_pictures_that_cannot_be_decoded_are_a_problem():
    with closing(LoopbackCamera(empty_room(7))) as camera, closing(open_source(camera.url)) as source:
        assert wait_for(lambda: source.read(1))
        camera.damaged = True
        with pytest.raises(SignKeysError, match="cannot be read"):
            wait_for(lambda: source.read(0.1) and None)


ADDRESSES = [
    *(f"{start}anna:{{}}@cam.local:8080/video" for start in ("", "http://", "rtsp:/", "http//", "http:\\\\", "//")),
    *(f"{start}cam.local/user=anna&password={{}}&channel=1.sdp" for start in ("", "rtsp://")),
    *(f"{start}10.0.0.7/video.mjpg?pwd={{}}" for start in ("", "http://")),
    "10.0.0.7:554/anna/{}/main.mp4",
    "anna:{}@camera",
]


@given(st.sampled_from(ADDRESSES), st.text("@:/?#=& %x", max_size=3))
def test_no_more_of_an_address_is_shown_than_its_host(address, marks):
    source = address.format(f"hunter{marks}hunter")
    assert (shown(source) in ("cam.local", "10.0.0.7", "camera", "a network camera"), is_file(source)) == (True, False)


@pytest.mark.parametrize(
    "name", ["0", "Desk Cam: Integrated", "clips/a.mp4", "C:/clips/a.mp4", "C:\\a.mp4", "me@home.mp4"]
)
def test_other_sources_are_named_whole(name):
    assert shown(name) == name


def test_an_address_with_no_scheme_is_explained():
    with pytest.raises(SignKeysError, match=r"^cam\.local: a camera's address must start with http"):
        open_device("anna:secret@cam.local/video")


@pytest.mark.parametrize(
    "start", ["camera = ", "camera ", "", "camra: ", "camera: [", "profile: ", "pace: ", "hotkey: "]
)
@pytest.mark.parametrize(
    "address", ["rtsp://anna:secret@cam.local/video", "anna:secret@cam.local", "secret:x@cam.local"]
)
def test_a_mistyped_line_of_the_settings_is_not_quoted(home, start, address):
    (home / "config.yaml").write_text(start + address)
    config, profile = Config(), ActiveProfile()
    profile.follow(config.settings)
    assert (problems := " ".join([*config.problems, profile.problem]).strip())
    assert "secret" not in problems.replace(str(home), "")
