"""Sums a movement up for the spelling detector: how the hands moved, and how well it read.

The measures are few and coarse on purpose. A network that is given each tick learns to tell real hands from generated
ones, and all the real movement that it can learn from is of signs.
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from signkeys.core.scores import LETTERS
from signkeys.core.signs import SPACE, STROKES, TEN
from signkeys.decoding.ctc_model import HELD_LAG_TICKS, TOKENS, BestPath, Posteriors
from signkeys.decoding.features import MOVEMENT, OTHER_HAND, SEEN, SUMMARY
from signkeys.decoding.letter_model import LetterModel
from signkeys.decoding.ticks import TICK_S

_LONGEST_TICKS, _LATEST_TICKS = 120, 24
_CALM, _SWAY, _STILL, _SLOW, _BLURRED = 2.0, 1.3, 0.7, 4.0, 10.0  # Palms a second.
_RESTING_BELOW_PALMS = 2.5  # The other hand counts less and less over the last palm of this.
_STRIDE_TICKS = 3
_RECENT_LETTERS, _FITTED_LETTERS = 3, 8
_USUAL_LETTER_COST = 3.0


class _DecoderFeatures(NamedTuple):
    """What the CTC model's best path made of a tick, as numbers, or of several, as arrays."""

    reported: Any  # The probability of any symbol.
    sure: Any  # That of the likeliest, if it is likelier than none.
    new: Any  # It is none of the last few.
    drawn: Any  # It is a 10, or a stroke that follows the handshape that it is drawn with.
    unlettered: Any  # It is another digit, a mark, or a stroke out of nowhere.
    held: Any
    hurried: Any


class Movement:
    """What the hand has done since the last marked gap."""

    def __init__(self, letters: LetterModel) -> None:
        self._letters, self._text, self._path = letters, "", BestPath()
        self._features: deque[np.ndarray] = deque(maxlen=_LONGEST_TICKS)
        self._read: deque[_DecoderFeatures] = deque(maxlen=_LONGEST_TICKS)

    def __len__(self) -> int:
        return len(self._features)

    def add(self, features: np.ndarray, posteriors: Posteriors) -> None:
        if not (self._features or features[SEEN]):
            return
        probs, kind = posteriors.tokens, (0.0, False, False, False)
        if is_new := self._path.follow(posteriors):
            token, recent = TOKENS[at := int(probs.argmax())], self._text[-_RECENT_LETTERS:]
            drawn = token == TEN or any(each in STROKES.get(token, "") for each in recent)
            kind = probs.item(at), token not in recent, drawn, not drawn and token not in LETTERS
            self._text = (self._text[: -1 if drawn else None] + token)[-_FITTED_LETTERS:]
        reported = (1 - probs.item(0) - probs.item(1)) * (is_new or probs.argmax() <= 1)
        self._features.append(features)
        self._read.append(_DecoderFeatures(reported, *kind, posteriors.held[1:].max(), posteriors.hurried))

    def summary(self, ended: bool) -> np.ndarray | None:
        """The measures of the whole, and of its latest part. None if no hand is seen."""
        features = np.array(self._features)
        if not (len(features) and len(seen := np.flatnonzero(features[:, SEEN]))):
            return None
        read = _DecoderFeatures(*np.array(self._read, np.float32).T)
        held = read.held[np.minimum(seen + HELD_LAG_TICKS, len(features) - 1)]
        hand = _Hand.of(features[seen], np.diff(seen, prepend=seen[0] - 1), held)
        calm = (hand.speed < _CALM) & (hand.no_letter < 0.5)
        settled = np.flatnonzero(calm[:-1] & calm[1:])
        # A rise and a drop are left out, and all that lies between them counts.
        start, stop = (settled[0], settled[-1] + 2) if len(settled) else (at := int(hand.speed.argmin()), at + 1)
        core, latest = hand.part(start, stop), hand.part(max(stop - _LATEST_TICKS, start), stop)
        edges = *_edge(hand.part(0, start), 1), *_edge(hand.part(stop, None), -1), *_letters(hand)
        lately_read = _DecoderFeatures(
            *(each[max(seen[stop - 1] + HELD_LAG_TICKS - _LATEST_TICKS, 0) :] for each in read)
        )
        measures = (
            *_motion(core),
            *_shapes(core),
            *edges,
            *_reading(read),
            *_motion(latest),
            *_reading(lately_read)[:4],
        )
        return np.array([*measures, np.log(len(core.speed)), ended, self._fit()], np.float32)

    def _fit(self) -> float:
        """How like an English word the best path's last letters are. A lone letter is neither like one nor unlike."""
        text = self._text
        log_probs = [math.log(self._letters.prob(text[:at], each)) for at, each in enumerate(text + SPACE)]
        return sum(log_probs) / len(log_probs) + _USUAL_LETTER_COST if len(text) > 1 else 0.0


def travels(features: np.ndarray) -> bool:
    """In this tick, the hand moves more than one that spells or rests."""
    return math.hypot(*2 * np.sinh(features[MOVEMENT[:2]])) > _SWAY


