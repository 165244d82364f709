"""Measures the real service, as a child process with settings of its own. It sends no keystroke."""

import os
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import PROGRAM
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room, recorded
from signkeys.platform.current import SYSTEM

_SETTLE_S, _IDLE_S = 8, 20


@contextmanager
def _running(source: str, awake: bool = False) -> Iterator[subprocess.Popen[str]]:
    """From the moment that it has read its first frame."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.yaml").write_text("hotkey: off\n")
        command = [*PROGRAM, "run", "--source", source, *["--awake", "--no-keys"] * awake]
        env = os.environ | {"SIGNKEYS_HOME": home}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as child:
            try:
                _await(child, "Typing" if awake else "standby")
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


class Memory(NamedTuple):
    own_mb: float
    """Resident or paged out, and without files, whose pages the system takes back when it likes."""
    whole_mb: float
    """That, and the most of its libraries that has ever been resident."""


def memory(clip: Path, after_s: list[float]) -> list[Memory]:
    """After reading this clip awake, over and over, for each of these times. Each is a median of the last minute."""
    with closing(LoopbackCamera(recorded(clip))) as camera, _running(camera.url, awake=True) as service:
        process, began_s, files, found = psutil.Process(service.pid), time.monotonic(), 0, []
        threading.Thread(target=_keep_awake, args=[service, process.environ()], daemon=True).start()
        own = deque[int](maxlen=60)
        for time_s in after_s:
            while not own or time.monotonic() < began_s + time_s:
                own.append(SYSTEM.own_memory(process))
                files = max(files, process.memory_info().rss - own[-1])
                time.sleep(1)
            found.append(Memory(median(own) / 1e6, (median(own) + files) / 1e6))
        return found


def _keep_awake(service: subprocess.Popen[str], env: dict[str, str]) -> None:
    with suppress(SignKeysError, ValueError):  # It has ended.
        while True:
            _await(service, "standby")
            subprocess.run([*PROGRAM, "toggle"], env=env, capture_output=True)
