"""The three outcomes of a stretch: typed, offered, or nothing. The hand is synthetic, and the detector is scripted."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signkeys.cli.replay import replay_files
from signkeys.core.edits import State
from signkeys.core.field import DOT
from signkeys.core.refusal import Refusal, Refused
from signkeys.decoding import streaming
from signkeys.decoding.detector import Detection, SpellingDetector
from signkeys.decoding.weights import WEIGHTS
from signkeys.engine.engine import Engine
from signkeys.service.status import Status, with_signing
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera, random_camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.style import Style, random_style
from signkeys.ui.strip import strip_is_wanted
from tests.support.signing import Form, script, sightings

SURE, DOUBTFUL, SIGNING = 5.0, WEIGHTS.type_odds - 0.7, -12.0
NO_ENGLISH = replace(WEIGHTS, english=0)
"""So that the scripted odds alone decide."""


@pytest.fixture
def signed(monkeypatch):
    """Plays each signing with the detector's log odds that follow it, and gives the form and the engine."""

    class Scripted(SpellingDetector):
        def step(self, features, posteriors):
            return Detection(Scripted.log_odds, False)

    def signed(*parts, weights=NO_ENGLISH, **choices):
        engine, tick = Engine(form := Form(), Settings(**choices), awake=True, weights=weights), 0
        for signing, Scripted.log_odds in zip(parts[::2], parts[1::2], strict=True):
            for _, scores in sightings(signing, Style(35)) if isinstance(signing, str) else signing:
                engine.step((tick := tick + 1) / 30, scores)
        return form, engine

    monkeypatch.setattr(streaming, "SpellingDetector", Scripted)
    return signed


@pytest.mark.parametrize(("log_odds", "text", "offer"), [(SURE, "Cat", ""), (DOUBTFUL, "", "cat"), (SIGNING, "", "")])
def test_a_stretch_is_typed_offered_or_passed_over(signed, log_odds, text, offer):
    form, engine = signed("cat <20>", log_odds)
    status = with_signing(Status(State.TYPING), engine, None)
    assert (form.texts[0], status.offer, status.unsent.strip()) == (text, offer, "")
    assert strip_is_wanted(status, Settings(overlay=False)) == bool(offer)


def test_accept_types_the_offer_and_picks_nothing(signed):
    form, engine = signed("we <15>", SURE, "walk <2>", DOUBTFUL, "<accept> home ", SURE)
    assert (form.texts[0], engine.offer, engine.take_refusal()) == ("We walk home", "", None)


@pytest.mark.parametrize("command", ["<backspace>", "<delete-word>"])
def test_a_deleting_sign_ends_the_offer_and_deletes_nothing(signed, command):
    form, engine = signed("we <15>", SURE, "walk <2>", DOUBTFUL, f"{command} go ", SURE)
    assert (form.texts[0], engine.offer, engine.take_refusal()) == ("We go", "", None)


@pytest.mark.parametrize(
    ("following", "text", "choices"),
    [
        ("not go ", "Do not go", {}),
        ("not go ", "Do not go", {"language_model": False}),
        ("<capital>ann ", "Do Ann", {}),
        ("<keys>q<1>", "Do?", {}),
    ],
)
def test_what_follows_settles_an_offer(signed, following, text, choices):
    form, engine = signed("do ", DOUBTFUL, following, SURE, **choices)
    assert (form.texts[0], engine.offer) == (text, "")


def test_the_next_word_decides_whether_the_offer_was_a_word(signed):
    texts = [signed(f"{each} ", WEIGHTS.type_odds - 2, "you ", SURE)[0].texts[0] for each in ("thank", "xq")]
    assert texts == ["Thank you", "You"]


def test_doubtful_letters_that_spell_a_word_are_typed(signed):
    outcomes = [signed(f"{each} ", DOUBTFUL, weights=WEIGHTS) for each in ("go", "gq")]
    assert [(form.texts[0], engine.offer) for form, engine in outcomes] == [("Go", ""), ("", "gq")]


@pytest.mark.parametrize(("following", "text"), [("<enter> ", "We\n"), ("<20>go ", "We go")])
def test_an_offer_that_is_passed_over_is_told_of(signed, following, text):
    form, engine = signed("we <15>", SURE, "xq ", WEIGHTS.type_odds - 1.5, following, SURE)
    assert (form.texts[0], engine.offer, engine.take_refusal()) == (text, "", Refused(Refusal.UNSURE, "xq "))


def test_other_signing_leaves_the_offer_where_it_is(signed):
    assert signed("cat ", DOUBTFUL, "by <wave> ", SIGNING)[1].offer == "cat"


def test_an_offer_does_not_follow_the_focus(signed):
    form, engine = signed("cat <1>", DOUBTFUL)
    form.move()
    engine.finish()
    assert (engine.offer, engine.take_refusal()) == ("", Refused(Refusal.MOVED, "cat"))


def test_what_was_underlined_is_offered_even_if_it_turns_out_to_be_signing(signed):
    seen = sightings("cat<0.5> <1>", Style(35))
    form, engine = signed(seen[:70], WEIGHTS.type_odds + 0.5, seen[70:], SIGNING)
    assert (form.texts[0], engine.offer) == ("", "cat")


def test_a_private_offer_is_shown_as_dots(signed):
    form, engine = signed("<keys><capital> <20>", SURE, "cat ", DOUBTFUL)
    assert (form.texts[0], engine.composition.offer) == ("", DOT * 3)


def test_nothing_is_forced_out_while_the_signer_spells_on(signed):
    form, engine = signed(sightings("wewillwalkhomeafterthemovie", Style(60)), WEIGHTS.type_odds + 0.5)
    assert form.texts[0] == ""
    assert engine.composition.unsent.startswith("we will walk home after the")


def test_a_capital_waits_for_a_slow_word_that_is_committed_whole(signed):
    slow = sightings("<capital>kristin ", Style(5))
    assert signed("hi ", SURE, slow, WEIGHTS.sure_odds - WEIGHTS.after_command + 1)[0].texts[0] == "Hi Kristin"


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"aemnostg", " ", "<wave>", "<fiddle>", "<1>"]), max_size=6), st.integers(0, 999))
def test_whatever_was_underlined_is_typed_offered_or_told_of(signing, seed):
    rng, engine, underlined = np.random.default_rng(seed), Engine(form := Form(), Settings(), awake=True), False
    for sighting in sightings("".join(signing) + " ", random_style(rng, 40), random_camera(rng), seed=seed):
        engine.step(*sighting)
        underlined |= any(each.symbol.strip() for each in engine.preedit)
    engine.finish()
    assert form.texts[0] or engine.offer or engine.take_refusal() or not underlined


@pytest.mark.parametrize(("log_odds", "text", "offered"), [(SURE, "Hq", ""), (DOUBTFUL, "", "hq")])
def test_replay_gives_what_is_left_on_offer(signed, tmp_path, capsys, log_odds, text, offered):
    hand = sign(script("hq "), Style(), Camera(jitter_palms=0.003))
    np.savez(file := tmp_path / "take.npz", points=np.stack([hand, hand * np.nan], axis=1), length=[len(hand)])
    signed([], log_odds)
    assert replay_files([str(file)], True, None) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["text"], found["offered"]) == (text, offered)
