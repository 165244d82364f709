"""Pictures of the signs, for the windows and for the manual."""

import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.hand import INDEX_TIP, PINKY_TIP
from signkeys.core.scores import DIGIT_SHAPES, SIDEWAYS
from signkeys.core.signs import COMMAND_SIGNS, Command, shape_of
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.render import draw_hand

_WALL_BGR = (150, 132, 112)
_PALMS_A_SIDE = 2.9
# The model hand hides these thumbs more than a real one does, and they are what tells the letters apart.
_THUMB_SHOWN = {"m": (-0.05, -0.18, -0.16), "n": (0, -0.2, -0.16), "t": (-0.03, -0.26, -0.12), "g": (0.2, -0.2, 0)}
# A fingertip's path in palms, as the person facing a right-handed signer sees it.
_STROKES = {
    "j": ("i", PINKY_TIP, [(0, 0), (-0.25, 0.4), (-0.3, 0.9), (-0.15, 1.25), (0.2, 1.4), (0.6, 1.25), (0.8, 0.95)]),
    "z": ("1", INDEX_TIP, [(0, 0), (-1.1, 0), (-0.2, 0.75), (-1.25, 0.75)]),
}


def card(name: str, side_px: int, mirrored: bool = False) -> np.ndarray:
    """A letter, digit or command as a right hand makes it, seen from the front, in BGR."""
    shape = DIGIT_SHAPES.get(name, shape_of(name))
    shape, tip, path = _STROKES.get(shape, (shape, 0, []))
    form = HANDSHAPES[shape]
    if shape in SIDEWAYS:  # Pointing as H does, but from the palm's side, where the thumb and folded fingers are.
        form, mirrored = replace(form, turn=(25, 0, -form.turn[2])), not mirrored
    palm_px = side_px / _PALMS_A_SIDE
    points = pose(form)
    points[4] += _THUMB_SHOWN.get(shape, (0, 0, 0))
    points[3] += _THUMB_SHOWN.get(shape, (0, 0, 0)) * np.array([0.5, 0.5, 0])
    points *= palm_px
    points += (side_px / 2, side_px * 0.47, 0) - (points.max(axis=0) + points.min(axis=0)) / 2
    picture = np.full((side_px, side_px, 3), _WALL_BGR, np.uint8)
    draw_hand(picture, points)
    corners = [tuple(map(int, points[tip, :2] + np.multiply(step, palm_px))) for step in path]
    for colour, width in (((0, 0, 0), side_px // 45 + 2), ((0, 230, 255), side_px // 80 + 1)):
        for start, end in pairwise(corners):
            cv2.arrowedLine(
                picture,
                start,
                end,
                colour,
                width,
                cv2.LINE_AA,
                tipLength=0.3 * palm_px / math.dist(start, end) if end == corners[-1] else 0.01,
            )
    return cv2.flip(picture, 1) if mirrored else picture


def save_chart(path: Path) -> None:
    cards = []
    for command in COMMAND_SIGNS:
        picture = np.pad(card(command, 220), ((40, 0), (0, 0), (0, 0)), constant_values=255)
        title = "wake, sleep" if command == Command.WAKE else command.replace("-", " ")
        cards.append(cv2.putText(picture, title, (10, 28), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2, cv2.LINE_AA))
    if not (cv2.haveImageWriter(path.name) and cv2.imwrite(str(path), np.hstack(cards))):
        raise SignKeysError(f"{path}: cannot be written. Name a file that ends in .png, in a folder that exists.")
