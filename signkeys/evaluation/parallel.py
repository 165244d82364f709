"""Runs jobs in as many processes as there are cores and memory for."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from operator import call
from typing import TypeVar

import cv2

from signkeys.evaluation.progress import progress
from signkeys.platform.limits import usable_bytes, usable_cores

Result = TypeVar("Result")
_WORKER_BYTES = 430_000_000
_MOST_WORKERS = 61  # Windows refuses more.


def worker_count(jobs: int, cores: int, free_bytes: int) -> int:
    return max(1, min(jobs, cores, free_bytes // _WORKER_BYTES, _MOST_WORKERS))


def in_parallel(jobs: Sequence[Callable[[], Result]], description: str) -> list[Result]:
    workers = worker_count(len(jobs), usable_cores(), usable_bytes())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), cv2.setNumThreads, (1,))
    try:
        return list(progress(pool.map(call, jobs), description, len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)
