"""Plays a word sign's takes one after another as a drawn hand, mirrored as the preview is."""

import cv2
import numpy as np

from signkeys.decoding.ticks import TICK_S
from signkeys.synthetic.chart import WALL_BGR
from signkeys.synthetic.render import draw_hand
from signkeys.ui.pictures import Film
from signkeys.word_signs.take import Take

_SIDE_PX, _PAUSE_FRAMES = 320, 12
_BODY_BGR = (120, 104, 88)


class Playback(Film):
    def __init__(self) -> None:
        super().__init__(_SIDE_PX, TICK_S)
        self.setAccessibleName("The sign, played back")

    def play(self, takes: list[Take]) -> None:
        frames = [
            (take, min(at, len(take.hands) - 1)) for take in takes for at in range(len(take.hands) + _PAUSE_FRAMES)
        ]
        self.run(lambda at: _drawn(*frames[at]), len(frames))


def _drawn(take: Take, at: int) -> np.ndarray:
    picture, (x, y, neck) = np.full((_SIDE_PX, _SIDE_PX, 3), WALL_BGR, np.uint8), take.body
    extent = np.vstack([take.hands[..., :2].reshape(-1, 2), (x - neck, y - 1.6 * neck), (x + neck, y)])
    low, high = np.nanmin(extent, axis=0), np.nanmax(extent, axis=0)
    scale = _SIDE_PX / (max(high - low) + 1)
    shift = np.append(_SIDE_PX / 2 - scale * (low + high) / 2, 0)
    for below, size in ((-1, (0.42, 0.55)), (1.6, (1.1, 1.9))) if np.isfinite(neck) else ():  # The head and the body.
        centre = np.array([x, y + below * neck]) * scale + shift[:2]
        cv2.ellipse(
            picture, (centre.tolist(), np.multiply(size, 2 * neck * scale).tolist(), 0), _BODY_BGR, -1, cv2.LINE_AA
        )
    for hand in take.hands[at][np.isfinite(take.hands[at, :, 0, 0])]:
        draw_hand(picture, hand * scale + shift)
    return cv2.flip(picture, 1)
