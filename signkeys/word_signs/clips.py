"""What the video streams are shown of a sign: a few small frames around the signer's hands and head."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.region import Region
from signkeys.core.streams import Stream
from signkeys.core.view import FEATURES, View
from signkeys.word_signs.streams import participation

CLIP_FRAMES, SIDE_PX = 10, 48
CHANNELS = {Stream.COLOUR: 3, Stream.FLOW: 2, Stream.HHA: 3, Stream.DEPTH_FLOW: 2}
_MARGIN_PALMS, _HEAD_NECKS = 0.4, 1.7
_UPPER_BODY, _OVERHEAD = 0.8, 0.2  # The square's side as a share of a person's height, and its share above their head.
_ARMS_REACH = 2.0  # The body is at most this many times as far away as the nearest hand.
_BEHIND = 1.6  # What is this many times as far away as the signer is background.
_VIEW_TANGENT = 0.58  # Of half the usual depth camera's angle of view.

Clips = dict[Stream, np.ndarray]
"""(CLIP_FRAMES, SIDE_PX, SIDE_PX, channels) each, but (CLIP_FRAMES, 2 hands, FEATURES) for the hand features."""
Flow = Callable[[np.ndarray, np.ndarray], np.ndarray]


def quick_flow(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Dense inverse search, between two grey pictures."""
    return _flow_finder().calc(before, after, None)  # type: ignore[call-overload]


@cache
def _flow_finder() -> cv2.DISOpticalFlow:
    finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    finder.setFinestScale(0)
    return finder


def clips_of(
    views: Sequence[View], body: np.ndarray | None, wanted: Collection[Stream] = tuple(Stream), flow: Flow = quick_flow
) -> Clips:
    """Those of the `wanted` that the views allow. `body` is in the frame's pixels, as `BodyTracker` gives it."""
    clips: Clips = {}
    if len(views) < 2:
        return clips
    sampled = [views[round(at)] for at in np.linspace(0, len(views) - 1, CLIP_FRAMES + 1)]
    if Stream.HANDS in wanted and (seen := [view for view in views if view.hands]):
        clips[Stream.HANDS] = np.array(
            [_features(seen[round(at)]) for at in np.linspace(0, len(seen) - 1, CLIP_FRAMES)]
        )
    region = _region(views, body)
    pictures = [view.picture for view in sampled if view.picture is not None]
    if {Stream.COLOUR, Stream.FLOW} & {*wanted} and len(pictures) == len(sampled):
        crops = np.array([region.crop(each, SIDE_PX) for each in pictures])
        clips[Stream.COLOUR] = ((crops - crops.mean()) / (crops.std() + 5))[1:]
        if Stream.FLOW in wanted:
            grey = crops.mean(axis=-1)
            clips[Stream.FLOW] = _flows((grey - grey.min()) * (255 / (np.ptp(grey) + 1)), flow)
    depths = [view.depth for view in sampled if view.depth is not None]
    if {Stream.HHA, Stream.DEPTH_FLOW} & {*wanted} and len(depths) == len(sampled):
        hha = _as_hha(depths, region)
        if (person := hha[..., 2:] > 0).any():
            # What keeps still tells only who is signing, and flow is a guess wherever there is nobody.
            clips[Stream.HHA] = hha[1:] - hha[1:].mean(axis=0)
            clips[Stream.DEPTH_FLOW] = _flows(60 * hha[..., 0], flow) * (person[1:] | person[:-1])
    return {stream: clip.astype(np.float32) for stream, clip in clips.items() if stream in wanted}


def mirrored(stream: Stream, clip: np.ndarray) -> np.ndarray:
    """As the other hand would make it. Any axes may come before a clip's own."""
    if stream is Stream.HANDS:  # That network is taught to take no notice of which hand it is.
        return clip
    return clip[..., ::-1, :] * np.array((-1, 1), clip.dtype) if CHANNELS[stream] == 2 else clip[..., ::-1, :]


def _features(view: View) -> np.ndarray:
    """The higher hand first. One that rests far below it counts for nothing."""
    hands = sorted(view.hands, key=lambda hand: palm_centre(hand[0])[1])
    points = np.array([each for each, _ in hands])
    features = np.zeros((2, FEATURES), np.float32)
    features[: len(hands)] = [each for _, each in hands] * participation(points / palm_size(points[0]))[:, None]
    return features


def _region(views: Sequence[View], body: np.ndarray | None) -> Region:
    """One square for the whole sign, so that it shows the movement. With no hand, it is around the upper body."""
    if hands := [points for view in views for points, _ in view.hands]:
        margin_px = _MARGIN_PALMS * np.median(palm_size(np.array(hands))) * views[0].scale
        places = np.concatenate(hands)[:, :2]
        if body is not None:
            places = np.vstack([places, body[:2], body[:2] - (0, _HEAD_NECKS * body[2])])
        low, high = places.min(axis=0) * views[0].scale - margin_px, places.max(axis=0) * views[0].scale + margin_px
    else:
        shown = next(view.depth for view in views if view.depth is not None) > 0
        rows, columns = np.nonzero(shown | ~shown.any())
        side_px = _UPPER_BODY * (np.ptp(rows) + 1)
        low = np.array([np.median(columns) - side_px / 2, rows.min() - _OVERHEAD * side_px])
        high = low + side_px
    x_px, y_px = (low + high) / 2
    return Region(x_px, y_px, (high - low).max())


def _flows(greys: np.ndarray, flow: Flow) -> np.ndarray:
    frames = greys.clip(0, 255).astype(np.uint8)
    return np.arcsinh(np.array([flow(before, after) for before, after in pairwise(frames)]))


def _as_hha(depths: Sequence[np.ndarray], region: Region) -> np.ndarray:
    """Disparity, height, and the surface's angle to gravity, for a level camera.

    Each is relative to the signer's own distance, so the depth's unit does not matter. The background is 0.
    """
    flags, to_picture = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP, region.to_picture(SIDE_PX)
    crops = np.array([cv2.warpAffine(each, to_picture, (SIDE_PX, SIDE_PX), flags=flags) for each in depths], np.float32)
    if not (known := crops > 0).any():
        return np.zeros((*crops.shape, 3))
    signer = np.median(crops[known & (crops < _ARMS_REACH * np.percentile(crops[known], 2))])
    away = np.where(known, crops / signer, _BEHIND).clip(0.2, _BEHIND)
    pixel = away * region.size_px / SIDE_PX * 2 * _VIEW_TANGENT / max(depths[0].shape)
    rise, run = (np.gradient(away, axis=axis) / pixel for axis in (1, 2))
    disparity = np.arcsinh(6 * (1 / away - 1)) + 1.6
    height = (0.5 - np.arange(SIDE_PX)[:, None] / SIDE_PX) * away + 0.7
    angle = np.arccos(rise / np.sqrt(1 + rise**2 + run**2))
    return np.stack([disparity, 1.5 * height, angle], axis=-1) * (away < _BEHIND)[..., None]
