"""Tracks real clips, as they are and as other cameras would have filmed them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import islice, pairwise
from pathlib import Path

import cv2
import numpy as np

from signkeys.capture.files import read_video
from signkeys.core.frame import Frame
from signkeys.core.scores import Sighting
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.engine import Engine
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.labels import Label
from signkeys.evaluation.parallel import in_parallel
from signkeys.output.transcript import Transcript
from signkeys.settings.model import Settings

_EXPOSED_FRAMES, _SMEAR = 4, 0.05


def _mirrored(frames: Iterable[Frame]) -> Iterator[Frame]:
    return (Frame(cv2.flip(frame.picture, 1), frame.time_s) for frame in frames)


def _at_60_fps(frames: Iterable[Frame]) -> Iterator[Frame]:
    for before, after in pairwise(frames):
        yield before
        yield Frame(cv2.addWeighted(before.picture, 0.5, after.picture, 0.5, 0), (before.time_s + after.time_s) / 2)


def _dimmed(frames: Iterable[Frame]) -> Iterator[Frame]:
    """To 15%, with sensor noise of 3 levels."""
    cv2.setRNGSeed(0)
    for frame in frames:
        noise = np.empty(frame.picture.shape, np.int16)
        cv2.randn(noise.reshape(len(noise), -1), np.zeros(1), np.full(1, 3.0))
        yield Frame(cv2.addWeighted(frame.picture, 0.15, noise, 1, 0, dtype=cv2.CV_8U), frame.time_s)


def _flickering(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A lamp that swings by a fifth, a hundred times a second, through a shutter that takes 25 ms to roll down."""
    for frame in frames:
        light = 1 + 0.2 * np.sin(2 * np.pi * 100 * (frame.time_s + np.linspace(0, 0.025, len(frame.picture))))
        yield Frame(
            (frame.picture * light[:, None, None].astype(np.float32)).clip(0, 255).astype(np.uint8), frame.time_s
        )


def _blurred(frames: Iterable[Frame]) -> Iterator[Frame]:
    """As by an exposure of four frames, and smeared sideways by a twentieth of the picture."""
    recent: deque[np.ndarray] = deque(maxlen=_EXPOSED_FRAMES)
    for frame in frames:
        recent.append(frame.picture)
        exposed = reduce(partial(cv2.add, dtype=cv2.CV_16U), recent, np.zeros_like(frame.picture))
        smear_px = round(_SMEAR * min(frame.picture.shape[:2]))
        yield Frame(cv2.blur(cv2.convertScaleAbs(exposed, alpha=1 / len(recent)), (smear_px, 1)), frame.time_s)


def _at_240p(frames: Iterable[Frame]) -> Iterator[Frame]:
    for frame in frames:
        scale = 240 / len(frame.picture)
        yield Frame(cv2.resize(frame.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), frame.time_s)


CAMERAS = {
    "plain": iter,
    "mirrored": _mirrored,
    "15 fps": lambda frames: islice(frames, None, None, 2),
    "60 fps": _at_60_fps,
    "dimmed": _dimmed,
    "under mains flicker": _flickering,
    "240p": _at_240p,
    "blurred": _blurred,
}


@dataclass(frozen=True)
class Clip:
    label: Label
    camera: str = "plain"
    kept: Sequence[int] | None = None
    """If given, only these frames, closed up."""
    for_words: bool = False


def track(clips: Sequence[Clip], models: Path, description: str) -> list[list[Sighting]]:
    return in_parallel([partial(_track, clip, models) for clip in clips], description)


_scorer = cache(FrameScorer)


def _track(clip: Clip, models: Path) -> list[Sighting]:
    frames: Iterable[Frame] = read_video(clip.label.file)
    if clip.kept is not None:
        kept = set(clip.kept)
        pictures = (frame.picture for number, frame in enumerate(frames) if number in kept)
        frames = (Frame(picture, number * TICK_S) for number, picture in enumerate(pictures))
    # The tracker is told whose hand has typed, as it is at the camera.
    engine, sightings = Engine(Transcript(), Settings(), True, models), []
    for sighting in _scorer(models).watch(CAMERAS[clip.camera](frames), clip.for_words, engine.owner):  # type: ignore[operator]
        engine.step(*sighting)
        sightings.append(sighting)
    return sightings
