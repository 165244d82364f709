"""Times the pipeline in this process."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from signkeys.capture.files import read_video
from signkeys.core.frame import Frame
from signkeys.core.hand import NO_HAND
from signkeys.core.resources import MODELS
from signkeys.core.scores import Sighting
from signkeys.decoding.dictionary import history_of, own_trigram
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.engine import Engine
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.bench.clips import SIZE, fitted, noisy, room
from signkeys.evaluation.measure.synthetic import scored
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.performer import spell
from signkeys.synthetic.render import draw_hand
from signkeys.synthetic.style import Gap, Style, random_style

_CALM_FRAMES, _RESTING_EVERY = 120, 3
_CHARACTERS_A_MINUTE = 400  # With the spaces, which take no time.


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


def reading_s(minutes: int) -> list[float]:
    """The engine's CPU time a frame in each minute of spelling at 65 words a minute, with the hand never lowered."""
    words, rng, recogniser = own_trigram(MODELS), np.random.default_rng(0), Recogniser()
    engine, times_s, frames, text = Engine(Transcript(), Settings(), awake=True), [], 0, ""
    for minute in range(minutes):
        while len(text := text + " ") < _CHARACTERS_A_MINUTE:  # Each word as likely as the word model makes it.
            chances = words.probs(history_of(text[-50:]))
            text += words.keys[rng.choice(len(chances), p=chances / chances.sum())].replace("'", "")
        style = replace(random_style(rng, 65), gaps=(Gap.UNMARKED,))
        hands = sign(spell(" ".join(re.findall("[a-z]+", text))), style, Camera(jitter_palms=0.006), seed=minute)
        seen, text, start_s = [each for _, each in scored(hands, recogniser) if each][10:], "", time.process_time()
        for scores in seen:
            engine.awake, frames = True, frames + 1
            engine.step(frames * TICK_S, scores)
        times_s.append((time.process_time() - start_s) / len(seen))
    return times_s


def finding_delays_s() -> list[float]:
    """From a rising hand's being wholly in a calm room's picture to its being found, by the frames' clock."""
    scorer, delays_s = FrameScorer(), []
    for seed, letter in enumerate("abcdlosvwy"):
        hands = sign([letter, 1.0], Style(), Camera(left_handed=seed % 2 == 1), seed=seed)
        inside_s = np.argmax((hands[..., 1] < SIZE[1]).all(axis=1)) * TICK_S
        found_s = next((time_s for time_s, scores in after_a_calm(hands, seed, scorer) if scores), len(hands) * TICK_S)
        delays_s.append(max(found_s - inside_s, 0))
    return delays_s


def after_a_calm(hands: np.ndarray, phase: int, scorer: FrameScorer) -> Iterator[Sighting]:
    """Films the hands in a room that has been calm for some seconds and `phase` frames, which have times below 0.

    As with a live camera at rest, two frames in three are skipped until something moves.
    """
    scorer.reset()
    calm = _CALM_FRAMES + phase
    for at, picture in enumerate(noisy(_in_the_room(np.concatenate([[NO_HAND] * calm, hands])))):
        if not (scorer.tracker.calm and at % _RESTING_EVERY):
            yield (at - calm) * TICK_S, scorer.see(Frame(picture, at * TICK_S))


def _in_the_room(hands: np.ndarray) -> Iterable[np.ndarray]:
    empty = room()
    for points in hands:
        picture = empty.copy()
        if np.isfinite(points).all():
            draw_hand(picture, points)
        yield picture
