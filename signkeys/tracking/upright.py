"""Turns the picture of a camera that lies on its side or hangs upside down."""

import math
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import Hand
from signkeys.tracking.body import BodyTracker

_TURNED_DEG, _TURNED_S, _CHECK_EVERY_S, _UPRIGHT_DEG = 55, 0.25, 10.0, 25


class Uprighter:
    """A hand that is not upright may be an H, or may hang. So it is the body that decides, and seldom."""

    def __init__(self, body: Callable[[], BodyTracker]) -> None:
        self.quarter_turns = 0
        """Anticlockwise."""
        self._body, self._checked_s = body, -math.inf
        self._upright_s: float | None = None

    def turned(self, frame: Frame) -> Frame:
        if not (turns := self.quarter_turns):
            return frame
        depth = None if frame.depth is None else _turned(frame.depth, turns)
        return replace(frame, picture=_turned(frame.picture, turns), depth=depth)

    def corrects(self, frame: Frame, hand: Hand | None) -> bool:
        """Whether this frame, as `turned` gave it, has shown that the next ones need another turn."""
        if hand is None or self._upright_s is None or abs(math.degrees(hand.region.angle_rad)) < _TURNED_DEG:
            self._upright_s = frame.time_s
        if frame.time_s - self._upright_s < _TURNED_S or frame.time_s - self._checked_s < _CHECK_EVERY_S:
            return False
        self._checked_s = frame.time_s
        if (lean_deg := self._body().lean_deg(frame.picture)) is None or abs(lean_deg) < _TURNED_DEG:
            return False
        again_deg = self._body().lean_deg(_turned(frame.picture, turns := round(lean_deg / 90)))
        if confirmed := again_deg is not None and abs(again_deg) < _UPRIGHT_DEG:
            self.quarter_turns = (self.quarter_turns + turns) % 4
        return confirmed


def _turned(picture: np.ndarray, quarter_turns: int) -> np.ndarray:
    return cv2.rotate(
        picture, (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)[quarter_turns % 4 - 1]
    )
