"""Google's pose detector: where the head and shoulders are, and which way up."""

import math

import cv2
import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.region import Region, upright_angle
from signkeys.tracking.colour import levelled
from signkeys.tracking.networks import GoogleNetwork
from signkeys.tracking.palms import anchors

_SIDE_PX = 224
_NECK_A_HEAD = 0.7  # From the shoulders to the nose, as a share of the detector's box around the head.
_PLAINLY = 1.2  # As a logit. Below this the angle can be anything.
_EVERY_S, _TRUSTED_S = 1.0, 2.5  # A seated signer's shoulders hardly move.


class BodyTracker:
    def __init__(self) -> None:
        self._network = GoogleNetwork("body")
        self._anchors = anchors(_SIDE_PX, _SIDE_PX, (8, 2), (16, 2), (32, 6))
        self.reset()

    def reset(self) -> None:
        self._body: np.ndarray | None = None
        self._tried_s = self._found_s = -math.inf

    def follow(self, frame: Frame) -> np.ndarray | None:
        """In pixels: the x and y of the point between the shoulders, and its distance from the nose."""
        if frame.time_s - self._tried_s >= _EVERY_S:
            self._tried_s = frame.time_s
            if found := self._detect(frame.picture):
                self._body, self._found_s = found[0], frame.time_s
        return self._body if frame.time_s - self._found_s < _TRUSTED_S else None

    def lean_deg(self, picture: np.ndarray) -> float | None:
        """Clockwise from upright, if a person is plainly there. The detector finds one at any angle."""
        found = self._detect(picture, _PLAINLY)
        return found[1] if found else None

    def _detect(self, picture: np.ndarray, least_logit: float = 0) -> tuple[np.ndarray, float] | None:
        height, width = picture.shape[:2]
        window = Region(width / 2, height / 2, max(height, width))
        boxes, logits = self._network.read(levelled(window.crop(picture, _SIDE_PX, cv2.BORDER_CONSTANT)))
        if logits[best := logits.argmax(), 0] <= least_logit:
            return None
        to_picture = window.to_picture(_SIDE_PX)
        _, head, _, _, neck, crown = boxes[best].reshape(6, 2)
        neck_px = (neck + self._anchors[best]) @ to_picture[:, :2].T + to_picture[:, 2]
        length_px = max(_NECK_A_HEAD * head[0] * window.size_px / _SIDE_PX, 1)
        return np.append(neck_px, length_px), math.degrees(upright_angle(neck, crown))
