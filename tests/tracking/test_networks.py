"""The networks as the build made them, against Google's own."""

import os
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from installer.networks.google import fetch_networks
from installer.networks.recipes import HAND, PALM, POSE
from signkeys.capture.files import read_video
from signkeys.core.errors import SignKeysError
from signkeys.core.region import Region
from signkeys.tracking import networks
from signkeys.tracking.colour import levelled
from signkeys.tracking.networks import GoogleNetwork
from tests.support.command import DATA, needs_data
from tests.support.scenes import hand, scene

originals = cache(fetch_networks)


def both(recipe, crops):
    """As TensorFlow runs Google's file, and as we do."""
    lite, ours = pytest.importorskip("tensorflow").lite, GoogleNetwork(recipe.name)
    with pytest.warns(UserWarning, match="deprecated"):
        theirs = lite.Interpreter(model_content=originals()[recipe.source])
    theirs.allocate_tensors()
    for crop in crops:
        theirs.set_tensor(0, np.float32(recipe.black + (1 - recipe.black) * (crop[None, ..., ::-1] / 255)))
        theirs.invoke()
        yield [theirs.get_tensor(each)[0] for each in recipe.outputs[:2]], ours.read(crop)


@pytest.mark.slow
def test_the_palms_are_the_same():
    ((theirs, ours),) = both(PALM, [Region(320, 240, 640).crop(scene(hand("b", (320, 240))), 192)])
    assert all(np.allclose(*pair, atol=0.01) for pair in zip(theirs, ours, strict=True))


@pytest.mark.slow
def test_the_landmarks_move_by_under_a_pixel():
    hands = [hand(letter, (320, 240)) for letter in "abcdeklostvwy"]
    pairs = list(both(HAND, [levelled(Region.around(points).crop(scene(points), 224)) for points in hands]))
    moves_px = [np.linalg.norm((theirs[0] - ours[0]).reshape(21, 3)[:, :2], axis=1) for theirs, ours in pairs]
    assert np.mean(moves_px) < 1
    assert max(abs(theirs[1] - ours[1]) for theirs, ours in pairs) < 0.05


@pytest.mark.slow
@needs_data
def test_the_shoulders_are_found_in_the_same_place():
    pictures = [next(read_video(clip)).picture for clip in sorted((DATA / "dev" / "spelling").glob("[fl]*/a*.mp4"))]
    wholes = [Region(each.shape[1] / 2, each.shape[0] / 2, max(each.shape)).crop(each, 224) for each in pictures]
    moves_px = []
    for (boxes, logits), (our_boxes, our_logits) in both(POSE, map(levelled, wholes)):
        best = logits.argmax()
        assert abs(logits[best] - our_logits[best]) < 1
        moves_px.append(np.linalg.norm((boxes[best] - our_boxes[best])[8:10]))
    assert np.median(moves_px) < 2.5


@pytest.mark.slow
def test_the_runtime_keeps_no_record_and_opens_no_connection(tmp_path):
    program = (
        "import numpy, psutil; from signkeys.tracking.networks import GoogleNetwork;"
        "GoogleNetwork('landmarks').read(numpy.zeros((224, 224, 3), 'uint8'));"
        "print(psutil.Process().net_connections())"
    )
    (home := tmp_path / "empty").mkdir()
    env = {"HOME": str(home), "TMPDIR": str(home), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    said = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, check=True).stdout
    assert (said, list(home.iterdir())) == ("[]\n", [])


@pytest.mark.parametrize("kept", [0, 100_000])
def test_a_damaged_network_is_named(tmp_path, monkeypatch, kept):
    (tmp_path / "landmarks.onnx").write_bytes((networks.GOOGLE_NETWORKS / "landmarks.onnx").read_bytes()[:kept])
    monkeypatch.setattr(networks, "GOOGLE_NETWORKS", tmp_path)
    with pytest.raises(SignKeysError, match=r"landmarks\.onnx is missing or damaged"):
        GoogleNetwork("landmarks")
