"""Tames the native libraries: their chatter, in place of which the user gets one message, and their threads."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_ONE_AT_A_TIME = threading.RLock()


def single_threaded() -> None:
    """Our arrays are tiny, and a pool of threads for them only spins. Holds for libraries loaded from now on."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


@contextmanager
def silenced() -> Iterator[None]:
    """Discard what is written to the process's standard error meanwhile."""
    with _ONE_AT_A_TIME:
        sys.stderr.flush()
        saved = os.dup(2)
        try:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
