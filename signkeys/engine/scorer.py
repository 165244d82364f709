"""From frames to scores: tracking, and then recognition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from signkeys.capture.takes import LandmarkTake
from signkeys.core.frame import Frame
from signkeys.core.hand import Place
from signkeys.core.resources import MODELS
from signkeys.core.scores import Scores, Sighting
from signkeys.core.view import View
from signkeys.engine.owner import Owner
from signkeys.recognition.recogniser import Recogniser
from signkeys.tracking.body import BodyTracker
from signkeys.tracking.recorded import follow_recorded
from signkeys.tracking.tracker import HandTracker
from signkeys.tracking.upright import Uprighter

_BRIDGED_VIEWS = 15


class FrameScorer:
    def __init__(self, models: Path = MODELS, second_tier: bool = True) -> None:
        self.tracker, self.recogniser = HandTracker(), Recogniser(models, second_tier)
        self.reset()

    @cached_property
    def _body(self) -> BodyTracker:
        return BodyTracker()

    def reset(self) -> None:
        self.uprighter = Uprighter(lambda: self._body)
        self._forget_the_view()

    def _forget_the_view(self) -> None:
        self.tracker.reset()
        self.frame: Frame | None = None
        """The last, turned upright."""
        self._scores: Scores | None = None
        self._crop: np.ndarray | None = None
        self._views: list[View] = []
        if "_body" in vars(self):
            self._body.reset()

    def see(self, frame: Frame, for_words: bool = False, signer: Place | None = None) -> Scores | None:
        """`for_words` follows the other hand in every frame and adds the body, which cost nothing otherwise."""
        self.frame = frame = self.uprighter.turned(frame)
        if frame.repeated and self._scores:
            return replace(self._scores, repeated=True)
        tracker, before = self.tracker, self._scores
        tracker.both_hands, tracker.choice.signer, self._scores = for_words, signer, None
        hand = tracker.follow(frame)
        lately_seen = bool(before) or 0 < len(self._views) < _BRIDGED_VIEWS
        self._views = (
            [*self._views, View.of(frame, hand, tracker.other_hand)] if for_words and (hand or lately_seen) else []
        )
        if self.uprighter.corrects(frame, hand):
            self._forget_the_view()
        elif hand and (lead := tracker.choice.lead):
            # A hand that has only drifted keeps its crop.
            shapes = before.shapes if before and hand.crop is self._crop else self.recogniser.score(hand).shapes
            other, body = tracker.other_hand, self._body.follow(frame) if for_words else None
            second, views = other.points if other else None, tuple(self._views)
            self._scores = Scores(shapes, hand.points, second, body, lifeless=lead.lifeless, views=views)
            self._crop, self._views = hand.crop, []
        return self._scores

    def watch(self, frames: Iterable[Frame], for_words: bool = False, owner: Owner | None = None) -> Iterator[Sighting]:
        self.reset()
        for frame in frames:
            yield frame.time_s, self.see(frame, for_words, owner.place if owner else None)

    def in_picture(self, picture: np.ndarray) -> Scores | None:
        self.tracker.both_hands = False
        hand = self.tracker.in_picture(picture)
        return self.recogniser.score(hand) if hand else None


def watch_take(take: LandmarkTake, recogniser: Recogniser) -> Iterator[Sighting]:
    scores = None
    for count, (lead, other) in enumerate(follow_recorded(take.hands, take.fps)):
        body = take.body[count] if take.body is not None and np.isfinite(take.body[count]).all() else None
        repeated = bool(scores and lead and np.array_equal(lead.points, scores.points))
        scores = (
            Scores(
                recogniser.score_landmarks(lead.points),
                lead.points,
                other.points if other else None,
                body,
                repeated,
                lead.lifeless,
            )
            if lead
            else None
        )
        yield count / take.fps, scores
