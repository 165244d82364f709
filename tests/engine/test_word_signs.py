import json
from functools import cache

import numpy as np
import pytest

from signkeys.core.edits import Action
from signkeys.core.keys import Key
from signkeys.core.network import Network
from signkeys.core.resources import MODELS
from signkeys.engine.engine import Engine
from signkeys.engine.replay import replay
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.measure.words import first_takes, taught_with
from signkeys.evaluation.recorded_words import recorded_words, streamed
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import Profile
from signkeys.profiles.take_recorder import TakeRecorder
from signkeys.profiles.teaching import taught_take, teach
from signkeys.settings.model import Settings
from signkeys.synthetic.film import save_video
from tests.support.command import DATA, DEMO, assert_one_message, needs_data, signkeys
from tests.support.signing import Form, play, recogniser, sightings
from tests.support.word_signs import filmed, in_a_row, letters, seen, word


def taught(profile, text, name, command=False):
    return teach(profile, text, command, [taught_take(seen(in_a_row(word(name, seed)))) for seed in (1, 2, 3)])


@cache
def vocabulary():
    profile = Profile(name="Ann")
    for lesson in [("thank you", "sweep"), ("Zoë 👍", "apart"), ("tab", "open", True)]:
        profile, warnings = taught(profile, *lesson)
        assert warnings == []
    return fit_profile(profile)


def typed(*parts, mirrored=False):
    hands = in_a_row(*parts) * (-1 if mirrored else 1, 1, 1)
    return play(seen(hands), fitted=vocabulary())[0]


@pytest.mark.slow
@pytest.mark.parametrize("mirrored", [False, True], ids=["right", "left"])
@pytest.mark.parametrize(("name", "text"), [("sweep", "thank you"), ("apart", "Zoë 👍")])
def test_letters_sign_letters(name, text, mirrored):
    assert typed(letters("hi"), word(name), letters("max"), mirrored=mirrored).texts[0] == f"Hi {text} max"


def test_a_sign_twice_over_types_twice():
    assert typed(word("sweep"), word("sweep", 5)).texts[0] == "Thank you thank you"


def test_a_sign_that_began_before_the_focus_moved_does_nothing():
    form, sighted = Form(), seen(in_a_row(word("open")))
    engine = Engine(form, Settings(), awake=True, fitted=vocabulary())
    for at, sighting in enumerate(sighted):
        if at == len(sighted) // 2:
            form.move()
        engine.step(*sighting)
    assert (engine.finish(), form.keys, typed(word("open")).keys) == ([], [], [Key.TAB])


def test_a_sign_can_be_an_editing_command():
    form = typed(letters("hi"), word("open"), letters("max"))
    assert (form.texts, form.keys.count(Key.TAB)) == (["Hi", "max", ""], 1)


@pytest.mark.slow
def test_an_untaught_sign_types_no_word_and_spelling_is_unharmed():
    assert set(typed(word("circle")).texts[0].lower()) <= {"y", " "}
    spelled = (sightings("bless all by lazy jobs ", seed=seed) for seed in range(4))
    assert [play(each, fitted=vocabulary())[0].texts[0] for each in spelled].count("Bless all by lazy jobs") >= 3


def test_standby_ignores_word_signs():
    assert play(seen(in_a_row(word("sweep"))), awake=False, fitted=vocabulary())[0].texts[0] == ""


@pytest.mark.parametrize("held_frames", [0, 25])
def test_the_handshape_of_a_sign_is_never_sent(held_frames):
    sweep = word("sweep")
    stream = seen(in_a_row(letters("we"), np.concatenate([sweep[:1].repeat(held_frames, axis=0), sweep])))
    result = replay(stream, Settings(), fitted=vocabulary())
    assert [edit.text for edit in result.edits if edit.action != Action.WORD_END] == [*"We ", "thank you"]


def test_a_shape_that_is_held_after_a_sign_is_no_letter_until_another_follows():
    assert [typed(word("sweep"), letters(each)).texts[0] for each in ("k<1>", "ok")] == ["Thank you", "Thank you ok"]


def test_a_letter_with_the_handshape_of_a_sign_is_sent_in_the_end():
    assert play(sightings("ab<6>")[:-30], fitted=vocabulary(), finish=False)[0].texts[0] == "Ab"


def test_warns_of_a_sign_like_another_or_like_a_letter():
    profile, _ = taught(Profile(name="Ann"), "thank you", "sweep")
    assert '"thank you"' in taught(profile, "cheers", "sweep")[1][0]
    held = taught_take(seen(in_a_row(word("held").repeat(2, axis=0))))
    assert "the letter W" in teach(profile, "water", False, [held] * 3)[1][0]
    redone, warnings = taught(profile, "thank you", "circle")
    assert (len(redone.words), warnings) == (1, [])


