"""Draws many examples on all the cores. Each lot has its own seed, so their number changes nothing."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2
import numpy as np

from signkeys.evaluation.progress import progress

_LOT = 400
Draw = Callable[[np.random.Generator], tuple[np.ndarray, ...]]


def drawn(draw: Draw, count: int, rng: np.random.Generator, description: str) -> list[np.ndarray]:
    """Each of an example's arrays, stacked."""
    sizes = [min(_LOT, count - start) for start in range(0, count, _LOT)]
    with ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn")) as pool:
        lots = list(progress(pool.map(partial(_lot, draw), sizes, rng.spawn(len(sizes))), description, len(sizes)))
    return [np.concatenate(each) for each in zip(*lots, strict=True)]


def _lot(draw: Draw, count: int, rng: np.random.Generator) -> list[np.ndarray]:
    cv2.setNumThreads(1)
    return [np.array(each) for each in zip(*(draw(rng) for _ in range(count)), strict=True)]
