import json
from functools import cache

import numpy as np
import pytest

from signkeys.decoding.events import Action, Key
from signkeys.engine.engine import State
from signkeys.engine.personal import personal
from signkeys.engine.replay import replay
from signkeys.engine.sight import Sight
from signkeys.engine.take_recorder import TakeRecorder
from signkeys.engine.teaching import shown_in, teach
from signkeys.resources import MODELS
from signkeys.settings.model import Settings
from signkeys.settings.profile import Profile
from signkeys.settings.profiles import Profiles
from signkeys.training.measure.words import first_takes, streamed
from signkeys.training.signer.film import save_video
from signkeys.training.words.recorded import recorded_words
from tests.command import DATA, DEMO, assert_one_message, needs_data, signkeys
from tests.signing import play, recogniser, sightings
from tests.word_signs import filmed, in_a_row, letters, seen, word


def taught(profile, text, name, command=False):
    return teach(profile, text, command, [shown_in(seen(in_a_row(word(name, seed)))) for seed in (1, 2, 3)])


@cache
def vocabulary():
    profile = Profile(name="Ann")
    for lesson in [("thank you", "sweep"), ("Zoë 👍", "apart"), ("tab", "open", True)]:
        profile, warnings = taught(profile, *lesson)
        assert warnings == []
    return personal(profile)


def typed(*parts, mirrored=False):
    hands = in_a_row(*parts) * (-1 if mirrored else 1, 1, 1)
    return play(seen(hands), personal=vocabulary())[0]


@pytest.mark.parametrize("mirrored", [False, True], ids=["right", "left"])
@pytest.mark.parametrize(("name", "text"), [("sweep", "thank you"), ("apart", "Zoë 👍")])
def test_letters_sign_letters(name, text, mirrored):
    assert typed(letters("hi"), word(name), letters("max"), mirrored=mirrored).texts[0] == f"Hi {text} max"


def test_a_sign_twice_over_types_twice():
    assert typed(word("sweep"), word("sweep", 5)).texts[0] == "Thank you thank you"


def test_a_sign_can_be_an_editing_command():
    form = typed(letters("hi"), word("open"), letters("max"))
    assert (form.texts, form.keys.count(Key.TAB)) == (["Hi", "max", ""], 1)


def test_an_untaught_sign_types_no_word_and_spelling_is_unharmed():
    assert set(typed(word("circle")).texts[0].lower()) <= {"y", " "}
    assert play(sightings("bless all by lazy jobs "), personal=vocabulary())[0].texts[0] == "Bless all by lazy jobs"


def test_standby_ignores_word_signs():
    assert play(seen(in_a_row(word("sweep"))), State.STANDBY, personal=vocabulary())[0].texts[0] == ""


@pytest.mark.parametrize("held_frames", [0, 25])
def test_the_handshape_of_a_sign_is_never_sent(held_frames):
    sweep = word("sweep")
    stream = seen(in_a_row(letters("we"), np.concatenate([sweep[:1].repeat(held_frames, axis=0), sweep])))
    result = replay(stream, Settings(), personal=vocabulary())
    assert [event.text for event in result.events if event.action != Action.WORD_END] == [*"We ", "thank you"]


def test_a_letter_with_the_handshape_of_a_sign_is_sent_in_the_end():
    assert play(sightings("ab<6>")[:-30], personal=vocabulary(), finish=False)[0].texts[0] == "Ab"


def test_warns_of_a_sign_like_another_or_like_a_letter():
    profile, _ = taught(Profile(name="Ann"), "thank you", "sweep")
    assert '"thank you"' in taught(profile, "cheers", "sweep")[1][0]
    held = shown_in(seen(in_a_row(word("held").repeat(2, axis=0))))
    assert "the letter W" in teach(profile, "water", False, [held] * 3)[1][0]
    redone, warnings = taught(profile, "thank you", "circle")
    assert (len(redone.words), warnings) == (1, [])


def test_a_held_handshape_can_be_a_word_sign():
    takes = [shown_in(seen(in_a_row(word("still", seed).repeat(2, axis=0)))) for seed in (1, 2, 3)]
    fitted = personal(teach(Profile(name="Ann"), "love", False, takes)[0])
    stream = seen(in_a_row(letters("we"), word("still").repeat(2, axis=0), letters("cats")))
    assert play(stream, personal=fitted)[0].texts[0] == "We love cats"


def test_a_live_stream_is_cut_into_takes():
    recorder, hands = TakeRecorder(), np.concatenate([in_a_row(word("sweep", seed)) for seed in (1, 2, 3)])
    takes = [shown_in(take) for sighting in seen(hands) if (take := recorder.see(*sighting))]
    profile, warnings = teach(Profile(name="Ann"), "hello", False, takes)
    assert (len(takes), warnings) == (3, [])
    assert play(seen(in_a_row(word("sweep"))), personal=personal(profile))[0].texts[0] == "Hello"


def test_without_word_signs_the_body_is_never_looked_for():
    sight = Sight()
    assert any(scores for _, scores in sight.watch(filmed(word("sweep")[:5])))
    assert "_body" not in vars(sight)
    assert personal(Profile(name="Ann")).vocabulary is None


@pytest.mark.parametrize("name", ["sweep", "apart"], ids=["one hand", "two hands"])
def test_teach_from_video_and_replay_letters_sign_letters(tmp_path, name):
    takes, text = [tmp_path / f"{seed}.mp4" for seed in (1, 2, 3)], "merci, Zoë 👍"
    for seed, path in enumerate(takes, 1):
        save_video(filmed(in_a_row(word(name, seed))), path)
    save_video(filmed(in_a_row(letters("hi"), word(name), letters("cow"))), tmp_path / "message.mp4")
    result = signkeys("teach", text, "--profile", "Ann", "--from", *takes)
    assert result.returncode == 0, result.stderr
    replayed = signkeys("replay", "--json", "--profile", "Ann", tmp_path / "message.mp4")
    assert json.loads(replayed.stdout)["text"] == f"Hi {text} cow"

    before = Profiles().path("Ann").read_bytes()
    save_video(filmed(np.full((20, 2, 21, 3), np.nan)), wall := tmp_path / "wall.mp4")
    assert_one_message(signkeys("teach", text, "--profile", "Ann", "--from", wall, *takes[:2]), wall, "No hand")
    assert Profiles().path("Ann").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hi", "--from", DEMO], "3 to 5"),
        (["a\nb"], "one line"),
        ([" "], "1 to 500"),
        (["go", "--command"], "no command"),
    ],
)
def test_teach_refuses_and_creates_nothing(arguments, cause):
    assert_one_message(signkeys("teach", "--profile", "Ann", *arguments), cause)
    assert Profiles().names() == []


@needs_data
def test_a_starter_sign_is_off_by_default_and_found_in_a_stream():
    _, takes = first_takes(recorded_words(DATA / "train" / "words" / "traduttore-three-signers.npz"))
    stream = streamed(next(each for each in takes if each.text == "hello").take, recogniser())
    texts = [
        play(stream, personal=personal(None, wanted, MODELS))[0].texts[0] for wanted in (Settings().starter_signs, True)
    ]
    assert ["Hello" in text for text in texts] == [False, True]
