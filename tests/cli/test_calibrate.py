from itertools import pairwise

import cv2
import numpy as np
import pytest

from signkeys.core.network import read_tables
from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS
from signkeys.engine.phrases import FOR_CALIBRATING
from signkeys.evaluation.labels import read_labels
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import MOST_SPELLING_FRAMES, Learned, Profile
from signkeys.profiles.practised import with_spellings
from signkeys.training.spelling.preparing import prepare_poses
from signkeys.training.spelling.sources import sources_in
from tests.support.calibrating import held, spelled
from tests.support.command import DATA, DEMO, assert_one_message, needs_data, rows_of, signkeys
from tests.support.scenes import hand, scene

pytestmark = pytest.mark.slow


def test_calibrate_from_pictures(tmp_path):
    for at, roll in enumerate((-10, 0, 10)):
        cv2.imwrite(str(tmp_path / f"{at}.png"), scene(hand("3", (320, 240), roll=roll)))
    cv2.imwrite(str(tmp_path / "wall.png"), scene())
    (table := tmp_path / "labels.csv").write_text("file,text\nwall.png,t\n")
    assert signkeys("calibrate", "--profile", "Ann", "--from", table).returncode == 1
    assert Profiles().names() == []
    table.write_text("File;Text\r\n0.png;T\r\n1.png;T\r\nwall.png;a\r\n2.png;42\r\n")
    result = signkeys("calibrate", "--profile", "Ann", "--from", table)
    assert (result.returncode, " 0% before calibration and 100% after" in result.stdout) == (0, True)
    assert "wall.png: no hand" in result.stderr
    assert signkeys("replay", tmp_path / "2.png", "--profile", "ann").stdout == "t\n"
    assert_one_message(signkeys("calibrate", "--profile", "../x", "--from", table), "cannot name a profile")


def errors(table, *options):
    return next(int(row[4]) for row in rows_of(signkeys("evaluate", table, *options).stdout) if row[0] == "all")


@needs_data
@pytest.mark.long
def test_calibrating_in_one_sitting_helps_in_another():
    folder = DATA / "dev" / "calibration"
    assert signkeys("calibrate", "--profile", "Dark", "--from", folder / "enrol.csv").returncode == 0
    assert errors(folder / "later.csv", "--profile", "Dark") <= errors(folder / "later.csv") - 4


@needs_data
def test_calibration_mends_a_learners_own_t(tmp_path):
    clips = [each for each in read_labels(DATA / "dev" / "letters" / "labels.csv") if each.signer == "learner-0"]
    rows = [f"{each.file},{each.text}" for each in clips]
    (tmp_path / "labels.csv").write_text("\n".join(["file,text", *rows]))
    assert signkeys("calibrate", "--profile", "Learner", "--from", tmp_path / "labels.csv").returncode == 0
    words = [DATA / "dev" / "spelling" / "learner-0" / f"{word}.mp4" for word in ("all", "at")]
    texts = [signkeys("replay", *words, *more).stdout.splitlines() for more in ([], ["--profile", "Learner"])]
    assert [[line.split()[-1] for line in each] for each in texts] == [["All", "Al"], ["All", "At"]]


@pytest.fixture
def exported(tmp_path):
    Profiles().save(with_spellings(Profile(name="Ann"), [spelled(each, t="<bent-v>") for each in FOR_CALIBRATING]))
    result = signkeys("export", tmp_path / "ann.npz", "--profile", "Ann")
    assert "no picture, no name" in result.stdout
    return tmp_path / "ann.npz"


def test_an_export_is_landmarks_and_our_phrases_which_evaluate_calibrate_and_train_read(exported, tmp_path):
    with np.load(exported) as arrays:
        assert (sorted(arrays), tuple(arrays["text"])) == (["fps", "length", "points", "text"], FOR_CALIBRATING)
    assert signkeys("calibrate", "--profile", "Bo", "--from", exported).returncode == 0
    assert errors(exported, "--profile", "Bo") <= errors(exported) - 3
    prepare_poses(*sources_in([exported]), len(FOR_CALIBRATING), MODELS, tmp_path / "poses.npz")
    assert set(read_tables(tmp_path / "poses.npz")["shape"]) == set(range(len(LETTERS)))
    assert_one_message(signkeys("export", exported, "--force", "--profile", "Bo"), "no practice recordings")


def test_a_refused_calibration_changes_nothing_and_a_kept_one_can_be_restored(exported, tmp_path):
    with np.load(exported) as arrays:
        np.savez(tmp_path / "shifted.npz", **dict(arrays) | {"text": np.roll(arrays["text"], 1)})
    assert_one_message(signkeys("calibrate", "--profile", "Ann", "--restore"), "no previous")
    signkeys("calibrate", "--profile", "Ann", "--from", exported)
    stored = Profiles().path("Ann").read_bytes()
    refused = signkeys("calibrate", "--profile", "Ann", "--from", tmp_path / "shifted.npz")
    assert (refused.returncode, "out of step" in refused.stderr) == (1, True)
    assert Profiles().path("Ann").read_bytes() == stored
    assert signkeys("calibrate", "--profile", "Ann", "--restore").returncode == 0
    assert (Profiles().load("Ann").learned, len(Profiles().load("Ann").previous.showings)) == (Learned(), 24)


def test_a_clip_of_words_calibrates(tmp_path):
    (tmp_path / "labels.csv").write_text(f'file,text\n{DEMO},"Hello, jazz world!"\n')
    assert (
        '"Ann": a d e h l o r w.' in signkeys("calibrate", "--profile", "Ann", "--from", tmp_path / "labels.csv").stdout
    )


def test_doctor_spots_a_harmful_profile(home):
    showings = {name: [held(form).shown[0].showing] for name, form in pairwise(LETTERS)}
    Profiles().save(Profile(name="Ann").recalibrated(Learned(showings=showings)))
    (home / "config.yaml").write_text("profile: Ann\n")
    line = signkeys("doctor", "--source", DEMO).stdout.splitlines()[-1]
    assert line.startswith("FAIL  Profile") and "Restore the previous" in line


def test_the_oldest_recordings_make_room():
    takes = [spelled("hi"), *[spelled(FOR_CALIBRATING[0])] * 150]
    kept = with_spellings(Profile(name="Ann"), takes).spellings
    assert 0.98 < sum(len(each.hands) for each in kept) / MOST_SPELLING_FRAMES <= 1
    assert {each.text for each in kept} == {FOR_CALIBRATING[0]}
