"""The beam search, on posteriors that are written by hand."""

import re
from dataclasses import replace
from math import log

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Context, Phrase, Spelled, WordToken
from signkeys.decoding.ctc_model import TOKENS, BestPath, Posteriors
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.search import BeamSearch
from signkeys.decoding.ticks import TICK_S
from signkeys.decoding.weights import WEIGHTS
from signkeys.profiles.format import SavedText

LM = LanguageModel(MODELS)
QUICK, UNHURRIED = (1.0, log(0.25)), (0.0, log(0.001))


def posteriors(probs, pace):
    tokens = np.array([probs.get(each, 0.0) for each in TOKENS])
    tokens[0] = 1 - tokens.sum()
    return Posteriors(tokens, tokens, *pace)


def searched(symbols, pace=QUICK, before="", lm=LM, commits=False):
    """Each symbol is a clear one, or the probabilities of several. A blank follows each."""
    search = BeamSearch(lm, Context(before=before), BestPath())
    for at, symbol in enumerate(symbols):
        search.advance(posteriors(symbol if isinstance(symbol, dict) else {symbol: 0.999}, pace), 2 * at * TICK_S)
        search.advance(posteriors({}, pace), (2 * at + 1) * TICK_S)
        if commits:
            search.commit(len(search.preedit))
    return search


def best(search):
    return "".join(each.symbol if isinstance(each, Spelled) else "#" for each in search.preedit).rstrip()


def read(*arguments, **options):
    search = searched(*arguments, **options)
    search.end_word()
    return best(search)


@pytest.mark.parametrize(
    "text", ["did you have a good time", "i don't know", "i'm on my way", "we can't see it", "room 478 is open"]
)
def test_quick_letters_get_their_spaces_and_apostrophes(text):
    assert read(text.replace(" ", "").replace("'", "")) == text


@pytest.mark.parametrize("word", ["kaityn", "teh", "nowhere", "were", "its", "canteen", "seeyou", "xq", "hapy"])
def test_unhurried_letters_stand_and_are_never_split(word):
    assert read(word, UNHURRIED) == word


def test_at_an_unhurried_pace_an_apostrophe_goes_only_into_letters_that_are_no_word():
    words = "dont", "im", "youre", "ill", "image"
    assert [read(each, UNHURRIED) for each in words] == ["don't", "i'm", "you're", "ill", "image"]


@given(st.text(LETTERS, min_size=1, max_size=8), st.sampled_from(LETTERS))
def test_english_never_overrules_a_clear_unhurried_letter(word, rival):
    assume(not re.match("[ovwfdb]([ovwfdbapnt]|$)", word))  # That may be a number, such as 6pm.
    clear = [{rival: 0.0004} | {letter: 0.9995} for letter in word]
    assert read(clear, UNHURRIED).replace("'", "") == word


def test_with_no_english_nothing_is_added_and_the_likeliest_letters_stand():
    assert read([*"idontq", {"r": 0.5, "u": 0.45}], before=None) == "idontqr"
    assert read(["q", {"r": 0.5, "u": 0.45}, *"ick"]) == "quick"


@pytest.mark.parametrize(("signed", "text"), [("seeyoutomorow", "see you tomorrow"), ("turnitof", "turn it off")])
def test_a_quick_double_that_the_model_missed_is_supplied(signed, text):
    assert read(signed) == text


def test_a_long_run_of_letters_is_not_one_unknown_word():
    assert max(map(len, read("alwernanrnaoay").split())) <= WEIGHTS.usual_length + 2
    assert read("internationalization") == "internationalization"


def test_the_large_model_knows_words_and_phrases_that_ours_does_not():
    signed, ours = [*"thigh", {"b": 0.3, "c": 0.69}, *"one"], LanguageModel(MODELS, replace(WEIGHTS, large_lm=0))
    assert read(signed, before="the ") == "thigh bone"
    assert (LM.knows("ibuprofen"), ours.knows("ibuprofen")) == (True, False)


@pytest.mark.parametrize(("before", "text"), [("I want to ", "be"), ("Please help ", "me")])
def test_the_words_before_decide_a_doubt(before, text):
    assert read([{"b": 0.49, "m": 0.49}, "e"], before=before) == text


def test_a_word_goes_on_from_what_stands_before_the_caret():
    assert [read("row", before=each) for each in ("See you tomor", "In a", "Hi,")] == ["row", " row", " row"]


