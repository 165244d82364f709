"""The colour, flow and depth streams, and how they join the skeleton."""

import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from signkeys.capture import devices
from signkeys.capture.files import read_video
from signkeys.core.errors import NoCameraError, SignKeysError
from signkeys.core.frame import Frame
from signkeys.core.region import Region
from signkeys.core.resources import MODELS
from signkeys.core.streams import Stream
from signkeys.core.view import FEATURES, View
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.format import Profile
from signkeys.profiles.teaching import taught_take, teach
from signkeys.settings.model import Settings
from signkeys.synthetic.film import save_video
from signkeys.synthetic.scene import film_scene
from signkeys.word_signs.clips import _as_hha, clips_of, mirrored
from signkeys.word_signs.video import TAG, VideoEncoder, VideoReader
from tests.support.signing import play, sightings
from tests.support.word_signs import in_a_row, seen, word


def views_of(name, seed=0):
    views, body = film_scene(word(name, seed)[::3] / 70, np.random.default_rng(seed))
    return [replace(view, hands=tuple((points, np.ones(FEATURES)) for points, _ in view.hands)) for view in views], body


def moving(step_px):
    """A near square before a far wall."""
    texture, views = np.random.default_rng(0).integers(0, 255, (8, 8, 3), np.uint8), []
    for at in range(11):
        picture, depth = np.zeros((120, 160, 3), np.uint8), np.zeros((120, 160), np.uint16)
        place = np.s_[40:80, 60 + (at - 5) * step_px : 100 + (at - 5) * step_px]
        picture[place], depth[place] = cv2.resize(texture, (40, 40)), 900
        views.append(View(picture, depth, 1.0, ()))
    return views


def test_flow_points_the_way_that_things_move_and_mirrors_with_them():
    right, left = (clips_of(moving(step_px), None) for step_px in (3, -3))
    for stream in (Stream.FLOW, Stream.DEPTH_FLOW):
        assert right[stream][..., 0].mean() > 0.05 > -0.05 > left[stream][..., 0].mean()
        assert mirrored(stream, right[stream])[..., 0].mean() == pytest.approx(left[stream][..., 0].mean(), rel=0.5)


def test_hha_has_nearness_height_and_slope_whatever_the_unit():
    floor = np.zeros((120, 160), np.float32)
    floor[20:100, 40:120] = np.linspace(1300, 900, 80)[:, None]
    wall, tilted, scaled = (
        _as_hha([each], Region(80, 60, 80))[0] for each in ((floor > 0) * floor.max(), floor, floor / 16)
    )
    assert tilted[40, 24, 0] > tilted[8, 24, 0] and wall[8, 24, 1] > wall[40, 24, 1]
    assert wall[24, 24, 2] == pytest.approx(np.pi / 2) and abs(tilted[24, 24, 2] - np.pi / 2) > 0.2
    np.testing.assert_allclose(scaled, tilted, atol=1e-3)


def test_a_missing_stream_is_left_out_and_changes_no_other():
    views, body = views_of("circle")
    encoder = VideoEncoder(MODELS)
    whole, flat = (
        encoder.encode(clips_of(each, body)) for each in (views, [replace(view, depth=None) for view in views])
    )
    assert set(whole) == {*Stream, "+".join(["lstm", *Stream])}
    assert set(flat) == {"hand-features", "colour", "flow", "lstm+hand-features+colour+flow"}
    assert all(np.array_equal(flat[name], whole[name]) for name in flat.keys() & whole.keys())


@pytest.mark.slow
@pytest.mark.parametrize("stream", [Stream.COLOUR, Stream.FLOW, Stream.HHA, Stream.DEPTH_FLOW])
def test_each_stream_finds_takes_of_one_sign_alike(stream):
    encoder, names = VideoEncoder(MODELS), ("sweep", "circle", "open", "apart")
    takes = [[encoder.encode(clips_of(*views_of(name, seed), [stream]))[stream] for seed in range(4)] for name in names]
    alike = np.einsum("aid,bjd->abij", takes, takes)[..., ~np.eye(4, dtype=bool)].mean(axis=-1)
    assert alike.diagonal().mean() > alike[~np.eye(4, dtype=bool)].mean() + 0.1


