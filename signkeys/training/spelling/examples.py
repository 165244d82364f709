"""Turns a recording whose text is known into examples, as if the synthetic signer had performed it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from signkeys.capture.takes import LandmarkTake
from signkeys.core.geometry import rotation
from signkeys.core.scores import FLAT
from signkeys.core.signs import SPACE, signs_of
from signkeys.decoding.alignment import held_in, stretches
from signkeys.decoding.ctc_model import TOKENS
from signkeys.decoding.features import FOR_THE_READER, GONE_TICKS, features
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.synthetic.performer import LOWER, Span
from signkeys.synthetic.style import Style
from signkeys.tracking.recorded import follow_recorded
from signkeys.training.reading.examples import TICKS, TrainingExample, labelled
from signkeys.training.reading.signers import resampled, tier_1

_PRELUDES = {"j": "i", "z": "1"}
_MARKED_GAP_TICKS, _OVERLAP_TICKS = 3, 40


def examples_in(take: LandmarkTake, copies: int, models: Path, rng: np.random.Generator) -> Iterator[TrainingExample]:
    """Each copy is at another angle and pace, and by either hand. The reader in `models` finds the characters."""
    signs, hands = signs_of(take.text or ""), leading_hand(take)
    if not (spans := _spans(signs, held_in(tier_1(models)(np.nan_to_num(hands[:, 0])), hands, models))):
        return
    for _ in range(copies):
        copy, timed = _at_speed(hands, spans, np.exp(rng.normal(0, 0.12)))
        copy = (
            copy @ rotation(*rng.normal(0, 6, 3)) * np.exp(rng.normal(0, (0.07, 0, 0.15))) * (rng.choice([-1, 1]), 1, 1)
        )
        for start in range(0, max(len(copy) - _OVERLAP_TICKS, 1), TICKS - _OVERLAP_TICKS):
            part = copy[start : start + TICKS].astype(np.float32)
            part = np.pad(part, ((0, TICKS - len(part)), (0, 0), (0, 0), (0, 0)), constant_values=np.nan)
            ticks = features(tier_1(models)(np.nan_to_num(part[:, 0])), part)[:, FOR_THE_READER]
            its = [each for each in timed if each.leave_s * TICKS_PER_S > start]
            example = labelled(ticks, its, start, np.flatnonzero(np.isfinite(part[:, 0, 0, 0])))
            # Nothing is known of what the hand did after the recording.
            yield example._replace(
                length=np.minimum(example.length, len(copy) - start + GONE_TICKS - 2, dtype=np.int32)
            )


def leading_hand(take: LandmarkTake) -> np.ndarray:
    """(ticks, 2, 21, 3) with the other hand left out."""
    frames = np.full_like(take.hands, np.nan)
    for frame, (lead, _) in zip(frames, follow_recorded(take.hands, take.fps), strict=True):
        frame[0] = lead.points if lead else np.nan
    return resampled(frames, np.arange(0, len(frames) - 1, take.fps / TICKS_PER_S))


def _at_speed(frames: np.ndarray, spans: list[Span], speed: float) -> tuple[np.ndarray, list[Span]]:
    """A performance and its spans, played faster or slower."""

    def timed(span: Span) -> Span:
        times = {name: getattr(span, name) / speed for name in ("start_s", "arrive_s", "leave_s")}
        return replace(span, **times, style=replace(span.style, wpm=span.style.wpm * speed))

    return resampled(frames, np.arange(0, len(frames) - 1, speed)), list(map(timed, spans))


def _spans(signs: list[str], held: np.ndarray) -> list[Span]:
    """A character that the reader has no token for, such as @, is to be passed over in silence."""
    runs, opens = list[tuple[str, int, bool]](), False
    for sign, same in groupby(signs):
        if sign in TOKENS:
            runs.append((sign, len(list(same)), opens))
        opens = sign == SPACE
    found = stretches(held, [sign for sign, _, _ in runs])
    if not found:
        return []
    style = Style(wpm=len(signs) / 5 / ((found[-1].stop - found[0].start) * TICK_S / 60))
    spans, left_s, flat = list[Span](), 0.0, held[:, TOKENS.index(FLAT)] > 0.5

    def gap(until: int) -> bool:
        """A text does not say whether a gap was marked, so the reader is believed."""
        start = round(left_s * TICKS_PER_S)
        ticks = start + np.flatnonzero(flat[start:until])
        if marked := len(ticks) >= _MARKED_GAP_TICKS:
            spans.append(Span(LOWER, left_s, (ticks[0] + GONE_TICKS / 3) * TICK_S, ticks[-1] * TICK_S, style))
        return marked

    for (sign, count, opens), ticks in zip(runs, found, strict=True):
        opens = opens and not gap(ticks.start)
        if sign in _PRELUDES:
            middle_s = (left_s + ticks.start * TICK_S) / 2
            spans.append(Span(_PRELUDES[sign], left_s, (left_s + middle_s) / 2, middle_s, style, True, opens))
            opens = False
        edges_s = np.linspace(ticks.start + 1, ticks.stop, count + 1) * TICK_S
        for at in range(count):
            spans.append(Span(sign, left_s, edges_s[at], edges_s[at + 1], style, opens_word=opens and not at))
            left_s = edges_s[at + 1]
    gap(len(held))
    return spans
