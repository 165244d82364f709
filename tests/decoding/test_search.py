"""The search over words, on chances that are written by hand."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS
from signkeys.decoding import tuning
from signkeys.decoding.lexicon import Lexicon
from signkeys.decoding.search import Search
from signkeys.decoding.word_model import word_model_in
from signkeys.decoding.writing import Posteriors
from signkeys.profiles.format import SavedText

LEXICON = Lexicon(MODELS)
QUICK, UNHURRIED = (1.0, 0.2), (0.0, 0.001)


def searched(symbols, pace=QUICK, before="", lexicon=LEXICON, sends=False):
    """Each symbol is a clear one, or the chances of several."""
    search = Search(lexicon, before)
    for at, symbol in enumerate(symbols):
        chances = symbol if isinstance(symbol, dict) else {symbol: 0.99}
        search.advance(Posteriors(2 * at, {"": 1 - sum(chances.values())} | chances, *pace))
        search.advance(Posteriors(2 * at + 1, {"": 1.0}, *pace))
        if sends:
            search.send(len(search.unsent[0]))
    return search


def read(*arguments, **options):
    search = searched(*arguments, **options)
    search.end_word()
    return search.unsent[0]


@pytest.mark.parametrize(
    "text", ["did you have a good time", "i don't know", "i'm on my way", "we can't see it", "room 478 is open"]
)
def test_quick_letters_get_their_spaces_and_apostrophes(text):
    assert read(text.replace(" ", "").replace("'", "")) == text


@pytest.mark.parametrize("word", ["kaityn", "teh", "nowhere", "were", "its", "canteen", "seeyou", "xq"])
def test_unhurried_letters_stand_and_are_never_split(word):
    assert read(word, UNHURRIED) == word


def test_at_an_unhurried_pace_an_apostrophe_goes_only_into_letters_that_are_no_word():
    assert [read(each, UNHURRIED) for each in ("dont", "im", "ill", "image")] == ["don't", "i'm", "ill", "image"]


@given(st.text(LETTERS, min_size=1, max_size=8), st.sampled_from(LETTERS))
def test_english_never_overrules_a_clear_unhurried_letter(word, rival):
    assume(not re.match("[ovwfdb]([ovwfdbapnt]|$)", word))  # That may be a number, such as 6pm.
    clear = [{rival: 0.0004} | {letter: 0.9995} for letter in word]
    assert read(clear, UNHURRIED).replace("'", "") == word


def test_with_no_english_nothing_is_added_and_the_likeliest_letters_stand():
    assert read([*"idontq", {"r": 0.5, "u": 0.45}], before=None) == "idontqr"
    assert read(["q", {"r": 0.5, "u": 0.45}, *"ick"]) == "quick"


@pytest.mark.parametrize(("before", "text"), [("I want to ", "be"), ("Please help ", "me")])
def test_the_words_before_decide_a_doubt(before, text):
    assert read([{"b": 0.49, "m": 0.49}, "e"], before=before) == text


def test_a_word_goes_on_from_what_stands_before_the_caret():
    assert [read("row", before=each) for each in ("See you tomor", "In a", "Hi,")] == ["row", " row", " row"]


def test_the_signers_own_words_count():
    symbols, own = [*"ka", {"i": 0.3, "y": 0.69}, *"tyn"], Lexicon(MODELS, [SavedText(text="Kaityn")])
    assert read(symbols, lexicon=own) == "kaityn" != read(symbols)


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
        ("at ", "fam", "9am"),
        ("", "wow", "wow"),
        ("", "v", "v"),
        ("a b c d e ", "f", "f"),
        ("I have ", "v", "2"),
        ("I am ", "vw", "26"),
        ("born in ", "1ffo", "1990"),
        ("I ", "1o", "do"),
        ("a cup ", "of", "of"),
        ("to ", "4e", "be"),
        ("at ", "7pm", "7pm"),
        ("call ", "555-o1fv", "555-0192"),
        ("it is ", "3.5", "3.5"),
        ("so ", "5hello", "hello"),
        (None, "wvo", "wvo"),
        (None, "a.b/c-e", "a.b/c-e"),
        (None, "1vf8", "1298"),
        (None, "1f", "19"),
        (None, "c1", "cd"),
        (None, "e1.org", "e.org"),
    ],
)
def test_neighbours_and_english_decide_between_a_letter_and_a_digit(before, symbols, text):
    assert read(symbols, UNHURRIED, before) == text


@pytest.mark.parametrize(("odds", "text"), [(1, "my zebra"), (1e6, "my \ue000bra")])
def test_a_word_sign_competes_with_the_letters_of_its_stretch(odds, text):
    search = searched("myzebra")
    search.offer("\ue000", "sister", range(4, 8), odds)
    search.end_word()
    assert search.unsent[0].replace(" ", "") == text.replace(" ", "")


def test_a_one_is_a_digit_only_if_the_mark_after_it_is_a_sign_of_its_own():
    assert [read(["3", "1", *[{}] * wait, ".", "5"], UNHURRIED) for wait in (0, 15)] == ["3.5", "31.5"]


def test_english_has_no_say_in_whether_anything_was_signed():
    assert [read([{"q": chance}]) for chance in (0.6, 0.05)] == ["q", ""]


def test_only_what_the_hypotheses_share_is_agreed():
    assert searched([*"he", {"m": 0.49, "n": 0.49}], UNHURRIED).agreed() == 2


def test_other_readings_and_other_spacings_are_the_rivals():
    search = searched("itisnowhere")
    search.end_word()
    assert {search.unsent[0].removesuffix(each.read) + each.instead for each in search.rivals()} & {
        "it is now here",
        "it is nowhere",
    }
    sent = searched([{"c": 0.6, "o": 0.39}, *"ld"], UNHURRIED, before=None, sends=True)
    assert sent.rivals()[0][:2] == ("cld", "old")


@pytest.mark.parametrize("before", ["", None])
def test_it_stays_small_however_long_the_spelling(before):
    torn = [{LETTERS[at % 24]: 0.5, LETTERS[at * 7 % 24 - 1]: 0.4} for at in range(1500)]
    search = searched(torn, before=before, sends=True)
    hypotheses = search._beam + search._rivals
    assert len(hypotheses) <= tuning.BEAM + tuning.BEAM // 3
    assert max(len(each.written.text) for each in hypotheses) < 60


@given(st.sampled_from(["", "thank ", "I do not ", "xq, "]), st.text("aeinost", max_size=3))
def test_the_chance_of_a_range_of_words_is_the_sum_of_theirs(before, letters):
    model = word_model_in(MODELS)
    words = model.beginning(letters)
    summed = model.chances(before)[words.start : words.stop].sum()
    assert model.chance(words, model.history(before)) == pytest.approx(summed, rel=1e-3, abs=1e-9)
