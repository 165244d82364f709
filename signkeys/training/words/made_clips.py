"""Made-up word signs as the video streams would see them. No recording of a sign is open to train on."""

from functools import partial

import numpy as np

from signkeys.core.hand import normalised
from signkeys.core.region import Region
from signkeys.core.streams import Stream
from signkeys.core.view import View
from signkeys.evaluation.parallel import in_parallel
from signkeys.synthetic.scene import film_scene
from signkeys.training.words.made_signs import MadeSigns
from signkeys.word_signs.clips import CHANNELS, CLIP_FRAMES, Clips, clips_of
from signkeys.word_signs.take import resampled

_COMPARED = 1500  # Pictures that one take's hand features are chosen from.


def made_clips(
    made: MadeSigns, points: np.ndarray, features: np.ndarray, count: int, rng: np.random.Generator
) -> list[list[Clips]]:
    """Two takes of each sign. The pictures are rendered. The hand features are real: those of the most alike of the
    training pictures, which have these `points` and `features`."""
    places = np.linspace(0, 1, CLIP_FRAMES + 1)
    takes = [resampled(take, places) for pair in made.pairs(count, rng) for take in pair]
    jobs = [partial(_filmed, *each) for each in zip(takes, rng.spawn(len(takes)), strict=True)]
    clips = in_parallel(jobs, "Filming made-up signs")
    known = np.array(list(map(_as_the_network_sees, points)))
    for take, its in zip(takes, clips, strict=True):
        some = rng.choice(len(known), _COMPARED)
        views = [_with_features(frame, known[some], some, features) for frame in take]
        its[Stream.HANDS] = clips_of(views, None, [Stream.HANDS])[Stream.HANDS].astype(np.float16)
    return [clips[at : at + 2] for at in range(0, len(clips), 2)]


def _filmed(hands: np.ndarray, rng: np.random.Generator) -> Clips:
    return {stream: clip.astype(np.float16) for stream, clip in clips_of(*film_scene(hands, rng), CHANNELS).items()}


def _with_features(hands: np.ndarray, known: np.ndarray, rows: np.ndarray, features: np.ndarray) -> View:
    def nearest(points: np.ndarray) -> np.ndarray:
        either = np.array([_as_the_network_sees(points * (side, 1, 1)) for side in (1, -1)], np.float32)
        gaps = (known**2).sum(axis=1) - 2 * either @ known.T
        return features[rows[gaps.min(axis=0).argmin()]]

    return View(None, None, 1.0, tuple((each, nearest(each)) for each in hands if np.isfinite(each).all()))


def _as_the_network_sees(points: np.ndarray) -> np.ndarray:
    """Turned upright in the picture's plane."""
    pose, angle = normalised(points), Region.around(points).angle_rad
    upright = (pose[:, 0] + 1j * pose[:, 1]) * np.exp(-1j * angle)
    return np.concatenate([upright.real, upright.imag, 0.5 * pose[:, 2]]).astype(np.float32)


def made_handshape_changes(
    shapes: np.ndarray, features: np.ndarray, count: int, rng: np.random.Generator
) -> list[list[Clips]]:
    """Signs of hand features alone, which cost nothing to film. Each hand goes between two labelled shapes."""
    rows = [np.flatnonzero(shapes == shape) for shape in np.unique(shapes)]

    def take(chosen: np.ndarray, hands: int, repeats: float) -> Clips:
        times = np.linspace(rng.uniform(-0.1, 0.2), rng.uniform(0.8, 1.1), CLIP_FRAMES).clip(0, 1)
        share = (0.5 - np.cos(2 * np.pi * repeats * times) * rng.uniform(0.5, 2)).clip(0, 1)[:, None, None]
        first, last = features[[[rng.choice(rows[shape]) for shape in end] for end in chosen]].astype(np.float32)
        clip = first + share * (last - first)
        clip[:, 1] *= (hands - 1) * (rng.random((CLIP_FRAMES, 1)) > 0.05)
        return {Stream.HANDS: clip.astype(np.float16)}

    signs = []
    for _ in range(count):
        chosen = rng.integers(len(rows), size=(2, 2))  # By end and hand.
        chosen[1] = np.where(rng.random(2) < 0.5, chosen[0], chosen[1])
        chosen[:, 1] = chosen[:, int(rng.random() > 0.3)]
        hands, repeats = int(rng.integers(1, 3)), rng.choice([0.5, 1, 2])
        signs.append([take(chosen, hands, repeats) for _ in range(2)])
    return signs