def filmed(name, seed, looks_like):
    """The landmarks of one sign, with the pictures of another."""
    views, stream = views_of(looks_like, 5)[0], seen(in_a_row(word(name, seed)))
    shown = [at for at, (_, scores) in enumerate(stream) if scores]
    places = dict(zip(shown, np.linspace(0, len(views) - 1, len(shown)).round().astype(int), strict=True))
    return [
        (time_s, scores and replace(scores, views=(views[places[at]],))) for at, (time_s, scores) in enumerate(stream)
    ]


@pytest.fixture(scope="module")
def twins():
    """Two signs that the skeleton cannot tell apart."""
    profile = Profile(name="Ann")
    for text in ("open", "apart"):
        profile, _ = teach(profile, text, False, [taught_take(filmed("sweep", seed, text)) for seed in (1, 2, 3)])
    return Profile.model_validate(json.loads(profile.model_dump_json()))


@pytest.mark.slow
def test_the_streams_decide_what_the_skeleton_cannot_and_are_not_run_for_spelling(twins, monkeypatch):
    for text in ("open", "apart"):
        assert play(filmed("sweep", 4, text), fitted=fit_profile(twins))[0].texts[0] == text.capitalize()
    assert play(filmed("sweep", 4, "open"), fitted=fit_profile(twins, streams=()))[0].texts[0] not in ("Open", "Apart")
    monkeypatch.delattr(VideoReader, "read")
    assert play(sightings("we can go "), fitted=fit_profile(twins))[0].texts[0] == "We can go"


@pytest.mark.slow
def test_a_profile_holds_no_picture_and_its_signs_outlast_retraining(twins, tmp_path):
    assert {
        each.shape for word in twins.words for take in word.takes for each in take.features.directions.values()
    } == {(64,)}
    shutil.copytree(MODELS, models := tmp_path / "retrained")
    (models / TAG).write_text("another")
    fitted = fit_profile(twins.without("apart"), models=models)
    assert fitted.words.video is None
    assert play(filmed("sweep", 4, "open"), fitted=fitted)[0].texts[0] == "Open"


def test_depth_comes_from_the_recording_beside_the_colour(tmp_path):
    def save(name, count):
        save_video((Frame(np.full((480, 640, 3), 60 + 10 * at, np.uint8), 0) for at in range(count)), tmp_path / name)

    for name in ("a[1]_color.mp4", "a[1]_Depth.mp4", "b_color.mp4", "c_color.mp4"):
        save(name, 19)
    save("c_depth.mp4", 1)
    depths = [frame.depth.mean() for frame in read_video(tmp_path / "a[1]_color.mp4")]
    assert depths == pytest.approx([16 * (60 + 10 * at) for at in range(19)], abs=70)
    assert all(frame.depth is None for frame in read_video(tmp_path / "b_color.mp4"))
    with pytest.raises(SignKeysError, match=r"c_depth\.mp4: it ends before"):
        list(read_video(tmp_path / "c_color.mp4"))


def test_a_depth_camera_gives_both_pictures(monkeypatch):
    class Camera:
        def __init__(self, _, backend):
            self.isOpened, self.set = lambda: backend == plugged_in, lambda *_: True

        def retrieve(self, flag):
            return True, {cv2.CAP_OPENNI_BGR_IMAGE: "picture", cv2.CAP_OPENNI_DEPTH_MAP: "depth"}[flag]

    monkeypatch.setattr(cv2, "VideoCapture", Camera)
    plugged_in = cv2.CAP_OPENNI2
    assert devices.open_device("Depth").retrieve() == ("picture", "depth")
    plugged_in = None
    with pytest.raises(NoCameraError, match="No depth camera"):
        devices.open_device("depth")


@pytest.mark.parametrize(
    ("typed", "streams"),
    [("Color; depth_flow", ["colour", "depth-flow"]), (["flow"], ["flow"]), ("off", []), ("all", list(Stream))],
)
def test_the_streams_are_a_setting(typed, streams):
    assert list(Settings(sign_streams=typed).streams) == streams
