"""Films a word sign in a made-up room, in colour and depth, as small as a `View`."""

import cv2
import numpy as np

from signkeys.core.view import SIDE_PX, View
from signkeys.synthetic.render import draw_hand

_PALM_MM, _SIGNER_MM, _WALL_PALMS, _HANDS_AHEAD_PALMS = 85, 1100, 14, 3.5
_SHAPE = (SIDE_PX * 3 // 4, SIDE_PX)


def film_scene(hands: np.ndarray, rng: np.random.Generator) -> tuple[list[View], np.ndarray | None]:
    """Of hands (frames, 2, 21, 3) in palms: the views, whose hands have no features yet, and any body."""
    low, high = np.nanmin(hands[..., :2], axis=(0, 1, 2)), np.nanmax(hands[..., :2], axis=(0, 1, 2))
    palm_px = min(rng.uniform(13, 22), 0.8 * _SHAPE[0] / (high - low).max())
    middle_px = np.array(_SHAPE[::-1]) / 2
    hands = (hands - (*(low + high) / 2, _HANDS_AHEAD_PALMS)) * palm_px + (*middle_px, 0)
    room, behind, tone = _room(rng), np.full(_SHAPE, _WALL_PALMS * palm_px, np.float32), rng.uniform(0.35, 1.15)
    body = np.append(middle_px + rng.normal(0, 1, 2) * palm_px, 1.5 * palm_px) if rng.random() < 0.5 else None
    if body is not None:
        _draw_person(room, behind, body, tone, rng)
    light, views = rng.uniform(0.5, 1.1) * rng.uniform(0.85, 1.15, 3), []
    blur_px, noise = rng.choice([0, 0, 0.25]) * palm_px, rng.uniform(0, 5)
    for frame in hands:
        picture, nearest = room.copy(), behind.copy()
        seen = sorted(
            (points for points in frame if np.isfinite(points).all()), key=lambda points: -points[:, 2].mean()
        )
        for points in seen:
            draw_hand(picture, points, tone, nearest=nearest)
        picture = cv2.blur(picture, (round(blur_px) + 1, 1)) * light + noise * rng.standard_normal((*_SHAPE, 1))
        depth = _SIGNER_MM + nearest / palm_px * _PALM_MM + noise * rng.standard_normal(_SHAPE)
        found = tuple((points, np.zeros(0)) for points in seen)
        views.append(View(picture.clip(0, 255).astype(np.uint8), depth.clip(1).astype(np.uint16), 1.0, found))
    return views, body


def _room(rng: np.random.Generator) -> np.ndarray:
    wall = rng.uniform(40, 235) + rng.normal(0, 15, 3) + rng.normal(0, 18, (3, 3, 1))
    room = cv2.resize(wall.clip(0, 255).astype(np.uint8), _SHAPE[::-1], interpolation=cv2.INTER_CUBIC)
    for _ in range(rng.choice([0, 0, 3, 10])):
        corner = rng.integers(0, SIDE_PX, 2)
        cv2.rectangle(room, corner.tolist(), (corner + rng.integers(-40, 40, 2)).tolist(), _colour(rng), -1)
    return room


def _draw_person(room: np.ndarray, behind: np.ndarray, body: np.ndarray, tone: float, rng: np.random.Generator) -> None:
    x_px, y_px, neck_px = body
    skin = (np.array([110, 138, 190]) * tone).tolist()
    for down, across, up, colour in (
        (2.6, 1.7, 2.8, _colour(rng)),
        (-1.2, 0.75, 0.95, _colour(rng)),
        (-1, 0.65, 0.9, skin),
    ):
        oval = ((x_px, y_px + down * neck_px), (2 * across * neck_px, 2 * up * neck_px), 0)
        cv2.ellipse(room, oval, colour, -1)
        cv2.ellipse(behind, oval, (0,), -1)


def _colour(rng: np.random.Generator) -> list[float]:
    return (rng.uniform(15, 220) + rng.normal(0, 25, 3)).clip(0, 255).tolist()
