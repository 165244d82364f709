"""Learns from `train/text` which mark follows a sentence so far."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from signkeys.core.network import softmax
from signkeys.text.punctuation import BUCKETS, MARKS, WEIGHT_STEP, features, tokens
from signkeys.training.language import corpus_lines

_CHAT_TIMES = 4  # This, the rate, and leaving out Common Voice were chosen on a fifth of the chat, held out.
_ROUNDS, _BATCH, _RATE = 2, 512, 0.07
_NO_MARK, _ANY_END = len(MARKS), len(MARKS) + 1
_ALLOWED = np.vstack([np.eye(_NO_MARK + 1), [*(mark != "," for mark in MARKS), False]])
"""What each label leaves open. Chat often ends with no mark, where any but a comma might have stood."""


def train_punctuation(text: Path, rng: np.random.Generator, effort: float, out: Path) -> None:
    lines = corpus_lines(text, "chat") * _CHAT_TIMES + corpus_lines(text, "tatoeba")
    np.savez_compressed(out / "punctuation.npz", weights=fitted(lines[:: max(1, round(1 / effort))], rng))


def fitted(lines: Iterable[str], rng: np.random.Generator) -> np.ndarray:
    """(buckets, marks) log odds against no mark, in steps. It is logistic regression, by AdaGrad."""
    examples = np.array([each for line in lines for each in _examples(line)], np.int32)
    weights, squares = np.zeros((BUCKETS, len(MARKS))), np.full((BUCKETS, len(MARKS)), 0.1)
    for _ in range(_ROUNDS):
        for batch in np.array_split(rng.permutation(examples), len(examples) // _BATCH + 1):
            rows, allowed = batch[:, :-1], _ALLOWED[batch[:, -1]]
            chances = softmax(np.pad(weights[rows].sum(axis=1), ((0, 0), (0, 1))))
            errors = chances - allowed * chances / (allowed * chances).sum(axis=1, keepdims=True)
            np.add.at(squares, rows, errors[:, None, :-1] ** 2)
            np.subtract.at(weights, rows, _RATE * errors[:, None, :-1] / np.sqrt(squares[rows]))
    return np.clip(np.round(weights / WEIGHT_STEP), -127, 127).astype(np.int8)


def _examples(line: str) -> Iterator[list[int]]:
    """Each word's features, and then its label."""
    found, start = tokens(line), 0
    for end, (word, following) in enumerate(pairwise([*found, "\n"]), 1):
        if word[0].isalnum():
            label = MARKS.index(following) if following in MARKS else _ANY_END if following == "\n" else _NO_MARK
            yield [*features(found[start:end]), label]
        elif word != ",":
            start = end
