from dataclasses import replace
from itertools import pairwise

import pytest

from signkeys.core.keys import Key
from signkeys.core.marks import Mark, marked
from signkeys.core.resources import MODELS
from signkeys.core.scores import FLAT, INDEX, LETTERS, OTHER, TURNED_I
from signkeys.engine.phrases import FOR_CALIBRATING
from signkeys.profiles import enrolment
from signkeys.profiles.fitted import fit_learned
from signkeys.profiles.format import Learned, Profile
from signkeys.profiles.harm import harm_in
from signkeys.profiles.held_back import Comparison
from signkeys.recognition.likeness import likeness_in
from signkeys.recognition.skeleton import SkeletonHead
from tests.support.calibrating import enrolled, held, played, spelled

pytestmark = pytest.mark.slow

OWN = {"t": "<bent-v>", "m": "3"}


def typed_with(learned, signing):
    return played(learned, signing)[0].texts[0]


def errors_in_the_alphabet(learned):
    return sum(not mark.right for mark in marked("".join(LETTERS), typed_with(learned, "".join(LETTERS)).lower()))


def unchecked(takes, **commands):
    """As the first release would have stored them."""
    return Learned(showings={each.text: [each.shown[0].showing] for each in takes}, commands=commands)


def test_phrases_alone_teach_own_forms():
    result = enrolled([spelled(each, 18, **OWN) for each in FOR_CALIBRATING])
    before, after = result.comparison.errors()
    assert (result.refusal, set(result.learned.showings)) == ("", set(LETTERS))
    assert before >= 5 and after <= 1
    assert typed_with(result.learned, "3a<bent-v> quick") == "Mat quick"


def test_an_own_form_wins_at_another_angle_and_harms_no_other_letter():
    result = enrolled([held(name, form, seed) for name, form in {"t": "bent-v", "m": "3"}.items() for seed in (0, 1)])
    assert (result.comparison.signs, result.comparison.errors()) == (4, (4, 0))
    assert typed_with(result.learned, "3a<bent-v>") == "Mat"
    assert errors_in_the_alphabet(result.learned) <= errors_in_the_alphabet(Learned())


def test_a_hand_that_is_like_no_sign_stays_so():
    calibration = fit_learned(enrolled(list(map(held, LETTERS))).learned).calibration
    hands = likeness_in(MODELS).typical[[INDEX[each] for each in (OTHER, FLAT, TURNED_I)]].reshape(-1, 21, 3)
    before = SkeletonHead(MODELS)(hands)
    assert (calibration.rescored(hands, before) - before)[:, : len(LETTERS)].sum(axis=1).max() < 0.1


def test_redoing_one_letter_keeps_the_rest():
    first = enrolled([held("t", "bent-v"), held("m", "3")]).learned
    again = enrolled([held("m")], first).learned
    assert again.showings["t"] == first.showings["t"]
    assert typed_with(again, "ma<bent-v>") == "Mat"
    assert [typed_with(each, "3") for each in (first, again)] == ["M", "3"]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("texts", [LETTERS, "abc", FOR_CALIBRATING], ids=["alphabet", "three letters", "phrases"])
def test_labels_that_are_out_of_step_are_refused(texts, step):
    takes = [spelled(each) if each[1:] else held(each, seed=seed) for seed in (0, 1) for each in texts]
    result = enrolled([replace(take, text=texts[(at + step) % len(texts)]) for at, take in enumerate(takes)])
    assert (bool(result.refusal), result.learned) == (True, Learned())


@pytest.mark.parametrize("first", range(5))
@pytest.mark.parametrize("slip", ["the next letter's", "swapped"])
def test_one_wrong_take_in_five_does_no_harm(first, slip):
    wrong = LETTERS[first::5]
    instead = (LETTERS * 2)[first + 1 :: 5] if slip == "the next letter's" else wrong[1:] + wrong[:1]
    forms = dict(zip(wrong, instead, strict=False))
    result = enrolled([held(each, forms.get(each), seed=each in wrong) for each in LETTERS])
    assert not result.refusal
    assert errors_in_the_alphabet(result.learned) <= errors_in_the_alphabet(Learned())


def test_a_take_of_another_phrase_is_left_out():
    wrong = replace(spelled("hello world"), text="big red van")
    result = enrolled([*map(spelled, FOR_CALIBRATING), wrong])
    assert (result.refusal, list(result.left_out)) == ("", [wrong])


def test_letters_that_look_alike_are_pointed_out():
    assert enrolled([held("e", "s", 1), held("s"), held("w")]).warnings()[0].startswith("E and S look alike")


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ([Mark("a", "s")], [Mark("a", "e")], True),
        ([Mark("a", "a")], [Mark("a", "a"), Mark("", "e")], False),
        ([Mark("wake", "wake"), Mark("a", ""), Mark("b", "")], [Mark("wake", "l"), Mark("a", "a")], False),
    ],
)
def test_a_fit_is_kept_only_if_it_reads_held_back_takes_as_well(monkeypatch, before, after, kept):
    monkeypatch.setattr(enrolment, "compare", lambda *_: Comparison(before, after))
    result = enrolled([held("a")])
    assert (not result.refusal, bool(result.learned.showings)) == (kept, kept)


def test_wake_sleep_and_backspace_work_after_a_whole_calibration():
    result = enrolled([*map(held, (*LETTERS, "wake", "backspace")), *map(spelled, FOR_CALIBRATING)])
    form, engine = played(result.learned, "<wake><1> fox<backspace>g <wake><1> ", awake=False)
    assert (result.refusal, form.texts[0], engine.awake) == ("", "Fog", False)


def test_a_command_can_have_another_handshape_or_none():
    learned = enrolled([held("enter", "7")], enter="own", backspace="off").learned
    assert played(learned, "hi<enter><1> <backspace><1> ")[0].keys == []
    assert played(learned, "hi7<1.2> ")[0].keys == [Key.ENTER]


def test_a_command_may_not_have_a_letters_handshape():
    result = enrolled([held("enter", "l", 0), held("enter", "l", 1), *map(held, "abcdef")], enter="own")
    assert result.warnings() == ["Enter looks like L, so that take is left out."]
    assert (result.learned.commands, "".join(result.learned.showings)) == ({}, "abcdef")


def test_a_harmful_calibration_is_spotted_and_is_not_built_upon():
    shifted = unchecked([held(name, form) for name, form in pairwise(LETTERS)])
    no_wake = unchecked([held("u", "wake"), held("l", "wake", 1), *map(held, "abcdefgh")])
    sound = unchecked(list(map(held, (*LETTERS, "wake"))))
    found = [harm_in(each, fit_learned(each)) for each in (shifted, no_wake, sound)]
    assert ("wrong names" in found[0], "wake" in found[1].lower(), found[2]) == (True, True, "")
    assert typed_with(enrolled(list(map(spelled, FOR_CALIBRATING[:2])), shifted).learned, "bold") == "Bold"


def test_the_previous_calibration_can_be_restored_and_that_undone():
    profile = enrolled([held("t", "bent-v")]).saved_in(Profile(name="Ann"))
    assert (list(profile.restored().learned.showings), list(profile.restored().restored().learned.showings)) == (
        [],
        ["t"],
    )
