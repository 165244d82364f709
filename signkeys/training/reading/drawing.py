"""Draws many examples on all the cores. Each lot has its own seed, so their number changes nothing."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import call
from typing import TypeVar

import cv2
import numpy as np

from signkeys.evaluation.progress import progress

_LOT = 400
Result = TypeVar("Result")
Draw = Callable[[np.random.Generator], tuple[np.ndarray, ...]]


def drawn(draw: Draw, count: int, rng: np.random.Generator, description: str) -> list[np.ndarray]:
    """Each of an example's arrays, stacked."""
    sizes = [min(_LOT, count - start) for start in range(0, count, _LOT)]
    jobs = [partial(_lot, draw, *each) for each in zip(sizes, rng.spawn(len(sizes)), strict=True)]
    return [np.concatenate(each) for each in zip(*in_parallel(jobs, description), strict=True)]


def in_parallel(jobs: Sequence[Callable[[], Result]], description: str) -> list[Result]:
    pool = ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn"), cv2.setNumThreads, (1,))
    try:
        return list(progress(pool.map(call, jobs), description, len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)


def _lot(draw: Draw, count: int, rng: np.random.Generator) -> list[np.ndarray]:
    return [np.array(each) for each in zip(*(draw(rng) for _ in range(count)), strict=True)]
