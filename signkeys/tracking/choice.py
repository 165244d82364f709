"""Chooses the spelling hand, from landmarks alone: a camera and a recording of landmarks share this."""

import math
from typing import Generic, TypeVar

from signkeys.core.hand import hanging
from signkeys.tracking.track import Track

AT_WORK_S = 1.0
"""A hand that has stirred this recently is at work."""
_MARGIN = 0.5  # The lead that the other hand needs to take over.
_JUST_LEFT_S = 5.0

AnyTrack = TypeVar("AnyTrack", bound=Track)


class HandChoice(Generic[AnyTrack]):
    def __init__(self) -> None:
        self.lead: AnyTrack | None = None
        self.other: AnyTrack | None = None
        self._left: AnyTrack | None = None

    def lose_lead(self) -> None:
        self._left, self.lead = self.lead, None

    def merge(self) -> None:
        """Two tracks that have come together are on one hand."""
        if self.lead and self.other and self.lead.region.overlaps(self.other.region):
            self.other = None

    def admit(self, track: AnyTrack) -> None:
        """A hand that is neither of the two."""
        last = self.lead or self._left
        if last and track.stirred_s == -math.inf and not last.region.overlaps(track.region):
            # It was there while another hand spelled: a resting hand, a face or a print.
            spelled = last.stirred_s > -math.inf and not hanging(last.points)
            track.passed_over = spelled and track.seen_s - last.seen_s < _JUST_LEFT_S
        if self.lead is None and not track.passed_over:
            self.lead = track
        elif self.other is None or not track.passed_over:
            self.other = track

    def choose(self, now_s: float) -> AnyTrack | None:
        """The spelling hand, if it was seen just now."""
        if self.other and not self.other.passed_over and self.other.seen_s == now_s:
            self._contest(self.other, now_s)
        return self.lead if self.lead and self.lead.seen_s == now_s else None

    def _contest(self, other: AnyTrack, now_s: float) -> None:
        if (lead := self.lead) is None:
            self.lead, self.other = other, None
        elif lead.seen_s < now_s:
            # In a brief dropout, only a hand that has moved since can be the same hand somewhere else.
            if other.stirred_s > lead.seen_s and other.lead_over(lead) > -3 * _MARGIN:
                self.lead, self.other = other, None
        elif other.lead_over(lead) > (_MARGIN if lead.stirred_s > -math.inf else 0):
            self.lead, self.other = other, lead
            lead.passed_over = now_s - lead.stirred_s > AT_WORK_S
        else:
            other.passed_over = now_s - other.stirred_s > AT_WORK_S
