"""Spots taught word signs in the stream, among spelling and everything else.

Ten times a second, stretches of several lengths that end now are measured against every sign. One that is near
enough is reported once a moment has passed with none nearer.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from signkeys.core.hand import NO_HAND, normalised, palm_size
from signkeys.core.hand_order import HandOrder
from signkeys.core.scores import Scores
from signkeys.core.view import View
from signkeys.decoding.ticks import TICK_S
from signkeys.word_signs.streams import EVEN
from signkeys.word_signs.take import Take, resampled, tidied
from signkeys.word_signs.video import Directions, VideoReader
from signkeys.word_signs.vocabulary import Proposal, Vocabulary
from signkeys.word_signs.warping import warping_features

LONGEST_TICKS = 120
_WORTH_ENCODING = 1.1  # Time warping is cheap, and no stretch that it puts further than this is a sign.
# Before that comes a rough distance, which picks a few signs and stretches, so that a large vocabulary costs little.
_WORTH_WARPING, _WARPED_SIGNS, _WARPED_STRETCHES = 1.0, 4, 3
_USUAL_REACH = 1.4  # Both of those limits grow for a sign that reaches further.
_LENGTHS = np.geomspace(9, LONGEST_TICKS, 14).round().astype(int)
_SHORT = 0.05  # What a shorter stretch pays, by the log of its length.
_STRAIGHT_AFTER = 0.75  # The remoteness that a sign needs with no pause after the last.
_TEMPO = 1.8  # A sign may be this much faster or slower than it was taught.
_EVERY_TICKS, _CONFIRM_TICKS, _REPEAT_TICKS = 3, 9, 15
_LEAD_IN_TICKS, _STRAY_TICKS = 30, 6  # A first shape may be held a while, and the tracker may lose it briefly.
_SAME_POSE_PALMS = 0.55  # For the joint that differs most.
_DECODER_LAG_S = 0.12  # A letter is read up to this long after it shows.


@dataclass(frozen=True)
class Spotted:
    sign: int
    start_s: float
    """Letters read after this were only the sign's own handshapes."""
    end_s: float
    """Letters read after this are spelling again."""
    remoteness: float


@dataclass(frozen=True)
class _Match:
    proposal: Proposal
    first: int
    last: int
    partial: bool

    @property
    def sign(self) -> int:
        return int(self.proposal.signs[0])

    @property
    def remoteness(self) -> float:
        return float(self.proposal.remoteness[0])


