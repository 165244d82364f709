import pytest

from signkeys.core.edits import Action
from signkeys.core.errors import SignKeysError
from signkeys.core.resources import MODELS
from signkeys.core.signs import LEFT, RIGHT, Alternative, Command, Pick, Spelled
from signkeys.evaluation.measure.prediction import signs_saved
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import SavedText
from signkeys.settings.model import refusing
from tests.support.command import DATA, needs_data
from tests.support.composing import Composed

OWN = [SavedText(text="Zoë"), SavedText(text="McGillivray"), SavedText(text="back in 5 👋", short=" BRB ")]


@pytest.mark.parametrize(
    ("signing", "first"),
    [
        ("i want ", " to"),
        ("thank ", " you"),
        ("thank<keys>b", " you"),
        ("how are y", "you"),
        ("im", "I'm"),
        ("so im ", "I'm"),
        ("i dont ", "don't"),
        ("hi <capital>samamtha", "Samantha"),
        ("hi samamtha ", "Samantha"),
        ("on monday ", "Monday"),
        ("see you tomorow ", "tomorrow"),
        ("hi<keys>d ", " I"),
        ("<keys>kthank y", "YOU"),
        ("hi zoe", "Zoë"),
        ("mcg", "McGillivray"),
        ("hi mcgilivray ", "McGillivray"),
        ("brb", "back in 5 👋"),
    ],
)
def test_the_first_suggestion(signing, first):
    assert Composed(signing, OWN).offered[0] == first


@pytest.mark.parametrize("signing", ["so hel", "i want ", "so i", "ok<keys>c"])
def test_each_of_the_three_is_picked_by_one_sign(signing):
    offered = Composed(signing).offered
    for sign, text in zip(("accept", "left", "right"), offered, strict=True):
        assert Composed(f"{signing}<{sign}>x").text.endswith(f" {text.strip()} x")
    assert len(set(offered)) == 3


@pytest.mark.parametrize("signing", ["so hel", "i want ", "so i", "ok<keys>c", "than<accept>", "hi wan<left>"])
@pytest.mark.parametrize("at", [LEFT, RIGHT])
def test_a_slide_that_begins_with_a_hold_picks_the_same(signing, at):
    slow = Composed(signing).sign(Command.ACCEPT, Pick(at, instead=True))
    assert slow.text == Composed(signing).sign(Pick(at)).text != Composed(signing).text


@pytest.mark.parametrize(
    ("signing", "picked"),
    [
        ("see you tomor<accept>ok", ["tomorrow"]),
        ("see you tomor<accept><enter>", ["tomorrow"]),
        ("see you tomor<accept><delete-word>ok", []),
        ("see you tomor<accept><backspace><backspace>ok", []),
        ("see you tomor" + "<accept>" * 4 + " ok", []),
        ("see you tomorrow ok", []),
        ("<keys>lbrb<accept>ok", []),
        ("brb<accept>ok", []),
    ],
)
def test_only_a_word_that_was_picked_and_kept_is_remembered(signing, picked):
    assert Composed(signing, OWN).composer.take_picked() == picked


def test_a_picked_word_is_offered_sooner():
    composed = Composed("the ze")
    assert composed.offered[0] != "zeppelin"
    composed = Composed("the ")
    composed.composer.favour(("zeppelin",))
    assert composed.sign(Spelled("z"), Spelled("e")).offered[0].lower() == "zeppelin"


@pytest.mark.parametrize(("read", "other"), [("2", "v"), ("w", "6"), ("26", "vw")])
def test_the_other_reading_of_a_letter_or_a_digit_is_offered(read, other):
    composed = Composed(f"it is {read}").sign(Spelled(" ", 0, (Alternative(read, other, 0.001),)))
    assert composed.sign(Command.ACCEPT).text.lower() == f"it is {other}"


def test_it_is_offered_in_literal_mode_too():
    composed = Composed("<keys>la/6").sign(
        Spelled("3", 0, (Alternative("a/63", "a/w3", 0.1), Alternative("a/63", "a/68", 0.5)))
    )
    assert (composed.offered, composed.sign(Command.ACCEPT).text) == (["a/w3"], "a/w3")


def test_a_pick_is_followed_by_the_next_word_and_accept_still_goes_round():
    assert Composed("than<accept><left>").text.count(" ") == 1
    offered = Composed("i want ").offered
    for times, text in enumerate([*offered, "", offered[0]], 1):
        assert Composed("i want " + "<accept>" * times).text == "I want" + text


