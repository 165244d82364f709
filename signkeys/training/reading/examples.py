"""Generated spelling, with the tokens that the CTC model should report and when it may."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.scores import FLAT, INDEX, LETTERS
from signkeys.decoding.ctc_model import LOOKAHEAD_TICKS, SOONEST_TICKS, TOKENS
from signkeys.decoding.features import FOR_THE_READER, GONE_TICKS, features
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.synthetic.performer import LOWER, Span
from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.reading.sessions import session
from signkeys.training.reading.signers import RUNS_ON_WPM, any_style, performed, scored
from signkeys.training.reading.texts import Texts

TICKS, MOST_TOKENS = 384, 72
# In a long hold the model may wait, to see whether the shape is only a stop on the way. By the signer's time a letter.
_WAIT_TICKS = {1.0: 20, 4.0: 60}
_EARLY_TICKS = LOOKAHEAD_TICKS - SOONEST_TICKS  # Any sooner, and the network never learns to wait for what follows.
_TOKEN_OF = {token: at for at, token in enumerate(TOKENS)} | {LOWER: TOKENS.index(FLAT)}


class TrainingExample(NamedTuple):
    ticks: np.ndarray
    """(TICKS, features)"""
    tokens: np.ndarray
    """(MOST_TOKENS,) places in `TOKENS`, and then zeros."""
    windows: np.ndarray
    """(MOST_TOKENS, 3) for each token, the first tick that may report it, the one that should, and the last."""
    length: np.ndarray
    """How many of the ticks count."""
    flags: np.ndarray
    """(TICKS, 2) the truth of `Posteriors.hurried` and `opens_word`, or NaN where it does not count."""
    shown: np.ndarray
    """(TICKS,) the token that the hand was holding a moment ago, or 0 where it was on its way between two."""


def example(repertoire: Repertoire, texts: Texts, models: Path, rng: np.random.Generator) -> TrainingExample:
    style = any_style(rng)
    points, spans = performed(session(texts.word, style, rng), style, repertoire, rng, TICKS * TICK_S + 2.5)
    spans = _cut(points, spans, rng)
    start = _start(spans, rng)
    points = points[start : start + TICKS]
    hands = np.stack([points, np.full_like(points, np.nan)], axis=1)
    ticks = features(scored(hands, models, rng), hands)[:, FOR_THE_READER]
    spans = [each for each in spans if each.name in _TOKEN_OF and each.leave_s * TICKS_PER_S > start]
    if rng.random() < 0.1:
        spans = _calibrated(ticks, spans, rng)
    return labelled(ticks, spans, start, np.flatnonzero(np.isfinite(points[:, 0, 0])))


def _start(spans: list[Span], rng: np.random.Generator) -> int:
    """A hand is often found only once it is up."""
    first = spans[0]
    late_s = first.arrive_s + (
        rng.uniform(0, first.leave_s - first.arrive_s) if rng.random() < 0.4 else -rng.uniform(0, 0.4)
    )
    return min(round(late_s * TICKS_PER_S) - 1, 2 * TICKS_PER_S - 1) if rng.random() < 0.5 else int(rng.integers(9))


def _cut(points: np.ndarray, spans: list[Span], rng: np.random.Generator) -> list[Span]:
    """Hides some rises, as a tracker does that finds a hand only once it is up, and some of the drops before them.
    An unseen drop is a lowered hand only once that has been gone for long enough."""
    spans, hides = spans.copy(), rng.choice([0, 0.5, 1], p=[0.35, 0.35, 0.3])
    for at, (span, following) in enumerate(pairwise(spans)):
        if span.name == LOWER and rng.random() < hides:
            start, low, up = (round(each * TICKS_PER_S) for each in (span.start_s, span.arrive_s, following.arrive_s))
            end = up - int(rng.integers(1, 6))
            if end - start > GONE_TICKS and rng.random() < 0.35:
                points[start:end] = np.nan
                spans[at] = replace(span, arrive_s=(start + GONE_TICKS - LOOKAHEAD_TICKS) * TICK_S)
            else:
                points[low - int(rng.integers(3)) : end] = np.nan
    return spans


def _calibrated(ticks: np.ndarray, spans: list[Span], rng: np.random.Generator) -> list[Span]:
    """Swaps a few letters' scores and names. So where a calibration is at odds with the pose, it is believed."""
    letters = rng.choice(LETTERS, 4, replace=False).tolist()
    ticks[:, [INDEX[each] for each in letters]] = ticks[:, [INDEX[each] for each in letters[::-1]]]
    swapped = dict(zip(letters, letters[::-1], strict=True))
    return [replace(each, name=swapped.get(each.name, each.name)) for each in spans]


def labelled(ticks: np.ndarray, spans: list[Span], start: int, in_view: np.ndarray) -> TrainingExample:
    tokens, windows = np.zeros(MOST_TOKENS, np.int32), np.zeros((MOST_TOKENS, 3), np.int32)
    flags, length, count = np.full((TICKS, 2), np.nan, np.float16), TICKS, 0
    shown = np.zeros(TICKS, np.int8)
    for span in spans:
        set_out, arrive, leave = (each * TICKS_PER_S - start for each in (span.start_s, span.arrive_s, span.leave_s))
        token, arrive = _TOKEN_OF[span.name], max(arrive, 0)
        formed = arrive + min((leave - arrive) / 2, 1)
        due = round(arrive if span.name == LOWER else formed + LOOKAHEAD_TICKS)
        first = round(due - _EARLY_TICKS - min(0.15 * (arrive - set_out), 3) if span.name != LOWER else max(set_out, 0))
        wait = np.interp(span.style.letter_s, list(_WAIT_TICKS), list(_WAIT_TICKS.values()))
        last = round(formed + np.clip(leave - formed - 1, 0, wait) + LOOKAHEAD_TICKS)
        back = int(in_view.searchsorted(arrive - 1))
        seen_tick, back_tick = (
            in_view[back - 1] if back else -GONE_TICKS,
            in_view[back] if back < len(in_view) else TICKS,
        )
        if span.name != LOWER and back_tick > leave + 1:  # It is guessed at only if the hand is back at once.
            if back_tick - seen_tick > GONE_TICKS:
                continue
            first, last = max(back_tick, first), max(last, back_tick + LOOKAHEAD_TICKS - 2)
        last = max(last, windows[count - 1, 2] + 1)
        if count and TOKENS[token] == FLAT == TOKENS[tokens[count - 1]]:
            continue
        if first < TICKS - 3 * LOOKAHEAD_TICKS:
            last = min(last, TICKS - 1)
        if last >= TICKS or count == MOST_TOKENS:
            length = min(first, TICKS)
            break
        tokens[count], windows[count], count = token, (first, due, last), count + 1
        shown[max(round(arrive) + LOOKAHEAD_TICKS - 3, 0) : round(leave) + LOOKAHEAD_TICKS - 1] = token
        flags[first:, 0] = np.interp(span.style.wpm, RUNS_ON_WPM, (0, 1))
        flags[first : last + 1, 1] = span.opens_word
    flags[length:] = np.nan
    return TrainingExample(ticks.astype(np.float16), tokens, windows, np.array(length, np.int32), flags, shown)
