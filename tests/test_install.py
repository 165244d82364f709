"""SignKeys as it is installed, away from the checkout."""

import os
import subprocess
import sys

import pytest

from signkeys.capture.listing import cameras
from tests.support.command import DEMO_TEXT, TOP

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (TOP / ".git").exists(), reason="needs a git checkout to install from"),
]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


def test_demo_works_from_a_git_url(tmp_path):
    pip = [tmp_path / "venv" / "bin" / "python", "-m", "pip"]
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(*pip, "install", "--no-compile", "-c", TOP / "constraints.txt", f"git+{TOP.as_uri()}")  # By way of a wheel.
    installed = run(*pip, "list").stdout.lower()
    assert not [name for name in ("tensorflow", "mediapipe", "matplotlib", "pyarrow") if name in installed]
    assert run(tmp_path / "venv" / "bin" / "signkeys", "demo", cwd=tmp_path).stdout == DEMO_TEXT + "\n"


@pytest.mark.skipif(os.name != "posix" or bool(cameras()), reason="needs a machine with bash and no camera")
@pytest.mark.long
def test_the_launcher_sets_up_and_plays_the_demo_with_no_camera(tmp_path):
    clone = tmp_path / "a fresh clone"
    run("git", "clone", "--quiet", TOP, clone)
    result = run(clone / "installer" / "start.sh", cwd=tmp_path)
    assert "There is no camera" in result.stderr
    assert result.stdout == DEMO_TEXT + "\n"
