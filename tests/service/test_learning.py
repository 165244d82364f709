"""What the service takes up from the user's own files: picked words, and a reader of their own."""

import json
import shutil

import pytest

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import MODELS
from signkeys.core.signs import Command, Spelled
from signkeys.decoding.ctc_model import check_reader
from signkeys.profiles.picked import MOST_PICKED, PickedWords


def pick(rig, start):
    for sign in (*map(Spelled, start), Command.ACCEPT, *map(Spelled, "secret ")):
        rig.service._engine.act_on(sign)
    rig.until(lambda: False, 1)


def test_a_picked_word_is_stored_and_favoured_and_nothing_else_is(rig, home):
    pick(rig, "my zeppel")
    assert json.loads(PickedWords().path.read_text()) == {"zeppelin": 1}
    assert not any(b"secret" in file.read_bytes() for file in home.rglob("*") if file.is_file())
    for sign in map(Spelled, "ze"):
        rig.service._engine.act_on(sign)
    assert rig.service._engine.composition.suggestions[0].text.lower() == "zeppelin"


def test_with_that_switched_off_no_pick_is_stored(rig):
    rig.config.change(remember_picks=False)
    pick(rig, "my zeppel")
    assert not PickedWords().path.exists()


def test_the_least_picked_make_room_and_a_damaged_file_holds_none():
    picked, words = PickedWords(), [f"w{chr(97 + at // 26)}{chr(97 + at % 26)}" for at in range(MOST_PICKED)]
    for each in (words, words[1:], ["new"]):
        picked.add(each)
    assert picked.words == ("new", *words[1:])
    picked.path.write_text("[")
    assert picked.words == ()


@pytest.mark.parametrize(
    ("missing", "damaged", "good"),
    [("", "", True), ("detector", "", True), ("reader", "", False), ("skeleton", "", False), ("", "detector", False)],
)
def test_the_setting_names_a_reader_and_a_wrong_one_is_reported(rig, tmp_path, missing, damaged, good):
    own = shutil.copytree(MODELS, tmp_path / "own", ignore=shutil.ignore_patterns(f"{missing}.onnx"))
    (own / f"{damaged}.onnx").write_text("cut short")
    rig.config.change(reader=str(own))
    rig.until(lambda: False, 1)
    assert rig.service._engine._decoder._own == (own if good else None)
    assert (any("no reader" in each for each in rig.status.notices), rig.status.problem) == (not good, "")


def test_a_network_of_another_kind_is_no_reader(tmp_path):
    own = shutil.copytree(MODELS, tmp_path / "own")
    shutil.copy(MODELS / "detector.onnx", own / "reader.onnx")
    with pytest.raises(SignKeysError, match="no reader"):
        check_reader(own)
