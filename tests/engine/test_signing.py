"""This signing gives this text: the model hand's landmarks, through the shipped networks and the engine."""

import pytest

from signkeys.core.edits import State
from signkeys.core.keys import Key
from signkeys.engine.replay import replay
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.fidgets import FIDGETS
from signkeys.synthetic.style import Double, Style
from tests.support.signing import play, rate, sightings, typed
from tests.support.word_signs import creeping, in_a_row, seen


def test_a_whole_message_by_hand_alone():
    signing = "ab <wake>hi <capital>anna <keys>c see yow<backspace>u at <keys>n7<keys>q<enter><wake>cd "
    form, engine = play(sightings(signing), awake=False)
    assert form.texts[0] == "Hi Anna, see you at 7?\n"
    assert not engine.awake


@pytest.mark.slow
@pytest.mark.parametrize(
    ("signing", "text"),
    [
        ("<keys>lj<keys>do<keys>uneil<keys>ax<keys>dorg", "j.o_neil@x.org"),
        ("<keys>la<capital>b<keys>n7<keys>n<keys>fk", "aB7#k"),
        ("<keys>n555 1005", "555 1005"),
        ("<keys>n0123456789", "0123456789"),
        ("ok<keys>d so do i <keys>e", "Ok. So do I!"),
        ("hi<flat>you", "Hi you"),
        ("hi<flat><2> <2>you", "Hi you"),
        ("<flat> hi", "Hi"),
        ("go hom <delete-word>out", "Go out"),
        ("ok tomor<accept>", "Ok tomorrow"),
        ("<keys>kok<keys>k go", "OK go"),
        ("ac<keys> <keys>b", "Acb"),
        ("ac<keys>mlb", "Abc"),
        ("hime to" + "<keys>ml" * 5 + "<backspace>o ", "Home to"),
        ("cr<keys>mlh a ", "Char"),
        ("ok<wake> <wake>now", "Ok now"),
    ],
)
def test_signing_gives_text(signing, text):
    assert rate(signing, text) >= 7 / 8


def test_a_form_of_three_fields():
    form, _ = play(sightings("ada<keys>t<capital>byron<keys>t<keys>n36<keys>g<delete-word>"))
    assert form.texts == ["Ada", "Byron", "36"]


@pytest.mark.slow
@pytest.mark.parametrize("wpm", [4, 12, 40, 65])
def test_any_pace_with_either_hand(wpm):
    assert rate("the quick brown fox ", "The quick brown fox", Style(wpm)) >= 7 / 8


@pytest.mark.slow
def test_pace_changes_within_a_sentence():
    assert rate("<6wpm>we <50wpm>walk by <8wpm>foot", "We walk by foot") >= 7 / 8


@pytest.mark.slow
@pytest.mark.parametrize("fps", [12, 15, 24, 60])
def test_frame_rate_does_not_matter(fps):
    assert rate("hello jim ", "Hello jim", Style(20), fps=fps) >= 6 / 8


@pytest.mark.slow
def test_a_held_letter_types_once_however_long():
    assert typed("a<120>b", camera=Camera(jitter_palms=0.004), standby_after_s=600) == "Ab"


@pytest.mark.slow
@pytest.mark.parametrize("double", Double)
@pytest.mark.parametrize("wpm", [6, 30])
def test_double_letters(double, wpm):
    assert rate("all seen ", "All seen", Style(wpm, double=double)) >= 6 / 8


def test_a_quick_double_may_be_only_a_longer_hold():
    assert rate("<60wpm>hel<0.25>o ", "Hello") >= 7 / 8
    assert typed("<12wpm>hel<1.5>o ") == "Helo"


@pytest.mark.slow
@pytest.mark.parametrize("wpm", [6, 25, 45])
@pytest.mark.parametrize("text", ["joy zip pizza", "jam jim", "hi my ski did"])
def test_j_and_z_and_the_letters_that_they_start_from(text, wpm):
    assert rate(text + " ", text.capitalize(), Style(wpm)) >= 6 / 8


@pytest.mark.slow
def test_a_quick_zz_is_not_lost_for_being_like_no_letter():
    assert rate("puzzle ", "Puzzle", Style(65), language_model=False) >= 7 / 8


def test_english_never_makes_a_letter_of_a_glimpse():
    assert rate("ghikl ", "Ghikl") >= 7 / 8  # N shows for a frame between I and K, and "ink" is far likelier.


@pytest.mark.slow
@pytest.mark.parametrize("shapes", ["co", "dx", "ur", "iy"])
def test_a_held_shape_that_creeps_into_another_is_both_letters(shapes):
    texts = [play(seen(in_a_row(creeping(*shapes, 60, seed))))[0].texts[0].lower() for seed in range(8)]
    assert texts.count(shapes) >= 7


def test_a_pause_does_not_slow_a_fluent_signer():
    assert rate("a<3><55wpm>pricots ", "Apricots") >= 7 / 8


def test_a_brief_dropout_types_no_space_and_no_second_letter():
    stream = sightings("a<1.5>b")
    assert play([(time_s, None if 1.8 < time_s < 2.05 else hand) for time_s, hand in stream])[0].texts[0] == "Ab"


def test_a_recording_that_ends_in_mid_hold_commits_the_letter():
    stream = sightings("ab", Style(4))
    assert play(stream[:-72])[0].texts[0] == "Ab"


def test_a_pause_is_a_space_only_if_asked_for():
    assert typed("we<0.6>go", Style(40), language_model=False) == "Wego"
    assert typed("we<0.6>go", Style(40), language_model=False, space_on_pause=True) == "We go"
    assert typed("ha<0.6>ve", Style(40), space_on_pause=True) == "Ha ve"


@pytest.mark.slow
@pytest.mark.parametrize("fidget", FIDGETS)
def test_fidgeting_types_nothing(fidget):
    assert rate(f"<{fidget}> ", "") >= 7 / 8


def test_backspace_repeats_while_held():
    assert typed("abcdef<backspace>") == "Abcde"
    assert typed("abcdef<backspace><1.6>") == "Abc"


def test_enter_and_wake_take_their_whole_time():
    assert Key.ENTER not in play(sightings("hi<pinch> "))[0].keys
    assert not play(sightings("<wide-l> "), awake=False)[1].awake


def test_held_commands_count_once():
    assert typed("<wake><6>hi<enter><6>", awake=False) == "Hi\n"


def test_keys_and_sleep_lends_the_camera():
    assert replay(sightings("<keys><wake>"), Settings()).edits[-1].text is State.LENT


def test_standby_ignores_all_but_the_wake_sign():
    form, _ = play(sightings("hi<backspace><delete-word><enter><keys>t "), awake=False)
    assert (form.texts[0], form.keys) == ("", [])


def test_returns_to_standby_without_spelling():
    assert typed("a <55>b") == "A b"
    assert typed("a <62>b") == "A"


def test_returns_to_standby_in_a_conversation():
    assert typed("a <wander><wave><wander><wander> b") == "A"


@pytest.mark.slow
@pytest.mark.parametrize("tremor_hz", [3, 5.5, 8])
def test_steady_mode_takes_shaking_for_nothing(tremor_hz):
    signing = "<keys>ia<keys>x<keys>r <1>id"
    assert rate(signing, "Jazz id", Style(6), Camera(0.005, tremor_hz=tremor_hz), pace="steady") >= 6 / 8
