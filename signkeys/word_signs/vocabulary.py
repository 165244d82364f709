"""Measures a stretch of signing against every taught sign, by the encoder and by time warping."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from signkeys.core.geometry import unit
from signkeys.core.hand import TIPS, normalised, palm_centre
from signkeys.word_signs import video
from signkeys.word_signs.encoder import SkeletonEncoder
from signkeys.word_signs.grouping import Grouping
from signkeys.word_signs.streams import EVEN, MIRROR
from signkeys.word_signs.take import Take, resampled
from signkeys.word_signs.warping import mirrored_features, rough_features, warped_distances, warping_features

PARTS = np.array([(0, 1), (0, 0.65), (0.35, 1)])
"""A take is matched whole, or by its start or its end, since a sign is often cut short or run into."""
_CLEAR_OF_RIVAL = 0.03
_NEAREST_IN_REJECTION = 0.6
_PLACE, _PLACE_SLACK = 0.25, 0.5  # In neck lengths: a sign at the brow is not the same sign at the chest.
# A held letter has the handshape of many a sign, and lacks only its movement.
_MOVEMENT, _MOVEMENT_SLACK, _JITTER_PALMS = 1.0, 0.4, 0.25
# To tell a sign from everything else, the encoder is worth more than it is for telling signs from each other.
_ENCODER_IN_CHOICE, _ENCODER_IN_REJECTION = 3.0, 4.0
_PART_IN_CHOICE, _PART_IN_REJECTION, _OTHER_HAND = 0.02, 0.35, 0.06
_DISCOUNT = 0.4  # How far the choice discounts the ways in which one sign's takes differ from each other.
# A sign reaches further if its own takes differ, if it is large, and if it and the stretch are unlike any non-sign.
_REACH, _REACH_BY_SPREAD, _REACH_BY_MOVEMENT = 0.68, 0.6, 0.45
_REACH_BY_RARITY, _REACH_BY_STRETCHS_RARITY, _USUAL_RARITY = 0.3, 5.0, 0.3
_RIVALS, _RIVAL_WITHIN, _RIVAL_REMOTENESS = 4, 0.6, 1.25


@dataclass(frozen=True)
class Comparison:
    """Distances (2, PARTS, takes) of a stretch, as it was made and as the other hand would make it."""

    directions: np.ndarray
    """(2, D) the stretch's own."""
    encoder: np.ndarray
    discounted: np.ndarray
    """The encoder's, for telling signs apart."""
    warping: np.ndarray
    place: np.ndarray
    """For being made elsewhere on the body."""
    stillness: np.ndarray
    """For moving too little. It tells a sign from a held letter, and does not help to tell signs apart."""

    @property
    def fused(self) -> np.ndarray:
        other_hand = np.array([0, _OTHER_HAND])[:, None, None]
        return _ENCODER_IN_CHOICE * self.discounted + self.warping + self.place + _parts(_PART_IN_CHOICE) + other_hand


@dataclass(frozen=True)
class Proposal:
    """The signs that a stretch may be, by its skeleton, the nearest first."""

    signs: np.ndarray
    distances: np.ndarray
    remoteness: np.ndarray
    """Under 1 where the stretch is near enough to be that sign."""
    comparison: Comparison


