"""Writes files of lessons. It needs no TensorFlow, so every core can run it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.reading.lessons import Lesson, lesson
from signkeys.training.reading.texts import Texts
from signkeys.training.spelling.lessons import lessons_in
from signkeys.training.spelling.sources import Source


def prepare_real(source: Source, copies: int, models: Path, file: Path, rng: np.random.Generator) -> None:
    _save([each for take in source.takes() for each in lessons_in(take, copies, models, rng)], file)


def prepare_generated(
    repertoire: Repertoire, texts: Texts, count: int, models: Path, file: Path, rng: np.random.Generator
) -> None:
    _save([lesson(repertoire, texts, models, rng) for _ in range(count)], file)


def _save(lessons: Sequence[Lesson], file: Path) -> None:
    """Whole or not at all, since a file that is there is not made again."""
    arrays = {name: np.array([getattr(each, name) for each in lessons]) for name in Lesson._fields}
    np.savez(part := file.with_suffix(".part.npz"), allow_pickle=False, **arrays)
    part.replace(file)
