"""That the benchmark measures. What it finds is no test's business."""

from itertools import islice

import pytest

from signkeys.capture.files import read_video
from signkeys.core.errors import SignKeysError
from signkeys.evaluation.bench import clips
from signkeys.evaluation.bench.peer import peer_frame_s
from signkeys.evaluation.bench.pipeline import time_stages
from signkeys.evaluation.bench.service import memory
from signkeys.profiles.fitted import FittedProfile
from tests.support.command import DEMO

pytestmark = pytest.mark.slow


@pytest.fixture
def clip(tmp_path):
    return clips.written(islice(clips.recorded(DEMO), 20, 50), tmp_path / "clip.avi")


def test_every_stage_is_timed(clip):
    assert [frame.picture.shape for frame in read_video(clip)] == [(480, 640, 3)] * 30
    times_s = time_stages([clip], FittedProfile()).stages_s
    assert [stage for stage, time_s in times_s.items() if time_s > 0] == [
        "capture",
        "tracking",
        "recognition",
        "decoding",
    ]


def test_the_clip_with_the_most_letters_a_second_is_the_fast_one(tmp_path):
    room = clips.written(clips.empty_room(30), tmp_path / "room.avi")
    demo = clips.written(islice(clips.recorded(DEMO), 90), tmp_path / "demo.avi")
    assert time_stages([room, demo, room], FittedProfile()).fastest == demo


def test_the_service_is_measured_on_a_desktop_and_says_why_not_without_one(clip, desktop, monkeypatch):
    with pytest.raises(SignKeysError, match="no display"):
        memory(clip, [0])
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    assert [0 < each.own_mb < each.whole_mb for each in memory(clip, [0, 0.1])] == [True, True]


def test_a_peer_that_cannot_run_is_named(clip, tmp_path):
    with pytest.raises(SignKeysError, match="nowhere: not a Python"):
        peer_frame_s(tmp_path / "nowhere", 1, [clip])
