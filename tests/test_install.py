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


def test_demo_works_from_a_wheel_and_from_a_git_url(tmp_path):
    pip = [tmp_path / "venv" / "bin" / "python", "-m", "pip"]
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, TOP)
    for source in (next(tmp_path.glob("signkeys-*.whl")), f"git+{TOP.as_uri()}"):
        run(*pip, "install", "--no-compile", "-c", TOP / "constraints.txt", source)
        installed = run(*pip, "list").stdout.lower()
        assert "tensorflow" not in installed
        assert "mediapipe" not in installed
        assert "matplotlib" not in installed
        assert run(tmp_path / "venv" / "bin" / "signkeys", "demo", cwd=tmp_path).stdout == DEMO_TEXT + "\n"
        run(*pip, "uninstall", "--yes", "signkeys")


@pytest.mark.skipif(os.name != "posix" or bool(cameras()), reason="needs a machine with bash and no camera")
def test_the_launcher_sets_up_and_plays_the_demo_with_no_camera(tmp_path):
    clone = tmp_path / "a fresh clone"
    run("git", "clone", "--quiet", TOP, clone)
    result = run(clone / "installer" / "start.sh", cwd=tmp_path)
    assert "There is no camera" in result.stderr
    assert result.stdout == DEMO_TEXT + "\n"
