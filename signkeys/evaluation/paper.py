"""Runs the first paper's own two-tier pipeline, for comparison only."""

from pathlib import Path

import cv2
import numpy as np

from signkeys.core.network import Network
from signkeys.core.region import Region
from signkeys.core.scores import LETTERS
from signkeys.recognition.outline import outline
from signkeys.tracking.tracker import HandTracker

CLASSES = (*LETTERS, "")
PAPER_SETS = ("dru", "tkdi", "smn")
_REGION_PX = 300


def paper_input(picture: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(128, 128, 1) bytes. The paper has the signer keep to a fixed box; here the box goes to the hand."""
    low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
    x, y = (low + high) / 2
    box = Region(float(x), float(y), 1.4 * float((high - low).max())).crop(picture, _REGION_PX)
    return outline(cv2.cvtColor(box, cv2.COLOR_BGR2GRAY))[..., None]


class PaperPipeline:
    def __init__(self, models: Path) -> None:
        self._tracker = HandTracker()
        self._first = Network(models / "paper.onnx")
        self._second = {each: Network(models / f"paper-{each}.onnx") for each in PAPER_SETS}

    def letter_in(self, picture: np.ndarray) -> str:
        if (hand := self._tracker.in_picture(picture)) is None:
            return ""
        pixels = paper_input(picture, hand.points) / 255
        letter = CLASSES[self._first(pixels)[0].argmax()]
        for letters, specialist in self._second.items():
            if letter and letter in letters:
                letter = letters[specialist(pixels)[0].argmax()]
        return letter