@pytest.mark.parametrize("names", [("sweep",) * 3 + ("circle",), ("sweep", "circle", "sweep")])
def test_a_stray_gesture_among_the_takes_is_left_out(names):
    takes = [taught_take(seen(in_a_row(word(name, seed)))) for seed, name in enumerate(names, 1)]
    profile, warnings = teach(Profile(name="Ann"), "hello", False, takes)
    assert warnings == [f"Take {names.index('circle') + 1} is unlike the others, so it is left out."]
    texts = [play(seen(in_a_row(word(name))), fitted=fit_profile(profile))[0].texts[0] for name in ("sweep", "circle")]
    assert ["Hello" in text for text in texts] == [True, False]


def test_any_one_take_can_be_removed_while_two_are_left():
    whole = taught(Profile(name="Ann"), "hello", "sweep")[0]
    Profiles().save(whole.without_take("hello", 1))
    left = Profiles().load("Ann")
    assert [each.model_dump() for each in left.words[0].takes] == [
        each.model_dump() for each in whole.words[0].takes[::2]
    ]
    with pytest.raises(ValueError, match="needs 2 takes"):
        left.without_take("hello", 0)


def test_a_taught_shortcut_is_reported_as_a_key():
    takes = [taught_take(seen(in_a_row(word("circle", seed)))) for seed in (1, 2, 3)]
    fitted = fit_profile(teach(Profile(name="Ann"), "ctrl+s", True, takes)[0])
    result = replay(seen(in_a_row(letters("we"), word("circle"), letters("can"))), Settings(), fitted=fitted)
    assert [each.text for each in result.edits if each.action is Action.KEY] == ["ctrl+s"]


def test_a_held_handshape_can_be_a_word_sign():
    takes = [taught_take(seen(in_a_row(word("still", seed).repeat(2, axis=0)))) for seed in (1, 2, 3)]
    fitted = fit_profile(teach(Profile(name="Ann"), "love", False, takes)[0])
    stream = seen(in_a_row(letters("we"), word("still").repeat(2, axis=0), letters("cats")))
    assert play(stream, fitted=fitted)[0].texts[0] == "We love cats"


def test_a_live_stream_is_cut_into_takes():
    recorder, hands = TakeRecorder(), np.concatenate([in_a_row(word("sweep", seed)) for seed in (1, 2, 3)])
    takes = [taught_take(take) for sighting in seen(hands) if (take := recorder.see(*sighting))]
    profile, warnings = teach(Profile(name="Ann"), "hello", False, takes)
    assert (len(takes), warnings) == (3, [])
    assert play(seen(in_a_row(word("sweep"))), fitted=fit_profile(profile))[0].texts[0] == "Hello"


@pytest.mark.parametrize("for_words", [False, True])
def test_the_pose_network_is_loaded_only_for_word_signs(monkeypatch, for_words):
    loaded, load = [], Network.__init__
    monkeypatch.setattr(Network, "__init__", lambda network, path: loaded.append(path.name) or load(network, path))
    assert any(scores for _, scores in FrameScorer().watch(filmed(word("sweep")[:5]), for_words))
    assert ("body.onnx" in loaded) == for_words
    assert fit_profile(Profile(name="Ann")).words is None


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
@needs_data
def test_a_starter_sign_is_off_by_default_and_found_in_a_stream():
    _, takes = first_takes(recorded_words(DATA / "train" / "words" / "traduttore-three-signers.npz"))
    stream = streamed(next(each for each in takes if each.text == "coffee").take, recogniser())
    texts = [
        play(stream, fitted=fit_profile(None, wanted, MODELS))[0].texts[0]
        for wanted in (Settings().starter_signs, True)
    ]
    assert ["Coffee" in text for text in texts] == [False, True]


@pytest.mark.slow
@needs_data
def test_real_signs_taught_in_three_takes_are_found_in_a_stream():
    words, found = recorded_words(DATA / "train" / "words" / "traduttore-three-signers.npz"), []
    for signer in {each.signer for each in words}:
        lessons, takes = first_takes([each for each in words if each.signer == signer])
        fitted = taught_with(lessons, MODELS)
        for take in takes[::3]:
            found.append(take.text in play(streamed(take.take, recogniser()), fitted=fitted)[0].texts[0].lower())
    assert np.mean(found) >= 0.93
