import os
import shutil
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from signkeys.engine.scorer import FrameScorer
from tests.support.desktop import Desktop

if sys.platform != "linux":
    collect_ignore = [
        f"platform/test_{each}.py" for each in ("applications", "wayland", "whole_keyboard", "x11", "x11_locks")
    ]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """The longest test goes first, so that the other workers do not end up waiting for it."""
    items.sort(key=lambda item: item.name != "test_train_rebuilds_every_shipped_model")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the user's own settings, or reaches their desktop."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("SIGNKEYS_HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for desktop in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(desktop, raising=False)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(Path(__file__).parent / "support" / "silent-alsa.conf"))
    return folder


@pytest.fixture
def desktop(tmp_path, home):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb, which installer/test.sh installs")
    with Desktop(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def scorer():
    return FrameScorer()
