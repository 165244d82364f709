"""From frames to scores: tracking, and then recognition."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from signkeys.capture.takes import LandmarkTake
from signkeys.core.frame import Frame
from signkeys.core.resources import MODELS
from signkeys.core.scores import Scores, Sighting
from signkeys.recognition.recogniser import Recogniser
from signkeys.tracking.body import BodyTracker
from signkeys.tracking.recorded import follow_recorded
from signkeys.tracking.tracker import HandTracker


class FrameScorer:
    def __init__(self, models: Path = MODELS, second_tier: bool = True) -> None:
        self.tracker, self.recogniser = HandTracker(), Recogniser(models, second_tier)
        self.reset()

    @cached_property
    def _body(self) -> BodyTracker:
        return BodyTracker()

    def reset(self) -> None:
        self.tracker.reset()
        self._scored: tuple[np.ndarray, np.ndarray] | None = None
        if "_body" in vars(self):
            self._body.reset()

    def see(self, frame: Frame, for_words: bool = False) -> Scores | None:
        """`for_words` follows the other hand in every frame and adds the body, which cost nothing otherwise."""
        self.tracker.both_hands = for_words
        if (hand := self.tracker.follow(frame)) is None:
            return None
        if self._scored is None or self._scored[0] is not hand.crop:  # A hand that has only drifted keeps its crop.
            self._scored = hand.crop, self.recogniser.score(hand).shapes
        other, body = self.tracker.other_hand, self._body.follow(frame) if for_words else None
        return Scores(self._scored[1], hand.points, other.points if other else None, body)

    def watch(self, frames: Iterable[Frame], for_words: bool = False) -> Iterator[Sighting]:
        self.reset()
        for frame in frames:
            yield frame.time_s, self.see(frame, for_words)

    def in_picture(self, picture: np.ndarray) -> Scores | None:
        self.tracker.both_hands = False
        hand = self.tracker.in_picture(picture)
        return self.recogniser.score(hand) if hand else None


def watch_take(take: LandmarkTake, recogniser: Recogniser) -> Iterator[Sighting]:
    for count, (points, other) in enumerate(follow_recorded(take.hands, take.fps)):
        body = take.body[count] if take.body is not None and np.isfinite(take.body[count]).all() else None
        scores = None if points is None else Scores(recogniser.score_landmarks(points), points, other, body)
        yield count / take.fps, scores