class Vocabulary:
    def __init__(self, signs: Sequence[Sequence[Take]], models: Path) -> None:
        """Each sign is the cores of its takes."""
        self._encoder, self._takes = SkeletonEncoder(models), [take for sign in signs for take in sign]
        self.signs = Grouping(list(map(len, signs)))
        whole = np.array([len(take.hands) for take in self._takes])
        self.lengths, self.longest = np.diff(PARTS) * whole, np.maximum.reduceat(whole, self.signs.firsts)
        """In frames: of each part of each take, and of each sign's takes."""
        hands = np.array(
            [[resampled(take.hands, start + (end - start) * EVEN) for take in self._takes] for start, end in PARTS]
        )
        self._features = np.array(list(map(warping_features, hands)))
        self._rough = rough_features(self._features)
        self.directions = self._encoder.encode(hands)
        self._places = np.array(
            [[_place(each, take.body) for each, take in zip(part, self._takes, strict=True)] for part in hands]
        )
        self._movements = _movement(hands)
        self._poses = normalised(np.array([hands[0], hands[0] * MIRROR])[..., 0, :, :])
        self._tips = (self._poses[..., TIPS, :2] @ (1, 1j)).astype(np.complex64).transpose(3, 0, 2, 1).copy()
        self._either_hand = np.array([self.directions[0], self._encoder.encode(hands[0] * MIRROR)])
        self._discounting = self._discount()
        self._discounted = unit(self.directions @ self._discounting)

    def poses(self, sign: int) -> np.ndarray:
        """(..., 21, 3) every handshape that the leading hand goes through, as either hand."""
        return self._poses[:, self.signs.sign_of == sign]

    def apart(self, pose: np.ndarray) -> np.ndarray:
        """For each sign, how far a normalised hand is from the nearest of its handshapes, by the worst fingertip."""
        tips = (pose[TIPS, :2] @ (1, 1j)).astype(np.complex64)
        by_take = np.fmin.reduce(np.abs(self._tips - tips[:, None, None, None]).max(axis=0), axis=(0, 1))
        return np.fmin.reduceat(by_take, self.signs.firsts)

    def roughly(self, features: np.ndarray) -> np.ndarray:
        """(N, PARTS, takes) for `warping_features`, with no warping and either hand. It is cheap for any vocabulary."""
        rough = rough_features(np.array([features, mirrored_features(features)]))
        squares = (
            self._rough_squares
            - 2 * (rough @ self._rough.reshape(-1, rough.shape[-1]).T)
            + (rough**2).sum(axis=-1)[..., None]
        )
        return np.sqrt(np.abs(squares.min(axis=0))).reshape(len(features), len(PARTS), -1)

    def warping(self, features: np.ndarray, signs: np.ndarray | None = None) -> np.ndarray:
        """(N, 2, PARTS, takes). It is infinite for all but these `signs`."""
        takes = self.signs.takes_of(self.signs.sign_of if signs is None else signs)
        forms, both = self._features[:, takes], np.stack([features, mirrored_features(features)], axis=1)
        distances = np.full((len(features), 2, *self.lengths.shape), np.inf, np.float32)
        found = warped_distances(np.concatenate(both), np.concatenate(forms))
        distances[..., takes] = found.reshape(*distances.shape[:-1], -1)
        return distances

    def compare(self, hands: np.ndarray, body: np.ndarray, warping: np.ndarray) -> Comparison:
        directions, place = self._encoder.encode(np.array([hands, hands * MIRROR])), _place(hands, body)
        away = np.nan_to_num(np.linalg.norm(self._places - np.array([place, place * (-1, 1)])[:, None, None], axis=-1))
        return Comparison(
            directions,
            1 - np.inner(directions, self.directions),
            1 - np.inner(unit(directions @ self._discounting), self._discounted),
            warping,
            _PLACE * np.clip(away - _PLACE_SLACK, 0, 2),
            _MOVEMENT * np.maximum(self._movements - _movement(hands) - _MOVEMENT_SLACK, 0),
        )

    def compare_take(self, take: Take) -> Comparison:
        """`take` is a core."""
        hands = resampled(take.hands, EVEN)
        return self.compare(hands, take.body, self.warping(warping_features(hands[None]))[0])

    def remoteness(self, comparison: Comparison) -> np.ndarray:
        """For each sign: under 1 where the stretch is near enough to be that sign."""
        distances = _ENCODER_IN_REJECTION * comparison.encoder + comparison.warping + comparison.place
        distances = self.signs.nearest(
            distances + comparison.stillness + _parts(_PART_IN_REJECTION), _NEAREST_IN_REJECTION
        )
        reach = self.reach + _REACH_BY_STRETCHS_RARITY * self._rarity(comparison.directions).mean()
        return distances / np.maximum(reach, _REACH / 2)

    def propose(self, comparison: Comparison) -> Proposal | None:
        """None if the stretch is no known sign."""
        distances, remoteness = self.signs.nearest(comparison.fused), self.remoteness(comparison)
        signs = distances.argsort()[:_RIVALS]
        signs = signs[distances[signs] < distances.min() + _RIVAL_WITHIN]
        return Proposal(signs, distances[signs], remoteness[signs], comparison) if remoteness[signs[0]] < 1 else None

    def decide(self, proposal: Proposal, seen: video.Directions) -> tuple[int, float] | None:
        """The sign and its remoteness, unless the stretch could be two. `seen` is for either hand, and may be empty."""
        distances = self.with_video(proposal.comparison, seen, proposal.signs)[proposal.signs]
        best, (nearest, rival) = int(distances.argmin()), np.sort(np.append(distances, np.inf))[:2]
        sure = rival - nearest > _CLEAR_OF_RIVAL and proposal.remoteness[best] < _RIVAL_REMOTENESS
        return (int(proposal.signs[best]), float(proposal.remoteness[best])) if sure else None

    def with_video(self, comparison: Comparison, seen: video.Directions, signs: np.ndarray) -> np.ndarray:
        """Each sign's distance, to which these `signs` add the streams that they all have."""
        takes, added = self.signs.takes_of(signs), np.zeros((2, 1, len(self._takes)))
        added[:, 0, takes] = video.fused(video.distances(seen, [self._takes[at].directions for at in takes]))
        return self.signs.nearest(comparison.fused + added)

    @cached_property
    def _rough_squares(self) -> np.ndarray:
        return (self._rough**2).sum(axis=-1).ravel()

    @cached_property
    def reach(self) -> np.ndarray:
        """For each sign, the distance within which a usual stretch is that sign."""
        spreads = np.array([self._spread(self.signs.takes_of(sign)) for sign in range(len(self.longest))])
        sizes, rarities = map(self.signs.means, (self._movements[0], self._rarity(self.directions[0])))
        own = _REACH_BY_SPREAD * np.minimum(spreads, 1) + _REACH_BY_MOVEMENT * np.minimum(sizes, 1)
        return _REACH + own + _REACH_BY_RARITY * rarities

    def _rarity(self, directions: np.ndarray) -> np.ndarray:
        return self._encoder.rarity(directions) - _USUAL_RARITY

    def _spread(self, takes: np.ndarray) -> float:
        """The mean distance between a sign's takes."""
        features = self._features[0, takes]
        warping = np.array([warped_distances(each, features) for each in (features, mirrored_features(features))])
        encoder = 1 - self._either_hand[:, takes] @ self.directions[0, takes].T
        return float((warping + encoder).min(axis=0).sum() / max(len(takes) * (len(takes) - 1), 1))

    def _discount(self) -> np.ndarray:
        """A matrix that shrinks directions along the ways in which takes of one sign differ."""
        firsts = self.directions[0, self.signs.firsts[self.signs.sign_of]]
        same_hand = self._either_hand[(self._either_hand * firsts).sum(axis=-1).argmax(axis=0), np.arange(len(firsts))]
        means = self.signs.means(same_hand)
        _, sizes, axes = np.linalg.svd(same_hand - means[self.signs.sign_of], full_matrices=False)
        shrunk = 1 / np.sqrt(1 + _DISCOUNT * sizes**2 / ((sizes**2).sum() / axes.shape[1] + 1e-9))
        return (np.eye(axes.shape[1]) + (axes.T * (shrunk - 1)) @ axes).astype(np.float32)


def _parts(cost: float) -> np.ndarray:
    return cost * (np.diff(PARTS) < 1)


def _place(hands: np.ndarray, body: np.ndarray) -> np.ndarray:
    return (np.nanmean(palm_centre(hands[:, 0]), axis=0)[:2] - body[:2]) / body[2]


def _movement(hands: np.ndarray) -> np.ndarray:
    """The log of how far the leading hand's joints range. Unlike their path, jitter hardly lengthens it."""
    spread = np.sqrt(np.nanvar(hands[..., 0, :, :2], axis=-3).sum(axis=-1)).mean(axis=-1)
    return np.log(3 * spread + _JITTER_PALMS)
