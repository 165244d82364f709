"""Recordings of landmarks as input to `replay` and `evaluate`."""

import json
import os
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signkeys.capture.takes import read_takes
from signkeys.core.errors import SignKeysError
from signkeys.core.geometry import rotation
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Style
from tests.support.command import assert_one_message, rows_of, signkeys
from tests.support.signing import script

L_HAND = pose(HANDSHAPES["l"]) * 70 + (320, 230, 0)
ONE_TAKE = {"points": np.array([[L_HAND, L_HAND * np.nan]] * 3), "length": [3]}


def spelled(signing, fps=30):
    hand = sign(script(signing), Style(20), Camera(jitter_palms=0.002), fps)
    return np.stack([hand, hand * np.nan], axis=1)


def saved(path, *takes, **arrays):
    np.savez_compressed(path, points=np.concatenate(takes), length=list(map(len, takes)), **arrays)
    return path


def replayed(path):
    result = signkeys("replay", "--json", path)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.slow
def test_replay_has_a_line_a_take_and_plays_each_alone(tmp_path):
    picture, nobody = np.array([[L_HAND * np.nan, L_HAND]]), np.full((9, 2, 21, 3), np.nan)
    path = saved(tmp_path / "takes.npz", spelled("<keys>kby"), picture, nobody, spelled("by"))
    lines = replayed(path)
    assert [(line["file"], line["take"]) for line in lines] == [(str(path), number) for number in range(4)]
    assert [line["text"] for line in lines] == ["BY", "l", "", "By"]
    assert signkeys("replay", path).stdout.splitlines()[3] == "take 3: By"


@pytest.mark.slow
def test_times_follow_the_frame_rate(tmp_path):
    lines = replayed(saved(tmp_path / "takes.npz", spelled("by"), spelled("by", 15), fps=[30, 15]))
    at_30, at_15 = ([event["t"] for event in line["events"]] for line in lines)
    assert at_15 == pytest.approx(at_30, abs=0.15)
    assert len(at_15) == 2


@pytest.mark.slow
def test_the_spelling_hand_is_found_whatever_the_order_scale_and_company(tmp_path):
    alone = spelled("lucky")
    resting, twice, zeros = alone.copy(), alone[:, [0, 0]], np.nan_to_num(alone)
    resting[:, 1] = pose(HANDSHAPES["a"]) @ rotation(0, 0, 150) * 70 + (80, 520, 0)
    shuffled = np.random.default_rng(0).permuted(np.tile([0, 1], (len(alone), 1)), axis=1)
    takes = [each[np.arange(len(alone))[:, None], shuffled] for each in (alone, resting, twice, zeros, resting / 640)]
    assert [line["text"] for line in replayed(saved(tmp_path / "takes.npz", *takes))] == ["Lucky"] * 5


@pytest.mark.slow
def test_poses_and_takes_of_one_length_are_read_too(tmp_path):
    poses = np.array([pose(HANDSHAPES[letter]) for letter in "lyb"])
    for name, points in {
        "poses": poses,
        "flat": poses * (1, 1, np.nan),
        "takes": poses[:, None] + np.linspace(0, 0.01, 30)[:, None, None],
    }.items():
        np.savez(tmp_path / f"{name}.npz", points=points)
        assert [line["text"].lower() for line in replayed(tmp_path / f"{name}.npz")] == list("lyb"), name


@pytest.mark.slow
def test_evaluate_counts_takes_by_signer(tmp_path):
    path = saved(tmp_path / "takes.npz", spelled("by"), spelled("by"), text=["BY ", "bay"], signer=["ann", "bo"])
    rows = rows_of(signkeys("evaluate", path.rename(tmp_path / "TAKES.NPZ")).stdout)
    assert ["ann", "1", "100.0%", "2", "0", "0.0%"] in rows
    assert ["all", "2", "50.0%", "5", "1", "20.0%"] in rows


@pytest.mark.slow
def test_evaluate_needs_the_texts(tmp_path):
    assert_one_message(signkeys("evaluate", saved(tmp_path / "takes.npz", spelled("by"))), "takes.npz", "`text`")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"points": None}, "no array `points`"),
        ({"points": np.zeros((3, 2, 21, 2))}, "21 × 3"),
        ({"points": np.zeros((3, 3, 21, 3))}, "2 hands"),
        ({"points": np.full((3, 2, 21, 3), "a")}, "numbers"),
        ({"points": np.full((3, 2, 21, 3), np.inf)}, "beyond"),
        ({"points": np.zeros((0, 2, 21, 3))}, "no takes"),
        ({"length": [2]}, "adds up to 2"),
        ({"length": [4, -1]}, "from 1 up"),
        ({"length": [3.0]}, "`length`"),
        ({"length": 3}, "`length`"),
        ({"text": ["a", "b"]}, "`text`"),
        ({"fps": 0}, "`fps`"),
        ({"fps": np.nan}, "`fps`"),
        ({"body": np.zeros((2, 17, 3))}, "`body`"),
        ({"points": np.zeros((20_000, 1, 21, 3), np.int8), "length": [20_000], "fps": 1}, "too large"),
        ({"points": np.zeros((101, 21, 3)), "length": None, "text": "a" * 100_000}, "too large. `text`"),
        ({"points": np.zeros((101, 21, 3)), "length": None, "signer": ["a" * 100_000]}, "too large. `signer`"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(tmp_path, change, cause):
    np.savez(tmp_path / "bad.npz", **{name: each for name, each in (ONE_TAKE | change).items() if each is not None})
    with pytest.raises(SignKeysError, match=rf"bad\.npz: .*{cause}"):
        read_takes(tmp_path / "bad.npz")


@pytest.mark.slow
def test_one_long_text_for_many_takes_is_refused_before_it_is_copied(tmp_path):
    np.savez_compressed(tmp_path / "big.npz", points=np.zeros((100_000, 21, 3), np.int8), text="a" * 100_000)
    assert_one_message(signkeys("evaluate", tmp_path / "big.npz"), "big.npz", "10,000,000 characters")


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.slow
def test_nothing_is_unpickled(tmp_path):
    np.savez(tmp_path / "bad.npz", **ONE_TAKE, text=np.array([MakesAFolder(tmp_path / "made")]))
    assert_one_message(signkeys("replay", tmp_path / "bad.npz"), "bad.npz", "pickled")
    assert not (tmp_path / "made").exists()


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [0, 301], ids=["in its header", "unpacked"])
def test_an_oversized_file_is_refused(tmp_path, megabytes):
    with zipfile.ZipFile(tmp_path / "big.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:  # noqa: SIM117
        with archive.open("points.npy", "w") as array:
            np.lib.format.write_array_header_1_0(
                array, {"descr": "<f4", "fortran_order": False, "shape": (10**13, 21, 3)}
            )
            for _ in range(megabytes):
                array.write(bytes(10**6))
    assert_one_message(signkeys("replay", tmp_path / "big.npz"), "big.npz", "too large")


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
def test_a_damaged_file_is_read_rightly_or_refused(tmp_path_factory, where, change, cut):
    path = saved(tmp_path_factory.mktemp("damaged") / "takes.npz", ONE_TAKE["points"])
    content = bytearray(path.read_bytes())
    at = int(where * len(content))
    content[at] ^= change
    path.write_bytes(content[:at] if cut else content)
    try:
        takes = read_takes(path)
    except SignKeysError as error:
        assert "takes.npz" in str(error)
    else:
        assert all(np.allclose(take.hands[0, 0], L_HAND) for take in takes)
