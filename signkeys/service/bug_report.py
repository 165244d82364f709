"""What a bug report needs. It may be posted in public, so it holds no picture, text or name."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from signkeys.capture.files import read_video
from signkeys.capture.listing import cameras
from signkeys.capture.source import is_file
from signkeys.core.addresses import is_address, shown
from signkeys.core.errors import SignKeysError
from signkeys.core.resources import ASSETS, INSTALLED_WHOLE, MODELS
from signkeys.engine.replay import replay
from signkeys.engine.scorer import FrameScorer
from signkeys.platform.current import description
from signkeys.service.doctor import Finding
from signkeys.service.log import recent_failures
from signkeys.settings.model import Settings
from signkeys.settings.store import config_folder, state_folder

LIBRARIES = ("signkeys", "onnxruntime", "opencv-python-headless", "numpy", "PySide6-Essentials")
_PERSONAL = ("Profile", "Settings")  # These quote the user's own files.


def bug_report(findings: Iterable[Finding], settings: Settings) -> str:
    checks = [
        each._replace(words="" if each.name in _PERSONAL else _unnamed(each.words, settings)).line for each in findings
    ]
    camera = "A stream" if is_address(settings.camera) else "A file" if is_file(settings.camera) else "A device"
    parts = {
        "Versions": [*map(_version, LIBRARIES), description(), "From an installer" * INSTALLED_WHOLE],
        "Camera": [f"{camera}. {len(cameras())} are plugged in."],
        "Checks": checks,
        "Timings": [_timings()],
        "Settings that are changed": _changed(settings),
        "Recent failures": recent_failures(),
    }
    return "".join(f"{title}\n" + "".join(f"  {each}\n" for each in its if each) for title, its in parts.items())


def _version(name: str) -> str:
    with suppress(PackageNotFoundError):
        return f"{name} {version(name)}"
    return f"{name}: unknown"


def _timings() -> str:
    try:
        began_s, began_cpu_s = time.perf_counter(), time.thread_time()
        scorer = FrameScorer()
        loaded_s, loaded_cpu_s = time.perf_counter(), time.thread_time()
        sightings = list(scorer.watch(read_video(ASSETS / "demo.mp4")))
        replay(sightings, Settings())
    except SignKeysError:
        return "The demo cannot be read."
    times_s = loaded_s - began_s, loaded_cpu_s - began_cpu_s
    frame_s = (time.perf_counter() - loaded_s) / len(sightings), (time.thread_time() - loaded_cpu_s) / len(sightings)
    said = "The networks load in {:.0f} ms ({:.0f} of CPU), and a frame of the demo takes {:.1f} ms ({:.1f} of CPU)."
    return said.format(*(1000 * each for each in (*times_s, *frame_s)))


def _changed(settings: Settings) -> Iterator[str]:
    for name, value in settings.model_dump(exclude_defaults=True).items():
        yield f"{name}: {'…' if isinstance(value, str) and not isinstance(value, Enum) else value}"


def _unnamed(words: str, settings: Settings) -> str:
    """A folder, a camera or a host may be called after its owner."""
    camera = settings.camera
    names = {camera, shown(camera), Path(camera), settings.voice, config_folder(), state_folder(), Path.home()}
    for name in sorted(map(str, names | {MODELS.parent}), key=len, reverse=True):
        words = words.replace(name, "…") if len(name) > 1 and not name.isdigit() else words
    return re.sub(r'".*"', '"…"', words)
