"""`signkeys train`, at a tiny effort on a little of the data."""

import os
from importlib.util import find_spec

import numpy as np
import pytest

from signkeys.core.resources import MODELS
from signkeys.evaluation.labels import read_labels
from signkeys.profiles.format import Profile
from signkeys.profiles.practised import export_spellings, with_spellings
from tests.support.calibrating import spelled
from tests.support.command import DATA, DEMO, assert_one_message, needs_data, signkeys

pytestmark = pytest.mark.slow

needs_tensorflow = pytest.mark.skipif(not find_spec("tensorflow"), reason="needs the extra `train`")


@pytest.fixture
def little_data(tmp_path):
    data = tmp_path / "data"
    (data / "stills").mkdir(parents=True)
    for name in ("poses", "takes", "text"):
        (data / name).symlink_to(DATA / "train" / name)
    (data / "words").mkdir()
    for file in (DATA / "train" / "words").glob("*.npz"):
        with np.load(file) as arrays:
            takes = np.arange(len(arrays["length"])) % 8 == 0
            rows = {len(takes): takes, len(arrays["points"]): takes.repeat(arrays["length"])}
            np.savez(data / "words" / file.name, **{name: each[rows[len(each)]] for name, each in arrays.items()})
    rows = [f"{each.file},{each.text},{each.signer}" for each in read_labels(DATA / "train" / "stills" / "labels.csv")]
    (data / "stills" / "labels.csv").write_text("\n".join(["file,text,signer", *rows[::40]]))
    return data


@needs_data
@needs_tensorflow
def test_train_rebuilds_every_shipped_model(little_data, tmp_path):
    out, env = tmp_path / "models", os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    export_spellings(with_spellings(Profile(name="Ann"), [spelled("quick brown fox")]), own := tmp_path / "ann.npz")
    result = signkeys("train", little_data, "--out", out, "--effort", 0.005, "--spelling", own, env=env, timeout=600)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert {file.name for file in out.iterdir()} == {file.name for file in MODELS.iterdir()}
    assert (out / "language.npz").read_bytes() == (MODELS / "language.npz").read_bytes()
    (tmp_path / "labels.csv").write_text(f"file,text\n{DEMO},hello\n")
    assert signkeys("evaluate", tmp_path / "labels.csv", "--models", out).returncode == 0


@needs_data
@needs_tensorflow
def test_the_papers_pipeline_trains_and_is_evaluated(little_data, tmp_path):
    assert signkeys("train", little_data, "--baseline", "--effort", 0.04, cwd=tmp_path).returncode == 0
    table = little_data / "stills" / "labels.csv"
    result = signkeys("evaluate", table, "--method", "paper", "--models", "baseline", cwd=tmp_path)
    assert result.returncode == 0
    assert "lolzorus" in result.stdout


def test_train_names_a_wrong_folder(tmp_path):
    assert_one_message(signkeys("train", tmp_path), tmp_path, "stills")


def test_the_models_stay_small():
    assert sum(file.stat().st_size for file in MODELS.iterdir()) < 15e6
