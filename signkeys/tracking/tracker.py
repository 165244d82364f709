"""Follows the spelling hand from frame to frame, and keeps an eye on the others."""

import math
from functools import partial

import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand, hanging
from signkeys.tracking.choice import AT_WORK_S, HandChoice
from signkeys.tracking.colour import Correction
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.overview import Overview
from signkeys.tracking.pictured_track import PicturedTrack
from signkeys.tracking.scene import Scene
from signkeys.tracking.search import HandSearch
from signkeys.tracking.track import GONE_S

_BOTH_RISE_S = 0.7  # For a sign both hands come up together, so the other is looked for this long.
_SEARCH_EVERY_S = 0.3
_NOBODY_S = 2.0  # With no hand for this long, the search slows to half.
_REST_A_CALL_S, _LONGEST_REST_S = 0.028, 0.09  # After a search, by the networks that it ran.
_STILL_S, _STIR_LASTS_S = 0.3, 1.2
_CALM_LOOK_S, _CALM_SEARCH_S = 0.08, 2.0  # The first is under the time between a resting camera's frames.
_SECOND_HAND_SEARCH_S = 0.12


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
        self.choice = HandChoice[PicturedTrack]()
        self._searched_s = self._looked_s = self._hand_s = self._stirred_s = -math.inf
        self._room: Overview | None = None
        self._now_s = 0.0
        self._paired: PicturedTrack | None = None

    @property
    def calm(self) -> bool:
        """There has been no hand and no movement for a while."""
        return self._now_s - self._hand_s > _NOBODY_S and self._now_s - self._stirred_s > _STIR_LASTS_S

    @property
    def other_hand(self) -> Hand | None:
        """The hand that is not the spelling one, if it was there when last looked at."""
        other = self.choice.other
        return other.hand if other and not other.lost else None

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

    def _still_there(self, frame: Frame, track: PicturedTrack) -> bool:
        closely = track is self.choice.lead or (self.both_hands and track is self._paired)
        if track.look(frame, self._reader, closely) and track.lost:
            self._search.forget()
        return not track.lost or frame.time_s - track.seen_s < GONE_S

    def _look_for_hands(self, frame: Frame) -> list[tuple[Hand, Correction]]:
        now_s, lead, first_frame = frame.time_s, self.choice.lead, self._room is None
        if not first_frame and now_s - self._looked_s < self._search_pause_s(now_s):
            return []
        room, self._looked_s = Overview(frame.picture), now_s
        hand = lead.region if lead and lead.seen_s == now_s else None
        if room.changed(self._room, hand=hand):
            if now_s - self._stirred_s > _STILL_S and not first_frame:
                self._search.restart()
            self._room, self._stirred_s = room, now_s
        if first_frame:
            self._hand_s = self._searched_s = now_s
            return self._search.everywhere(frame.picture, room)
        known = [track.region for track in self.choice.tracks if not track.lost]
        found = self._search.step(frame.picture, room, known, hand, now_s - self._searched_s >= _CALM_SEARCH_S)
        self._searched_s = now_s if self._search.calls else self._searched_s
        return found

    def _search_pause_s(self, now_s: float) -> float:
        if (lead := self.choice.lead) and lead.seen_s == now_s:
            may_spell = not hanging(lead.points) and self.choice.is_the_signers(lead)
            at_work = now_s - lead.stirred_s < AT_WORK_S and now_s - lead.found_s > _BOTH_RISE_S
            if may_spell and (self.choice.other or (at_work and not self.both_hands)):
                return math.inf
            pause_s = _SEARCH_EVERY_S if may_spell else _SEARCH_EVERY_S / 4
            return min(pause_s, _SECOND_HAND_SEARCH_S) if self.both_hands else pause_s
        if self.calm:
            return _CALM_LOOK_S
        # A word sign is quick and often blurred, so a hand lost in one is looked for in every frame.
        slowness = 2 if now_s - self._hand_s > _NOBODY_S else 0 if self.both_hands else 1
        return min(slowness * self._search.calls * _REST_A_CALL_S, _LONGEST_REST_S)

    def _take_in(self, hand: Hand, correction: Correction, frame: Frame) -> None:
        now_s = frame.time_s
        for known in self.choice.tracks:
            if known.lost and known.region.overlaps(hand.region):
                known.found_again(hand, correction, now_s)
                return
        self.choice.admit(PicturedTrack(hand, correction, frame, self._scene.is_new(hand, frame)))
