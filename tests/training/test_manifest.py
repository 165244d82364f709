import json
import shutil

import pytest

from signkeys.core.resources import MODELS
from signkeys.training.manifest import MANIFEST, Recipe, stale_models, write_manifest


@pytest.fixture
def models(tmp_path):
    write_manifest(folder := shutil.copytree(MODELS, tmp_path / "models"), Recipe("signkeys train DATA", 0, "abc"))
    return folder


def test_a_copied_model_is_not_put_down_to_the_training_that_copied_it(models, tmp_path):
    (models / MANIFEST).unlink()
    (shutil.copytree(models, later := tmp_path / "later") / "detector.onnx").write_text("new weights")
    write_manifest(later, Recipe("signkeys train --spelling PATH", 0, "abc"), models)
    assert list(json.loads((later / MANIFEST).read_bytes())) == ["detector.onnx"]


def test_a_file_that_no_training_wrote_is_named(models):
    (models / "punctuation.npz").write_text("by hand")
    (models / "extra.onnx").write_text("by hand")
    (models / "typical.npz").unlink()
    assert {each.split()[0] for each in stale_models(models)} == {"punctuation.npz", "extra.onnx", "typical.npz"}


@pytest.mark.parametrize(
    ("retrained", "stale"),
    [
        ("reader.onnx", {"detector"}),
        ("skeleton.onnx", {"reader", "detector"}),
        ("signs.onnx", {"non-signs", "starter"}),
        ("video-flow.onnx", {"video-lstm", "video-tag"}),
        ("detector.onnx", set()),
    ],
)
def test_a_model_is_stale_once_the_one_under_it_is_trained_again(models, tmp_path, retrained, stale):
    start = shutil.copytree(models, tmp_path / "start")
    (models / retrained).write_text("new weights")
    write_manifest(models, Recipe("signkeys train DATA --seed 9", 9, "abc"), start)
    assert {each.split(".")[0] for each in stale_models(models)} == stale
    assert [name for name, its in json.loads((models / MANIFEST).read_bytes()).items() if its["seed"] == 9] == [
        retrained
    ]
