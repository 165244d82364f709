"""MediaPipe Hands, in an environment of its own: it needs an older NumPy than SignKeys does."""

import subprocess
import sysconfig
import venv
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import INSTALLED_WHOLE

VERSION = "0.10.21"
_PROGRAM = f"""
import sys, time, cv2, mediapipe
assert mediapipe.__version__ == "{VERSION}", "it has another version of MediaPipe"
spent_s = frames = 0
for clip in sys.argv[2:]:
    with mediapipe.solutions.hands.Hands(max_num_hands=int(sys.argv[1]) or 1) as hands:
        video, start_s = cv2.VideoCapture(clip), time.process_time()
        while (result := video.read())[0]:
            hands.process(cv2.cvtColor(result[1], cv2.COLOR_BGR2RGB))
            frames += 1
            if sys.argv[1] == "0":
                print(flush=True)
                sys.exit()
        spent_s += time.process_time() - start_s
print(spent_s / frames)
"""


def installed_peer(install: bool) -> Path | None:
    folder = user_cache_path("signkeys", appauthor=False) / f"mediapipe-{VERSION}"
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder}), "python" + sysconfig.get_config_var("EXE"))
    if install and not (folder / "complete").exists():
        if INSTALLED_WHOLE:
            raise SignKeysError(f"Install mediapipe=={VERSION} in a Python of its own, and name that with --peer.")
        venv.create(folder, clear=True, with_pip=True)
        if subprocess.run([python, "-m", "pip", "install", "--quiet", f"mediapipe=={VERSION}"], stdout=2).returncode:
            raise SignKeysError(f"MediaPipe {VERSION} could not be installed. It needs Python 3.12 or older.")
        (folder / "complete").touch()
    return python if (folder / "complete").exists() else None


def peer_command(python: Path, hands: int, clips: Sequence[Path]) -> list[str]:
    """With no hands, it prints a line as soon as it has read one frame."""
    return [str(python), "-c", _PROGRAM, str(hands), *map(str, clips)]


def peer_frame_s(python: Path, hands: int, clips: Sequence[Path]) -> float:
    """CPU time a frame, decoding included."""
    try:
        return float(subprocess.run(peer_command(python, hands, clips), capture_output=True, check=True).stdout)
    except (OSError, subprocess.CalledProcessError):
        raise SignKeysError(f"{python}: not a Python that can run MediaPipe {VERSION}.") from None
