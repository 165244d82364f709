"""That the benchmark measures. What it finds is no test's business."""

from itertools import islice

import pytest

from signkeys.capture.files import read_video
from signkeys.core.errors import SignKeysError
from signkeys.evaluation.bench import clips
from signkeys.evaluation.bench.peer import peer_frame_s
from signkeys.evaluation.bench.pipeline import stage_times
from signkeys.evaluation.bench.service import memory_mb
from signkeys.profiles.fitted import FittedProfile
from tests.support.command import DEMO

pytestmark = pytest.mark.slow


@pytest.fixture
def clip(tmp_path):
    return clips.written(islice(clips.recorded(DEMO), 20, 50), tmp_path / "clip.avi")


def test_every_stage_is_timed(clip):
    assert [frame.picture.shape for frame in read_video(clip)] == [(480, 640, 3)] * 30
    times_s = stage_times([clip], FittedProfile())
    assert [stage for stage, time_s in times_s.items() if time_s > 0] == [
        "capture",
        "tracking",
        "recognition",
        "decoding",
    ]


def test_the_service_is_measured_on_a_desktop_and_says_why_not_without_one(clip, desktop, monkeypatch):
    with pytest.raises(SignKeysError, match="no display"):
        memory_mb(clip, [0])
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    assert len(memory_mb(clip, [0, 0.1])) == 2


def test_a_peer_that_cannot_run_is_named(clip, tmp_path):
    with pytest.raises(SignKeysError, match="nowhere: not a Python"):
        peer_frame_s(tmp_path / "nowhere", 1, [clip])
