"""Leans the scores toward one signer's own handshapes, in two steps.

A form that the signer held on purpose is theirs, whatever the networks make of it, so between such forms the nearest
decides. Then a correction is fitted around all their hands, the passing ones of quick spelling included. Typical hands
hold that in place wherever the signer has shown nothing.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.geometry import bones, joints, unit
from signkeys.core.network import softmax
from signkeys.core.scores import BENT_V, COMMAND_SHAPES, INDEX, LETTERS, OTHER, SHAPES, Scores
from signkeys.recognition.likeness import MIRROR, distances, likeness_in, on_another_day
from signkeys.recognition.skeleton import SkeletonHead

_DRAWS, _CENTRES, _LANDMARKS, _STEPS = 1200, 256, 360, 60
_UNBENT = (-0.06, 0.6)  # A hooked finger may be this much straighter in a word than it was alone.
_SHARPNESS, _FLOOR = 6.0, 1e-3
_MIXED_UP = (0.2, 0.6)  # How much of a form the networks take for another shape, from harmless to wholly.
_USUAL = (0.03, 0.12)  # How much of it they take for its own shape, from a form of one's own to the usual one.
# How far from a held form a hand is taken for it, as `Likeness` measures.
_REACH, _REACH_INTO_FIRM, _REACH_INTO_SPARE, _FADES = 1.8, 1.0, 1.4, 0.5
_WIDTH, _STIFFNESS = 3.0, 0.03
# A shape's typical hands weigh as this many examples.
_TYPICAL, _TYPICAL_OF_RECORDED = 8.0, 0.05
_SPARE = np.isin(SHAPES, (*"378", BENT_V, OTHER))
"""Shapes that a signer's own letter may take over."""
_SIGNS = np.isin(SHAPES, (*LETTERS, *"14", *COMMAND_SHAPES))
"""The correction only decides among these. Otherwise every hand between two letters would become a letter."""


class Example(NamedTuple):
    """One time that the signer showed a shape."""

    shape: str
    hands: np.ndarray
    """(frames, 21, 3)"""
    held: bool


class Calibration:
    def __init__(self, examples: Sequence[Example], models: Path, replaced: Collection[str] = ()) -> None:
        """The usual form of a shape in `replaced` stops counting."""
        rng, self._likeness = np.random.default_rng(0), likeness_in(models)
        self._replaced = [INDEX[each] for each in replaced]
        drawn = [examples[at] for at in np.resize(_in_turns(examples), max(_DRAWS, len(examples)))]
        hands = np.array([rng.choice(each.hands) for each in drawn])
        shape = np.array([INDEX[each.shape] for each in drawn])
        varied = on_another_day(_unbent(hands, rng), rng)
        places, read = self._likeness.places(varied), self._without_replaced(SkeletonHead(models)(varied))

        self._learn_held_forms(hands, shape, np.array([each.held for each in drawn]), read)

        typical_places, typical_read = _typical(models)
        wanted, _ = _among_signs(typical_read := self._without_replaced(typical_read))
        forms = len(wanted) // len(SHAPES)
        typical_weights = np.where(self._firm, _TYPICAL, _TYPICAL_OF_RECORDED).repeat(forms) / forms
        # A letter counts by the root of its examples, so that E does not outweigh Q.
        weights = np.sqrt(len(examples) / len(drawn) / np.bincount(shape)[shape])
        self._centres, places = places[:_CENTRES], np.vstack([places, typical_places])
        shares, total = _among_signs(self._by_held_forms(places, np.vstack([read, typical_read])))
        self._corrections = _regressed(
            self._nearness(places),
            np.log(shares + _FLOOR),
            np.vstack([np.eye(len(SHAPES))[shape][:, _SIGNS], wanted]),
            np.append(weights, typical_weights) * total[:, 0],
        )

    def applied(self, scores: Scores) -> Scores:
        return replace(scores, shapes=self.rescored(scores.points[None], scores.shapes[None])[0])

    def rescored(self, points: np.ndarray, shapes: np.ndarray) -> np.ndarray:
        """(N, SHAPES) for hands (N, 21, 3), given what the networks made of them."""
        places = self._likeness.places(points)
        shapes = self._by_held_forms(places, self._without_replaced(shapes))
        shares, total = _among_signs(shapes)
        shapes[:, _SIGNS] = total * softmax(np.log(shares + _FLOOR) + self._nearness(places) @ self._corrections)
        return shapes

    def _learn_held_forms(self, hands: np.ndarray, shape: np.ndarray, held: np.ndarray, read: np.ndarray) -> None:
        order = np.argsort(shape[:_LANDMARKS], kind="stable")
        self._recorded, self._starts = np.unique(shape[order], return_index=True)
        self._landmarks = self._likeness.places(np.stack([hands[order], hands[order] * MIRROR], 1).reshape(-1, 21, 3))
        chances = np.array([read[shape == each, each].mean() for each in self._recorded])
        self._usual = np.interp(chances, _USUAL, (0, 1))
        """How far the signer's form is the usual one. Beside a form of their own, the usual one goes on working."""
        own = [each for each in self._recorded[self._usual > 0] if SHAPES[each] in LETTERS] + self._replaced
        self._firm = ~_SPARE & ~np.isin(np.arange(len(SHAPES)), own)
        """Shapes that must go on working in their usual forms."""
        mixed_up = np.zeros((len(self._recorded), len(SHAPES)))
        for at, each in enumerate(self._recorded):
            its = shape == each
            on_purpose = np.where(_SPARE, 1, held[its].mean())
            mixed_up[at] = on_purpose * np.interp(read[its].mean(axis=0), _MIXED_UP, (0, 1))
            mixed_up[at, each] = 0
        self._mixed_up = mixed_up.astype(np.float32)
        self._reach = np.select([self._firm, _SPARE], [_REACH_INTO_FIRM, _REACH_INTO_SPARE], _REACH)
        self._sharpness = _SHARPNESS * held.mean()

    def _by_held_forms(self, places: np.ndarray, shapes: np.ndarray) -> np.ndarray:
        apart = np.minimum.reduceat(distances(places, self._landmarks), 2 * self._starts, axis=1)
        claims = np.clip((self._reach - apart[..., None]) / _FADES, 0, 1) * self._mixed_up
        own = shapes[:, self._recorded] * self._usual + (claims @ shapes[..., None])[..., 0]
        familiar = np.clip((_REACH - apart.min(axis=1, keepdims=True)) / _FADES, 0, 1)
        shares = softmax(np.log(own + _FLOOR) - self._sharpness * familiar * apart)
        shapes = shapes * (1 - _SPARE * claims.max(axis=1))
        shapes[:, self._recorded] *= 1 - self._usual
        shapes[:, self._recorded] += own.sum(axis=1, keepdims=True) * shares
        return shapes / shapes.sum(axis=1, keepdims=True)

    def _nearness(self, places: np.ndarray) -> np.ndarray:
        return np.exp(-distances(places, self._centres) / _WIDTH)

    def _without_replaced(self, shapes: np.ndarray) -> np.ndarray:
        shapes = shapes.copy()
        shapes[:, INDEX[OTHER]] += shapes[:, self._replaced].sum(axis=1)
        shapes[:, self._replaced] = 0
        return shapes


