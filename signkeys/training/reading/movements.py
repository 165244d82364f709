"""What the spelling detector learns from: spelling, signs and fidgets, generated and recorded.

Recorded hands are on both sides, as held letters and as signs, so that being real says nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import normalised, palm_centre, palm_size
from signkeys.core.scores import COMMAND_SHAPES, LETTERS
from signkeys.core.signs import TEN
from signkeys.decoding.ctc_model import LOOKAHEAD_TICKS, CtcModel, Posteriors
from signkeys.decoding.features import GONE_TICKS, SEEN, features
from signkeys.decoding.letter_model import LetterModel, letter_model_in
from signkeys.decoding.movement import Movement
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.synthetic.camera import wander
from signkeys.synthetic.fidgets import FIDGETS, lettered_sign
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.performer import GESTURE, LOWER, Gesture, Span, Step, spell
from signkeys.synthetic.posture import PLACE, TURN, hands_of, postures_of
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style, random_style
from signkeys.training.reading.examples import TICKS
from signkeys.training.reading.sessions import session
from signkeys.training.reading.signers import any_style, performed, resampled, scored, tidier
from signkeys.training.reading.texts import Texts

_LONGEST_S, _MOMENTS, _ENDINGS = 6.0, 6, 2
_SPELLING, _SESSIONS = 0.38, 0.12  # Shares of the episodes. The rest are signs and fidgets.
_SIGN_AFTER_A_WORD = 0.3  # In a session.
_VERDICT_TICKS = 20  # After a drop, what came before it is still asked about for this long.


class Moments(NamedTuple):
    """Of one episode: at a few times while a movement goes on, and as one ends."""

    summaries: np.ndarray
    """(_MOMENTS, inputs) as `Movement` gives them."""
    flags: np.ndarray
    """(_MOMENTS, 2) whether the hand is spelling, and whether it is conversing. NaN where that is unknown."""


Episode = tuple[np.ndarray, np.ndarray]
"""Both hands (ticks, 2, 21, 3) from rest to rest, and each tick's flags."""
Heard = list[tuple[np.ndarray, Posteriors]]
"""Each tick's features, and what the CTC model made of them."""