class Spotter:
    def __init__(self, vocabulary: Vocabulary, video: VideoReader | None = None) -> None:
        self._vocabulary, self._video = vocabulary, video
        lengths = np.maximum(vocabulary.lengths, _LENGTHS[0])
        self._suits = np.abs(np.log(_LENGTHS[:, None, None] / lengths)) <= np.log(_TEMPO)
        self._leeway = np.maximum(vocabulary.reach / _USUAL_REACH, 1)[vocabulary.signs.sign_of]
        self._hands: deque[np.ndarray] = deque(maxlen=2 * LONGEST_TICKS)
        self._poses: deque[np.ndarray] = deque(maxlen=2 * LONGEST_TICKS)
        longest = int(_LENGTHS[self._suits.any(axis=(1, 2))].max())
        self._views: deque[tuple[View, ...]] = deque(maxlen=longest + _CONFIRM_TICKS + 1 if video else 0)
        self._order = HandOrder()
        self._body: np.ndarray | None = None
        self._tick = self._fresh_from = 0
        self._best: _Match | None = None
        self._reported: _Match | None = None
        self._final_pose, self._lingers_until = NO_HAND, 0
        self._longest_ticks = np.minimum(_TEMPO * vocabulary.longest, LONGEST_TICKS) + _LEAD_IN_TICKS
        self._shaped_from, self._shaped_until = np.full((2, len(vocabulary.longest)), -np.inf)
        """For each sign, the ticks between which the hand has kept to its handshapes."""
        self._undecided_from = np.inf

    @property
    def undecided_s(self) -> float:
        """How far back the hand's shapes may yet turn out to be a word sign's. Below 0 if none may."""
        return (self._tick - self._undecided_from) * TICK_S + _DECODER_LAG_S

    @property
    def lingering(self) -> bool:
        """The hand is still in the sign that was reported last, so what it shows is no letter."""
        return self._tick <= self._lingers_until

    def watch(self, time_s: float, scores: Scores | None) -> Spotted | None:
        self._tick += 1
        self._remember(scores)
        if self.lingering and _alike(self._poses[-1], self._final_pose):
            self._lingers_until = max(self._lingers_until, self._tick + round(_DECODER_LAG_S / TICK_S))
        if scores and self._tick % _EVERY_TICKS == 0 and (match := self._match(scores.body)):
            self._consider(match)
        self._follow_shapes()
        return self.finish(time_s) if self._best and self._tick - self._best.last >= _CONFIRM_TICKS else None

    def finish(self, time_s: float) -> Spotted | None:
        """The sign that is waiting to be bettered, if there is one."""
        if (best := self._best) is None:
            return None
        self._best = None
        if (read := self._vocabulary.decide(best.proposal, self._seen_in(best))) is None:
            return None
        self._reported, (start, end) = best, self._extent(best)
        self._fresh_from, self._final_pose = best.last, self._pose(best.last)
        self._lingers_until = end + round(_DECODER_LAG_S / TICK_S)
        start_s, end_s = (time_s - (self._tick - tick) * TICK_S for tick in (start, end))
        return Spotted(read[0], start_s, end_s, read[1])

    def dismiss(self) -> None:
        """What was just reported was no word sign after all."""
        self._reported, self._lingers_until = None, 0

    def _seen_in(self, match: _Match) -> Directions:
        """Only where the skeleton leaves a doubt, so that spelling never pays for it."""
        if self._video is None or len(match.proposal.signs) < 2:
            return {}
        ticks = list(self._views)[match.first - self._tick - 1 :][: match.last - match.first + 1]
        return self._video.read([view for views in ticks for view in views], self._body)

    def _remember(self, scores: Scores | None) -> None:
        if not scores and all(np.isnan(each).all() for each in list(self._hands)[-_REPEAT_TICKS:]):
            self._order = HandOrder()
        self._hands.append(self._order.ordered(scores.hands.astype(np.float32)) if scores else np.array([NO_HAND] * 2))
        self._poses.append(normalised(scores.points) if scores else NO_HAND)
        self._views.append(scores.views if scores else ())
        self._body = scores.body if scores else self._body

    def _follow_shapes(self) -> None:
        shaped = self._vocabulary.apart(self._poses[-1]) < _SAME_POSE_PALMS
        going = self._tick - self._shaped_until <= _STRAY_TICKS
        self._shaped_from[shaped & ~going], self._shaped_until[shaped] = self._tick, self._tick
        starts = np.maximum(self._shaped_from, self._tick - self._longest_ticks)[shaped | going]
        start = starts.min(initial=np.inf)
        self._undecided_from = min(start, self._undecided_from, self._best.first) if self._best else start

    def _consider(self, match: _Match) -> None:
        last = self._reported
        if last and match.first - last.last <= _REPEAT_TICKS and (match.partial or match.remoteness > _STRAIGHT_AFTER):
            return  # The end of one sign, and what follows it, easily pass for another.
        if last and match.sign == last.sign and self._goes_on(last, match):
            # A sign that repeats itself, as a nod does, is one sign for as long as it goes on.
            self._reported, self._fresh_from = match, self._tick
            # The sign's own shape, since the hand may be on its way to a letter already.
            own = self._vocabulary.poses(match.sign).reshape(-1, 21, 3)
            self._final_pose = own[np.nan_to_num(_apart(self._poses[-1], own), nan=np.inf).argmin()]
            if _alike(self._poses[-1], self._final_pose):
                self._lingers_until = max(self._lingers_until, self._tick + _STRAY_TICKS)
        elif self._best is None or match.remoteness < self._best.remoteness:
            self._best = match

    def _goes_on(self, last: _Match, match: _Match) -> bool:
        """The hand has stayed in view, and has either gone straight on or not moved."""
        since = np.array(list(self._hands)[last.last - self._tick - 1 :])
        if np.isnan(since[::5]).all(axis=(1, 2, 3)).any():
            return False
        moved = np.nanmax(np.linalg.norm((since - since[-1])[..., :2], axis=-1)) / np.nanmax(palm_size(since[-1]))
        return bool(match.first - last.last <= _CONFIRM_TICKS or moved < _SAME_POSE_PALMS)

    def _match(self, body: np.ndarray | None) -> _Match | None:
        usable = np.flatnonzero(self._suits.any(axis=(1, 2)) & (self._tick - self._fresh_from >= _LENGTHS))
        if not len(usable):
            return None
        recent = np.array(list(self._hands)[-_LENGTHS[usable[-1]] :])
        take = tidied(Take(recent) if body is None else Take(recent, body), lately=int(np.median(_LENGTHS[usable])))
        if take is None:
            return None
        seen = np.isfinite(take.hands[:, 0, 0, 0])
        usable = np.array([at for at in usable if seen[-_LENGTHS[at] :].all()], int)
        if not len(usable):
            return None
        stretches = np.array([resampled(take.hands[-_LENGTHS[at] :], EVEN) for at in usable])
        features, unsuited = warping_features(stretches), np.where(self._suits[usable], 0, 0.3)
        rough = (self._vocabulary.roughly(features) + unsuited).min(axis=1)
        if (rough / self._leeway).min() > _WORTH_WARPING:
            return None
        signs = self._vocabulary.signs.nearest(rough).argsort()[:_WARPED_SIGNS]
        likeliest = rough.min(axis=1).argsort()[:_WARPED_STRETCHES]
        warping = self._vocabulary.warping(features[likeliest], signs) + unsuited[likeliest, None]
        # Or a sign's start, which is a part, would always hide the whole of it.
        best = int(
            (warping + _SHORT * np.log(_LENGTHS[-1] / _LENGTHS[usable[likeliest]])[:, None, None, None])
            .min(axis=(1, 2, 3))
            .argmin()
        )
        if (warping[best] / self._leeway).min() > _WORTH_ENCODING:
            return None
        at = likeliest[best]
        proposal = self._vocabulary.propose(self._vocabulary.compare(stretches[at], take.body, warping[best]))
        partial = bool(warping[best].min(axis=(0, 2)).argmin())
        return _Match(proposal, self._tick - _LENGTHS[usable[at]] + 1, self._tick, partial) if proposal else None

    def _extent(self, match: _Match) -> tuple[int, int]:
        """From where the hand took the sign's first shape to where it left its last."""
        third = (match.last - match.first) // 3
        start, end = match.first + third, match.last
        opening = self._vocabulary.poses(match.sign)
        while start > max(self._oldest, self._fresh_from) and any(
            _alike(self._pose(tick), opening) for tick in range(max(start - 3, self._oldest), start)
        ):
            start -= 1
        while end < self._tick and _alike(self._pose(end + 1), self._pose(match.last)):
            end += 1
        return start, end

    @property
    def _oldest(self) -> int:
        return self._tick - len(self._poses) + 1

    def _pose(self, tick: int) -> np.ndarray:
        return self._poses[tick - self._tick - 1]


def _alike(pose: np.ndarray, others: np.ndarray) -> bool:
    return bool((_apart(pose, others) < _SAME_POSE_PALMS).any())


def _apart(pose: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.linalg.norm((pose - others)[..., :2], axis=-1).max(axis=-1)
