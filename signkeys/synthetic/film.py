"""Films the synthetic signer."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame
from signkeys.settings.store import write_whole
from signkeys.synthetic.camera import Camera, observe
from signkeys.synthetic.performer import LOWER, Performer, Step, spell
from signkeys.synthetic.render import draw_hand
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Gap, Style

_WIDTH_PX, _HEIGHT_PX, PALM_PX = 640, 480, 70
_LONGEST_TEXT = 500
_LIVELY = Camera(jitter_palms=0.002)  # A hand that kept perfectly still would be a frozen picture.
HOME_PX = np.array((320, 230, 0))


def sign(
    script: Sequence[Step],
    style: Style,
    camera: Camera,
    fps: float = 30,
    seed: int = 0,
    repertoire: Repertoire | None = None,
) -> np.ndarray:
    """The model hand's landmarks (T, 21, 3) in pixels of the film, NaN where it is out of view."""
    rng = np.random.default_rng(seed)
    performer = Performer(repertoire or Repertoire(), style, rng)
    performer.perform(script)
    times_s = np.arange(0, performer.timeline.now_s, 1 / fps)
    return observe(performer.timeline, times_s, style.floor_palms, camera, rng) * PALM_PX + HOME_PX


def backdrop(width_px: int = _WIDTH_PX, height_px: int = _HEIGHT_PX) -> np.ndarray:
    corners = np.array([[(176, 160, 140), (160, 146, 128)], [(140, 124, 106), (124, 110, 94)]], np.uint8)
    return cv2.resize(corners, (width_px, height_px), interpolation=cv2.INTER_CUBIC)


def film(landmarks: np.ndarray, fps: float = 30) -> Iterator[Frame]:
    wall = backdrop()
    for count, points in enumerate(landmarks):
        picture = wall.copy()
        if np.isfinite(points).all():
            draw_hand(picture, points)
        yield Frame(picture, count / fps)


def save_video(frames: Iterable[Frame], path: Path, fps: float = 30) -> None:
    """OpenCV does not report a write that fails. So the film is made elsewhere first, and played back."""
    with tempfile.TemporaryDirectory() as scratch:
        trial, count = Path(scratch, f"film{path.suffix}"), 0
        video = cv2.VideoWriter(
            str(trial), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), fps, (_WIDTH_PX, _HEIGHT_PX)
        )
        if not video.isOpened():
            raise SignKeysError(f"{path}: cannot be written. Name a file that ends in .mp4.")
        for frame in frames:
            video.write(frame.picture)
            count += 1
        video.release()
        if _frames_in(trial) != count:
            raise SignKeysError(f"{path}: not saved, and left as it was. The disk may be full.")
        write_whole({path: trial.read_bytes()})


def _frames_in(path: Path) -> int:
    """The packets are counted, and not decoded."""
    video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    count = sum(iter(video.grab, False))
    video.release()
    return count


def film_spelling(text: str, path: Path, wpm: float, seed: int, unmarked: bool = False) -> None:
    text = " ".join(text.lower().split())
    if not re.fullmatch(f"[a-z0-9 ./-]{{1,{_LONGEST_TEXT}}}", text):
        raise SignKeysError(
            f"The hand spells 1 to {_LONGEST_TEXT} letters from A to Z, digits, spaces and the marks . - /"
        )
    style = Style(wpm, gaps=(Gap.UNMARKED if unmarked else Gap.LOWERED,))
    save_video(film(sign([*spell(text), LOWER], style, _LIVELY, seed=seed)), path)
