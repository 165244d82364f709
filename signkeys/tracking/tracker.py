"""Follows the spelling hand from frame to frame, and keeps an eye on the others."""

import math
from functools import partial

import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand, hanging, normalised
from signkeys.tracking.change import DriftFollower, overview, room_changed
from signkeys.tracking.choice import AT_WORK_S, HandChoice
from signkeys.tracking.colour import Correction
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.scene import Scene
from signkeys.tracking.search import HandSearch
from signkeys.tracking.track import GONE_S, Track

_STILL_THERE = 0.5
_SMALLEST_REGION_PX = 20
_BOTH_RISE_S = 0.7  # For a sign both hands come up together, so the other is looked for this long.
_SEARCH_EVERY_S = 0.3
_GLANCE_EVERY_S = 0.15

_REREAD_S = 0.16  # A hand that looks the same is still read this often: a thumb can move with little to show.
_SETTLED_PALMS = 0.2  # A reading places the next one's region, so they go on until two agree this well.
_NOBODY_S = 2.0  # With no hand for this long, the search slows to half.
_REST_A_CALL_S, _LONGEST_REST_S = 0.028, 0.09  # After a search, by the networks that it ran.
_STIR_LASTS_S = 1.2  # Long enough for the search to try every view.
_CALM_SEARCH_S = 2.0
_SECOND_HAND_SEARCH_S = 0.12


class _PicturedTrack(Track):
    def __init__(self, hand: Hand, correction: Correction, time_s: float, arrived: bool) -> None:
        super().__init__(hand.points, time_s, arrived)
        self.hand, self.correction = hand, correction
        self.read_s = time_s
        self.drift: DriftFollower | None = None
        """From the last reading, if that found the hand settled."""

    def update(self, hand: Hand, time_s: float) -> None:
        self.hand = hand
        self.move(hand.points, time_s)


class HandTracker:
    def __init__(self) -> None:
        self.both_hands = False
        """Follow the second hand in every frame too, as word signs need."""
        self._reader = LandmarkReader()
        self._search = HandSearch(self._reader)
        self.reset()

    def reset(self) -> None:
        """Forget everything, ahead of another recording."""
        self._search.reset()
        self._scene = Scene()
        self.choice = HandChoice[_PicturedTrack]()
        self._searched_s = self._hand_s = self._stirred_s = -math.inf
        self._room: np.ndarray | None = None
        self._now_s = 0.0
        self._paired: _PicturedTrack | None = None

    @property
    def calm(self) -> bool:
        """There has been no hand and no movement for a while."""
        return self._now_s - self._hand_s > _NOBODY_S and self._now_s - self._stirred_s > _STIR_LASTS_S

    @property
    def other_hand(self) -> Hand | None:
        """The hand that is not the spelling one, if it was there when last looked at."""
        other = self.choice.other
        return other.hand if other and other.seen_s == other.read_s else None

    def in_picture(self, picture: np.ndarray) -> Hand | None:
        """The hand in a lone picture, which is read as the first two frames of a video that stands still."""
        self.reset()
        first = self.follow(Frame(picture, 0.0))
        return first and (self.follow(Frame(picture, 1 / 30)) or first)

    def follow(self, frame: Frame) -> Hand | None:
        now_s, choice = frame.time_s, self.choice
        self._now_s, self._paired = now_s, choice.other
        choice.keep(partial(self._still_there, frame))
        for hand, correction in self._look_for_hands(frame):
            self._take_in(hand, correction, frame)
        lead = choice.choose(now_s)
        self._scene.remember(frame)
        self._hand_s = now_s if choice.lead else self._hand_s
        return lead.hand if lead else None

    def _still_there(self, frame: Frame, track: _PicturedTrack) -> bool:
        followed = track is self.choice.lead or (self.both_hands and track is self._paired)
        if not followed and frame.time_s - track.read_s < _GLANCE_EVERY_S:
            return True
        now_s = track.read_s = frame.time_s
        drift, track.drift = track.drift, None
        reread_s = _REREAD_S if followed else AT_WORK_S
        if drift and now_s - drift.time_s < reread_s and (drifted := drift.drifted(frame.picture)):
            track.drift = drift
            track.update(drifted, now_s)
            return True
        hand = self._reader.read(frame.picture, track.region, track.correction)
        if hand.presence >= _STILL_THERE and hand.region.size_px >= _SMALLEST_REGION_PX:
            if np.abs(normalised(hand.points) - normalised(track.hand.points))[:, :2].max() < _SETTLED_PALMS:
                track.drift = DriftFollower(hand, frame.picture, now_s)
            track.update(hand, now_s)
        return now_s - track.seen_s < GONE_S

    def _look_for_hands(self, frame: Frame) -> list[tuple[Hand, Correction]]:
        now_s, first_frame = frame.time_s, self._searched_s == -math.inf
        if not first_frame and not self._worth_searching(frame):
            return []
        self._searched_s = now_s
        if first_frame:
            self._hand_s = now_s
            return self._search.everywhere(frame.picture)
        known = [track.region for track in self.choice.tracks if track.seen_s == track.read_s]
        return self._search.step(frame.picture, known)

    def _worth_searching(self, frame: Frame) -> bool:
        now_s, lead = frame.time_s, self.choice.lead
        if lead and lead.seen_s == now_s:
            may_spell = not hanging(lead.points) and self.choice.is_the_signers(lead)
            at_work = now_s - lead.stirred_s < AT_WORK_S and now_s - lead.found_s > _BOTH_RISE_S
            if may_spell and (self.choice.other or (at_work and not self.both_hands)):
                return False
            pause_s = _SEARCH_EVERY_S if may_spell else _SEARCH_EVERY_S / 4
            pause_s = min(pause_s, _SECOND_HAND_SEARCH_S) if self.both_hands else pause_s
        else:
            # A word sign is quick and often blurred, so a hand lost in one is looked for in every frame.
            slowness = 2 if now_s - self._hand_s > _NOBODY_S else 0 if self.both_hands else 1
            pause_s = min(slowness * self._search.calls * _REST_A_CALL_S, _LONGEST_REST_S)
        if now_s - self._searched_s < pause_s:
            return False
        room = overview(frame.picture)
        if self._room is None or room_changed(
            self._room, frame.picture, room, lead.region if lead and not self.both_hands else None
        ):
            if self.calm:
                self._search.restart()
            self._room, self._stirred_s = room, now_s
        stirring = now_s - self._stirred_s < (_STIR_LASTS_S if lead is None else pause_s + GONE_S)
        return stirring or now_s - self._searched_s >= _CALM_SEARCH_S

    def _take_in(self, hand: Hand, correction: Correction, frame: Frame) -> None:
        now_s = frame.time_s
        for known in self.choice.tracks:
            if known.seen_s < known.read_s and known.region.overlaps(hand.region):
                known.correction, known.read_s = correction, now_s
                known.update(hand, now_s)
                return
        self.choice.admit(_PicturedTrack(hand, correction, now_s, self._scene.is_new(hand, frame)))
