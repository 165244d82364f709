import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.geometry import rotation
from signkeys.synthetic.camera import random_camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.performer import Performer, spell
from signkeys.synthetic.posture import hands_of, postures_of
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Gap, Style, random_style


def test_the_synthetic_signer_is_seeded():
    rng = np.random.default_rng(0)
    style, camera = random_style(rng, 30), random_camera(rng)
    first, again, other = (sign(list("jazzy wolf"), style, camera, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again, equal_nan=True)
    assert not np.array_equal(first, other, equal_nan=True)


@given(st.sampled_from(list(HANDSHAPES)), st.tuples(*[st.floats(-25, 25)] * 3))
def test_a_hand_comes_back_from_its_posture(shape, turn_deg):
    hand = pose(HANDSHAPES[shape]) @ rotation(*turn_deg)
    again, place = hands_of(postures_of(hand + np.array([2, -1, 0])))
    assert np.allclose(again, hand, atol=0.01)
    assert np.allclose(place, (2, -1, 0), atol=0.01)


@pytest.mark.parametrize(
    ("gap", "between"), [(Gap.LOWERED, ["lower"]), (Gap.FLAT, ["flat"]), (Gap.PAUSED, []), (Gap.UNMARKED, [])]
)
def test_each_kind_of_gap(gap, between):
    performer = Performer(Repertoire(), Style(50, gaps=(gap,)), np.random.default_rng(0))
    performer.perform(spell("a 20j"))
    assert [each.name for each in performer.spans] == ["a", *between, "v", "o", "i", "j"]
    assert [each.name for each in performer.spans if each.opens_word] == ([] if between else ["v"])
