"""`signkeys train`, at a tiny effort on a little of the data."""

import os
from importlib.util import find_spec

import numpy as np
import pytest

from signkeys.core.resources import MODELS
from signkeys.evaluation.labels import read_labels
from signkeys.training.manifest import MANIFEST, stale_models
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
    result = signkeys("train", little_data, "--out", out, "--effort", 0.005, env=env, timeout=600)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert {file.name for file in out.iterdir()} == {MANIFEST, *(file.name for file in MODELS.iterdir())}
    assert stale_models(out) == []
    assert (out / "language.npz").read_bytes() == (MODELS / "language.npz").read_bytes()
    (tmp_path / "labels.csv").write_text(f"file,text\n{DEMO},hello\n")
    assert signkeys("evaluate", tmp_path / "labels.csv", "--models", out).returncode == 0


@needs_data
@needs_tensorflow
@pytest.mark.long
def test_the_papers_pipeline_trains_and_is_evaluated(little_data, tmp_path):
    assert signkeys("train", little_data, "--baseline", "--effort", 0.04, cwd=tmp_path).returncode == 0
    table = little_data / "stills" / "labels.csv"
    result = signkeys("evaluate", table, "--method", "paper", "--models", "baseline", cwd=tmp_path)
    assert result.returncode == 0
    assert "lolzorus" in result.stdout


@needs_tensorflow
@pytest.mark.long
def test_the_video_streams_train_on_a_users_own_takes_and_are_measured_on_other_signers(tmp_path):
    takes = [(way, signer) for way in (1, -1) for signer in ("Ann", "Bo") for _ in range(3)]
    depth = np.zeros((len(takes), 8, 40, 40), np.uint16)
    for frames, (way, _) in zip(depth, takes, strict=True):
        for at, frame in enumerate(frames[::way]):
            frame[3 * at : 3 * at + 12, 10:30] = 900
    texts, signers = zip(*takes, strict=True)
    np.savez(
        file := tmp_path / "own.npz", depth=np.concatenate(depth), length=[8] * len(takes), text=texts, signer=signers
    )
    result = signkeys("train", file, "--effort", 0.01, "--test", "ann", cwd=tmp_path, timeout=300)
    assert "| Stream, on 6 takes |" in result.stdout and "| Depth and depth flow | 100.0% |" in result.stdout, (
        result.stderr
    )
    assert (tmp_path / "own-signs" / "trained-on.txt").read_text() == "Bo\n"
    assert signkeys("evaluate", file, "--signs", "--models", "own-signs", cwd=tmp_path).stdout == result.stdout
    assert_one_message(signkeys("train", file, "--out", MODELS), "not replaced")


@needs_data
def test_a_table_of_sign_videos_is_evaluated_with_each_signer_left_out(tmp_path):
    names = [(text, signer) for text in ("lighton", "num5") for signer in ("asu4", "asu5")]
    rows = [f"{DATA}/dev/gestures/{signer}/{text}_1.mp4,{text},{signer}" for text, signer in names]
    (table := tmp_path / "labels.csv").write_text("\n".join(["file,text,signer", *rows, "missing.mp4,num5,asu4"]))
    result = signkeys("evaluate", table, "--signs")
    assert (result.returncode, "missing.mp4" in result.stderr, "Depth" in result.stdout) == (1, True, False)
    assert "| Skeleton and the default streams | 100.0% | 100.0% |" in result.stdout


def test_train_names_a_wrong_folder(tmp_path):
    assert_one_message(signkeys("train", tmp_path), tmp_path, "stills")


def test_the_models_stay_small():
    assert sum(file.stat().st_size for file in MODELS.iterdir()) < 15e6
