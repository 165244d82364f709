"""Videos and pictures on disk."""

import glob
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from signkeys.capture.containers import may_lack_pictures
from signkeys.core.addresses import shown
from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame, Frames, same_picture
from signkeys.core.native import silenced

_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".avif"}
USUAL_FPS = 30.0
_PICTURE_PIXELS, _PICTURE_BYTES = 64_000_000, 200_000_000
_VIDEO_PIXELS, _VIDEO_S = 4096 * 2304, 2 * 3600
# Frame counts are estimates, so only a larger shortfall may be damage.
_SHORTFALL_S, _SHORTFALL_SHARE = 0.5, 0.1
_TRIES_PAST_DAMAGE = 600
_MM_A_LEVEL, _SAME_MOMENT_S = 16, 0.005  # Only ratios of depth are used, so the unit need not be the true one.
_CODEC_LEVELS = 6  # A codec goes on retouching a frozen picture by up to this much.


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _PICTURE_SUFFIXES


def read_picture(path: Path) -> np.ndarray:
    """BGR bytes, turned as the picture's EXIF data asks."""
    check_readable(path)
    if path.stat().st_size > _PICTURE_BYTES or _pixels(path) > _PICTURE_PIXELS:
        limits = f"{_PICTURE_PIXELS // 10**6} megapixels and {_PICTURE_BYTES // 10**6} MB"
        raise SignKeysError(f"{path}: too large. A picture may have up to {limits}.")
    with silenced():
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise SignKeysError(f"{path}: not a picture, or cut short or damaged.")
    return picture


def _pixels(path: Path) -> float:
    """From the header alone: a small file can unpack to gigabytes."""
    from PIL import Image

    try:
        with suppress(OSError, ValueError), warnings.catch_warnings(action="ignore"), Image.open(path) as header:
            return header.width * header.height
    except Image.DecompressionBombError:
        return float("inf")
    return 0  # OpenCV has the last word on what is a picture.


def read_video(path: Path) -> Frames:
    """Every frame, upright and at its own recorded time. Raises at the end if the file stops early.

    NAME_color has the depth of NAME_depth, if that is beside it.
    """
    frames, depth = _read_pictures(path), depth_file(path)
    return _with_depth(frames, _read_pictures(depth), depth) if depth else frames


def depth_file(colour: Path) -> Path | None:
    if not (named := re.fullmatch(r"(.*)_colou?r", colour.stem, re.IGNORECASE)):
        return None
    wanted = f"{named[1]}_depth".casefold()
    beside = colour.parent.glob(f"{glob.escape(named[1])}_[dD]*")
    return min(
        (each for each in beside if each.stem.casefold() == wanted),
        key=lambda each: (each.suffix != colour.suffix, each),
        default=None,
    )


def _with_depth(frames: Frames, depths: Frames, path: Path) -> Frames:
    with closing(frames), closing(depths):
        depth, following = None, next(depths, None)
        for frame in frames:
            while following and (depth is None or following.time_s <= frame.time_s + _SAME_MOMENT_S):
                depth, following = following, next(depths, None)
            if depth is None or frame.time_s - depth.time_s > _SHORTFALL_S:
                raise SignKeysError(f"{path}: it ends before its colour video does.")
            yield replace(frame, depth=depth.picture[..., 1] * np.uint16(_MM_A_LEVEL))


def _read_pictures(path: Path) -> Frames:
    check_readable(path)
    # An absolute path, so that FFmpeg cannot take a name such as "http:x.mp4" for an address.
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    # FFmpeg would show a text file as a film of its characters.
    if not video.isOpened() or _codec(video) == b"ANSI":
        raise SignKeysError(f"{path}: not a video, or cut short or damaged.")
    video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    fps = video.get(cv2.CAP_PROP_FPS)
    fps = fps if 1 <= fps <= 1000 else USUAL_FPS
    stated_s = video.get(cv2.CAP_PROP_FRAME_COUNT) / fps
    if (
        video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > _VIDEO_PIXELS
        or stated_s > _VIDEO_S
    ):
        raise SignKeysError(f"{path}: too large. A video may be up to 4096 × 2304, and {_VIDEO_S // 3600} hours long.")
    return _frames(video, path, fps, stated_s)


def _frames(video: cv2.VideoCapture, path: Path, fps: float, stated_s: float) -> Frames:
    count, time_s, before = 0, 0.0, None
    try:
        for picture in _decoded(video):
            stamp_s = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if count:  # Raw streams carry no times.
                time_s = stamp_s if stamp_s > time_s else time_s + 1 / fps
            count += 1
            yield Frame(picture, time_s, same_picture(before, picture, _CODEC_LEVELS))
            before = picture
        if not count:
            raise SignKeysError(f"{path}: no frame could be read. The video is cut short or damaged.")
        ends_early = stated_s - max(time_s + 1 / fps, count / fps) > max(_SHORTFALL_S, _SHORTFALL_SHARE * stated_s)
        if ends_early and (may_lack_pictures(path) or _goes_on(video, fps)):
            raise SignKeysError(f"{path}: cut short or damaged. It ends at {time_s:.1f} s of {stated_s:.1f} s.")
    finally:
        video.release()


def _decoded(video: cv2.VideoCapture) -> Iterator[np.ndarray]:
    size_px = int(video.get(cv2.CAP_PROP_FRAME_WIDTH)), int(video.get(cv2.CAP_PROP_FRAME_HEIGHT))
    packed = not video.get(cv2.CAP_PROP_ORIENTATION_META) and ask_for_jpegs(video)
    while (result := video.read())[0]:
        if not packed:
            yield result[1]
        elif (picture := cv2.imdecode(result[1], cv2.IMREAD_COLOR)) is not None:
            is_one_of_two_fields = len(picture) < size_px[1]
            yield cv2.resize(picture, size_px) if is_one_of_two_fields else picture


def ask_for_jpegs(video: cv2.VideoCapture) -> bool:
    """Whether its frames now come as JPEG files, which OpenCV decodes faster than FFmpeg does."""
    return _codec(video) == b"MJPG" and video.set(cv2.CAP_PROP_FORMAT, -1)


def _codec(video: cv2.VideoCapture) -> bytes:
    return int(video.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little").upper()


def _goes_on(video: cv2.VideoCapture, fps: float) -> bool:
    """OpenCV reports a damaged frame as it does the end."""
    return sum(video.grab() for _ in range(_TRIES_PAST_DAMAGE)) / fps > _SHORTFALL_S


def check_readable(path: Path) -> None:
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except OSError as error:
        raise SignKeysError(f"{shown(str(path))}: {error.strerror}.") from None
    if empty:
        raise SignKeysError(f"{path}: the file is empty.")
