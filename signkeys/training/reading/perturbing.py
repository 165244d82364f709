"""Augments the CTC model's features afresh in each batch, so that it trusts none further than the generator is true
to life."""

import numpy as np

from signkeys.core.network import softmax
from signkeys.decoding.features import FINGERTIP_SPEEDS, MEASURES, SCORES, SEEN, SPEEDS, chances_of, compressed
from signkeys.synthetic.camera import wander

_POSE_NOISE, _SPEED_NOISE, _SCORE_NOISE = 0.7, 0.8, 0.6


def perturbed(features: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A copy of a batch (examples, ticks, columns). Each example has its own amount of each kind of noise."""
    features = features.astype(np.float32)
    changed = features.copy()
    changed[..., SCORES] = _other_scores(features[..., SCORES], rng)
    changed[..., MEASURES] += _other_poses(features[..., MEASURES].shape, rng)
    changed[..., SPEEDS] = _jittered(features[..., SPEEDS], rng)
    return np.where(features[..., SEEN, None] > 0, changed, features)


def _other_scores(scores: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Tier 1 wavers from frame to frame, and leans its own way for each stranger."""
    examples, _, shapes = scores.shape
    wavering, leaning = (
        rng.random((examples, 1, 1), np.float32) * rng.standard_normal(each, np.float32)
        for each in (scores.shape, (examples, 1, shapes))
    )
    return compressed(softmax(np.log(np.maximum(chances_of(scores), 1e-4)) + _SCORE_NOISE * (wavering + leaning)))


def _other_poses(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Offsets. With the pose exact, the network would trust it over tier 1, which knows real hands better."""
    shape = shape[1], shape[0], shape[2]
    noise = rng.standard_normal(shape[1:]) + 0.7 * wander(rng, shape, 40) + 0.4 * wander(rng, shape, 6)
    return (_POSE_NOISE * rng.random((shape[1], 1)) * noise).swapaxes(0, 1)


def _jittered(speeds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Real trackers add more white noise to a place than the generator does."""
    examples, ticks, columns = speeds.shape
    places = rng.standard_normal((examples, ticks + 1, columns), np.float32)
    steps = _SPEED_NOISE * rng.random((examples, 1, 1), np.float32) ** 1.5 * np.diff(places, axis=1)
    plain = np.sinh(speeds) * np.exp(0.2 * rng.standard_normal((examples, 1, columns), np.float32))
    unsigned = np.isin(np.r_[SPEEDS], np.r_[FINGERTIP_SPEEDS])
    return np.arcsinh(np.where(unsigned, np.hypot(plain, 1.4 * steps), plain + steps))
