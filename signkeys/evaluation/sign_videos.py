"""Reads labelled videos of word signs, or takes that have only depth."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from signkeys.capture.arrays import MalformedError, read_arrays
from signkeys.capture.files import check_readable, read_video
from signkeys.capture.takes import holds_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.frame import Frame
from signkeys.core.view import View
from signkeys.decoding.ticks import Ticker
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.labels import Label, read_labels
from signkeys.evaluation.measure.footage import CAMERAS
from signkeys.evaluation.parallel import in_parallel
from signkeys.word_signs.clips import Clips, Flow, clips_of, quick_flow
from signkeys.word_signs.filmed import filmed_take
from signkeys.word_signs.take import Take

_MOST_VIDEOS, _LONGEST_S, _MOST_BYTES = 10_000, 30, 2_000_000_000
_MOVED, _WAITING = 0.02, 0.04  # Shares of a pixel's depth, and of a take's whole movement.


@dataclass(frozen=True)
class SignVideo:
    text: str
    signer: str
    take: Take | None
    """Its skeleton's core, if a hand was found."""
    clips: Clips


def read_sign_videos(file: Path, camera: str = "plain", flow: Flow = quick_flow) -> tuple[list[SignVideo], int]:
    """Also gives how many could not be read, each of which is reported."""
    if holds_takes(file):
        videos = _depth_takes(file, flow)
        _check_split(file, [(each.text, each.signer) for each in videos])
        return videos, 0
    labels = [label for label in read_labels(file) if label.text]
    if len(labels) > _MOST_VIDEOS:
        raise SignKeysError(f"{file}: too many. A table may list up to {_MOST_VIDEOS:,} videos of signs.")
    _check_split(file, [(each.text, each.signer) for each in labels])
    read = in_parallel([partial(_video, camera, flow, label) for label in labels], "Tracking the signs")
    for problem in (problems := [each for each in read if isinstance(each, str)]):
        tell(problem)
    videos = [each for each in read if isinstance(each, SignVideo)]
    _check_split(file, [(each.text, each.signer) for each in videos])
    return videos, len(problems)


def _check_split(file: Path, labels: list[tuple[str, str]]) -> None:
    if min(len({label[at] for label in labels}) for at in (0, 1)) < 2:
        raise SignKeysError(f"{file}: it needs at least two signs, and two signers so that one can be left out.")


_scorer = cache(FrameScorer)


def _video(camera: str, flow: Flow, label: Label) -> SignVideo | str:
    def frames() -> Iterator[Frame]:
        for frame in read_video(label.file):
            if frame.time_s > _LONGEST_S:
                raise SignKeysError(f"{label.file}: too long. A video of one sign may last up to {_LONGEST_S} seconds.")
            yield frame

    ticker, sightings = Ticker(), _scorer().watch(CAMERAS[camera](frames()), for_words=True)  # type: ignore[operator]
    try:
        take = filmed_take([tick for sighting in sightings for _, tick in ticker.ticks(*sighting)])
    except SignKeysError as error:
        return str(error)
    clips = clips_of(take.views, take.body, flow=flow) if take else {}
    return SignVideo(label.text, label.signer, take and take.core, _halved(clips))


def _depth_takes(file: Path, flow: Flow) -> list[SignVideo]:
    check_readable(file)
    try:
        arrays = read_arrays(file, names := ("depth", "length", "text", "signer"), _MOST_BYTES, "too large: over 2 GB")
        if missing := [name for name in names if name not in arrays]:
            raise MalformedError(f"takes of depth need the array `{missing[0]}`")
        depth, lengths, texts, signers = map(arrays.__getitem__, names)
        if depth.ndim != 3 or depth.dtype.kind not in "uif" or not depth.size:
            raise MalformedError("`depth` must be numbers, as frames × height × width")
        if lengths.dtype.kind not in "ui" or lengths.ndim != 1 or (lengths < 2).any() or lengths.sum() != len(depth):
            raise MalformedError("`length` must list each take's frames, from 2 up, and add up to those of `depth`")
        if not lengths.shape == texts.shape == signers.shape:
            raise MalformedError("`text` and `signer` must have one value a take")
    except MalformedError as error:
        raise SignKeysError(f"{file}: {error}.") from None
    videos = []
    for (start, end), text, signer in zip(pairwise([0, *lengths.cumsum()]), texts, signers, strict=True):
        views = [
            View(None, each, 1.0, ()) for each in _without_waiting(np.nan_to_num(depth[start:end].astype(np.float32)))
        ]
        videos.append(SignVideo(str(text), str(signer), None, _halved(clips_of(views, None, flow=flow))))
    return videos


def _without_waiting(depths: np.ndarray) -> np.ndarray:
    """As a skeleton's core is."""
    changed = (np.abs(np.diff(depths, axis=0)) > _MOVED * depths[1:]).sum(axis=(1, 2))
    done = (changed - changed.min() + 1e-6).cumsum()
    start, end = np.searchsorted(done / done[-1], (_WAITING, 1 - _WAITING))
    return depths[start : end + 2]


def _halved(clips: Clips) -> Clips:
    return {stream: clip.astype(np.float16) for stream, clip in clips.items()}
