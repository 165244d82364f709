"""No command replaces a file that the user has named without their leave."""

import sys
from pathlib import Path

import typer

from signkeys.core.errors import SignKeysError


def confirm_replacing(*files: Path | None, force: bool) -> None:
    """Before any work is done. An empty file, as `mktemp` makes, has nothing to lose."""
    for file in () if force else filter(_has_content, files):
        at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
        if not (at_a_terminal and typer.confirm(f"{file} exists. Replace it?", err=True)):
            raise SignKeysError(f"{file} exists, and is left as it was. Name another file, or add --force.")


def _has_content(file: Path | None) -> bool:
    try:
        return file is not None and file.is_file() and file.stat().st_size > 0
    except OSError:  # Writing it will say what is wrong.
        return False
