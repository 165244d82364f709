import cv2
import numpy as np
import pytest

from signkeys.core.scores import LETTERS
from signkeys.core.signs import likeliest_letter
from tests.support.scenes import hand, scene


def letter_in(scorer, picture):
    scores = scorer.in_picture(picture)
    return likeliest_letter(scores.shapes) if scores else ""


@pytest.mark.slow
@pytest.mark.parametrize("mirrored", [False, True], ids=["right", "left"])
def test_reads_the_drawn_alphabet(scorer, mirrored):
    pictures = [scene(hand(letter, (320, 240), 75)) for letter in LETTERS]
    assert [letter_in(scorer, cv2.flip(each, 1) if mirrored else each) for each in pictures] == list(LETTERS)


def test_no_hand_no_letter(scorer):
    noise = np.random.default_rng(0).integers(0, 255, (240, 320, 3), np.uint8)
    assert [letter_in(scorer, each) for each in (scene(), noise, noise * 0, noise[:1, :1])] == [""] * 4


def test_the_raised_hand_is_read_in_a_picture_of_two(scorer):
    assert letter_in(scorer, scene(hand("5", (470, 330), 75, roll=170), hand("l", (170, 220)))) == "l"
