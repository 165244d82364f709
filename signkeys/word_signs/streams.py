"""What the sign encoder is told about tidied takes (..., FRAMES, 2, 21, 3): four streams over a graph of joints."""

import numpy as np

from signkeys.core.hand import normalised, palm_centre

FRAMES = 16
STREAMS = ("joint", "bone", "joint motion", "bone motion")
CHANNELS = 6
EVEN = np.linspace(0, 1, FRAMES)
MIRROR = np.array([-1, 1, 1], np.float32)
JOINTS = [0, 2, 3, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16, 17, 18, 20]
"""The joints that the graph keeps. A finger's last joint follows from its neighbours."""
GRAPH_PARENTS = [0, 0, 1, 2, 0, 4, 5, 0, 7, 8, 0, 10, 11, 0, 13, 14]

_RESTING_PALMS, _FADE_PALMS = 3.0, 1.5


def participation(hands: np.ndarray) -> np.ndarray:
    """(..., 2) in 0..1: the leading hand counts, and the other less as it sinks below it to rest."""
    y = palm_centre(hands)[..., 1]
    share = np.clip(1 - (y - y[..., :1] - _RESTING_PALMS) / _FADE_PALMS, 0, 1)
    return np.nan_to_num(share).astype(np.float32)


def skeleton_streams(hands: np.ndarray) -> np.ndarray:
    """(..., FRAMES, 2, len(JOINTS), len(STREAMS) * CHANNELS)"""
    time = hands.ndim - 4
    centre = palm_centre(hands)[..., None, :2]
    joints = normalised(hands)[..., JOINTS, :]
    bones = joints - joints[..., GRAPH_PARENTS, :]
    bones /= np.linalg.norm(bones, axis=-1, keepdims=True) + 1e-6
    place = np.arcsinh(centre - np.nanmean(centre[..., :1, :, :], axis=time, keepdims=True))
    apart = np.arcsinh(centre - centre[..., ::-1, :, :]) / 2  # The bone that joins the two hands.
    one = np.ones(1, np.float32)

    def motion(values: np.ndarray) -> np.ndarray:
        return np.arcsinh(4 * np.gradient(values, axis=time))

    parts = [joints, place, one, bones, apart, one]
    parts += [motion(joints), motion(centre), one, motion(bones), motion(apart), one]
    streams = np.concatenate([np.broadcast_to(part, (*joints.shape[:-1], part.shape[-1])) for part in parts], axis=-1)
    return np.nan_to_num(streams, copy=False).astype(np.float32, copy=False) * participation(hands)[..., None, None]
