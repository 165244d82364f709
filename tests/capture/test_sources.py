import threading
import time
from contextlib import closing
from itertools import islice

import cv2
import numpy as np
import pytest
from PIL import Image

from signkeys.capture.devices import Device, open_device
from signkeys.capture.files import read_video
from signkeys.capture.live import LiveSource
from signkeys.capture.source import FileSource, RecordingEndedError, read_recording
from signkeys.core.errors import SignKeysError
from signkeys.evaluation.bench.camera import LoopbackCamera
from tests.support.command import DEMO, ffmpeg
from tests.support.desktop import wait_for


def test_a_phone_videos_rotation_is_honoured(tmp_path):
    sideways, tagged = tmp_path / "sideways.mp4", tmp_path / "PHONE.MOV"
    ffmpeg("-i", DEMO, "-t", 1.5, "-vf", "transpose=clock", sideways)
    try:
        ffmpeg("-display_rotation", 90, "-i", sideways, "-c", "copy", tagged)
    except Exception:  # FFmpeg before 6 has only the older spelling.
        ffmpeg("-i", sideways, "-c", "copy", "-metadata:s:v", "rotate=90", tagged)
    upright, turned = (next(islice(read_video(path), 40, None)).picture for path in (DEMO, tagged))
    assert turned.shape == upright.shape
    assert cv2.absdiff(turned, upright).mean() < 3


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_a_variable_frame_rate_keeps_its_times(tmp_path, suffix):
    path = tmp_path / f"varying{suffix}"
    ffmpeg("-i", DEMO, "-t", 3, "-vf", r"select=lt(n\,30)+not(mod(n\,3))", "-fps_mode", "vfr", path)
    wanted = [number / 30 for number in range(90) if number < 30 or number % 3 == 0]
    assert [frame.time_s for frame in read_video(path)] == pytest.approx(wanted, abs=0.002)


STATE_THEIR_LENGTH = {
    "a.mkv": (),
    "a.webm": ("-c:v", "libvpx", "-deadline", "realtime"),
    "a.mp4": ("-movflags", "faststart"),
    "fragments.mp4": ("-movflags", "frag_keyframe+empty_moov"),
    "a.avi": (),
    "a.flv": (),
}


def with_long_sound(path, sound_s=5):
    """Two seconds of pictures, which fill most of the file."""
    pictures, sound = "testsrc2=size=160x120:rate=30:duration=2", f"anullsrc=channel_layout=mono:duration={sound_s}"
    options = STATE_THEIR_LENGTH.get(path.name, ())
    ffmpeg("-f", "lavfi", "-i", pictures, "-f", "lavfi", "-i", sound, "-b:a", "32k", *options, path)
    return path


@pytest.mark.parametrize("name", [*STATE_THEIR_LENGTH, "a.wmv", "a.ts", "a.mpg"])
def test_a_sound_track_that_outlasts_the_pictures_is_no_damage(tmp_path, name):
    assert len(list(read_video(with_long_sound(tmp_path / name)))) == 60


@pytest.mark.parametrize("name", STATE_THEIR_LENGTH)
def test_such_a_file_is_refused_if_it_is_cut_or_ends_in_zeros(tmp_path, name):
    content = (path := with_long_sound(tmp_path / name)).read_bytes()
    start = content[: len(content) // 3]
    for spoiled in (start, start.ljust(len(content), b"\0")):
        path.write_bytes(spoiled)
        with pytest.raises(SignKeysError, match="cut short or damaged"):
            list(read_video(path))


def test_a_damaged_frame_in_a_whole_container_is_not_taken_for_the_end(tmp_path):
    content = (path := with_long_sound(tmp_path / "fragments.mp4")).read_bytes()
    at = content.index(b"mdat") + len(content) // 4
    path.write_bytes(content[:at] + b"\xff" * 2000 + content[at + 2000 :])
    with pytest.raises(SignKeysError, match="cut short or damaged"):
        list(read_video(path))


def test_a_file_is_paced_and_drops_no_frame(tmp_path):
    path = tmp_path / "short.mp4"
    ffmpeg("-i", DEMO, "-frames:v", 12, path)
    start_s, times, source = time.monotonic(), [], FileSource(path)
    with pytest.raises(RecordingEndedError):
        while True:
            if frame := source.read(0.01):
                assert time.monotonic() - start_s >= frame.time_s
                times.append(frame.time_s)
                time.sleep(0.2 * (len(times) == 3))
    assert times == pytest.approx([number / 30 for number in range(12)], abs=0.002)


@pytest.mark.slow
def test_input_past_the_limits_is_refused(tmp_path):
    Image.new("1", (20_000, 20_000)).save(tmp_path / "vast.png")
    Image.new("1", (9_000, 9_000)).save(tmp_path / "large.png")
    ffmpeg("-f", "lavfi", "-i", "color=size=4400x2400", "-frames:v", 1, "-c:v", "mpeg4", tmp_path / "wide.mp4")
    ffmpeg("-f", "lavfi", "-i", "color=size=16x16:rate=1:duration=7300", "-c:v", "mpeg4", tmp_path / "long.mp4")
    for name in ("vast.png", "large.png", "wide.mp4", "long.mp4"):
        with pytest.raises(SignKeysError, match=f"{name}: too large"):
            read_recording(tmp_path / name)


class FakeCamera:
    """Makes numbered frames as fast as they are allowed."""

    def __init__(self):
        self.allowed, self.count, self.released = threading.Semaphore(0), 0, False

    def grab(self):
        time.sleep(0.03)
        return self.allowed.acquire(timeout=5)

    def retrieve(self):
        self.count += 1
        return True, np.full((1, 1, 3), self.count)

    def release(self):
        self.released = True


def test_a_live_source_hands_over_its_newest_frame():
    camera = FakeCamera()
    source = LiveSource(lambda: Device(camera, "The camera"))
    camera.allowed.release(10)
    assert wait_for(lambda: camera.count == 10)
    assert source.read(5).picture.max() >= 9
    camera.allowed.release(1000)
    source.close()
    assert wait_for(lambda: camera.released)


def test_a_streams_password_is_not_repeated():
    with closing(LoopbackCamera([])) as camera, pytest.raises(SignKeysError) as raised:
        camera.plugged_in = False
        open_device(camera.url.replace("//", "//anna:secret@") + "/user=anna&password=secret?key=secret")
    assert "127.0.0.1 cannot be opened" in str(raised.value)
    assert "secret" not in str(raised.value)
