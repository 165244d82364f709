from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Context
from signkeys.decoding.letter_model import Language
from tests.support.signing import held

LANGUAGE = Language(MODELS)


def test_english_breaks_a_tie_at_the_steady_pace():
    assert LANGUAGE.choose(held(r=0.52, u=0.48), Context(word="Q")) == "u"
    assert LANGUAGE.choose(held(r=0.52, u=0.48), Context(word=None)) == "r"


@given(st.text(LETTERS, max_size=4), st.sampled_from(LETTERS), st.sampled_from(LETTERS))
def test_english_never_overrules_a_clear_letter(before, letter, rival):
    assert LANGUAGE.choose(held(**{rival: 0.25} | {letter: 0.75}), Context(word=before)) == letter
