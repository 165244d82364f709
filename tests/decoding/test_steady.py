from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Context
from signkeys.decoding.letter_model import LetterModel
from signkeys.decoding.steady import choose
from tests.support.signing import held

LETTER_MODEL = LetterModel(MODELS)


def test_english_breaks_a_tie_at_the_steady_pace():
    assert choose(held(r=0.52, u=0.48), Context(before="Q"), LETTER_MODEL) == "u"
    assert choose(held(r=0.52, u=0.48), Context(before=None), LETTER_MODEL) == "r"


@given(st.text(LETTERS, max_size=4), st.sampled_from(LETTERS), st.sampled_from(LETTERS))
def test_english_never_overrules_a_clear_letter(before, letter, rival):
    assert choose(held(**{rival: 0.25} | {letter: 0.75}), Context(before=before), LETTER_MODEL) == letter
