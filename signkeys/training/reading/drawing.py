"""Draws many examples on all the cores. Each lot has its own seed, so their number changes nothing."""

from collections.abc import Callable
from functools import partial

import numpy as np

from signkeys.evaluation.parallel import in_parallel

_LOT = 400
Draw = Callable[[np.random.Generator], tuple[np.ndarray, ...]]


def drawn(draw: Draw, count: int, rng: np.random.Generator, description: str) -> list[np.ndarray]:
    """Each of an example's arrays, stacked."""
    sizes = [min(_LOT, count - start) for start in range(0, count, _LOT)]
    jobs = [partial(_lot, draw, *each) for each in zip(sizes, rng.spawn(len(sizes)), strict=True)]
    return [np.concatenate(each) for each in zip(*in_parallel(jobs, description), strict=True)]


def _lot(draw: Draw, count: int, rng: np.random.Generator) -> list[np.ndarray]:
    return [np.array(each) for each in zip(*(draw(rng) for _ in range(count)), strict=True)]