@cache
def _typical(models: Path) -> tuple[np.ndarray, np.ndarray]:
    """The typical hands' places, and what tier 1 makes of them."""
    hands = on_another_day(likeness_in(models).typical.reshape(-1, 21, 3), np.random.default_rng(0))
    return likeness_in(models).places(hands), SkeletonHead(models)(hands)


def _among_signs(shapes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each one's share, and the chance that it is any of them."""
    total = shapes[:, _SIGNS].sum(axis=1, keepdims=True) + 1e-9
    return shapes[:, _SIGNS] / total, total


def _in_turns(examples: Sequence[Example]) -> np.ndarray:
    """Each shape's last example, then each one's last but one, and so on: any first few then have every shape."""
    shapes = [each.shape for each in examples]
    return np.argsort([shapes[at:].count(shape) for at, shape in enumerate(shapes)], kind="stable")


def _unbent(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    parts = bones(hands)
    fingers = parts[:, 5:].reshape(-1, 4, 4, 3)
    along = unit(fingers)
    knuckle, middle = ((along[:, :, :1] * along[:, :, [bone]]).sum(axis=-1, keepdims=True) for bone in (1, 2))
    stands_out = np.clip(2 * knuckle - 0.8, 0, 1) * np.clip(2 * middle + 1, 0, 1)
    share = rng.uniform(*_UNBENT, stands_out.shape) * stands_out
    along[:, :, 2:] = unit(along[:, :, 2:] + share * (along[:, :, 1:2] - along[:, :, 2:]))
    parts[:, 5:] = (along * np.linalg.norm(fingers, axis=-1, keepdims=True)).reshape(-1, 16, 3)
    return joints(parts)


def _regressed(nearness: np.ndarray, logits: np.ndarray, wanted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Kernel logistic regression: what each centre adds to the logits. The first rows are the centres themselves."""
    centres = nearness.shape[1]
    spreads, axes = np.linalg.eigh(nearness[:centres].astype(float))
    basis = axes / np.sqrt(np.abs(spreads) + 1e-3)
    features, logits, wanted, weights = (
        each.astype(np.float32) for each in (nearness @ basis, logits, wanted, weights[:, None])
    )
    # The curvature is never above this, so a step of its inverse is safe.
    step = np.linalg.inv((features * weights).T @ features / 4 + _STIFFNESS * np.eye(centres, dtype=np.float32))
    fitted, speed = np.zeros((2, centres, wanted.shape[1]), np.float32)
    for _ in range(_STEPS):
        ahead = fitted + 0.9 * speed
        errors = weights * (softmax(logits + features @ ahead) - wanted)
        speed = 0.9 * speed - step @ (features.T @ errors + _STIFFNESS * ahead)
        fitted += speed
    return (basis @ fitted).astype(np.float32)
