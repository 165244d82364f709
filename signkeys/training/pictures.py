"""Tracks the training pictures, as they are and as worse cameras would show them, and caches the result."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from platformdirs import user_cache_path

import signkeys.core.hand
import signkeys.core.region
import signkeys.tracking
from signkeys.capture.files import read_picture
from signkeys.core.geometry import rotation
from signkeys.core.hand import Hand, normalised
from signkeys.core.region import Region
from signkeys.core.scores import DIGIT_SHAPES, INDEX, LETTERS
from signkeys.evaluation.labels import Label, read_labels
from signkeys.evaluation.parallel import in_parallel
from signkeys.recognition import outline
from signkeys.synthetic import fluent, handshapes, render
from signkeys.synthetic.fluent import FLUENT_FORMS, fluently
from signkeys.synthetic.handshapes import HANDSHAPES, VARIANTS, Handshape, pose, varied
from signkeys.synthetic.render import draw_hand
from signkeys.tracking.colour import levelled
from signkeys.tracking.landmarks import LandmarkReader
from signkeys.tracking.tracker import HandTracker
from signkeys.training.poses import DRAWN

Vary = Callable[[Handshape, np.random.Generator], Handshape]

# Readings of each picture. The digits come from 218 people and need few.
_LETTER_READINGS, _DIGIT_READINGS = 7, 1
# The fists are drawn most, since it is their hidden thumbs that the tracker guesses worst.
_USUAL = [*HANDSHAPES.items(), *VARIANTS, *((name, HANDSHAPES[name]) for name in "aemnst" * 2)]
# With no pictures of the fluent forms, the networks that see pictures would overrule tier 1 on them.
_DRAWN: list[tuple[str, Handshape, Vary]] = [
    *((*each, partial(varied, looseness=0.7)) for each in _USUAL),
    *((*each, fluently) for each in FLUENT_FORMS),
]
_SAME_POSE = 0.35  # Mean distance in palms, beyond which a degraded reading is a tracking failure.

Seed = tuple[int, int]


@dataclass(frozen=True)
class Readings:
    """One row for each time that the landmark network read a training picture."""

    points: np.ndarray
    pooled: np.ndarray
    feature_map: np.ndarray
    pixels: np.ndarray
    """As `outline.specialist_pixels` gives them, in bytes."""
    shape: np.ndarray
    signer: np.ndarray

    def where(self, rows: np.ndarray) -> "Readings":
        return Readings(*(getattr(self, field.name)[rows] for field in fields(self)))


def read_training_pictures(data: Path, drawings: int) -> Readings:
    """`drawings` is how many pictures of each handshape the model hand adds. They are the same for every training's
    seed, so that all share one cache."""
    labels = [label for label in read_labels(data / "stills" / "labels.csv") if _shape_of(label) in INDEX]
    cached = user_cache_path("signkeys", appauthor=False) / f"readings-{_fingerprint(labels, drawings)}.npz"
    if not cached.exists():
        reading = [partial(_read, label, (0, number)) for number, label in enumerate(labels)]
        drawing = [partial(_draw, *each, drawings, (1, number)) for number, each in enumerate(_DRAWN)]
        results = in_parallel(reading, "Tracking the pictures") + in_parallel(drawing, "Drawing more pictures")
        columns = zip(*(row for rows in results for row in rows), strict=True)
        cached.parent.mkdir(parents=True, exist_ok=True)
        for stale in cached.parent.glob("readings-*.npz"):
            stale.unlink()
        unfinished = cached.with_suffix(".part.npz")
        np.savez(unfinished, *(np.array(column) for column in columns))
        unfinished.replace(cached)
    with np.load(cached) as arrays:
        return Readings(*arrays.values())


def _shape_of(label: Label) -> str:
    return DIGIT_SHAPES.get(label.text, label.text)


def _fingerprint(labels: list[Label], drawings: int) -> str:
    """Changes when the pictures do, or the code that reads them."""
    digest = hashlib.sha256(repr((drawings, [(label, label.file.stat().st_size) for label in labels])).encode())
    tracking = sorted(Path(signkeys.tracking.__file__).parent.glob("*.py"))
    for source in [
        *tracking,
        *(
            Path(str(each.__file__))
            for each in (signkeys.core.region, signkeys.core.hand, outline, handshapes, fluent, render)
        ),
        Path(__file__),
    ]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _networks() -> tuple[HandTracker, LandmarkReader]:
    return HandTracker(), LandmarkReader()


def _read(label: Label, seed: Seed) -> list[tuple]:
    tracker, reader = _networks()
    picture = read_picture(label.file)
    original = tracker.in_picture(picture)
    if original is None:
        return []
    rng = np.random.default_rng(seed)
    hands = [original]
    for copy in range(1, _LETTER_READINGS if label.text in LETTERS else _DIGIT_READINGS):
        seen, points = picture, original.points
        if copy % 2:
            seen, points = cv2.flip(picture, 1), points * (-1, 1, 1) + (picture.shape[1] - 1, 0, 0)
        hands += _read_degraded(reader, seen, points, rng)
    return [_row(hand, _shape_of(label), label.signer) for hand in hands]


def _draw(name: str, shape: Handshape, vary: Vary, count: int, seed: Seed) -> list[tuple]:
    """The model hand, which shows the networks what the tracker makes of a shape whose truth is known."""
    rng, (_, reader) = np.random.default_rng(seed), _networks()
    hands = []
    for _ in range(count):
        points = pose(vary(shape, rng)) @ rotation(*rng.normal(0, (14, 10, 8)))
        points = points * (rng.choice((-1, 1)), 1, 1) * rng.uniform(45, 65) + (110, 115, 0)
        wall = np.clip(rng.uniform(30, 230, 3) + rng.normal(0, 35, (5, 5, 1)), 0, 255).astype(np.uint8)
        picture = cv2.resize(wall, (220, 220), interpolation=rng.choice([cv2.INTER_NEAREST, cv2.INTER_LINEAR]))
        draw_hand(picture, points, rng.uniform(0.4, 1.1))
        hands += _read_degraded(reader, picture, points, rng)
    return [_row(hand, name, DRAWN) for hand in hands]


def _read_degraded(
    reader: LandmarkReader, picture: np.ndarray, points: np.ndarray, rng: np.random.Generator
) -> list[Hand]:
    """The hand at `points`, or nothing if the worse picture loses it."""
    region = _jostled(Region.around(points), rng)
    hand = reader.read(_degraded(picture, region.size_px, rng), region, levelled)
    drift = np.linalg.norm((normalised(hand.points) - normalised(points))[:, :2], axis=1).mean()
    return [hand] if hand.presence > 0.5 and drift < _SAME_POSE else []


def _row(hand: Hand, shape: str, signer: str) -> tuple:
    features = hand.pooled.astype(np.float16), hand.feature_map.astype(np.float16)
    pixels = (outline.specialist_pixels(hand.crop) * 255).round().astype(np.uint8)
    return hand.points, *features, pixels, INDEX[shape], signer


def _jostled(region: Region, rng: np.random.Generator) -> Region:
    """Where the tracker might have put the region for a hand on the move."""
    dx, dy = rng.normal(0, 0.03 * region.size_px, 2)
    size, turn = region.size_px * rng.uniform(0.88, 1.18), rng.normal(0, 0.14)
    return replace(
        region, x_px=region.x_px + dx, y_px=region.y_px + dy, size_px=size, angle_rad=region.angle_rad + turn
    )


def _degraded(picture: np.ndarray, region_px: float, rng: np.random.Generator) -> np.ndarray:
    """Further away, in other light, on other skin, through a noisier camera."""
    scale = min(1.0, np.exp(rng.uniform(np.log(60), np.log(300))) / region_px)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) / np.float32(255)
    grey = small.mean(axis=2, keepdims=True)
    small = np.clip(grey + (small - grey) * rng.uniform(0.5, 1.5), 0, 1) ** np.exp(rng.uniform(-0.3, 0.8))
    light = cv2.resize(rng.uniform(0.65, 1.1, (3, 3)), small.shape[1::-1])[..., None]
    small = small * light * rng.uniform(0.45, 1.1) * rng.uniform(0.88, 1.12, 3)
    small += rng.normal(0, rng.uniform(0, 0.015), small.shape)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))]
    _, jpeg = cv2.imencode(".jpg", np.clip(small * 255, 0, 255).astype(np.uint8), quality)
    return cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), picture.shape[1::-1])
