"""Generated J and Z, in the many ways people draw them: with the arm, the wrist or the finger alone."""

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import normalised, palm_centre

_STEPS = np.linspace(0, 1, 19)


def j_stroke(pose: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Frames (19, 21, 3) in palms, from an upright I."""
    way = _STEPS * _STEPS * (3 - 2 * _STEPS)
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


def _about_wrist(pose: np.ndarray, turns: np.ndarray) -> np.ndarray:
    pose = normalised(pose)
    return (pose - pose[0]) @ turns + pose[0]