class Movements(NamedTuple):
    repertoire: Repertoire
    texts: Texts
    spelled: Sequence[np.ndarray]
    signs: Sequence[Sequence[np.ndarray]]
    """Recorded takes (frames, 2, 21, 3) with the leading hand first. The signs are by source, and there may be none."""
    spelled_share: float = 0.05
    """Of the episodes of spelling, those that are recorded."""

    def draw(self, models: Path, rng: np.random.Generator) -> Moments:
        while not (found := moments(*self.heard(models, rng), letter_model_in(models), rng)):
            pass
        return found

    def heard(self, models: Path, rng: np.random.Generator) -> tuple[Heard, np.ndarray]:
        kind = int(np.searchsorted(np.cumsum((_SPELLING, _SESSIONS)), rng.random()))
        hands, flags = (self._spelling, self._session, self._signing)[kind](rng)
        hands = np.pad(hands, ((0, GONE_TICKS + 1), (0, 0), (0, 0), (0, 0)), constant_values=np.nan)
        (model := _ctc_model(models)).reset()
        ticks = [(row, model.step(row)) for row in features(scored(hands, models, rng), hands)]
        return ticks, np.pad(flags, ((0, GONE_TICKS + 1), (0, 0)), "edge")

    def _session(self, rng: np.random.Generator) -> Episode:
        """A session like those that the CTC model learns from, in English, and with signs among its words."""

        def script() -> Iterator[Step]:
            for step in session(self._word, style, rng):
                yield step
                if isinstance(step, str) and step in (" ", LOWER) and rng.random() < _SIGN_AFTER_A_WORD:
                    yield self._gesture(rng)[0]
                    if rng.random() < 0.6:
                        yield LOWER

        style = any_style(rng)
        return _cropped(*self._performed(script(), rng, style, TICKS * TICK_S), rng)

    def _word(self, rng: np.random.Generator) -> str:
        return self.texts.common_word(rng) if rng.random() < 0.7 else self.texts.word(rng)

    def _spelling(self, rng: np.random.Generator) -> Episode:
        if rng.random() < self.spelled_share:
            return _replayed(self.spelled[int(rng.integers(len(self.spelled)))], True, rng.uniform(0.5, 1.1), rng)
        kind, style, texts = rng.uniform(0.05, 1), any_style(rng), self.texts
        words = [self._word(rng) for _ in range(8)]
        script: list[Step] = spell(" ".join(words))
        if kind < 0.125:
            script = [str(rng.choice(["j", "z", TEN])), rng.uniform(0, 0.5)]
            style = replace(random_style(rng, rng.uniform(12, 70)), accent=0.2)
        elif kind < 0.33:  # A lone letter is formed with care.
            script = [*spell(rng.choice([*LETTERS, *"aighpq1345578"])), rng.uniform(0.1, 0.7)]
            style = replace(style, accent=0.2 * style.accent, unevenness=style.unevenness * rng.random())
        elif kind < 0.4:  # A learner's is not always clear, but is held for long.
            script = [*spell(rng.choice([*LETTERS, *"jzjzghpq"])), rng.uniform(1, 3)]
            style = replace(random_style(rng, rng.uniform(4, 12)), accent=rng.uniform(0.3, 1.2))
        elif kind < 0.75:  # A word is often one brisk movement.
            while kind < 0.47 and not re.fullmatch(r".{0,2}(.)\1.?", words[0]):  # A double is much like a sign.
                words[0] = texts.common_word(rng)
            script = spell(min(words[: 1 + (kind > 0.6)], key=lambda word: len(word) + 9 * (len(word) == 1)))
            style = replace(random_style(rng, 8 + 75 * rng.random() ** 1.2), unevenness=rng.uniform(0.6, 1))
            style = tidier(style, rng)
        elif kind < 0.78:
            script = [str(rng.choice(COMMAND_SHAPES)), *spell(texts.word(rng)[:3])]
        elif kind > 0.9:
            script = [*spell(words[0][:5]), self._gesture(rng)[0]][:: rng.choice([-1, 1])]
        hands, spans = self._performed(script, rng, style)
        if rng.random() < 0.3:  # The other hand rests, on the desk or under the chin.
            place = rng.uniform((-5, -1.5 if rng.random() < 0.15 else 2, 0), (5, 6, 0))
            sway = rng.uniform(0, 0.15) * wander(rng, (len(hands), 3), 12)
            hands[:, 1] = _glimpsed(np.tile((place + sway)[:, None], (1, 21, 1)), rng)
        return _cropped(hands, spans, rng)

    def _signing(self, rng: np.random.Generator) -> Episode:
        def take() -> np.ndarray:
            takes = self.signs[int(rng.integers(len(self.signs)))]
            return takes[int(rng.integers(len(takes)))]

        if (kind := rng.random()) < 0.06 and self.signs:
            return _replayed(take(), False, rng.uniform(0.7, 1.4), rng)
        if kind < 0.27:
            return _cropped(*self._performed([str(rng.choice([*FIDGETS, *["fiddle"] * 8]))], rng), rng)
        letter = self.repertoire.posture(str(rng.choice(LETTERS)), rng) if kind > 0.33 else None
        gesture, apart = (kind < 0.46 and self.signs and _recorded_gesture(take(), letter, rng)) or self._gesture(rng)
        more = [self._gesture(rng)[0] for _ in range(rng.choice([0, 1, 3], p=[0.85, 0.1, 0.05]))]
        hands, spans = self._performed([gesture, *more], rng)
        start = (spans[0].arrive_s + gesture.held_s[0]) * TICKS_PER_S
        phase = np.clip((np.arange(len(hands)) - start) / (gesture.duration_s * TICKS_PER_S), 0, 1)
        hands[:, 1] = _glimpsed(hands[:, 0] + resampled(apart, phase * (len(apart) - 1))[:, None], rng)
        return _cropped(hands, spans, rng)

    def _gesture(self, rng: np.random.Generator) -> tuple[Gesture, np.ndarray]:
        """A made-up sign, and where the other hand is from the first (frames, 3)."""
        lead = lettered_sign(lambda shape: hands_of(self.repertoire.posture(shape, rng, rng.random() < 0.3))[0], rng)
        path, kind = palm_centre(lead) * (1, 1, 0), rng.random()
        if kind < 0.2:  # It mirrors the first.
            apart = (rng.uniform(1, 4), rng.normal(0, 0.3), 0) - 2 * path * (1, rng.random() < 0.25, 0)
        else:  # It is a base for the first, or takes no part.
            apart = rng.normal((0.8, 1.2, 0), (0.8, 1, 0)) - path + (np.nan if kind > 0.45 else 0)
        held_s = 0.55 * rng.random() ** 1.5, 0.7 * rng.random() ** 1.5
        return Gesture(lead, float(np.exp(rng.uniform(np.log(0.3), np.log(1.6)))), held_s), apart

    def _performed(
        self, script: Iterable[Step], rng: np.random.Generator, style: Style | None = None, until_s: float = _LONGEST_S
    ) -> tuple[np.ndarray, list[Span]]:
        style, sway = style or any_style(rng), rng.random() ** 1.5
        points, spans = performed(chain(script, [LOWER]), style, self.repertoire, rng, until_s, sway)
        return np.stack([points, np.full_like(points, np.nan)], axis=1), spans


