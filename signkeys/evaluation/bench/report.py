"""Runs the benchmark, and prints it as a table."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import cv2

from signkeys.core.errors import SignKeysError, tell
from signkeys.evaluation.bench import clips as footage
from signkeys.evaluation.bench import service
from signkeys.evaluation.bench.peer import VERSION, installed_peer, peer_command, peer_frame_s
from signkeys.evaluation.bench.pipeline import Cost, Timing, finding_delays_s, reading_s, time_stages
from signkeys.profiles.fitted import FittedProfile, fit_profile

_STARTS, _ROOM_FRAMES, _MEMORY_AFTER_S = 5, 600, 20.0
_ROUNDS, _ENOUGH_S = 7, 90.0
_SYNTHETIC = "the synthetic signer at 65 words a minute"


def print_benchmark(sources: Sequence[Path], peer: Path | None, install_peer: bool, soak_minutes: float) -> None:
    if (peer := peer or installed_peer(install_peer)) is None:
        tell(f"To compare with MediaPipe {VERSION}, add --install-peer. It is downloaded once.")
    with tempfile.TemporaryDirectory() as folder:
        clips = {
            footage.written(footage.recorded(source), Path(folder, f"{at}.avi")): source.name
            for at, source in enumerate(sources)
        }
        synthetic = footage.written(footage.spelling(), Path(folder, "synthetic.avi"))
        fastest = time_stages(list(clips), FittedProfile()).fastest if len(clips) > 1 else next(iter(clips), synthetic)
        print(f"| Measure | SignKeys | MediaPipe Hands {VERSION} | Ratio |\n|---|---|---|---|")
        _fast_spelling(fastest, clips.get(fastest, _SYNTHETIC), peer)
        if len(clips) > 1:
            _raced(f"CPU a frame, all {len(clips)} clips", list(clips), peer)
        if clips:
            _raced(f"CPU a frame, {_SYNTHETIC}", [synthetic], peer)
        _empty_room(footage.written(footage.empty_room(_ROOM_FRAMES), Path(folder, "room.avi")), peer)
        minutes_s = reading_s(max(round(soak_minutes), 2))
        tenth = max(len(minutes_s) // 10, 1)
        ends = ", ".join(_ms(median(each)) for each in (minutes_s[:tenth], minutes_s[-tenth:]))
        _row(f"Reading, a frame of {len(minutes_s)} minutes of unbroken synthetic spelling: at first, at last", ends)
        _row("Processor features", _processor_features())
        try:
            _service(fastest, peer, 60 * soak_minutes)
        except SignKeysError as error:
            tell(f"The tray service was not measured. {error}")


def _row(title: str, ours: str, theirs: str = "", ratio: float | None = None) -> None:
    print(f"| {title} | {ours} | {theirs} | {f'{ratio:.2f}' if ratio else ''} |", flush=True)


def _compared(title: str, ours_s: float, theirs_s: float | None) -> None:
    _row(title, _ms(ours_s), _ms(theirs_s) if theirs_s else "", theirs_s and ours_s / theirs_s)


def _ms(time_s: float) -> str:
    return f"{1000 * time_s:.{2 if time_s < 0.03 else 0}f} ms"


def _raced(title: str, clips: list[Path], peer: Path | None, words: bool = False) -> Timing:
    """The two take turns, since a machine's speed drifts. The round with the middle ratio is the one shown."""
    profile, rounds, end_s = fit_profile(None, words), list[tuple[Timing, float]](), time.monotonic() + _ENOUGH_S
    while len(rounds) < _ROUNDS and (len(rounds) % 2 == 0 or time.monotonic() < end_s):
        rounds.append((time_stages(clips, profile), peer_frame_s(peer, 1 + words, clips) if peer else 0))
    ours, theirs_s = sorted(rounds, key=lambda each: each[0].frame_s / (each[1] or 1))[len(rounds) // 2]
    _compared(title, ours.frame_s, theirs_s)
    return ours


def _fast_spelling(clip: Path, name: str, peer: Path | None) -> None:
    timing = _raced(f"CPU a frame, fast spelling: {name}", [clip], peer)
    for stage, time_s in timing.stages_s.items():
        _row(f"Of that, {stage}", _ms(time_s))
    _raced("The same with word signs; the peer tracks two hands", [clip], peer, words=True)
    large = time_stages([clip], FittedProfile(), footage.FULL_HD)
    large_s, small_s = (each.frame_s - each.stages_s[Cost.CAPTURE] for each in (large, timing))
    _row("The same at 1080p, over 480p, capture aside", _ms(large_s), ratio=large_s / small_s)


def _processor_features() -> str:
    """Of those that OpenCV asks about. With VNNI or DOTPROD, 8-bit networks are much faster."""
    features = cv2.getCPUFeaturesLine().replace("*", "").split()
    has, lacks = ([each.strip("?") for each in features if each.endswith("?") is lacking] for lacking in (False, True))
    return " ".join(has) + (f"; not {' '.join(lacks)}" if lacks else "")


def _empty_room(room: Path, peer: Path | None) -> None:
    _raced("CPU a frame, empty room", [room], peer)
    delays_s = finding_delays_s()
    _row(
        "A raised hand is found after: median, longest",
        f"{1000 * median(delays_s):.0f} ms, {1000 * max(delays_s):.0f} ms",
    )


def _service(clip: Path, peer: Path | None, soak_s: float) -> None:
    ours_s = median(service.start_s(clip) for _ in range(_STARTS))
    theirs_s = median(service.first_line_s(peer_command(peer, 0, [clip])) for _ in range(_STARTS)) if peer else None
    _compared("The tray service's start to its first frame read", ours_s, theirs_s)
    _row("The service with nobody in view, share of a core", f"{service.idle_share():.1%}")
    _row("It is back after a camera fault within", _ms(service.recovery_s()))
    times_s = [soak_s / 10, soak_s] if soak_s else [_MEMORY_AFTER_S]
    for time_s, memory in zip(times_s, service.memory(clip, times_s), strict=True):
        sizes = f"{memory.own_mb:.0f} MB, {memory.whole_mb:.0f} MB"
        _row(f"Its memory after {time_s / 60:.1f} minutes of spelling: its own, and with libraries", sizes)
