"""Errors that are shown to the user as a sentence, never as a traceback."""

import sys


class SignKeysError(Exception):
    """Something the user can put right. The message names the file or the cause."""

    status = 1


class NoCameraError(SignKeysError):
    """Has a status of its own, on which the launchers play the demo."""

    status = 3


class NoDisplayError(SignKeysError):
    """There is nothing to type into, and trying again will not help."""


class RefusedError(SignKeysError):
    """The user said no to the desktop's question, so it is not asked again until they want it."""


def tell(message: object) -> None:
    """On standard error: standard output is for results."""
    print(f"signkeys: {message}", file=sys.stderr, flush=True)
