"""Runs the benchmark, and prints it as a table."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from signkeys.core.errors import SignKeysError, tell
from signkeys.evaluation.bench import clips as footage
from signkeys.evaluation.bench import service
from signkeys.evaluation.bench.peer import VERSION, installed_peer, peer_command, peer_frame_s
from signkeys.evaluation.bench.pipeline import Cost, finding_delays_s, stage_times
from signkeys.profiles.fitted import FittedProfile, fit_profile

_STARTS, _ROOM_FRAMES, _MEMORY_AFTER_S = 5, 600, 20.0


def print_benchmark(sources: Sequence[Path], peer: Path | None, install_peer: bool, soak_minutes: float) -> None:
    if (peer := peer or installed_peer(install_peer)) is None:
        tell(f"To compare with MediaPipe {VERSION}, add --install-peer. It is downloaded once.")
    with tempfile.TemporaryDirectory() as folder:
        films = [footage.recorded(source) for source in sources] or [footage.spelling()]
        clips = [footage.written(film, Path(folder, f"{at}.avi")) for at, film in enumerate(films)]
        print(f"| Measure | SignKeys | MediaPipe Hands {VERSION} | Ratio |\n|---|---|---|---|")
        _pipeline(clips, footage.written(footage.empty_room(_ROOM_FRAMES), Path(folder, "room.avi")), peer)
        try:
            _service(clips[0], peer, 60 * soak_minutes)
        except SignKeysError as error:
            tell(f"The tray service was not measured. {error}")


def _row(title: str, ours: str, theirs: str = "", ratio: float | None = None) -> None:
    print(f"| {title} | {ours} | {theirs} | {f'{ratio:.2f}' if ratio else ''} |", flush=True)


def _compared(title: str, ours_s: float, theirs_s: float | None) -> None:
    _row(title, _ms(ours_s), _ms(theirs_s) if theirs_s else "", theirs_s and ours_s / theirs_s)


def _ms(time_s: float) -> str:
    return f"{1000 * time_s:.{2 if time_s < 0.03 else 0}f} ms"


def _pipeline(clips: list[Path], room: Path, peer: Path | None) -> None:
    def theirs_s(hands: int, clips: list[Path]) -> float | None:
        return peer_frame_s(peer, hands, clips) if peer else None

    stages = stage_times(clips, FittedProfile())
    _compared("CPU a frame while spelling", sum(stages.values()), theirs_s(1, clips))
    for stage, time_s in stages.items():
        _row(f"Of that, {stage}", _ms(time_s))
    with_words = sum(stage_times(clips, fit_profile(None, starter_signs=True)).values())
    _compared("The same with word signs; the peer tracks two hands", with_words, theirs_s(2, clips))
    large = stage_times(clips, FittedProfile(), footage.FULL_HD)
    large_s, small_s = (sum(each.values()) - each[Cost.CAPTURE] for each in (large, stages))
    _row("1080p over 480p, capture aside", _ms(large_s), ratio=large_s / small_s)
    _compared("CPU a frame, empty room", sum(stage_times([room], FittedProfile()).values()), theirs_s(1, [room]))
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
    for time_s, size_mb in zip(times_s, service.memory_mb(clip, times_s), strict=True):
        _row(f"Its memory after {time_s / 60:.1f} minutes of spelling", f"{size_mb:.0f} MB")