def test_a_word_is_not_corrected_across_a_typed_space():
    assert all(each.startswith(" ") for each in Composed("the wprld<keys>b").offered)


def test_a_first_word_has_suggestions_before_any_of_it_is_committed():
    assert "tomorrow" in [each.text for each in Composed("").composer.suggestions([*map(Spelled, "tomor")])]


def test_what_is_shown_with_unsent_letters_is_what_is_picked():
    shown = Composed("see you ").composer.suggestions([Spelled(each) for each in "tom"])
    assert Composed("see you tom<left>").text == f"See you {shown[1].text}"


def test_the_searchs_other_reading_is_the_first_correction():
    for other in ("cat", "hat", "bat"):
        assert Composed("a qat").sign(Spelled(" ", 0, (Alternative("qat", other, 5.0),))).offered[0] == other


@pytest.mark.parametrize(
    ("signing", "alternative", "text"),
    [
        ("it is now here", Alternative("now here", "nowhere", 0.5), "It is nowhere"),
        ("now here", Alternative("now here", "nowhere", 0.5), "Nowhere"),
        ("so i can", Alternative("i can", "ian", 0.5), "So Ian"),
        ("hi ican", Alternative("ican", "i can", 50.0), "Hi I can"),
    ],
)
def test_another_spacing_is_picked_and_accept_goes_back_round(signing, alternative, text):
    def composed():
        return Composed(signing).sign(Spelled(" ", 0, (alternative,)))

    assert composed().sign(Command.ACCEPT).text == text
    assert composed().sign(*[Command.ACCEPT] * 4).text == composed().text


def test_a_rival_of_text_that_is_no_longer_ours_is_not_offered():
    composed = Composed("now ")
    composed.composer.forget()
    assert (
        "nowhere"
        not in composed.sign(*map(Spelled, "here"), Spelled(" ", 0, (Alternative("now here", "nowhere", 9.0),))).offered
    )


@pytest.mark.parametrize("signing", ["", "hi<enter>", "<keys><capital>brb", "<keys>lthan", "hi<keys>n"])
def test_where_nothing_is_suggested_a_pick_does_nothing(signing):
    composed = Composed(signing, OWN)
    before = list(composed.edits)
    assert (composed.offered, composed.sign(Pick(LEFT)).edits) == ([], before)


def test_a_short_form_expands_only_when_it_is_accepted_and_also_in_an_address():
    assert Composed("brb now", OWN).text == "Brb now"
    assert Composed("brb <accept>ok", OWN).text == "back in 5 👋 ok"
    assert Composed("brb<accept><accept>", OWN).texts_of(Action.TAKE_BACK) == ["Brb"]
    assert (
        Composed("<keys>lem<accept>x", [SavedText(text="me@x.org", short="em")], suggestions=False).text == "me@x.orgx"
    )


def test_own_words_are_kept_in_the_profile():
    for each in (*OWN, OWN[0], later := SavedText(text="be right back", short="brb")):
        Profiles().update("Ann", lambda profile, each=each: profile.knowing(each))
    assert fit_profile(Profiles().load("Ann")).own_words == (OWN[1], OWN[0], later)


@pytest.mark.parametrize(("text", "short"), [("", ""), ("a\nb", "x"), ("ok", "o k"), ("👍", ""), ("x" * 31, "")])
def test_what_could_not_be_spelled_or_would_press_enter_is_refused(text, short):
    with pytest.raises(SignKeysError), refusing():
        SavedText(text=text, short=short)


@needs_data
@pytest.mark.slow
def test_suggestions_save_a_third_of_the_signs_in_chat():
    plain, helped = signs_saved((DATA / "dev" / "phrases.txt").read_text("utf-8").splitlines(), MODELS)
    assert helped.signs <= 0.65 * plain.signs


@pytest.mark.parametrize(
    ("word", "start"),
    [("Bjørn", "bjor"), ("Łukasz", "luka"), ("Straße", "strass"), ("iPhone", "ipho"), ("sam@example.org", "samex")],
)
def test_an_own_word_is_found_by_its_plain_letters_and_typed_as_it_was_written(word, start):
    assert Composed(f"{start}<accept>", [SavedText(text=word)]).text == word
