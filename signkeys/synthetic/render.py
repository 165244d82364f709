"""Draws a shaded hand from its 21 points, well enough for the real tracker to read it."""

import cv2
import numpy as np

from signkeys.core.geometry import unit
from signkeys.core.hand import PARENTS, palm_size

# In palms, by joint.
_RADII = np.array([0.25, 0.2, 0.145, 0.12, 0.1] + [0.135, 0.113, 0.1, 0.088] * 3 + [0.125, 0.1, 0.088, 0.078])
_WEBBING = [(5, 9), (9, 13), (13, 17), (1, 5), (1, 9), (2, 5), (1, 17)]
_FOREARM_PALMS = 3.0
_LIGHT = unit(np.array([-0.35, -0.5, -0.8], np.float32))
_FAR = 1e4
_MARKED_BGR = np.array([1.9, 1.05, 0.3], np.float32)
_SKIN_BGR = np.array([128, 158, 212])


def draw_hand(
    picture: np.ndarray,
    points: np.ndarray,
    tone: float = 1.0,
    marked_thumb: bool = False,
    nearest: np.ndarray | None = None,
) -> None:
    """Draw a hand (21, 3), given in pixels, onto a BGR picture. A lower `tone` is darker skin.

    `nearest` is the depth of what the picture shows, in pixels as the points' is. The hand is added to it.
    """
    palm_px = float(palm_size(points))
    radii = _RADII * palm_px
    # The forearm follows the hand a little, and otherwise stands on its elbow.
    elbow = points[0] + unit(unit(points[0] - points[9]) + np.array([-0.1, 0.9, 0.1])) * _FOREARM_PALMS * palm_px
    extent = np.vstack([points, elbow])[:, :2]
    left, top = np.maximum(extent.min(axis=0) - 0.45 * palm_px, 0).astype(int)
    right, bottom = np.minimum(extent.max(axis=0) + 0.45 * palm_px, picture.shape[1::-1]).astype(int)
    if right - left < 3 or bottom - top < 3:
        return
    points, elbow = points - (left, top, 0), elbow - (left, top, 0)

    depth = np.full((bottom - top, right - left), _FAR, np.float32)
    _capsule(depth, points[0], elbow, radii[0], 0.36 * palm_px)
    for start, end in [*_WEBBING, *((0, knuckle) for knuckle in (1, 5, 9, 13, 17)), (1, 2)]:
        slim = 0.75 if (start, end) == (2, 5) else 1.0
        _capsule(depth, points[start], points[end], radii[start] * slim, radii[end] * slim)
    depth = np.where(depth < _FAR, _blurred(depth, 0.07 * palm_px), depth)
    for joint in (3, 4, *(knuckle + out for knuckle in (5, 9, 13, 17) for out in (1, 2, 3))):
        _capsule(depth, points[PARENTS[joint]], points[joint], radii[PARENTS[joint]] * 0.93, radii[joint])

    if nearest is not None:
        np.minimum(nearest[top:bottom, left:right], depth, out=nearest[top:bottom, left:right])
    colour = _shaded(depth, palm_px) * np.float32(tone)
    if marked_thumb:
        thumb = np.full_like(depth, _FAR)
        for joint in (3, 4):
            _capsule(thumb, points[joint - 1], points[joint], radii[joint - 1] * 0.93, radii[joint])
        colour[(thumb <= depth) & (thumb < _FAR)] *= _MARKED_BGR
    _add_nails(colour, depth, points, radii)
    cover = cv2.GaussianBlur((depth < _FAR).astype(np.float32), (3, 3), 0.6)[..., None]
    patch = picture[top:bottom, left:right]
    patch[:] = np.clip(patch * (1 - cover) + cv2.GaussianBlur(colour, (3, 3), 0.6) * cover, 0, 255)


def _capsule(depth: np.ndarray, start: np.ndarray, end: np.ndarray, start_px: float, end_px: float) -> None:
    """Bring `depth` forward to the surface of a tapered rod with round ends."""
    reach = max(start_px, end_px) + 1
    left, top = np.maximum(np.minimum(start, end)[:2] - reach, 0).astype(int)
    right, bottom = np.clip(np.maximum(start, end)[:2] + reach + 1, 0, depth.shape[::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    x = np.arange(left, right, dtype=np.float32)[None] - float(start[0])
    y = np.arange(top, bottom, dtype=np.float32)[:, None] - float(start[1])
    dx, dy, dz = (float(value) for value in end - start)
    flat = max(np.hypot(dx, dy).item(), 1e-3)
    along = (x * dx + y * dy) / flat
    # The ball that shows at a pixel lies a little toward the rod's nearer end.
    half_chord = np.sqrt(np.maximum(float(start_px + end_px) ** 2 / 4 - (x * x + y * y - along * along), 0))
    share = np.clip((along - half_chord * dz / np.hypot(flat, dz).item()) / flat, 0, 1)
    radius = float(start_px) + share * float(end_px - start_px)
    height = radius**2 - (x - share * dx) ** 2 - (y - share * dy) ** 2
    surface = np.where(height > 0, float(start[2]) + share * dz - np.sqrt(np.abs(height)), _FAR)
    window = depth[top:bottom, left:right]
    np.minimum(window, surface, out=window)


def _blurred(depth: np.ndarray, sigma_px: float) -> np.ndarray:
    """Smoothed within the hand, and continued a little way past its edge."""
    inside = (depth < _FAR).astype(np.float32)
    return cv2.GaussianBlur(depth * inside, (0, 0), sigma_px) / (cv2.GaussianBlur(inside, (0, 0), sigma_px) + 1e-6)


def _shaded(depth: np.ndarray, palm_px: float) -> np.ndarray:
    smooth = _blurred(depth, 0.012 * palm_px + 0.4)
    slope_y, slope_x = np.gradient(smooth)
    facing = (slope_x * _LIGHT[0] + slope_y * _LIGHT[1] - _LIGHT[2]) / np.sqrt(1 + slope_x**2 + slope_y**2)
    hollow = np.clip((smooth - _blurred(depth, 0.1 * palm_px)) / (0.2 * palm_px), 0, 1)
    light = (0.48 + 0.6 * np.clip(facing, 0, 1)) * (1 - 0.5 * hollow)
    # Skin reddens in shadow.
    return (_SKIN_BGR * light[..., None] ** np.array([1.2, 1.15, 0.9])).astype(np.float32)


def _add_nails(colour: np.ndarray, depth: np.ndarray, points: np.ndarray, radii: np.ndarray) -> None:
    across = unit(points[5] - points[17])
    curl = sum(np.dot(np.cross(points[9] - points[0], across), points[tip] - points[0]) for tip in (4, 8, 12, 16, 20))
    for tip in (4, 8, 12, 16, 20):
        along = unit(points[tip] - points[tip - 1])
        back = unit(np.cross(across, along)) * np.sign(curl)
        if tip == 4:
            back = unit(np.cross(along, np.cross(points[3] - points[13], along)))
        nail, lift = np.full_like(depth, _FAR), back * 0.42 * radii[tip] + points[tip]
        _capsule(nail, lift - along * 0.6 * radii[tip], lift, 0.68 * radii[tip], 0.68 * radii[tip])
        showing = nail < np.minimum(depth, _FAR - 1)
        colour[showing] = colour[showing] * 0.75 + (52, 52, 58)
