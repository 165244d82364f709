"""Pictures of the model hand."""

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.synthetic.film import backdrop
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.render import draw_hand


def scene(*hands, size=(640, 480), wall=None):
    picture = backdrop(*size) if wall is None else np.full((*size[::-1], 3), wall, np.uint8)
    for points in hands:
        draw_hand(picture, points)
    return picture


def hand(shape, place, palm_px=60, roll=0):
    return pose(HANDSHAPES[shape]) @ rotation(0, 0, roll) * palm_px + (*place, 0)
