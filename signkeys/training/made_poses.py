"""Makes the poses that the recordings lack: commands, the relaxed hand, and hands that are no shape at all."""

from collections.abc import Sequence

import numpy as np

from signkeys.core.geometry import bones, joints, rotation
from signkeys.core.hand import normalised
from signkeys.core.scores import FLAT, INDEX, LETTERS, OTHER, SIDEWAYS, TURNED_I
from signkeys.synthetic.geometry import as_right_hand, palm_frame
from signkeys.synthetic.handshapes import HANDSHAPES, VARIANTS, Handshape, pose, varied
from signkeys.synthetic.strokes import j_stroke
from signkeys.training.augment import as_tracked
from signkeys.training.fluent_poses import fluent_poses
from signkeys.training.poses import Poses

# Each is bent from a recorded shape, so that it keeps real hands' proportions and the tracker's habits.
_BENT_FROM = {"claw": "5", "pinch": "f", "wide-l": "u", "hooks": "3", "bent-v": "v", FLAT: "5"}
_EACH = 600
# Root mean square distance in palms. Nineteen in twenty letters are this near one by another signer.
_UNLIKE = 0.22
_TURNED_DEG, _STANDS_OUT_PALMS = 65, 0.5

Range = tuple[float, float]


def made_poses(recorded: Poses, word_hands: np.ndarray, js: Sequence[np.ndarray], rng: np.random.Generator) -> Poses:
    """`word_hands` (N, 21, 3) are frames of word signs and idle hands, some of which are letters' shapes.
    `js` are recorded takes of J."""

    def some(*shapes: str) -> np.ndarray:
        points = recorded.showing(*shapes).points
        # A fold of a small data set may have nobody showing a digit.
        return _upright(rng.choice(points if len(points) else modelled(HANDSHAPES[shapes[0]], 20), _EACH))

    def turned(points: np.ndarray, yaw: Range, pitch: Range, roll: Range) -> np.ndarray:
        return normalised(points) @ rotation(*(rng.uniform(*span, len(points)) for span in (yaw, pitch, roll)))

    def modelled(shape: Handshape, count: int, looseness: float = 1.0) -> np.ndarray:
        return np.array([pose(varied(shape, rng, looseness)) for _ in range(count)])

    parts = [Poses.of(modelled(shape, 150), name, "model hand") for name, shape in HANDSHAPES.items()]
    for number, (name, shape) in enumerate(VARIANTS):
        for looseness in (1.0, 1.7):  # Each variant weighs as much as two signers.
            parts.append(Poses.of(modelled(shape, 200, looseness), name, f"variant {number} at {looseness}"))
    parts.append(fluent_poses(recorded, rng))
    made_js = [j_stroke(hand, rng) for hand in np.concatenate([some("i")[:100], modelled(HANDSHAPES["i"], 100)])]
    parts.append(Poses.of(_turned_away(js), TURNED_I, "recorded"))
    parts.append(Poses.of(as_tracked(_turned_away(made_js), rng), TURNED_I, "model hand"))
    for name, base in _BENT_FROM.items():
        change = bones(_upright(modelled(HANDSHAPES[name], _EACH))) - bones(_upright(pose(HANDSHAPES[base])))
        lean = ((-30, 50), (5, 100), (-15, 40)) if name == FLAT else ((-15, 35), (-10, 25), (-10, 15))
        parts.append(Poses.of(turned(joints(bones(some(base)) + change), *lean), name, "bent"))
    parts.append(Poses.of(turned(some("5", "b"), (-25, 25), (60, 105), (-20, 20)), FLAT, "turned"))
    # Of a flat hand that points at the camera, the tracker gets the width right and guesses the rest.
    end_on = turned(some("5", "b", "c", "e"), (-15, 15), (55, 90), (-20, 20))
    end_on[..., 1] -= 0.6 * (end_on[..., 1] - end_on[:, [9], 1]) * (np.arange(21) > 4)
    end_on = end_on * rng.uniform((1, 1, 0.25), (1.3, 1, 1), (_EACH, 1, 3)) + rng.normal(0, 0.05, end_on.shape)
    squat = np.ptp(end_on[..., 1], axis=1) < 0.7 * np.ptp(end_on[..., 0], axis=1)
    parts.append(Poses.of(normalised(end_on[squat]), FLAT, "end on"))
    # It may also take the fingertips for the knuckles of a very wide, low fist.
    widened = turned(some("a"), (-15, 15), (10, 45), (-20, 20)) * rng.uniform(
        (1.2, 0.7, 0.7), (1.6, 1, 1.3), (_EACH, 1, 3)
    )
    squat = np.ptp(widened[..., 1], axis=1) < 0.58 * np.ptp(widened[..., 0], axis=1)
    parts.append(Poses.of(normalised(widened[squat]), FLAT, "widened"))
    for name, uprights in SIDEWAYS.items():
        for yaw in ((-20, 20), (155, 200)):
            parts.append(Poses.of(turned(some(*uprights), yaw, (-15, 15), (68, 105)), name, "turned"))
    for digit in ("1", "v", "3", "4", "5", "w", "7", "8", "f"):  # Digits are signed with the palm either way.
        parts.append(Poses.of(turned(some(digit), (160, 200), (-10, 15), (-10, 20)), digit, "palm in"))
    shapes = Poses.join([recorded, *parts])

    any_way = (0.0, 360.0)
    parts.append(Poses.of(turned(some(*"5bcsaoe"), any_way, (-20, 20), (150, 210)), OTHER, "hanging"))
    parts.append(Poses.of(turned(some(*"5bcse"), any_way, (-20, 20), (75, 130)), OTHER, "lying"))
    parts.append(Poses.of(turned(some(*"saoe"), (140, 210), (-25, 15), (-10, 45)), OTHER, "under the chin"))
    grips = np.concatenate([modelled(HANDSHAPES[name], 150, 1.7) for name in "aceostxo"])
    for name, hands in {"gripping": some(*"aceostxo"), "model gripping": grips}.items():
        palm_in = turned(_upright(hands), (120, 230), (-25, 20), (-25, 30))
        parts.append(Poses.of(as_tracked(palm_in, rng), OTHER, name))
    mixed = np.concatenate([bones(some(*LETTERS)) for _ in range(4)])
    for finger in range(1, 21, 4):
        mixed[:, finger + 1 : finger + 4] = rng.permutation(mixed)[:, finger + 1 : finger + 4]
    doubtful = {
        "mixed fingers": turned(joints(mixed), (-20, 50), (-10, 25), (-15, 20)),
        "tumbled": turned(np.concatenate([some(*LETTERS) for _ in range(3)]), any_way, any_way, any_way),
        "word signs": as_right_hand(rng.choice(word_hands, 10 * _EACH)),
    }
    known = shapes.points[shapes.shape != INDEX[OTHER]]
    parts += [Poses.of(_unlike(points, known), OTHER, name) for name, points in doubtful.items()]
    return Poses.join(parts)


