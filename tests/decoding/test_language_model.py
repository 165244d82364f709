"""The trigrams, and the language model on whatever text a field holds."""

from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.resources import MODELS
from signkeys.decoding.dictionary import START, history_of, large_trigram, own_trigram
from signkeys.decoding.language_model import LanguageModel

LM = LanguageModel(MODELS)


@given(st.booleans(), st.sampled_from(["", "thank ", "I do not ", "xq, "]), st.text("aeinost'", max_size=3))
def test_the_probability_of_a_range_of_words_is_the_sum_of_theirs(large, before, letters):
    model, history = large_trigram() if large else own_trigram(MODELS), history_of(before)
    words = model.beginning(letters)
    assert all(model.keys[at].startswith(letters) for at in (*words[:1], *words[-1:]))
    assert model.prob(words, history) == pytest.approx(model.probs(history)[words].sum(), rel=1e-3, abs=1e-9)


@pytest.mark.parametrize(
    ("history", "word", "prob"),
    [
        (("the", "united"), "states", 0.886),
        ((".", "thank"), "you", 0.841),
        (("\0", "happy"), "birthday", 0.0242),
        (("\0", "\0"), "zebra", 1.02e-6),
    ],
)
def test_the_large_model_gives_what_pocketsphinx_reads_from_its_file(history, word, prob):
    model = large_trigram()
    assert model.prob(model.beginning(word + " "), history) == pytest.approx(prob, rel=0.1)


def test_the_large_model_is_not_opened_until_a_letter_needs_it():
    large_trigram.cache_clear()
    lm = LanguageModel(MODELS)
    state = lm.after("We are. ")
    assert (state.history, large_trigram.cache_info().currsize) == (START, 0)
    lm.extend(state, "a")
    assert large_trigram.cache_info().currsize == 1


@pytest.mark.parametrize(
    ("text", "history", "word"),
    [
        ("I don\u2019", (".", "i"), "don'"),
        ("See you at 7 ", ("at", "three"), ""),
        ("Hi, Jos\u00e9", ("hi", ","), "jose"),
        ("a_b", (".", "a"), "b"),
        ("'", START, ""),
    ],
)
def test_the_state_after_a_text(text, history, word):
    assert LM.after(text)[:2] == (history, word)


@given(st.text(max_size=8), st.integers(1, 60), st.text(max_size=3), st.sampled_from([*"az5.' ", "10", "zz"]))
def test_any_text_has_a_probability(piece, times, end, following):
    state, log_prob = LM.extend(LM.after(piece * times + end), following)
    assert isfinite(state.log_prob + log_prob)