_ctc_model = cache(CtcModel)


def moments(ticks: Heard, flags: np.ndarray, letters: LetterModel, rng: np.random.Generator) -> Moments | None:
    emits = np.array([each.tokens.argmax() > 1 for _, each in ticks])
    starts = [0, *(at + 1 for at, (_, each) in enumerate(ticks) if each.gap)]
    seen = [at for at, (row, each) in enumerate(ticks) if row[SEEN] and not each.gap]
    # A verdict is on what was last read, and anything else on what the hand has just done.
    about = {at: at - 2 for at in seen} | {
        end - 1: start + np.flatnonzero(emits[start:end])[-1] - LOOKAHEAD_TICKS // 2
        for start, end in pairwise(starts)
        if emits[start:end].any()
    }
    if not seen:
        return None
    chosen = [*rng.choice(seen, _MOMENTS - _ENDINGS), *rng.choice(sorted(about.keys() - {*seen}) or seen, _ENDINGS)]
    movement, summaries = Movement(letters), {}
    for at, (row, posteriors) in enumerate(ticks[: max(chosen) + 1]):
        movement.add(row, posteriors)
        if at in chosen and (summary := movement.summary(posteriors.gap)) is not None:
            summaries[at] = summary
        movement = Movement(letters) if posteriors.gap else movement
    if summaries.keys() != {*chosen}:
        return None
    return Moments(np.array([summaries[at] for at in chosen]), flags[[max(about[at], 0) for at in chosen]])


def _recorded_gesture(
    take: np.ndarray, letter: np.ndarray | None, rng: np.random.Generator
) -> tuple[Gesture, np.ndarray] | None:
    """The middle of a recorded sign, to be raised, lowered and filmed as generated spelling is. With a `letter`'s
    posture, the arm and wrist move as they did, and the hand has that shape."""
    take = take[np.isfinite(take[:, 0, 0, 0])]
    if len(take) < 8:
        return None
    take = take / np.median(palm_size(take[:, 0]))
    height = palm_centre(take[:, 0])[:, 1]
    up = np.flatnonzero(height < np.median(height) + 0.7)
    take = take[up[0] : up[-1] + 2]
    right = np.isclose(as_right_hand(take[:, 0]), normalised(take[:, 0]), atol=1e-4).all(axis=(1, 2)).mean() > 0.5
    lead = take[:, 0] * (1 if right else -1, 1, 1)
    if letter is not None:
        recorded, postures = postures_of(lead), np.tile(letter, (len(lead), 1, 1))
        usual = recorded[:, TURN].mean(axis=0)
        postures[:, TURN] = recorded[:, TURN] + rng.uniform(0.4, 1) * (letter[TURN] - usual)
        postures[:, PLACE] = recorded[:, PLACE] * rng.uniform(0.5, 1)
        poses, places = hands_of(postures)
        lead = poses + (places * (1, 1, 0))[:, None]
    duration_s = len(take) / TICKS_PER_S * rng.uniform(0.7, 1.3)
    return Gesture(lead, duration_s, (0, 0.4 * rng.random() ** 2)), palm_centre(take[:, 1] - take[:, 0])


def _cropped(hands: np.ndarray, spans: list[Span], rng: np.random.Generator) -> Episode:
    """The tracker may find a hand only once it is up, and lose it as soon as it drops."""
    truth = np.zeros((len(hands), 2))
    for span in spans:
        if span.name == LOWER:
            low = round(span.arrive_s * TICKS_PER_S)
            truth[low + _VERDICT_TICKS :, 0] = truth[low:, 1] = 0
        else:
            truth[round(span.start_s * TICKS_PER_S) :] = span.name != GESTURE, span.name == GESTURE
    start_s = rng.uniform(spans[0].arrive_s - 0.15, spans[0].arrive_s + 0.05) if rng.random() < 0.4 else 0.2
    if spans[0].prelude and rng.random() < 0.3:  # A stroke may begin on the way up.
        start_s = spans[0].leave_s - rng.uniform(0, 0.1)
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
    return hands.astype(np.float32), np.tile((spelling, 0 if spelling else np.nan), (len(hands), 1)).astype(float)
