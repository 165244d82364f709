"""Time in which the camera showed nothing new is neither a hold nor a lowered hand."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from signkeys.capture.files import read_video
from signkeys.capture.takes import LandmarkTake
from signkeys.core.hand import NO_HAND
from signkeys.core.scores import INDEX
from signkeys.engine.replay import replay_take
from signkeys.settings.model import Settings
from signkeys.synthetic.film import save_video
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from tests.support.command import DEMO, ffmpeg
from tests.support.signing import play, recogniser, sightings


def formed(signing, shape):
    """The sightings, and where among them the last hold of this shape is a quarter of a second old."""
    seen = sightings(signing)
    showing = [bool(scores and scores.shapes[INDEX[shape]] > 0.5) for _, scores in seen]
    return seen, showing.index(True) + 8


def interrupted(seen, at, time_s, frozen):
    """With the camera frozen or silent for a while, during which the signer stood still."""
    (start_s, scores), frames = seen[at], round(30 * time_s)
    repeats = [(start_s + step / 30, replace(scores, repeated=True)) for step in range(1, frames + 1)]
    return [*seen[: at + 1], *repeats * frozen, *((each_s + frames / 30, each) for each_s, each in seen[at + 1 :])]


@pytest.mark.parametrize("frozen", [True, False], ids=["frozen", "missing"])
@pytest.mark.parametrize("time_s", [0.3, 0.45, 1.2, 2.4])
@pytest.mark.parametrize(
    ("signing", "shape", "later", "text"),
    [
        ("hi<pinch> ", "pinch", 0, "Hi"),
        ("hi<enter><2> ", "pinch", 30, "Hi\n"),
        ("abcd<backspace> ", "side-6", 6, "Abc"),
        ("ab<2>c ", "b", 15, "Abc"),
    ],
)
def test_unknown_time_changes_nothing(signing, shape, later, text, time_s, frozen):
    seen, at = formed(signing, shape)
    assert play(interrupted(seen, at + later, time_s, frozen))[0].texts[0] == text


@pytest.mark.parametrize("unseen_s", [0.2, 0.45, 0.55, 1.5])
@pytest.mark.parametrize(("signing", "shape", "text"), [("hi<enter><4> ", "pinch", "Hi\n"), ("ab<4>c ", "b", "Abc")])
def test_a_hand_that_is_hidden_in_a_hold_does_not_sign_again(signing, shape, text, unseen_s):
    seen, at = formed(signing, shape)
    hidden = range(at + 35, at + 35 + round(30 * unseen_s))
    assert (
        play([(time_s, None if step in hidden else each) for step, (time_s, each) in enumerate(seen)])[0].texts[0]
        == text
    )


def test_a_frozen_picture_in_a_video_is_marked_and_a_frozen_take_too(tmp_path):
    frames = list(islice(read_video(DEMO), 40))
    save_video([*frames, *frames[-1:] * 36], tmp_path / "raw.mp4")
    ffmpeg("-i", tmp_path / "raw.mp4", tmp_path / "frozen.mp4")
    repeated = [frame.repeated for frame in read_video(tmp_path / "frozen.mp4")]
    assert sum(repeated[15:40]) < 5 < 25 < sum(repeated[40:])
    hands = np.array([[pose(HANDSHAPES["pinch"]), NO_HAND]] * 60)
    assert replay_take(LandmarkTake(hands), recogniser(), Settings()).edits == []


def test_a_camera_that_starts_again_from_zero_is_still_read():
    assert play(sightings("by <3>") + sightings("me"))[0].texts[0] == "By me"
