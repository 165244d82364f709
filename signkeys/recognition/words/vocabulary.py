"""Measures a take against every taught sign, by the encoder and by time warping."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from signkeys.core.hand import TIPS, normalised, palm_centre
from signkeys.core.network import Network
from signkeys.recognition.words.streams import FRAMES, STREAMS, skeleton_streams
from signkeys.recognition.words.take import Take, resampled
from signkeys.recognition.words.warping import warped_distances, warping_features

NETWORKS = (*STREAMS, "separable")
NETWORK_WEIGHTS = np.array([1, 1, 0.5, 0.5, 2]) / 5
EVEN = np.linspace(0, 1, FRAMES)
_MIRROR = np.array([-1, 1, 1], np.float32)
_CLEAR_OF_RIVAL = 0.05
# A sign's distance is from its two nearest takes, so that one odd take cannot decide. This is the nearer one's share.
_NEAREST_IN_CHOICE, _NEAREST_IN_REJECTION = 0.75, 0.5
_PLACE, _PLACE_SLACK = 0.25, 0.5  # In neck lengths: a sign at the brow is not the same sign at the chest.
# A held letter has the handshape of many a sign, and lacks only its movement.
_MOVEMENT, _MOVEMENT_SLACK, _JITTER_PALMS = 1.0, 0.4, 0.25
# To tell a sign from everything else, the encoder is worth more than it is for telling signs from each other.
_ENCODER_IN_CHOICE, _ENCODER_IN_REJECTION = 2.0, 4.0
# A sign reaches further if its own takes differ, and if it is large: a small one is near to much that is no sign.
# Chosen so that under 2% of untaught signs get through.
_REACH, _REACH_BY_SPREAD, _REACH_BY_MOVEMENT = 0.8, 0.58, 0.29


@dataclass(frozen=True)
class Comparison:
    """Distances (..., 2, takes), to each taught take as it was made and as the other hand would make it."""

    networks: np.ndarray
    """With `NETWORKS` as its first axis."""
    warping: np.ndarray
    place: np.ndarray
    """For being made elsewhere on the body."""
    stillness: np.ndarray
    """For moving too little. It tells a sign from a held letter, and does not help to tell signs apart."""

    @property
    def encoder(self) -> np.ndarray:
        return np.tensordot(NETWORK_WEIGHTS, self.networks, 1)

    @property
    def fused(self) -> np.ndarray:
        return _ENCODER_IN_CHOICE * self.encoder + self.warping + self.place


class Vocabulary:
    def __init__(self, signs: Sequence[Sequence[Take]], models: Path) -> None:
        """Each sign is the cores of its takes."""
        self._encoder = Network(models / "signs.tflite")
        takes = [take for sign in signs for take in sign]
        self.lengths = np.array([len(take.hands) for take in takes])
        ends = np.cumsum([len(sign) for sign in signs])
        self._columns = [slice(end - len(sign), end) for sign, end in zip(signs, ends, strict=True)]
        self.longest = np.array([self.lengths[columns].max() for columns in self._columns])
        """Of each sign's takes, in frames."""
        hands = np.array([resampled(take.hands, EVEN) for take in takes])
        both = np.concatenate([hands, hands * _MIRROR])
        self._features = warping_features(both)
        self._directions = self._encoded(both).reshape(2, len(takes), len(NETWORKS), -1)
        self._places = np.array([_place(each, take.body) for each, take in zip(hands, takes, strict=True)])
        self._movements = _movement(hands)
        self._poses = normalised(both[:, :, 0]).reshape(2, len(takes), FRAMES, 21, 3)
        self._tips = (self._poses[..., TIPS, :2] @ (1, 1j)).astype(np.complex64).transpose(3, 0, 2, 1).copy()
        spreads = np.array([self._spread(columns) for columns in self._columns])
        sizes = np.array([self._movements[columns].mean() for columns in self._columns])
        self._reach = _REACH + _REACH_BY_SPREAD * np.minimum(spreads, 1) + _REACH_BY_MOVEMENT * np.minimum(sizes, 1)

    def poses(self, sign: int) -> np.ndarray:
        """(..., 21, 3) every handshape that the leading hand goes through, as either hand."""
        return self._poses[:, self._columns[sign]]

    def apart(self, pose: np.ndarray) -> np.ndarray:
        """For each sign, how far a normalised hand is from the nearest of its handshapes, by the worst fingertip."""
        tips = (pose[TIPS, :2] @ (1, 1j)).astype(np.complex64)
        by_take = np.fmin.reduce(np.abs(self._tips - tips[:, None, None, None]).max(axis=0), axis=(0, 1))
        return np.fmin.reduceat(by_take, [columns.start for columns in self._columns])

    def warping(self, hands: np.ndarray) -> np.ndarray:
        """(N, 2, takes) for hands (N, FRAMES, 2, 21, 3)."""
        return warped_distances(warping_features(hands), self._features).reshape(len(hands), 2, -1)

    def compare(self, hands: np.ndarray, body: np.ndarray, warping: np.ndarray | None = None) -> Comparison:
        """`warping` spares working that out again."""
        places = np.array([self._places, self._places * (-1, 1)])
        away = np.nan_to_num(np.linalg.norm(places - _place(hands, body), axis=-1))
        return Comparison(
            1 - np.einsum("nd,mtnd->nmt", self._encoded(hands[None])[0], self._directions),
            self.warping(hands[None])[0] if warping is None else warping,
            _PLACE * np.clip(away - _PLACE_SLACK, 0, 2),
            _MOVEMENT * np.maximum(self._movements - _movement(hands) - _MOVEMENT_SLACK, 0),
        )

    def by_sign(self, distances: np.ndarray, nearest_share: float = _NEAREST_IN_CHOICE) -> np.ndarray:
        nearest = (np.sort(each)[:2] for each in map(distances.min(axis=0).__getitem__, self._columns))
        return np.array([nearest_share * each[0] + (1 - nearest_share) * each[-1] for each in nearest])

    def remoteness(self, comparison: Comparison) -> np.ndarray:
        """For each sign: under 1 where the take is near enough to be that sign."""
        distances = _ENCODER_IN_REJECTION * comparison.encoder + comparison.warping + comparison.place
        return self.by_sign(distances + comparison.stillness, _NEAREST_IN_REJECTION) / self._reach

    def read(self, comparison: Comparison) -> tuple[int, float] | None:
        """The sign and its remoteness, unless the take is no known sign or could be two."""
        distances, remoteness = self.by_sign(comparison.fused), self.remoteness(comparison)
        sign, (nearest, rival) = int(distances.argmin()), np.sort(np.append(distances, np.inf))[:2]
        return (sign, float(remoteness[sign])) if remoteness[sign] < 1 and rival - nearest > _CLEAR_OF_RIVAL else None

    def compare_take(self, take: Take) -> Comparison:
        """`take` is a core."""
        return self.compare(resampled(take.hands, EVEN), take.body)

    def _spread(self, columns: slice) -> float:
        """The mean distance between a sign's takes."""
        features, count = (
            self._features.reshape(2, -1, *self._features.shape[1:])[:, columns],
            columns.stop - columns.start,
        )
        warping = np.array([warped_distances(features[0], each) for each in features])
        directions = self._directions[:, columns]
        encoder = 1 - np.einsum("and,mbnd,n->mab", directions[0], directions, NETWORK_WEIGHTS)
        return float((warping + encoder).min(axis=0).sum() / max(count * (count - 1), 1))

    def _encoded(self, hands: np.ndarray) -> np.ndarray:
        return np.array([self._encoder(skeleton_streams(each))[0] for each in hands])


def _place(hands: np.ndarray, body: np.ndarray) -> np.ndarray:
    return (np.nanmean(palm_centre(hands[:, 0]), axis=0)[:2] - body[:2]) / body[2]


def _movement(hands: np.ndarray) -> np.ndarray:
    """The log of how far the leading hand's joints range. Unlike their path, jitter hardly lengthens it."""
    spread = np.sqrt(np.nanvar(hands[..., 0, :, :2], axis=-3).sum(axis=-1)).mean(axis=-1)
    return np.log(3 * spread + _JITTER_PALMS)
