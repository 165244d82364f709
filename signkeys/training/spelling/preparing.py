"""Prepares real spelling for each model that learns from it. It needs no TensorFlow, so every core can run it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from signkeys.core.scores import COMMAND_SHAPES, INDEX, SHAPES
from signkeys.decoding.alignment import align
from signkeys.decoding.ticks import TICKS_PER_S
from signkeys.engine.scorer import watch_take
from signkeys.recognition.recogniser import Recogniser
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.poses import Poses
from signkeys.training.reading.examples import TrainingExample, example
from signkeys.training.reading.texts import Texts
from signkeys.training.spelling.examples import examples_in, leading_hand
from signkeys.training.spelling.sources import Source

_FRAMES_A_LETTER, _OPENING_TICKS = 3, 6 * TICKS_PER_S


def prepare_poses(source: Source, phrases: int, models: Path, file: Path) -> None:
    """A few frames from the middle of each letter of the first phrases, by forced alignment. A frame that reads as a
    command is left out, so that no command is lost."""
    recogniser, rows = Recogniser(models), []
    for take in islice(source.takes(), phrases):
        for found in align(take.text or "", watch_take(take, recogniser), models):
            frames = [each for each in found.frames if SHAPES[each.shapes.argmax()] not in COMMAND_SHAPES]
            some = frames[:: -(-len(frames) // _FRAMES_A_LETTER) or 1] if found.letter in INDEX else []
            rows += [(each.points, INDEX[found.letter], take.signer or "") for each in some]
    points, shape, signer = ([row[at] for row in rows] for at in range(3))
    hands = as_right_hand(np.array(points)) if rows else np.zeros((0, 21, 3))
    _save(vars(Poses(hands, np.array(shape, int), np.array(signer, str))), file)


def prepare_real(source: Source, copies: int, models: Path, file: Path, rng: np.random.Generator) -> None:
    _save(_stacked([each for take in source.takes() for each in examples_in(take, copies, models, rng)]), file)


def prepare_generated(
    repertoire: Repertoire, texts: Texts, count: int, models: Path, file: Path, rng: np.random.Generator
) -> None:
    _save(_stacked([example(repertoire, texts, models, rng) for _ in range(count)]), file)


def openings(source: Source, phrases: int) -> list[np.ndarray]:
    """The first seconds of the first phrases, from when the hand is seen, for the spelling detector."""
    takes = map(leading_hand, islice(source.takes(), phrases))
    return [each[np.isfinite(each[:, 0, 0, 0]).argmax() :][:_OPENING_TICKS] for each in takes]


def _stacked(examples: Sequence[TrainingExample]) -> dict[str, np.ndarray]:
    return {name: np.array([getattr(each, name) for each in examples]) for name in TrainingExample._fields}


def _save(arrays: dict[str, np.ndarray], file: Path) -> None:
    """Whole or not at all, since a file that is there is not made again."""
    np.savez(part := file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
    part.replace(file)
