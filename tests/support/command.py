"""Running SignKeys as its user does."""

import subprocess
import sys
from pathlib import Path

import pytest

from signkeys.core.resources import ASSETS

TOP = Path(__file__).parent.parent.parent
DATA = TOP.parent / "shared" / "data"
DEMO = ASSETS / "demo.mp4"
DEMO_TEXT = "Hello jazz world"
SIGNKEYS = [sys.executable, "-m", "signkeys"]

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the recordings in ../shared/data are not here")


def signkeys(*arguments, timeout=300, **options):
    return subprocess.run([*SIGNKEYS, *map(str, arguments)], capture_output=True, text=True, timeout=timeout, **options)


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-loglevel", "error", "-y", *map(str, arguments)], check=True)


def assert_one_message(result, *words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for word in words:
        assert str(word) in result.stderr


def rows_of(output):
    return [[cell.strip() for cell in line.strip(" |").split("|")] for line in output.splitlines()]


def file_with(folder, content):
    path = folder / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
