"""Generated J, Z, marks and 10, in the many ways people draw them: with the arm, the wrist or the finger alone."""

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import normalised, palm_centre
from signkeys.synthetic.geometry import palm_frame

_STEPS = np.linspace(0, 1, 19)
_EASED = _STEPS * _STEPS * (3 - 2 * _STEPS)


def j_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Frames (19, 21, 3) in palms, from an upright I."""
    way = _EASED
    by_wrist = 1.0 if rng.random() < 0.8 else rng.uniform(0, 0.5)
    dip = np.sin(np.pi * way ** rng.uniform(0.8, 1.4))
    yaw = rng.uniform(80, 190) * way ** rng.uniform(1, 2)
    pitch = rng.uniform(20, 85) * dip + rng.uniform(0, 45) * way
    roll = rng.uniform(0, 95) * way**1.5 + rng.uniform(-20, 45) * dip
    size = rng.uniform(0, 1.8) if by_wrist == 1 else rng.uniform(1.2, 2.6)
    hook = np.clip(way * 2 - 0.8, 0, None) / 1.2
    across = rng.uniform(0.2, 0.5) * (1 - np.cos(np.pi * hook)) - rng.uniform(0, 0.25) * dip
    down = np.sin(way * np.pi * rng.uniform(0.55 if by_wrist == 1 else 0.7, 0.85))
    turned = _about_wrist(pose, rotation(by_wrist * yaw, by_wrist * pitch, by_wrist * roll))
    return turned + size * np.column_stack([across, down, 0 * way])[:, None]


def z_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Frames (19, 21, 3) in palms, from a pointing hand."""
    corners = np.array([(0, 0), (-1, 0), (0, 1), (-1, 1)]) + rng.normal(0, 0.12, (4, 2))
    corners[:, 0] *= 1 if rng.random() < 0.7 else -1  # Left-handers draw it either way round.
    times = np.array([0, *np.array([0.32, 0.68]) + rng.normal(0, 0.04, 2), 1])
    line = np.interp(_STEPS, times, range(4))
    line -= rng.uniform(0.3, 1) * np.sin(2 * np.pi * line) / (2 * np.pi)  # It slows into the corners.
    x, y = (np.interp(line, range(4), axis - axis[0]) for axis in corners.T)
    by_arm = rng.choice([0.0, rng.uniform(0.1, 0.9), 1.0], p=[0.2, 0.55, 0.25])
    swing = 1 - 0.85 * by_arm
    yaw, roll = swing * rng.uniform(0, 90) * (x + 0.4), swing * rng.uniform(20, 55) * (x + 0.5)
    pitch = rng.uniform(0, 45) + swing * rng.uniform(20, 65) * y
    path = by_arm * rng.uniform(0.7, 2.6) * np.column_stack([x, y * rng.uniform(0.6, 1.3), 0 * x])
    frames = _about_wrist(pose, rotation(yaw, pitch, roll)) + path[:, None]
    return frames - palm_centre(frames[0])


def dot_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A pointing finger pokes toward the camera, and comes partly back."""
    poke = np.sin(np.pi * _STEPS * rng.uniform(0.6, 1)) ** 2
    pitch = rng.uniform(0, 35) + rng.uniform(15, 45) * poke
    frames = _about_wrist(_upright(pose), rotation(rng.uniform(-10, 45), pitch, rng.uniform(-10, 25)))
    nearer, down = 1 + rng.uniform(0.02, 0.2) * poke, np.outer(poke, (0, rng.uniform(-0.15, 0.35), 0))
    return frames * nearer[:, None, None] + down[:, None]


def dash_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A finger or two, tipped toward the camera, draw a short level line. Most draw it outward."""
    x = (_EASED - 0.5) * (-1 if rng.random() < 0.85 else 1)
    by_wrist = rng.random()
    roll = rng.uniform(0, 45) + by_wrist * rng.uniform(10, 40) * x
    yaw = rng.uniform(0, 70) + by_wrist * rng.uniform(0, 40) * x
    frames = _about_wrist(_upright(pose), rotation(yaw, rng.uniform(5, 55), roll))
    length_palms = 0.3 + (1 - 0.7 * by_wrist) * 1.8 * rng.random() ** 2
    return frames + length_palms * np.outer(x, (1, rng.normal(0, 0.12), 0))[:, None]


def slash_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A flat hand, edge on, cuts down and across the body, or a finger draws the line."""
    roll = rng.uniform(-20, 25) + rng.uniform(35, 100) * _EASED
    frames = _about_wrist(_upright(pose), rotation(rng.uniform(55, 125), rng.uniform(0, 35), roll))
    way = np.array([rng.uniform(0.2, 1.1), 1, 0]) * rng.uniform(0.7, 2)
    return frames + np.outer(_EASED - rng.uniform(0.2, 0.6), way)[:, None]


def ten_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A fist with its thumb up, which the forearm twists to and fro."""
    twist = rng.uniform(15, 40) * np.sin(2 * np.pi * rng.choice([1, 1.5, 2, 2.5]) * _STEPS)
    facing = rotation(rng.uniform(70, 130), rng.uniform(25, 80), rng.uniform(0, 30))
    return _about_wrist(_upright(pose), facing @ rotation(0, 0, twist))


def _upright(pose: np.ndarray) -> np.ndarray:
    return pose @ palm_frame(pose).T


def _about_wrist(pose: np.ndarray, turns: np.ndarray) -> np.ndarray:
    pose = normalised(pose)
    return (pose - pose[0]) @ turns + pose[0]
