"""Pictures of the signs, for the windows and for the manual."""

import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.geometry import rotation
from signkeys.core.hand import INDEX_TIP, PINKY_TIP
from signkeys.core.scores import DIGIT_SHAPES, FLAT, SIDEWAYS
from signkeys.core.signs import COMMAND_SIGNS, TEN, Command, shape_of
from signkeys.settings.store import write_whole
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.render import draw_hand

WALL_BGR = (226, 214, 200)
FILM_FRAMES, FILM_FRAME_S = 36, 1 / 15
DOUBLE, DOUBLE_Z, LOWERED = "ll", "zz", "lowered"
_PALMS_A_SIDE, _PALMS_A_SIDE_MOVING = 2.9, 3.9
_SECOND_VIEW_DEG, _CROSSED_VIEW_DEG = 55, 20  # From further round, the fingers of R would look apart.
# The model hand hides these thumbs more than a real one does, and they are what tells the letters apart.
_THUMB_SHOWN = {
    "e": (0, -0.24, 0),
    "m": (-0.05, -0.18, -0.16),
    "n": (0, -0.2, -0.16),
    "t": (-0.03, -0.26, -0.12),
    "g": (0.2, -0.2, 0),
}
_FISTS = tuple("aemnst")
_Z = [(0, 0), (-1.1, 0), (-0.2, 0.75), (-1.25, 0.75)]
# A handshape, a joint, its path in palms as the person facing a right-handed signer sees it, and the hand's twist.
_MOVES = {
    "j": ("i", PINKY_TIP, [(0, 0), (-0.25, 0.4), (-0.3, 0.9), (-0.15, 1.25), (0.2, 1.4), (0.6, 1.25), (0.8, 0.95)], 1),
    "z": ("1", INDEX_TIP, _Z, 0),
    DOUBLE_Z: ("bent-v", INDEX_TIP, _Z, 0),
    DOUBLE: ("l", INDEX_TIP, [(0, 0), (-0.8, 0)], 0),
    LOWERED: (FLAT, INDEX_TIP, [(0, 0), (0, 2.4)], 0),
    ".": ("pointing", INDEX_TIP, [(0, 0), (0.15, 0.4)], 0),
    "-": ("pointing", INDEX_TIP, [(0, 0), (-1.1, 0)], 0),
    "/": ("edge on", INDEX_TIP, [(0, 0), (0.9, 1.1)], 0.3),
    TEN: ("thumb up", 4, [(0, 0), (-0.5, 0.05), (0.5, 0.1)], 0),
}
_FORMS = HANDSHAPES | {
    "pointing": replace(HANDSHAPES["1"], turn=(30, 50, 10)),
    "edge on": replace(HANDSHAPES["b"], thumb_tip=HANDSHAPES[FLAT].thumb_tip, turn=(65, 10, 0)),
    "thumb up": replace(HANDSHAPES["a"], thumb_tip=HANDSHAPES["l"].thumb_tip, turn=(115, 70, 10)),
}
_TWIST_DEG = np.array([105, 0, 55])


def moves(name: str) -> bool:
    return name in _MOVES


def card(name: str, side_px: int, mirrored: bool = False, turned: bool = False, frame: int | None = None) -> np.ndarray:
    """A sign as a right hand makes it, in BGR: from the front, or `turned` to show another side.

    One that `moves` has an arrow, and is drawn as it begins, or at this `frame` of `FILM_FRAMES`.
    """
    shape = DIGIT_SHAPES.get(name, shape_of(name))
    shape, tip, path, twist = _MOVES.get(shape, (shape, 0, [], 0))
    form, path = _FORMS[shape], [] if turned else path
    if shape in SIDEWAYS:  # Pointing as H does, but from the palm's side, where the thumb and folded fingers are.
        form, mirrored = replace(form, turn=(25, 0, -form.turn[2])), not mirrored
    points = pose(form)
    points[4] += _THUMB_SHOWN.get(shape, (0, 0, 0))
    points[3] += _THUMB_SHOWN.get(shape, (0, 0, 0)) * np.array([0.5, 0.5, 0])
    if turned:  # A hand that is usually seen from its side turns to face us.
        from_its_side = form.turn[0] > 30 and abs(form.turn[2]) < 45
        back_deg = form.turn[0] if from_its_side else _CROSSED_VIEW_DEG if shape == "r" else _SECOND_VIEW_DEG
        points = points @ rotation(-back_deg, 0, 0)
    palm_px = side_px / (_PALMS_A_SIDE if frame is None else _PALMS_A_SIDE_MOVING)
    way = np.pad(np.array(path or [(0, 0)], float), ((0, 0), (0, 1))) * palm_px
    points *= palm_px
    extent = np.vstack([points, points[tip] + way])
    points += (side_px / 2, side_px * 0.47, 0) - (extent.max(axis=0) + extent.min(axis=0)) / 2
    way += points[tip]
    share = float(np.interp(frame or 0, (0.2 * FILM_FRAMES, 0.8 * FILM_FRAMES), (0, 1)))
    place = [np.interp(share, np.linspace(0, 1, len(way)), axis) for axis in way.T]
    picture = np.full((side_px, side_px, 3), WALL_BGR, np.uint8)
    hand = (points - points[tip]) @ rotation(*_TWIST_DEG * twist * share) + place
    draw_hand(picture, hand, marked_thumb=shape in _FISTS)
    _draw_arrow(picture, [(int(x), int(y)) for x, y, _ in way], 0.3 * palm_px)
    return cv2.flip(picture, 1) if mirrored else picture


def _draw_arrow(picture: np.ndarray, corners: list[tuple[int, int]], head_px: float) -> None:
    for colour, width in (((0, 0, 0), len(picture) // 45 + 2), ((0, 230, 255), len(picture) // 80 + 1)):
        for start, end in pairwise(corners):
            head = head_px / math.dist(start, end) if end == corners[-1] else 0.01
            cv2.arrowedLine(picture, start, end, colour, width, cv2.LINE_AA, tipLength=head)


def save_chart(path: Path) -> None:
    cards = []
    for command in COMMAND_SIGNS:
        picture = np.pad(card(command, 220), ((40, 0), (0, 0), (0, 0)), constant_values=255)
        title = "wake, sleep" if command == Command.WAKE else command.replace("-", " ")
        cards.append(cv2.putText(picture, title, (10, 28), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2, cv2.LINE_AA))
    if not cv2.haveImageWriter(path.name):
        raise SignKeysError(f"{path}: cannot be written. Name a file that ends in .png.")
    write_whole({path: cv2.imencode(path.suffix, np.hstack(cards))[1].tobytes()})