def test_the_signers_own_words_count():
    symbols, own = [*"ka", {"i": 0.3, "y": 0.69}, *"tyn"], LanguageModel(MODELS, own_words=[SavedText(text="Kaityn")])
    assert read(symbols, lm=own) == "kaityn" != read(symbols)


@pytest.mark.parametrize("before", ["", None])
@pytest.mark.parametrize(
    ("symbols", "text"), [("ijam", "jam"), ("hiijack", "hijack"), ("dzoo", "zoo"), ("bazar", "bazar")]
)
def test_a_stroke_takes_the_place_of_the_letter_that_it_is_drawn_with(symbols, text, before):
    assert read(symbols, UNHURRIED, before) == text


@pytest.mark.parametrize(
    ("before", "symbols", "text"),
    [
        ("", "w8w7", "6867"),
        ("my ", "bmw", "bmw"),
        ("the ", "vp", "vp"),
        ("", "wow", "wow"),
        ("", "v", "v"),
        ("a b c d e ", "f", "f"),
        ("I have ", "v", "2"),
        ("I am ", "vw", "26"),
        ("born in ", "1ffo", "1990"),
        ("a cup ", "of", "of"),
        ("at ", "7pm", "7pm"),
        ("call ", "555-o1fv", "555-0192"),
        ("it is ", "3.5", "3.5"),
        ("so ", "5hello", "hello"),
        (None, "wvo", "wvo"),
        (None, "a.b/c-e", "a.b/c-e"),
        (None, "1vf8", "1298"),
        (None, "1f", "19"),
        (None, "e1.org", "e.org"),
    ],
)
def test_neighbours_and_english_decide_between_a_letter_and_a_digit(before, symbols, text):
    assert read(symbols, UNHURRIED, before) == text


@pytest.mark.parametrize(("log_odds", "text"), [(0, "my zebra"), (14, "my#bra")])
def test_a_word_token_competes_with_the_letters_of_its_time(log_odds, text):
    search = searched("myzebra")
    search.propose(WordToken(Phrase("sister"), 3.5 * TICK_S, 7 * TICK_S), log_odds)
    search.end_word()
    assert best(search) == text


def test_a_one_is_a_digit_only_if_the_mark_after_it_is_a_sign_of_its_own():
    assert [read(["3", "1", *[{}] * wait, ".", "5"], UNHURRIED) for wait in (0, 15)] == ["3.5", "31.5"]


def test_english_has_no_say_in_whether_anything_was_signed():
    assert [read([{"q": prob}]) for prob in (0.6, 0.01)] == ["q", ""]


def test_a_token_that_lasts_two_ticks_is_one_letter_even_in_a_new_search():
    (path := BestPath()).follow(posteriors({"c": 0.999}, UNHURRIED))
    search = BeamSearch(LM, Context(before=None), path)
    for at, token in enumerate("caat"):
        search.advance(posteriors({token: 0.999}, UNHURRIED), at * TICK_S)
    assert best(search) == "at"


@pytest.mark.parametrize("before", ["", None])
def test_neither_the_rest_of_a_committed_token_nor_noise_becomes_a_letter(before):
    search = BeamSearch(LM, Context(before=before), BestPath())
    for at, probs in enumerate([{"a": 0.96}, {"a": 0.8, "t": 0.01}, *[{"t": 0.011}, {}] * 12]):
        search.advance(posteriors(probs, UNHURRIED), at * TICK_S)
        search.commit(int(at == 0))
    search.end_word()
    assert best(search) == ""


def test_only_what_the_hypotheses_share_is_stable():
    assert searched([*"he", {"m": 0.49, "n": 0.49}], UNHURRIED).stable_prefix == 2


def test_other_readings_and_other_spacings_are_the_alternatives():
    search = searched("itisnowhere")
    search.end_word()
    others = {best(search).removesuffix(each.read) + each.instead for each in search.alternatives}
    assert others | {best(search)} >= {"it is now here", "it is nowhere"}
    committed = searched([{"c": 0.6, "o": 0.39}, *"ld"], UNHURRIED, before=None, commits=True)
    assert committed.alternatives[0][:2] == ("cld", "old")


@pytest.mark.parametrize("before", ["", None])
def test_it_stays_small_however_long_the_spelling(before):
    torn = [{LETTERS[at % 24]: 0.5, LETTERS[at * 7 % 24 - 1]: 0.4} for at in range(1500)]
    search = searched(torn, before=before, commits=True)
    hypotheses = search._beam + search._losers
    assert len(hypotheses) <= 2 * WEIGHTS.beam
    assert max(len(each.text.symbols) for each in hypotheses) < 60