def _turned_away(strokes: Sequence[np.ndarray]) -> np.ndarray:
    """The frames in which the palm is far from how its stroke began, and the little finger still stands out."""
    hands = normalised(np.concatenate(strokes))
    starts = np.concatenate([palm_frame(stroke[:1]).repeat(len(stroke), axis=0) for stroke in strokes])
    turned = ((palm_frame(hands) * starts).sum(axis=(1, 2)) - 1) / 2 < np.cos(np.radians(_TURNED_DEG))
    return hands[turned & (np.linalg.norm(hands[:, 20] - hands[:, 16], axis=1) > _STANDS_OUT_PALMS)]


def _upright(points: np.ndarray) -> np.ndarray:
    return points @ palm_frame(points).swapaxes(-1, -2)


def _unlike(points: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Those of `points` that are near no known hand, left or right."""
    others = np.concatenate([known, known * np.array((-1, 1, 1), np.float32)]).reshape(-1, 63)
    lengths = (others**2).sum(axis=1)
    nearest = [
        (lengths - 2 * chunk @ others.T).min(axis=1) + (chunk**2).sum(axis=1)
        for chunk in np.array_split(points.reshape(-1, 63).astype(np.float32), 12)
    ]
    return points[np.concatenate(nearest) > 21 * _UNLIKE**2]
