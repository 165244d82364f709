"""A hand as its joints would describe it, so that any mix of two hands is a hand, and fingers curl on the way.

A posture is (22, 3). `TURN` is a rotation vector, and `PLACE` the wrist's x and y in palms and the log of the hand's
size. The rows between are the bones in the palm's own frame: vectors for the palm and the thumb, and for the fingers
their bend, their lean to the side and their length.
"""

import numpy as np

from signkeys.core.geometry import bones, joints, rotation, unit
from signkeys.core.hand import normalised, palm_centre, palm_size
from signkeys.synthetic.geometry import palm_frame

TURN, PLACE = 0, 21
PALM, THUMB, INDEX, MIDDLE, RING, LITTLE, ARM = range(7)
PART = np.array([PALM, *(part for finger in range(THUMB, ARM) for part in (PALM, finger, finger, finger)), ARM])
"""Which part of the hand moves each row."""
FINGER_BONES = np.flatnonzero((PART >= INDEX) & (PART < ARM)).reshape(4, 3)

# Turns are measured from the middle of the wrist's range, so that none comes near the wrap at half a circle.
_MIDDLE_TURN = rotation(60, 20, 20)
_MOST_BENT_BACK_RAD = 1.8
_WRIST = np.array([0, 0.75, 0])  # From the palm's centre, on an upright hand.


def postures_of(points: np.ndarray) -> np.ndarray:
    """(..., 22, 3) of right hands (..., 21, 3) in palms."""
    frame, size = palm_frame(points), palm_size(points)
    posture = np.zeros((*points.shape[:-2], 22, 3), np.float32)
    posture[..., :PLACE, :] = bones(normalised(points)) @ frame.swapaxes(-1, -2)
    x, y, z = np.moveaxis(posture[..., FINGER_BONES, :], -1, 0)
    at_joints = np.diff(np.arctan2(-z, -y), prepend=0)
    bend = ((at_joints + _MOST_BENT_BACK_RAD) % (2 * np.pi) - _MOST_BENT_BACK_RAD).cumsum(axis=-1)
    posture[..., FINGER_BONES, :] = np.stack([bend, np.arctan2(x, np.hypot(y, z)), np.sqrt(x**2 + y**2 + z**2)], -1)
    posture[..., TURN, :] = turn_of(frame)
    posture[..., PLACE, :2], posture[..., PLACE, 2] = (points[..., 0, :] - _WRIST)[..., :2], np.log(size)
    return posture


def hands_of(postures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Normalised hands (..., 21, 3), and the places of their palms (..., 3)."""
    parts = postures[..., :PLACE, :].copy()
    bend, lean, length = np.moveaxis(parts[..., FINGER_BONES, :], -1, 0)
    along = length * np.cos(lean)
    parts[..., FINGER_BONES, :] = np.stack([length * np.sin(lean), -along * np.cos(bend), -along * np.sin(bend)], -1)
    points = joints(parts) @ _frame_of(postures[..., TURN, :])
    return normalised(points), postures[..., PLACE, :] + (palm_centre(points) + _WRIST) * (1, 1, 0)


def toward(posture: np.ndarray, other: np.ndarray, share: float | np.ndarray) -> np.ndarray:
    """`share` is one number, or one for each part. The place stays."""
    shares = (np.full(ARM + 1, share) if isinstance(share, float | int) else np.append(share[:ARM], 0))[PART, None]
    shares[PLACE] = 0
    return posture + shares * (other - posture)


def bends(posture: np.ndarray) -> np.ndarray:
    """(4,) how far each finger is curled, in radians: 0 is straight, and a fist about 3."""
    return posture[FINGER_BONES[:, 1], 0]


def turn_of(frame: np.ndarray) -> np.ndarray:
    """The `TURN` (..., 3) of palms that `rotation` has turned by these matrices (..., 3, 3)."""
    matrix = _MIDDLE_TURN.T @ frame
    axis = (matrix - matrix.swapaxes(-1, -2))[..., (1, 2, 0), (2, 0, 1)]
    return unit(axis) * np.arccos(np.clip((np.einsum("...ii", matrix) - 1) / 2, -1, 1))[..., None]


def turned(posture: np.ndarray, yaw_deg: float, pitch_deg: float, roll_deg: float) -> np.ndarray:
    result = posture.copy()
    result[TURN] = turn_of(_frame_of(posture[TURN]) @ rotation(yaw_deg, pitch_deg, roll_deg))
    return result


def _frame_of(turn: np.ndarray) -> np.ndarray:
    angle, cross = np.linalg.norm(turn, axis=-1)[..., None, None], np.zeros((*turn.shape, 3))
    cross[..., (1, 2, 0), (2, 0, 1)] = unit(turn)
    cross -= cross.swapaxes(-1, -2)
    return _MIDDLE_TURN @ (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)
