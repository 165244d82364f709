"""Whole messages on a synthetic hand: quick ones with no gap marked, unhurried ones, and very short words."""

import pytest

from signkeys.core.edits import Action
from signkeys.engine.replay import replay, replay_file
from signkeys.evaluation.bench.pipeline import after_a_calm
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.format import SavedText
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import film_spelling, sign
from signkeys.synthetic.style import Gap, Style
from tests.support.signing import play, rate, script, sightings

RUNS_ON = Style(60, moving_share=0.55, gaps=(Gap.UNMARKED,))
LIVELY = Camera(jitter_palms=0.003)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("signing", "text"),
    [
        ("can you come over for dinner<lower>", "Can you come over for dinner"),
        ("i dont think im ready<lower>", "I don't think I'm ready"),
        ("we are in room 378 now<lower>", "We are in room 378 now"),
        ("hi <capital>anna<keys>c how are you<keys>q", "Hi Anna, how are you?"),
        ("thank you<flat>see you soon<enter>", "Thank you see you soon\n"),
    ],
)
def test_the_spaces_that_the_signer_did_not_mark_are_placed(signing, text):
    assert rate(signing, text, RUNS_ON, LIVELY) >= 7 / 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "settings"), [("", {"language_model": False}), ("<keys>l<0.5>", {}), ("<keys><capital>", {})]
)
def test_with_no_english_no_space_or_apostrophe_is_inferred(opening, settings):
    assert (
        rate(f"{opening}we dont care<lower>", "wedontcare", RUNS_ON, LIVELY, auto_capitals=False, **settings) >= 7 / 8
    )


@pytest.mark.slow
@pytest.mark.parametrize("wpm", [5, 12, 20])
@pytest.mark.parametrize("word", ["kaityn", "teh", "nowhere", "iam"])
def test_unhurried_letters_are_typed_as_formed(word, wpm):
    assert rate(f"{word} ", word.capitalize(), Style(wpm), LIVELY) >= 7 / 8


def test_clear_unhurried_letters_are_committed_while_the_word_goes_on():
    edits = replay(sightings("building ", Style(10), LIVELY), Settings()).edits
    assert len({edit.time_s for edit in edits if edit.action is Action.TYPE}) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("text", ["me too", "see you soon", "do not go"])
def test_a_short_message_is_read_whole_from_its_film(text, scorer, tmp_path):
    texts = []
    for seed, wpm in enumerate((40, 65, 40, 15)):
        film_spelling(text, video := tmp_path / f"{seed}.mp4", wpm, seed)
        texts.append(replay_file(video, scorer, Settings()).text)
    assert texts.count(text.capitalize()) >= 3, texts


def test_a_quick_word_is_typed_while_the_sentence_goes_on_and_the_last_when_the_hand_stops():
    seen = sightings("please call me after work<2.5>", RUNS_ON, LIVELY)
    assert play(seen[:-75], finish=False)[0].texts[0].startswith("Please call")
    assert play(seen, finish=False)[0].texts[0] == "Please call me after work"


def test_an_own_word_is_not_split():
    fitted = FittedProfile(own_words=(SavedText(text="Ashome"),))
    texts = [play(sightings("ashome<lower>", RUNS_ON, LIVELY), fitted=each)[0].texts[0] for each in (None, fitted)]
    assert texts == ["As home", "Ashome"]


def test_another_spacing_is_offered_and_picked_by_one_sign():
    form, engine = play(sightings("we need some time<lower><1>", RUNS_ON, LIVELY))
    other = {"We need some time": "sometime", "We need sometime": "some time"}[form.texts[0]]
    pick = ("accept", "left", "right")[[each.text for each in engine.composition.suggestions].index(other)]
    assert rate(f"we need some time<lower><1><{pick}><0.4><lower>", f"We need {other}", RUNS_ON, LIVELY) >= 6 / 8


@pytest.mark.slow
@pytest.mark.parametrize("wpm", [25, 70])
@pytest.mark.parametrize("text", ["i", "a", "be", "so", "ok", "i do", "no it is"])
def test_quick_short_words_are_typed(text, wpm):
    assert rate(f"{text} ", text.capitalize(), Style(wpm), LIVELY) >= 7 / 8


@pytest.mark.slow
@pytest.mark.parametrize("phase", range(6))
def test_an_opening_i_is_typed_at_every_phase_of_the_idle_camera(scorer, phase):
    hands = sign(script("i do "), Style(45), Camera(jitter_palms=0.002, left_handed=phase > 2), seed=phase)
    assert play(after_a_calm(hands, phase, scorer))[0].texts[0] == "I do"
