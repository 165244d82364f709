"""The benchmark's clips, all 30 frames a second."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from signkeys.capture.files import read_video
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import backdrop, film, sign
from signkeys.synthetic.performer import spell
from signkeys.synthetic.style import Style

SIZE, FULL_HD = (640, 480), (1920, 1080)
_NOISE_LEVELS, _NOISE_FRAMES = 3, 7
_SENTENCE = "the quick brown fox jumps over the lazy dog"


def written(pictures: Iterable[np.ndarray], path: Path) -> Path:
    """As Motion JPEG, which is what webcams send."""
    video = cv2.VideoWriter(str(path), cv2.CAP_OPENCV_MJPEG, cv2.VideoWriter.fourcc(*"MJPG"), 30, SIZE)
    video.set(cv2.VIDEOWRITER_PROP_QUALITY, 80)
    for picture in pictures:
        video.write(picture)
    video.release()
    return path


def fitted(picture: np.ndarray, size: tuple[int, int] = SIZE) -> np.ndarray:
    """Scaled to fit, between black bars."""
    scale = min(np.divide(size, picture.shape[1::-1]))
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else 1)
    wide, high = np.subtract(size, picture.shape[1::-1])
    return cv2.copyMakeBorder(picture, high // 2, high - high // 2, wide // 2, wide - wide // 2, cv2.BORDER_CONSTANT)


def recorded(path: Path) -> Iterator[np.ndarray]:
    return (fitted(frame.picture) for frame in read_video(path))


def noisy(pictures: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """With a sensor's noise, so that no two frames are alike."""
    grains = np.random.default_rng(0).normal(0, _NOISE_LEVELS, (_NOISE_FRAMES, *SIZE[::-1], 3)).round().astype(np.int8)
    return (cv2.add(picture, grains[at % _NOISE_FRAMES], dtype=cv2.CV_8U) for at, picture in enumerate(pictures))


def spelling() -> Iterator[np.ndarray]:
    """The synthetic signer at 65 words a minute, with a real arm's sway. The hand is lowered between words."""
    hands = sign(spell(_SENTENCE), Style(65, unevenness=0.3), Camera(jitter_palms=0.002))
    return noisy(frame.picture for frame in film(hands))


def room() -> np.ndarray:
    picture, rng = backdrop(), np.random.default_rng(0)
    for left, top, width, height in rng.integers((0, 0, 30, 30), (600, 440, 160, 200), (9, 4)):
        picture[top : top + height, left : left + width] = rng.integers(40, 220) + rng.integers(-20, 20, 3)
    return picture


def empty_room(frames: int) -> Iterator[np.ndarray]:
    return noisy([room()] * frames)
