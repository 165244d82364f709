"""Chooses the spelling hand, from landmarks alone: a camera and a recording of landmarks share this."""

import math
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from signkeys.core.hand import Place, hanging
from signkeys.tracking.track import Track

AT_WORK_S = 1.0
"""A hand that has stirred this recently is at work."""
_MARGIN, _SIGNERS_OWN = 0.5, 4.0  # Of the score.
_JUST_LEFT_S, _FOUND_AGAIN_S = 5.0, 0.6
_MOST_TRACKS = 4
_PAIR = (14, 14, 2.2)  # As for `Place.near`, and generous: a hand that is seen edge on looks small.

AnyTrack = TypeVar("AnyTrack", bound=Track)


class HandChoice(Generic[AnyTrack]):
    """The track with the best score leads, and keeps the lead until another beats it by a margin."""

    def __init__(self) -> None:
        self.tracks: list[AnyTrack] = []
        self.lead: AnyTrack | None = None
        self.signer: Place | None = None
        """Where the hand that owns SignKeys spells, if one does."""
        self._last_lead: AnyTrack | None = None

    @property
    def other(self) -> AnyTrack | None:
        """The other hand of whoever leads."""
        if (lead := self.lead) is None:
            return None
        theirs = (each for each in self.tracks if each is not lead and lead.place.near(each.place, *_PAIR))
        return max(theirs, key=lambda each: (each.seen_s, each.lead_over(lead)), default=None)

    def is_the_signers(self, track: AnyTrack) -> bool:
        return self.signer is None or self.signer.in_reach(track.place)

    def keep(self, still_there: Callable[[AnyTrack], bool]) -> None:
        """Two tracks that have come together are on one hand."""
        tracks, self.tracks = sorted(self.tracks, key=lambda each: each is not self.lead), []
        for track in tracks:
            if not any(track.region.overlaps(each.region) for each in self.tracks) and still_there(track):
                self.tracks.append(track)
        self.lead = self.lead if self.lead in self.tracks else None

    def admit(self, track: AnyTrack) -> None:
        last = self.lead or self._last_lead
        if last and track.stirred_s == -math.inf and not last.region.overlaps(track.region):
            # It was there while another hand spelled: a resting hand, a face or a print.
            spelled = last.stirred_s > -math.inf and not hanging(last.points) and self.is_the_signers(last)
            track.passed_over = spelled and track.seen_s - last.seen_s < _JUST_LEFT_S
        elif last and not last.lifeless and track.seen_s - last.seen_s < _FOUND_AGAIN_S:
            track.lifeless = not last.place.near(track.place, 4, 4, 1.4)  # The same hand, lost in a quick movement.
        if len(self.tracks) == _MOST_TRACKS:
            self.tracks.remove(
                min((each for each in self.tracks if each is not self.lead), key=lambda each: each.stirred_s)
            )
        self.tracks.append(track)

    def choose(self, now_s: float) -> AnyTrack | None:
        """The spelling hand, if it was seen just now."""
        rivals = [each for each in self.tracks if each.seen_s == now_s and not each.passed_over]
        if (lead := self.lead or next(iter(rivals), None)) is None:
            return None
        self.lead = self._last_lead = max([lead, *rivals], key=partial(self._score, lead, now_s))
        for each in [lead, *rivals] if lead.seen_s == now_s else ():
            each.passed_over = each is not self.lead and now_s - each.stirred_s > AT_WORK_S
        return self.lead if self.lead.seen_s == now_s else None

    def _score(self, lead: AnyTrack, now_s: float, track: AnyTrack) -> float:
        if track is lead:
            margin = -3 * _MARGIN if lead.seen_s < now_s else _MARGIN * (lead.stirred_s > -math.inf)
        else:  # In a brief dropout, only a hand that has moved since can be the same hand somewhere else.
            margin = -math.inf if lead.seen_s < now_s and track.stirred_s <= lead.seen_s else 0
        return track.lead_over(lead) + _SIGNERS_OWN * self.is_the_signers(track) + margin
