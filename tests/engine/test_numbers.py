"""Numbers and marks among words, and the slides that pick a suggestion, on a synthetic hand."""

from dataclasses import replace

import pytest

from signkeys.core.scores import Scores
from signkeys.core.signs import COMMAND_SIGNS, LEFT, RIGHT, Command, Pick
from signkeys.decoding.holds import HoldWatcher
from signkeys.evaluation.tally import Tally
from signkeys.settings.model import Pace
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Gap, Style
from tests.support.signing import held, rate, typed

LIVELY = Camera(jitter_palms=0.003)
QUICK = Style(55, moving_share=0.55, gaps=(Gap.UNMARKED,))


@pytest.mark.slow
@pytest.mark.parametrize("style", [Style(15), QUICK], ids=["slow", "quick"])
@pytest.mark.parametrize("text", ["I have 3 kids", "Room 478", "I am 26 years old", "Call 335-0198"])
def test_numbers_are_typed_among_words(text, style):
    assert rate(f"{text.lower()}<lower>", text, style, LIVELY) >= 6 / 8


@pytest.mark.slow
@pytest.mark.parametrize(("ten", "style"), [("10", QUICK), ("1o", Style(15))], ids=["twisted", "a one and a zero"])
def test_ten(ten, style):
    assert rate(f"in {ten} minutes<lower>", "In 10 minutes", style, LIVELY) >= 6 / 8


@pytest.mark.slow
@pytest.mark.parametrize("digit", "134578")
def test_a_digit_is_read_with_the_palm_either_way(digit):
    cameras = (replace(LIVELY, turn_deg=(180, 0, 0), left_handed=seed % 2 == 1) for seed in range(4))
    assert [typed(f"{digit}<0.5> ", camera=each, seed=seed) for seed, each in enumerate(cameras)].count(digit) >= 3


@pytest.mark.slow
@pytest.mark.parametrize(("opening", "text"), [("<keys>l<0.5>", "my-site.org/help"), ("<keys>n<0.5>", "3.5/28-7")])
def test_marks_are_read_in_literal_and_numbers_mode(opening, text):
    tally = Tally()
    for seed in range(8):
        tally.add(text, typed(f"{opening}{text} ", Style(25), replace(LIVELY, left_handed=seed % 2 == 1), seed=seed))
    assert tally.errors <= 0.08 * tally.characters


def test_in_private_mode_no_letter_is_taken_for_a_digit():
    assert typed("<keys><capital>avow14 ") == "avowdb"


def test_at_the_steady_pace_a_free_digit_is_typed():
    assert typed("a<1>t<1> <1.5>7<1.5> <2>", pace=Pace.STEADY) == "At 7"


def accepting(path, steady_hold_s=None):
    watcher, points = HoldWatcher(COMMAND_SIGNS, steady_hold_s), pose(HANDSHAPES["hooks"])
    return [sign for x, y in path if (sign := watcher.watch(Scores(held(hooks=1), points + (x, y, 0))))]  # noqa: RUF005


def moving(wait, across, down=0.0, ticks=12):
    steps = [0] * wait + [at / ticks for at in range(ticks)] + [1] * 60
    return [(share * across, share * down) for share in steps]


@pytest.mark.parametrize(
    ("path", "signs"),
    [
        (moving(3, 1.5), [Pick(LEFT)]),
        (moving(3, -1.5, 0.3), [Pick(RIGHT)]),
        (moving(0, 1.5, ticks=36), [Pick(LEFT)]),
        (moving(30, -1.5), [Command.ACCEPT, Pick(RIGHT, instead=True)]),
        (moving(30, 0.5), [Command.ACCEPT]),
        (moving(0, 1.2, -4), [Command.ACCEPT]),
        (moving(3, 1.5) + moving(0, 1.5)[::-1], [Pick(LEFT)]),
    ],
    ids=["left", "right", "slowly", "after a hold", "a drift", "a slanting rise", "there and back"],
)
def test_accept_slid_to_one_side_picks_once(path, signs):
    assert accepting(path) == signs


def test_a_shaking_hand_slides_only_when_it_goes_somewhere():
    shaking = [(0.7 * (-1) ** (at // 3), 0) for at in range(120)]
    assert accepting(shaking, 0.8) == [Command.ACCEPT]
    slid = [(x + 2 * (at > 60), y) for at, (x, y) in enumerate(shaking)]
    assert accepting(slid, 0.8) == [Command.ACCEPT, Pick(LEFT, instead=True)]
