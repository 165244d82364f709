"""Measures the real service, as a child process with settings of its own. It stays on standby, and types nothing."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import PROGRAM
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room, recorded

_SETTLE_S, _IDLE_S = 8, 20


@contextmanager
def _running(source: str) -> Iterator[subprocess.Popen[str]]:
    """From the moment that it has read its first frame."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.yaml").write_text("hotkey: off\n")
        command, env = [*PROGRAM, "run", "--source", source], os.environ | {"SIGNKEYS_HOME": home}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as child:
            try:
                _await(child, "standby")
                yield child
            finally:
                child.terminate()


def _await(child: subprocess.Popen[str], word: str) -> None:
    said = ""
    while word not in said:
        if not (line := child.stderr.readline() if child.stderr else ""):
            raise SignKeysError(said.removeprefix("signkeys: ").strip())
        said = line


def recovery_s() -> float:
    """The longest wait for standby, once a camera that was unplugged or frozen works again."""
    with closing(LoopbackCamera(empty_room(7))) as camera, _running(camera.url) as service:
        waits_s = []
        for frozen, word in ((False, "stream"), (True, "frozen")) * 2:
            camera.frozen, camera.plugged_in = frozen, frozen
            _await(service, word)
            camera.frozen, camera.plugged_in, began_s = False, True, time.perf_counter()
            _await(service, "standby")
            waits_s.append(time.perf_counter() - began_s)
        return max(waits_s)


def start_s(clip: Path) -> float:
    began_s = time.perf_counter()
    with _running(str(clip)):
        return time.perf_counter() - began_s


def first_line_s(command: list[str]) -> float:
    began_s = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        child.stdout.readline() if child.stdout else None
        return time.perf_counter() - began_s


def idle_share() -> float:
    """Of a core, with the tray and the overlay up and an empty room on a 30 fps camera."""
    with closing(LoopbackCamera(empty_room(35))) as camera, _running(camera.url) as service:
        time.sleep(_SETTLE_S)
        return psutil.Process(service.pid).cpu_percent(_IDLE_S) / 100


def memory_mb(clip: Path, after_s: list[float]) -> list[float]:
    """Resident memory after watching this clip, over and over, for each of these times."""
    with closing(LoopbackCamera(recorded(clip))) as camera, _running(camera.url) as service:
        began_s, sizes = time.monotonic(), []
        for time_s in after_s:
            time.sleep(max(0.0, began_s + time_s - time.monotonic()))
            sizes.append(psutil.Process(service.pid).memory_info().rss / 1e6)
        return sizes
