"""`signkeys train --spelling`, on files that are generated in the corpus's format."""

import re

import numpy as np
import pytest

from signkeys.core.errors import SignKeysError
from signkeys.core.hand import normalised
from signkeys.core.resources import MODELS
from signkeys.decoding.ctc_model import TOKENS
from signkeys.training.spelling.lessons import lessons_in
from signkeys.training.spelling.sources import sources_in, split
from tests.support.command import signkeys

pytest.importorskip("pyarrow", reason="needs the extra `train`")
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


def test_a_lesson_has_each_sign_in_order_and_none_for_what_the_reader_cannot_spell(corpus):
    takes = {take.text: take for take in sources_in([corpus])[0].takes()}
    for text, tokens in {
        "tom@test.net": "tomtest.net",
        "+1-785-304": "1-785-3o4",
        "it is too late": "itistoolate",
    }.items():
        (lesson,) = lessons_in(takes[text], 1, MODELS, np.random.default_rng(0))
        assert "".join(TOKENS[each] for each in lesson.tokens) == tokens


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
    assert {file.name for file in (tmp_path / "own-reader").iterdir()} == {file.name for file in MODELS.iterdir()}