class _Hand(NamedTuple):
    """By the ticks in which it is seen."""

    velocity: np.ndarray
    speed: np.ndarray
    pose: np.ndarray
    """Its place in palms (3), and then the rest of `MOVEMENT`."""
    letter: np.ndarray
    """Only for counting. Were the detector told which, it would learn the generator's signs by their look."""
    clear: np.ndarray
    runner_up: np.ndarray
    no_letter: np.ndarray
    little_finger: np.ndarray
    held: np.ndarray
    other: np.ndarray
    """How far the other hand is raised, how busy it is there, and how near."""

    @classmethod
    def of(cls, features: np.ndarray, step_ticks: np.ndarray, held: np.ndarray) -> "_Hand":
        values = features[:, MOVEMENT]
        values[:, :3] = 2 * np.sinh(values[:, :3]) / step_ticks[:, None]
        values[0, :3] = values[min(1, len(values) - 1), :3]
        # A median of three, so that a slip of the tracker is no movement.
        before, after = np.vstack([values[:1], values[:-1]]), np.vstack([values[1:], values[-1:]])
        values = np.clip(values, np.minimum(before, after), np.maximum(before, after))
        velocity, (paired, across, below, moving) = values[:, :2], features[:, OTHER_HAND].T
        pose = np.hstack([values[:, :3].cumsum(axis=0) * TICK_S, values[:, 3:] / 2])
        raised = paired * np.clip(_RESTING_BELOW_PALMS - np.sinh(below), 0, 1)
        other = np.column_stack([raised, raised * moving, raised / (1 + np.sinh(across) ** 2 / 4)])
        letter, runner_up, clear, no_letter, little_finger = features[:, SUMMARY].T
        return cls(
            velocity, np.hypot(*velocity.T), pose, letter, clear, runner_up, no_letter, little_finger, held, other
        )

    def part(self, start: int, stop: int | None) -> "_Hand":
        return _Hand(*(each[start:stop] for each in self))


_PARTS = np.repeat(np.eye(7, dtype=np.float32), (1, 1, 1, 4, 2, 5, 3), axis=0)
"""Of a pose: across, down, nearer, the palm's turn, the first finger's, the fingers' reach, and their spread."""
_JITTER = np.array([0.04, 0.04, 0.03, 0.08, 0.12, 0.15, 0.12])


def _motion(hand: _Hand) -> Sequence[float]:
    """How far each part of the pose ranges and travels, how still the hand keeps, and what the other does."""
    spreads = hand.pose.var(axis=0)
    strides = np.sqrt(np.square(hand.pose[_STRIDE_TICKS:] - hand.pose[:-_STRIDE_TICKS]) @ _PARTS)
    paths = np.maximum(strides - _JITTER, 0).sum(axis=0) / _STRIDE_TICKS
    still = (hand.clear + hand.runner_up / 2) / (1 + (hand.speed / _STILL) ** 2)
    travel, three_fingers = np.maximum(hand.speed - _SWAY, 0).sum() * TICK_S, np.sort(spreads[9:14])[-3]
    sizes = [
        *(5 * np.sqrt([*(spreads @ _PARTS), three_fingers])),
        *paths,
        travel,
        hand.speed.mean() / 2,
        still.sum() / 10,
    ]
    return [*np.log(np.add(sizes, 0.1)), still.mean(), hand.clear.mean(), *hand.other.mean(axis=0)]


def _shapes(hand: _Hand) -> Sequence[float]:
    upright, facing = hand.pose[:, 4].mean(), np.abs(hand.pose[:, 5]).mean()
    fall = np.arcsinh(3 * (hand.pose[-1, 1] - hand.pose[0, 1]))
    return [
        hand.runner_up.mean(),
        hand.no_letter.mean(),
        hand.little_finger.mean(),
        hand.held.mean(),
        upright,
        facing,
        fall,
    ]


def _edge(hand: _Hand, wrong_way: int) -> Sequence[float]:
    """What a rise or a drop does not explain: going sideways, going the `wrong_way` down, and lingering."""
    across, down = np.abs(hand.velocity[:, 0]), hand.velocity[:, 1]
    astray = [np.maximum(each - 1, 0).sum() * TICK_S for each in (across - np.abs(down) / 2, wrong_way * down)]
    return [*np.log(np.add(astray, 0.1)), np.log1p((hand.speed < _SLOW).sum()), np.log1p(hand.clear.sum())]


def _letters(hand: _Hand) -> Sequence[float]:
    """How many letters tier 1 has seen for two ticks running, even on the way up, and how far their fingers differ."""
    clear = np.minimum(hand.clear[1:], hand.clear[:-1]) ** 2 * (np.diff(hand.letter) == 0) * (hand.speed[1:] < _BLURRED)
    ticks = list({hand.letter.item(at): at for at in clear.argsort().tolist()}.values())  # The clearest of each.
    fingers, chances = hand.pose[ticks, 9:], clear[ticks]
    apart = np.abs(fingers[:, None] - fingers).max(axis=-1, initial=0) * np.sqrt(np.outer(chances, chances))
    return [np.log1p(chances.sum()), apart.max(initial=0)]


def _reading(read: _DecoderFeatures) -> Sequence[float]:
    """Different symbols, repeated ones, doubtful ones, the surest, their kinds, and the pace."""
    sure = read.sure
    counts = np.log1p([sure @ read.new, sure @ (1 - read.new), (read.reported - sure).sum()])
    last = len(sure) - 1 - (sure[::-1] > 0).argmax()
    return [
        *counts,
        sure.max(),
        min(sure @ read.drawn, 1),
        sure @ read.unlettered / (sure.sum() + 0.1),
        read.hurried[last],
    ]
