import pytest

from signkeys.core.signs import STROKES, likeliest_letter
from signkeys.decoding.alignment import align
from signkeys.synthetic.style import Style
from tests.support.signing import sightings


def shapes_found(text, signing, wpm=40):
    found = align(text, sightings(signing, Style(wpm)))
    return "".join(
        likeliest_letter(each.frames[len(each.frames) // 2].shapes) for each in found if each.letter not in STROKES
    )


@pytest.mark.parametrize("wpm", [8, 30, 65])
def test_each_letter_is_found_at_any_pace_with_doubles_and_strokes_between(wpm):
    assert shapes_found("fuzzy jolly crab", "fuzzy jolly crab", wpm) == "fuyolycrab"


def test_a_letter_in_another_letters_shape_gets_its_own_stretch():
    assert shapes_found("stop me", "slop he") == "slophe"


def test_there_is_nothing_to_find_without_a_hand_or_a_letter():
    assert align("hi", [(0.0, None), (0.1, None)]) == align("?", sightings("a")) == []
