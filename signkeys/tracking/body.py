"""Google's pose detector: where the head and shoulders are. Only word signs need it."""

import math

import cv2
import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.network import Network
from signkeys.core.region import Region
from signkeys.core.resources import GOOGLE_NETWORKS
from signkeys.tracking.colour import levelled
from signkeys.tracking.palms import anchors

_SIDE_PX = 224
_NECK_A_HEAD = 0.7  # From the shoulders to the nose, as a share of the detector's box around the head.
_EVERY_S, _TRUSTED_S = 1.0, 2.5  # A seated signer's shoulders hardly move.


class BodyTracker:
    def __init__(self) -> None:
        self._network = Network(GOOGLE_NETWORKS / "pose_detection.tflite")
        self._anchors = anchors(_SIDE_PX, {8: 2, 16: 2, 32: 6})
        self.reset()

    def reset(self) -> None:
        self._body: np.ndarray | None = None
        self._tried_s = self._found_s = -math.inf

    def follow(self, frame: Frame) -> np.ndarray | None:
        """In pixels: the x and y of the point between the shoulders, and its distance from the nose."""
        if frame.time_s - self._tried_s >= _EVERY_S:
            self._tried_s = frame.time_s
            height, width = frame.picture.shape[:2]
            window = Region(width / 2, height / 2, max(height, width))
            boxes, logits = self._network(2 * levelled(window.crop(frame.picture, _SIDE_PX, cv2.BORDER_CONSTANT)) - 1)
            if logits[best := logits.argmax(), 0] > 0:
                to_picture = window.to_picture(_SIDE_PX)
                _, head, _, _, neck, _ = boxes[best].reshape(6, 2)
                neck = (neck + self._anchors[best]) @ to_picture[:, :2].T + to_picture[:, 2]
                length_px = max(_NECK_A_HEAD * head[0] * window.size_px / _SIDE_PX, 1)
                self._body, self._found_s = np.append(neck, length_px), frame.time_s
        return self._body if frame.time_s - self._found_s < _TRUSTED_S else None
