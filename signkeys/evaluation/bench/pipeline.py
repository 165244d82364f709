"""Times the pipeline in this process."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from signkeys.capture.files import read_video
from signkeys.core.frame import Frame
from signkeys.core.hand import NO_HAND
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.engine import Engine
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.bench.clips import SIZE, fitted, noisy, room
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.render import draw_hand
from signkeys.synthetic.style import Style

_CALM_FRAMES, _RESTING_EVERY = 120, 3


class Cost(StrEnum):
    CAPTURE = auto()
    TRACKING = auto()
    RECOGNITION = auto()
    DECODING = auto()


class Timing(NamedTuple):
    stages_s: dict[Cost, float]
    """CPU time a frame."""
    fastest: Path
    """The clip with the most letters a second."""

    @property
    def frame_s(self) -> float:
        return sum(self.stages_s.values())


def time_stages(clips: Sequence[Path], profile: FittedProfile, size: tuple[int, int] = SIZE) -> Timing:
    """Awake throughout."""
    spent, frames, scorer, rates = Counter[Cost](), 0, FrameScorer(), dict[Path, float]()

    def timed(stage: Cost, work: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            start_ns = time.process_time_ns()
            result = work(*arguments)
            spent[stage] += time.process_time_ns() - start_ns
            return result

        return run

    scorer.recogniser.score = timed(Cost.RECOGNITION, scorer.recogniser.score)  # type: ignore[method-assign]
    for clip in clips:
        scorer.reset()
        field, video, before = Transcript(), read_video(clip), frames
        engine = Engine(field, Settings(), fitted=profile)
        while frame := timed(Cost.CAPTURE, next)(video, None):
            frame = frame if size == SIZE else Frame(fitted(frame.picture, size), frame.time_s)
            engine.awake, frames = True, frames + 1
            scores = timed(Cost.TRACKING, scorer.see)(frame, profile.words is not None, engine.owner.place)
            timed(Cost.DECODING, engine.step)(frame.time_s, scores)
        rates[clip] = len(field.text) / (frames - before)
    spent[Cost.TRACKING] -= spent[Cost.RECOGNITION]
    return Timing({stage: spent[stage] / 1e9 / frames for stage in Cost}, max(rates, key=rates.__getitem__))


def finding_delays_s() -> list[float]:
    """From a rising hand's being wholly in a calm room's picture to its being found, by the frames' clock.

    As with a live camera at rest, two frames in three are skipped until something moves.
    """
    scorer, delays_s = FrameScorer(), []
    for seed, letter in enumerate("abcdlosvwy"):
        hands = sign([letter, 1.0], Style(), Camera(left_handed=seed % 2 == 1), seed=seed)
        hands = np.concatenate([[NO_HAND] * (_CALM_FRAMES + seed), hands])
        inside = int(np.argmax((hands[..., 1] < SIZE[1]).all(axis=1)))
        scorer.reset()
        for at, picture in enumerate(noisy(_in_the_room(hands))):
            if not (scorer.tracker.calm and at % _RESTING_EVERY) and scorer.see(Frame(picture, at * TICK_S)):
                break
        delays_s.append(max(at - inside, 0) * TICK_S)
    return delays_s


def _in_the_room(hands: np.ndarray) -> Iterable[np.ndarray]:
    empty = room()
    for points in hands:
        picture = empty.copy()
        if np.isfinite(points).all():
            draw_hand(picture, points)
        yield picture
