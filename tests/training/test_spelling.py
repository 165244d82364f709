"""`signkeys train --spelling`, on files that are generated in the corpus's format."""

import json
import re
import shutil

import numpy as np
import pytest

from signkeys.core.errors import SignKeysError
from signkeys.core.hand import normalised
from signkeys.core.network import read_tables
from signkeys.core.resources import MODELS
from signkeys.core.scores import COMMAND_SHAPES, SHAPES
from signkeys.decoding.ctc_model import TOKENS
from signkeys.engine.replay import replay_take
from signkeys.profiles.fitted import FittedProfile, with_own_reader
from signkeys.profiles.format import Learned
from signkeys.recognition.likeness import likeness_in
from signkeys.recognition.recogniser import Recogniser
from signkeys.recognition.skeleton import SkeletonHead
from signkeys.settings.model import Settings
from signkeys.training.manifest import MANIFEST
from signkeys.training.spelling.corpus import Skip
from signkeys.training.spelling.examples import examples_in
from signkeys.training.spelling.preparing import prepare_poses
from signkeys.training.spelling.sources import sources_in, split, usable
from tests.support.command import signkeys
from tests.support.signing import recogniser

pytest.importorskip("pyarrow", reason="needs the extra `train`")
from pyarrow import parquet

from tests.support.corpus import PHRASES, performed, write_corpus


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


def test_either_hand_is_read_in_its_true_proportions_with_its_gaps(corpus):
    for signer, source in enumerate(sources_in([corpus])):
        take, true = next(source.takes()), performed(PHRASES[0], signer, 1000 * signer)
        true[7::23] = np.nan
        assert (take.text, take.signer) == (PHRASES[0], str(100 + signer))
        assert np.allclose(normalised(take.hands[:, 0]), normalised(true), atol=0.12, equal_nan=True)


def test_an_example_has_each_sign_in_order_and_none_for_what_the_reader_cannot_spell(corpus):
    takes = {take.text: take for take in sources_in([corpus])[0].takes()}
    for text, tokens in {
        "tom@test.net": "tomtest.net",
        "+1-785-304": "1-785-3o4",
        "it is too late": "itistoolate",
    }.items():
        (example,) = examples_in(takes[text], 1, MODELS, np.random.default_rng(0))
        assert "".join(TOKENS[each] for each in example.tokens) == tokens


def test_forced_alignment_finds_each_letters_hands_and_leaves_out_those_that_are_commands(corpus, tmp_path):
    prepare_poses(sources_in([corpus])[0], 1, MODELS, tmp_path / "poses.npz")
    poses = read_tables(tmp_path / "poses.npz")
    assert {SHAPES[each] for each in poses["shape"]} - {"e"} == set(PHRASES[0]) - {" ", "e"}
    read = np.array(SHAPES)[recogniser().score_landmarks(poses["points"]).argmax(axis=1)]
    assert "hooks" not in read and np.mean(read[poses["shape"] == SHAPES.index("t")] == "bent-v") > 0.7


def test_skipped_phrases_are_counted_by_their_cause_and_are_not_tested_on(corpus, tmp_path, capsys):
    folder = shutil.copytree(corpus, tmp_path / "corpus")
    whole = parquet.read_table(file := folder / "train_landmarks" / "0.parquet")
    table = whole.to_pydict()
    numbers = table["sequence_id"]
    for name in table:
        table[name] = [None if "hand" in name and at == 1 else e for at, e in zip(numbers, table[name], strict=True)]
    table["frame"][numbers.index(2)] = 9000
    parquet.write_table(whole.from_pydict(table, whole.schema), file)
    rows = (folder / "train.csv").read_text().replace(PHRASES[3], "long " * 40, 1).replace(PHRASES[4], "@ +", 1)
    (folder / "train.csv").write_text(f"{rows}train_landmarks/0.parquet,0,77,100,absent\n")
    learned, tested = usable(*split(sources_in([folder]), ["100"])[:2])
    said = capsys.readouterr().out
    assert "Skipped 5 of 31 phrases" in said
    assert all(f"1 {why}" in said for why in Skip)
    assert [take.text for take in tested[0].takes()] == [PHRASES[0], *PHRASES[5:]]
    assert sum(len(each.phrases) for each in learned) == 20


def test_no_signer_is_on_both_sides_and_a_lone_one_is_split_by_phrase(corpus):
    for place, part in ((corpus, "signer"), (corpus / "supplemental_metadata.csv", "text")):
        learned, tested = (
            {getattr(each, part) for source in side for each in source.phrases.values()}
            for side in split(sources_in([place]), [])[:2]
        )
        assert learned and tested and not learned & tested
    with pytest.raises(SignKeysError, match="100, 101, 102"):
        split(sources_in([corpus]), ["nobody"])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (None, "no folder that holds"),
        ("path,sign\na,b", "columns"),
        ("\ufeffpath,sequence_id,participant_id,phrase\r\n\r\nb.parquet,1,2,hi\r\n", "none of its Parquet"),
        ("path,sequence_id,participant_id,phrase\na.parquet,1,2,hi", "damaged"),
    ],
)
def test_what_is_not_the_corpus_is_refused(tmp_path, table, cause):
    (tmp_path / "a.parquet").write_text("PAR1")
    if table:
        (tmp_path / "train.csv").write_text(table, "utf-8")
    with pytest.raises(SignKeysError, match=cause):
        list(sources_in([tmp_path])[0].takes())


@pytest.mark.slow
def test_the_reader_learns_a_habit_from_other_signers_who_have_it(corpus, tmp_path):
    result = signkeys("train", "--spelling", corpus, "--effort", 0.06, cwd=tmp_path, timeout=400)
    before, after = map(float, re.findall(r"([\d.]+)%", result.stdout) or pytest.fail(result.stderr))
    assert after < 0.75 * before
    own = tmp_path / "own-reader"
    assert {file.name for file in own.iterdir()} == {MANIFEST, *(file.name for file in MODELS.iterdir())}
    changed = {file.name for file in MODELS.iterdir() if file.read_bytes() != (own / file.name).read_bytes()}
    assert changed == {f"{name}.{kind}" for name in ("skeleton", "reader", "detector") for kind in ("onnx", "npz")}
    assert set(json.loads((own / MANIFEST).read_bytes())) == changed

    typical = likeness_in(MODELS).typical[[SHAPES.index(each) for each in COMMAND_SHAPES]]
    old, new = (SkeletonHead(each)(typical).argmax(axis=-1) for each in (MODELS, own))
    assert np.mean(old == new) > 0.9

    # The setting puts all three to use.
    take = next(sources_in([corpus])[0].takes())
    fitted = with_own_reader(FittedProfile(), Learned(), own)
    by_setting = replay_take(take, Recogniser(), Settings(), fitted=fitted)
    assert by_setting == replay_take(take, Recogniser(own), Settings(), own)
