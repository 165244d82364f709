"""Only the hand that woke SignKeys types."""

from dataclasses import replace
from itertools import chain

import pytest

from signkeys.capture.files import read_video
from signkeys.engine.engine import Engine
from signkeys.engine.replay import replay_file
from signkeys.output.transcript import Transcript
from signkeys.settings.model import Settings
from signkeys.synthetic.style import Style
from tests.support.command import DATA, needs_data
from tests.support.signing import play, sightings

FAR, SMALL, CHEST = {"shift": (900, 0, 0)}, {"scale": 0.4}, {"shift": (60, 220, 0)}


def signed(signing, shift=(0, 0, 0), scale=1.0, lifeless=False):
    seen = (each for _, each in sightings(signing, Style(20)))
    return [each and replace(each, points=each.points * scale + shift, lifeless=lifeless) for each in seen]


def printed(letter, time_s=3, **place):
    """A hand that appears from behind something, and is covered again."""
    return [signed(f"{letter}<1>", **place, lifeless=True)[-1]] * 30 * time_s + [None] * 30


def typed_by(*parts, awake=False):
    return play([(tick / 30, each) for tick, each in enumerate(chain(*parts))], awake)[0].texts[0]


@pytest.mark.parametrize("elsewhere", [FAR, SMALL], ids=["beside", "behind"])
def test_another_person_types_nothing_until_they_sign_wake(elsewhere):
    signer = signed("<wake>by ")
    assert typed_by(signer, signed("cow<enter> <backspace> ", **elsewhere), signed("me ")) == "By me"
    assert typed_by(signer, signed("<wake><1>cow ", **elsewhere), signed("me ")) == "By cow"
    assert typed_by(signer, signed("<wake> "), signed("<wake>cow ", **elsewhere)) == "By cow"


def test_the_signer_may_change_hands_and_lean():
    assert typed_by(signed("<wake>by "), signed("me ", (-420, 0, 0)), signed("too", (-300, 40, 0), 1.4)) == "By me too"


def test_a_print_types_nothing_after_a_wake_and_once_at_most_with_none():
    poster = printed("w", **CHEST) * 3
    assert typed_by(signed("<wake> "), poster, signed("by "), poster) == "By"
    assert typed_by(poster, awake=True) == "W"


def test_a_print_that_was_there_on_standby_types_nothing_after_the_hotkey():
    engine = Engine(field := Transcript(), Settings())
    for tick, scores in enumerate(printed("w") * 3 + signed("by ")):
        engine.step(tick / 30, scores)
        if tick == 80:
            engine.set_awake(True)
    assert field.text == "By"


def test_a_letter_or_command_that_is_signed_again_after_lowering_counts_again():
    assert typed_by(signed("a a ab <backspace> <backspace> "), awake=True) == "A a a"


@pytest.mark.slow
@needs_data
@pytest.mark.parametrize(
    ("case", "most"),
    [
        ("poster", "W"),
        ("shirt-print", "W"),
        ("person-behind", "Bad"),
        ("hand-hidden", "Bad"),
        ("camera-on-its-side", "Bad"),
    ],
)
def test_the_recorded_cases(scorer, case, most):
    clip = DATA / "dev" / "cases" / f"{case}.mp4"
    if most == "Bad":
        assert replay_file(clip, scorer, Settings()).text == most
    else:
        seen = [each for _, each in scorer.watch(read_video(clip))]
        assert (typed_by(seen, awake=True), typed_by(signed("<wake> ", (90, 60, 0), 0.33), seen)) == (most, "")
