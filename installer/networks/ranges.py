"""Measures what values the float networks' tensors take, on the training pictures, and rewrites the files of ranges.

python -m installer.networks.ranges ../shared/data/train
"""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from installer.networks.floats import in_floats
from installer.networks.google import fetch_networks
from installer.networks.layers import Original
from installer.networks.recipes import HAND, POSE, Recipe
from signkeys.capture.files import read_picture
from signkeys.core.network import Network
from signkeys.core.region import Region
from signkeys.evaluation.labels import read_labels
from signkeys.tracking.colour import levelled
from signkeys.tracking.tracker import HandTracker

_PICTURES, _SIDE_PX = 400, 224


def _hands(pictures: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Every fourth is misplaced, as the network is often asked about what is no hand."""
    tracker, rng = HandTracker(), np.random.default_rng(0)
    for count, picture in enumerate(pictures):
        if hand := tracker.in_picture(picture):
            region = hand.region
            if count % 4 == 0:
                x_px, y_px = rng.uniform(0, picture.shape[1::-1])
                region = replace(region, x_px=x_px, y_px=y_px, size_px=region.size_px * rng.uniform(0.5, 2))
            yield levelled(region.crop(picture, _SIDE_PX))


def _wholes(pictures: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    for picture in pictures:
        height, width = picture.shape[:2]
        yield levelled(Region(width / 2, height / 2, max(height, width)).crop(picture, _SIDE_PX, cv2.BORDER_CONSTANT))


def _measure(recipe: Recipe, content: bytes, crops: Iterable[np.ndarray]) -> None:
    network = Original(content, recipe.outputs)
    seen: dict[int, list] = {tensor: [] for tensor in (network.input, *(layer.output for layer in network.layers))}
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "floats.onnx")).write_bytes(in_floats(network, recipe.black, seen))
        floats = Network(file)
    for crop in crops:
        tensors = floats.for_batches(cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)[None])
        for values, rows in zip(tensors, seen.values(), strict=True):
            values = values.reshape(-1, values.shape[-1])
            rows.append((values.min(axis=0), values.mean(axis=0), values.max(axis=0)))
    ranges = {}
    for tensor, rows in seen.items():
        low, mean, high = np.swapaxes(rows, 0, 1)
        ranges[str(tensor)] = np.array([np.percentile(low, 1, 0), mean.mean(0), np.percentile(high, 99, 0)], np.float16)
    np.savez_compressed(recipe.ranges, allow_pickle=False, **ranges)


def main(data: Path) -> None:
    labels, networks = read_labels(data / "stills" / "labels.csv"), fetch_networks()
    letters = [label for label in labels if label.text.isalpha()]
    pictures = [read_picture(label.file) for label in letters[:: len(letters) // _PICTURES]]
    pictures[::2] = [cv2.flip(picture, 1) for picture in pictures[::2]]
    _measure(HAND, networks[HAND.source], _hands(pictures))
    _measure(POSE, networks[POSE.source], _wholes(pictures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
