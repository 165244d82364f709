import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.scores import SHAPES, Scores
from signkeys.decoding.features import FeatureStream, features


def recording(runs):
    """Runs of ticks with no hand, one hand or both."""
    rng, counts = np.random.default_rng(0), np.concatenate([[hands] * ticks for hands, ticks in runs])
    hands = rng.normal(300, 40, (len(counts), 2, 21, 3)).astype(np.float32)
    hands[np.arange(2) >= counts[:, None]] = np.nan
    return rng.dirichlet(np.ones(len(SHAPES)), len(counts)).astype(np.float32), hands


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 24)), min_size=1, max_size=6))
def test_training_sees_what_the_stream_does(runs):
    (shapes, hands), stream = recording(runs), FeatureStream()
    seen = [
        None if np.isnan(lead).any() else Scores(its, lead, None if np.isnan(other).any() else other)
        for its, (lead, other) in zip(shapes, hands, strict=True)
    ]
    assert np.allclose([stream.next(each) for each in seen], features(shapes, hands), atol=1e-4)


def test_the_hands_place_and_size_in_the_picture_do_not_matter():
    shapes, hands = recording([(2, 5)])
    assert np.allclose(features(shapes, hands), features(shapes, 0.3 * hands + (40, -70, 0)), atol=1e-3)
