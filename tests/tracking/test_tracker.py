import numpy as np
import pytest

from signkeys.core.frame import Frame
from signkeys.core.hand import palm_centre
from signkeys.evaluation.bench.clips import empty_room, noisy
from signkeys.evaluation.bench.pipeline import finding_delays_s
from signkeys.tracking.networks import GoogleNetwork
from signkeys.tracking.tracker import HandTracker
from tests.support.scenes import hand, scene

LEFT_PLACE, RIGHT_PLACE = (170, 220), (470, 200)


def followed(pictures, fps=15):
    """For each picture, where the hand that is followed is."""
    tracker = HandTracker()
    hands = [tracker.follow(Frame(picture, count / fps)) for count, picture in enumerate(pictures)]
    return [each and palm_centre(each.points)[:2] for each in hands]


def is_at(found, place):
    return found is not None and np.linalg.norm(found - place) < 30


HARD = {
    "dim": lambda: ((scene(hand("w", (320, 240))) * 0.1).astype(np.uint8), (320, 240)),
    "red wall": lambda: (
        (scene(hand("w", (200, 240)), wall=(120, 110, 255)) * (1, 1, 0.72)).astype(np.uint8),
        (200, 240),
    ),
    "small in a tall frame": lambda: (scene(hand("w", (150, 300), 26), size=(540, 1170)), (150, 300)),
    "filling the frame": lambda: (scene(hand("w", (320, 330), 200)), (320, 330)),
}


@pytest.mark.parametrize("case", HARD)
def test_finds_a_hard_hand_in_a_picture_and_within_a_second_of_video(case):
    picture, place = HARD[case]()
    assert is_at(followed([picture])[0], place)
    assert is_at(followed([np.zeros_like(picture)] + [picture] * 30, fps=30)[-1], place)


@pytest.mark.slow
@pytest.mark.parametrize(
    "idle",
    [hand("a", RIGHT_PLACE), hand("v", (470, 330), 45), hand("flat", (470, 380), roll=170)],
    ids=["higher fist", "shirt print", "hanging hand"],
)
def test_follows_the_spelling_hand_and_never_jumps_to_an_idle_one(idle):
    rising = [scene(idle, hand("b", (170, y))) for y in range(500, 220, -50)]
    spelling = [scene(idle, hand(letter, LEFT_PLACE)) for letter in "bly"]
    pictures = [scene(idle)] * 20 + rising + [spelling[0]] * 10 + [spelling[1]] * 60 + [spelling[2]] * 8
    found = followed(pictures + [scene(idle)] * 90)
    assert all(is_at(each, LEFT_PLACE) for each in found[32 : len(pictures)])
    assert all(each is None for each in found[len(pictures) + 1 :])


def test_changes_hands_when_the_signer_does():
    first = [scene(hand(letter, LEFT_PLACE), hand("a", RIGHT_PLACE)) for letter in "blyb"]
    second = [scene(hand("b", LEFT_PLACE), hand(letter, RIGHT_PLACE)) for letter in "wlyblw"]
    found = followed([picture for picture in first + second for _ in range(10)])
    assert is_at(found[39], LEFT_PLACE)
    assert is_at(found[-1], RIGHT_PLACE)


@pytest.fixture
def network_calls(monkeypatch):
    calls, read = [], GoogleNetwork.read
    monkeypatch.setattr(GoogleNetwork, "read", lambda *given: calls.append(1) or read(*given))
    return calls


@pytest.mark.slow
def test_an_empty_room_seldom_needs_a_network(network_calls):
    assert followed(empty_room(600), fps=30) == [None] * 600
    assert len(network_calls) < 30


@pytest.mark.slow
def test_a_drifting_hand_is_followed_with_few_readings(network_calls):
    found = followed(noisy(scene(hand("b", (200 + step, 240))) for step in range(90)), fps=30)
    assert all(np.linalg.norm(each - (200 + step, 240)) < 8 for step, each in enumerate(found))
    assert len(network_calls) < 30


@pytest.mark.slow
def test_a_hand_raised_in_a_calm_room_is_found_within_200_ms_of_film():
    assert np.median(finding_delays_s()) <= 0.2


@pytest.mark.slow
def test_a_hand_that_shoots_across_is_seldom_lost_on_the_way():
    places, kept = [(90, 240)] * 3 + [(x, 240) for x in (110, 150, 215, 300, 385, 470, 535)], 0
    for letter in "abdlvwy":
        found = followed([scene(hand(letter, place)) for place in places], fps=30)
        kept += all(map(is_at, found, places))
    assert kept >= 6
