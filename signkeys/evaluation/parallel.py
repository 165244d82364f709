"""Runs jobs on all the cores."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from operator import call
from typing import TypeVar

import cv2

from signkeys.evaluation.progress import progress

Result = TypeVar("Result")


def in_parallel(jobs: Sequence[Callable[[], Result]], description: str) -> list[Result]:
    pool = ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn"), cv2.setNumThreads, (1,))
    try:
        return list(progress(pool.map(call, jobs), description, len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)
