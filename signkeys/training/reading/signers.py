"""Synthetic signers made of the recorded hands, and what the product would make of their films."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from signkeys.core.network import softmax
from signkeys.core.scores import OTHER, SHAPES, TURNED_I
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.recognition.skeleton import SkeletonHead
from signkeys.synthetic.camera import observe, random_camera, wander
from signkeys.synthetic.performer import Performer, Span, Step
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style, random_style
from signkeys.training.augment import balanced
from signkeys.training.fluent_poses import FLUENT
from signkeys.training.motions import recorded_strokes
from signkeys.training.poses import Poses

_EACH = 1200
_TIDY_SHARE = 0.17  # Without careful signers in good light, the network is never sure of a clear letter.
_LOSSY_SHARE = 0.15  # Of trackers that lose the hand as in the PopSign takes: for a fifth of the time, in bursts.
# Words a minute, and the share of the time that is spent below them. Slow spelling has few letters to learn from.
_PACES = {4: 0.0, 10: 0.12, 25: 0.29, 40: 0.47, 65: 0.72, 115: 1.0}
_FLUENT_SHARE, _FLUENT_WPM = 0.3, (42, 105)  # These signers come on top of those.
RUNS_ON_WPM = (23, 32)
"""Nobody slower than the first leaves the gaps between words unmarked, and most who are faster than the second do."""


def repertoire_of(poses: Poses, data: Path, rng: np.random.Generator) -> Repertoire:
    usual, fluent = {}, {}
    for shape in (each for each in SHAPES if each not in (OTHER, TURNED_I)):
        its = poses.showing(shape)
        its = its.where(its.signer != "palm in") if shape.isalpha() else its
        plain = its.where(its.signer != FLUENT)
        usual[shape] = rng.choice(plain.points, _EACH, p=balanced(plain.shape, plain.signer))
        if len(plain.points) < len(its.points):
            fluent[shape] = its.where(its.signer == FLUENT).points
    return Repertoire(usual, fluent, recorded_strokes(data))


def any_style(rng: np.random.Generator) -> Style:
    if rng.random() < _FLUENT_SHARE:
        return _fluent_style(rng)
    wpm = float(np.exp(np.interp(rng.random(), list(_PACES.values()), np.log(list(_PACES)))))
    return tidier(random_style(rng, wpm, runs_on=rng.random() < float(np.interp(wpm, RUNS_ON_WPM, (0, 0.75)))), rng)


def _fluent_style(rng: np.random.Generator) -> Style:
    """As Deaf signers spell a message: quickly, word after word, and many with fingers that are never quite at rest."""
    style = random_style(rng, float(np.exp(rng.uniform(*np.log(_FLUENT_WPM)))), runs_on=rng.random() < 0.85)
    if rng.random() < 0.5:
        return style
    return replace(
        style,
        longest_move_s=rng.uniform(0.14, 0.35),
        moving_share=rng.uniform(0.6, 0.95),
        inertia_s=rng.uniform(0.012, 0.035),
    )


def tidier(style: Style, rng: np.random.Generator) -> Style:
    """Now and then a careful signer's version of this style, and else the style itself."""
    if rng.random() > _TIDY_SHARE:
        return style
    slack = rng.uniform(0, 0.35)
    return replace(
        style,
        moving_share=rng.uniform(0.25, 0.6),
        unevenness=slack * style.unevenness,
        accent=slack * style.accent,
        inertia_s=slack * style.inertia_s,
    )


def performed(
    script: Iterable[Step],
    style: Style,
    repertoire: Repertoire,
    rng: np.random.Generator,
    until_s: float = np.inf,
    sway: float = 1.0,
) -> tuple[np.ndarray, list[Span]]:
    """The landmarks (ticks, 21, 3) through any camera, whose frames are joined up as `Ticker` would."""
    performer = Performer(repertoire, style, rng)
    performer.perform(script, until_s)
    fps = TICKS_PER_S if rng.random() < 0.75 else float(rng.choice([12, 15, 15, 20, 24, 25]))
    end_s = min(performer.timeline.now_s, until_s)
    camera = replace(random_camera(rng), sway=sway)
    if style.unevenness < 0.3 and rng.random() < 0.7:
        camera = replace(camera, jitter_palms=rng.choice([0, 0.002, 0.004]), faults_per_s=0)
    elif rng.random() < _LOSSY_SHARE:
        camera = replace(camera, faults_per_s=rng.uniform(0.3, 1.8), flicker=rng.uniform(0.3, 0.7))
    if camera.faults_per_s and rng.random() < 0.6 * style.hurry:  # Quick fingers are blurred.
        camera = replace(camera, jitter_palms=rng.uniform(0.006, 0.024))
    frames = observe(performer.timeline, np.arange(0, end_s + 2 / fps, 1 / fps), style.floor_palms, camera, rng)
    return resampled(frames, np.arange(0, end_s, TICK_S) * fps), performer.spans


def resampled(frames: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Between two frames of which one has no hand, the nearer stands."""
    before = np.minimum(places.astype(int), len(frames) - 2)
    share = (places - before).reshape(-1, *[1] * (frames.ndim - 1)).astype(np.float32)
    between = frames[before] + share * (frames[before + 1] - frames[before])
    return np.where(np.isnan(between), frames[np.minimum(places.round().astype(int), len(frames) - 1)], between)


def scored(hands: np.ndarray, models: Path, rng: np.random.Generator) -> np.ndarray:
    """The scores of hands (ticks, 2, 21, 3). Tier 1 has learned these very poses, and is less sure of strangers'."""
    logits = np.log(tier_1(models)(np.nan_to_num(hands[:, 0])) + 1e-6)
    doubt = rng.standard_normal(len(SHAPES)) + wander(rng, logits.shape, rng.uniform(4, 40))
    return softmax(logits * rng.uniform(0.85, 1.35) + rng.uniform(0, 0.5) * doubt)


tier_1 = cache(SkeletonHead)
