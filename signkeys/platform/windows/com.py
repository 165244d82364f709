"""Imports comtypes for threads that pump no messages, and so belong in COM's multithreaded apartment.

Import this ahead of comtypes, and only on such a thread.
"""

import sys

_MULTITHREADED = 0

# The first import of comtypes puts its thread in an apartment for good: a single-threaded one, unless this is set.
sys.coinit_flags = _MULTITHREADED  # type: ignore[attr-defined]
import comtypes  # noqa: E402


def join_apartment() -> None:
    """For the calling thread. Raises `OSError` if it is single-threaded already."""
    comtypes.CoInitializeEx(_MULTITHREADED)
