"""Gives a sign's clips a direction in each video stream, and one in the LSTM that reads them all."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from signkeys.core.network import Network, loading
from signkeys.core.streams import Stream
from signkeys.core.view import View
from signkeys.word_signs.clips import CLIP_FRAMES, Clips, clips_of, mirrored

WIDTH, LSTM, TAG = 64, "lstm", "video-tag.txt"
WEIGHTS = {
    Stream.HANDS: 0.5,
    Stream.COLOUR: 1.0,
    Stream.FLOW: 0.25,
    Stream.HHA: 0.5,
    Stream.DEPTH_FLOW: 0.5,
    LSTM: 0.25,
}
"""Beside the skeleton's fused distance."""

Directions = Mapping[str, np.ndarray]
"""By stream, or `LSTM`: unit vectors (..., WIDTH)."""


def model_file(models: Path, name: str) -> Path:
    return models / f"video-{name}.onnx"


class VideoEncoder:
    def __init__(self, models: Path) -> None:
        self._models = models
        self._network = cache(lambda name: Network(model_file(models, name)))
        self.streams = [stream for stream in Stream if model_file(models, stream).exists()]

    @cached_property
    def tag(self) -> str:
        """Directions can be compared only with those of the same tag, which each training gives anew."""
        with loading(file := self._models / TAG):
            return file.read_text("ascii").strip()

    def encode(self, clips: Clips, other_hand: bool = False) -> Directions:
        frames, directions = self.read_frames(clips, other_hand)
        return directions | {lstm_of(directions): self._network(LSTM)(frames)[0]} if directions else {}

    def read_frames(self, clips: Clips, other_hand: bool = False) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Each frame's features in each stream, 0 where that is missing, and the streams' own directions."""
        frames, directions = np.zeros((CLIP_FRAMES, len(self.streams), WIDTH), np.float32), dict[str, np.ndarray]()
        for at, stream in enumerate(self.streams):
            if (clip := clips.get(stream)) is not None:
                frames[:, at], directions[stream] = self._network(stream)(
                    mirrored(stream, clip) if other_hand else clip
                )
        return frames, directions

    def for_either_hand(self, clips: Clips) -> Directions:
        """(2, WIDTH) each."""
        own, other = self.encode(clips), self.encode(clips, other_hand=True)
        return {name: np.array([own[name], other[name]]) for name in own}


class VideoReader:
    """For the streams that are switched on."""

    def __init__(self, encoder: VideoEncoder, streams: Collection[Stream]) -> None:
        self._encoder, self.streams = encoder, streams

    def read(self, views: Sequence[View], body: np.ndarray | None) -> Directions:
        return self._encoder.for_either_hand(clips_of(list(dict.fromkeys(views)), body, self.streams))


def lstm_of(streams: Mapping[str, object]) -> str:
    """Its direction depends on which streams it was given, so they are in its name."""
    return "+".join([LSTM, *streams])


def distances(sign: Directions, takes: Sequence[Directions]) -> dict[str, np.ndarray]:
    """(2, takes) from a sign for either hand, in each stream that it and all the takes have."""
    shared = [name for name in sign if all(name in take for take in takes)]
    return {name: 1 - sign[name] @ np.array([take[name] for take in takes]).T for name in shared}


def fused(by_stream: Mapping[str, np.ndarray]) -> np.ndarray | float:
    return sum((WEIGHTS[name.partition("+")[0]] * each for name, each in by_stream.items()), 0.0)


video_encoder_in = cache(VideoEncoder)
