"""What the judge learns from: spelling, signs and fidgets, generated and recorded, one after another.

Recorded hands are on both sides, as held letters and as signs, so that being real says nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import normalised, palm_centre, palm_size
from signkeys.core.scores import LETTERS
from signkeys.decoding.features import FOR_THE_JUDGE
from signkeys.decoding.ticks import TICKS_PER_S
from signkeys.synthetic.camera import wander
from signkeys.synthetic.fidgets import FIDGETS, lettered_sign
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.performer import GESTURE, LOWER, Gesture, Span, Step, spell
from signkeys.synthetic.posture import hands_of
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style, random_style
from signkeys.training.reading.signers import any_style, performed, resampled, seen
from signkeys.training.reading.texts import Texts

TICKS = 160
_VERDICT_TICKS = 20  # After a drop, what came before it is still asked about for this long.


class Movement(NamedTuple):
    ticks: np.ndarray
    """(TICKS, features)"""
    spelling: np.ndarray
    """(TICKS, 1) whether the hand is spelling, or was until it dropped a moment ago. NaN where it is unseen."""


Episode = tuple[np.ndarray, np.ndarray]
"""Both hands (ticks, 2, 21, 3) from rest to rest, and whether each tick is spelling."""


class Movements(NamedTuple):
    repertoire: Repertoire
    texts: Texts
    letters: Sequence[np.ndarray]
    signs: Sequence[Sequence[np.ndarray]]
    """Recorded takes (frames, 2, 21, 3) with the leading hand first. The signs are by source."""

    def draw(self, models: Path, rng: np.random.Generator) -> Movement:
        episodes, spelling = list[Episode](), rng.random() < 0.45
        while sum(len(hands) for hands, _ in episodes) < TICKS:
            hands, truth = (self._spelling if spelling else self._signing)(rng)
            away = int(rng.integers(8, 45))
            hands = np.pad(hands, ((0, away), (0, 0), (0, 0), (0, 0)), constant_values=np.nan)
            episodes.append((hands, np.pad(truth, (0, away), "edge")))
            spelling ^= rng.random() < 0.2  # Whoever was spelling a moment ago is likely to go on.
        hands, truth = (np.concatenate(each)[:TICKS] for each in zip(*episodes, strict=True))
        truth = np.where(np.isfinite(hands[:, 0, 0, 0]), truth, np.nan)[:, None]
        return Movement(seen(hands, models, rng)[:, FOR_THE_JUDGE].astype(np.float16), truth.astype(np.float16))

    def _spelling(self, rng: np.random.Generator) -> Episode:
        if (kind := rng.random()) < 0.07:
            return _replayed(self.letters[int(rng.integers(len(self.letters)))], True, rng.uniform(0.5, 1.1), rng)
        style = any_style(rng)
        script: list[Step] = list(islice(self.texts.message(rng), rng.choice([2, 3, 4, 6, 25, 25])))
        if kind < 0.34:  # A lone letter is formed with care.
            script = [*spell(rng.choice([*LETTERS, *"jzjzaii"])), rng.uniform(0.1, 0.7)]
            style = replace(style, accent=0.3 * style.accent)
        elif kind < 0.65:  # A short word is often one brisk movement.
            script = spell("".join(self.texts.word(rng) for _ in range(3))[: rng.choice([2, 2, 3, 4])])
            style = replace(random_style(rng, rng.uniform(25, 80)), unevenness=1.0, accent=0.3)
        elif kind > 0.92:
            script = [*script, self._gesture(rng)[0]][:: rng.choice([-1, 1])]
        hands, spans = self._performed(script, rng, style)
        if rng.random() < 0.35:  # The other hand rests, on the desk or under the chin.
            place = rng.uniform((-5, -1.5 if rng.random() < 0.25 else 2, 0), (5, 6, 0))
            sway = rng.uniform(0, 0.2) * wander(rng, (len(hands), 3), 12)
            hands[:, 1] = _glimpsed(np.tile((place + sway)[:, None], (1, 21, 1)), rng)
        return _cropped(hands, spans, rng)

    def _signing(self, rng: np.random.Generator) -> Episode:
        kind, takes = rng.random(), self.signs[int(rng.integers(len(self.signs)))]
        take = takes[int(rng.integers(len(takes)))]
        if kind < 0.06:
            return _replayed(take, False, rng.uniform(0.7, 1.4), rng)
        if kind < 0.26:
            return _cropped(*self._performed([str(rng.choice([*FIDGETS, *["fiddle"] * 4]))], rng), rng)
        gesture, apart = (kind < 0.46 and _recorded_gesture(take, rng)) or self._gesture(rng)
        more = [self._gesture(rng)[0] for _ in range(rng.choice([0, 1, 3], p=[0.8, 0.12, 0.08]))]
        hands, spans = self._performed([gesture, *more], rng)
        start = (spans[0].arrive_s + gesture.held_s[0]) * TICKS_PER_S
        phase = np.clip((np.arange(len(hands)) - start) / (gesture.duration_s * TICKS_PER_S), 0, 1)
        hands[:, 1] = _glimpsed(hands[:, 0] + resampled(apart, phase * (len(apart) - 1))[:, None], rng)
        return _cropped(hands, spans, rng)

    def _gesture(self, rng: np.random.Generator) -> tuple[Gesture, np.ndarray]:
        """A made-up sign, and where the other hand is from the first (frames, 3)."""
        lead = lettered_sign(lambda shape: hands_of(self.repertoire.posture(shape, rng, rng.random() < 0.3))[0], rng)
        path, kind = palm_centre(lead) * (1, 1, 0), rng.random()
        if kind < 0.25:  # It mirrors the first.
            apart = (rng.uniform(1, 4), rng.normal(0, 0.3), 0) - 2 * path * (1, rng.random() < 0.25, 0)
        else:  # It is a base for the first, or takes no part.
            apart = rng.normal((0.8, 0.9, 0), 0.7) - path + (np.nan if kind > 0.45 else 0)
        held_s = rng.uniform(0, 0.3), 0.7 * rng.random() ** 2
        return Gesture(lead, float(np.exp(rng.uniform(np.log(0.3), np.log(1.6)))), held_s), apart

    def _performed(
        self, script: list[Step], rng: np.random.Generator, style: Style | None = None
    ) -> tuple[np.ndarray, list[Span]]:
        points, spans = performed(
            [*script, LOWER], style or any_style(rng), self.repertoire, rng, TICKS / TICKS_PER_S + 1
        )
        return np.stack([points, np.full_like(points, np.nan)], axis=1), spans


def _recorded_gesture(take: np.ndarray, rng: np.random.Generator) -> tuple[Gesture, np.ndarray] | None:
    """The middle of a recorded sign, to be raised, lowered and filmed as generated spelling is."""
    take = take[np.isfinite(take[:, 0, 0, 0])]
    if len(take) < 8:
        return None
    take = take / np.median(palm_size(take[:, 0]))
    height = palm_centre(take[:, 0])[:, 1]
    up = np.flatnonzero(height < np.median(height) + 0.7)
    take = take[up[0] : up[-1] + 2]
    right = np.isclose(as_right_hand(take[:, 0]), normalised(take[:, 0]), atol=1e-4).all(axis=(1, 2)).mean() > 0.5
    lead = take[:, 0] * (1 if right else -1, 1, 1)
    duration_s = len(take) / TICKS_PER_S * rng.uniform(0.7, 1.3)
    return Gesture(lead, duration_s, (0, 0.4 * rng.random() ** 2)), palm_centre(take[:, 1] - take[:, 0])


def _cropped(hands: np.ndarray, spans: list[Span], rng: np.random.Generator) -> Episode:
    """The tracker may find a hand only once it is up, and lose it as soon as it drops."""
    truth = np.zeros(len(hands), bool)
    for span in spans:
        if span.name == LOWER:
            truth[round(span.arrive_s * TICKS_PER_S) + _VERDICT_TICKS :] = False
        else:
            truth[round(span.start_s * TICKS_PER_S) :] = span.name != GESTURE
    start_s = rng.uniform(spans[0].arrive_s - 0.15, spans[0].arrive_s + 0.05) if rng.random() < 0.4 else 0.2
    end = len(hands)
    if spans[-1].name == LOWER and rng.random() < 0.35:
        end = round((spans[-1].start_s + rng.uniform(0, 0.15)) * TICKS_PER_S)
    end = min(end, np.flatnonzero(np.append(True, np.isfinite(hands[:, 0, 0, 0])))[-1])
    kept = slice(min(round(start_s * TICKS_PER_S), max(end - 2, 0)), max(end, 2))
    return hands[kept], truth[kept]


def _glimpsed(other: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The other hand is often lost, and is looked at only now and then."""
    lost = wander(rng, (len(other),), 10) > rng.uniform(-0.3, 2.5)
    every = rng.choice([1, 5])
    jitter = rng.normal(0, 0.015, (len(other), 1, 3))
    return np.where(lost[:, None, None], np.nan, other + jitter)[np.arange(len(other)) // every * every]


def _replayed(take: np.ndarray, spelling: bool, speed: float, rng: np.random.Generator) -> Episode:
    hands = resampled(take, np.arange(0, len(take) - 1, speed)) @ rotation(*rng.normal(0, (5, 5, 8)))
    hands = hands * np.exp(rng.normal(0, (0.1, 0, 0.2))) * (rng.choice([-1, 1]), 1, 1)
    return hands.astype(np.float32), np.full(len(hands), spelling)
