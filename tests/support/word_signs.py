"""Made-up word signs for the model hand, and films of them among spelling."""

import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.geometry import rotation
from signkeys.core.scores import Scores
from signkeys.evaluation.measure.synthetic import scored
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import backdrop, sign
from signkeys.synthetic.geometry import blend
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.render import draw_hand
from signkeys.synthetic.style import Style
from tests.support.signing import recogniser, script

_PALM_PX, _HOME_PX = 70, np.array([320, 230, 0])
# The first and last handshape, the path in palms, and whether the other hand mirrors it.
SIGNS = {
    "sweep": ("b", "b", lambda way: (-2.2 * way + 1, 0.9 * way**2 - 0.5), False),
    "circle": ("y", "y", lambda way: (0.9 * np.sin(2 * np.pi * way), -0.9 * np.cos(2 * np.pi * way) + 0.4), False),
    "open": ("s", "5", lambda way: (0 * way, 0.6 - 1.3 * way), False),
    "apart": ("l", "l", lambda way: (-1.4 - 1.3 * way, 0 * way), True),
    "still": ("8", "8", lambda way: (0 * way, 0 * way), False),
    "held": ("w", "w", lambda way: (0 * way, 0 * way), False),
}


def word(name, seed=0):
    """Frames (T, 2, 21, 3): the sign alone, a little different for each seed."""
    rng, (first, last, path, both) = np.random.default_rng(seed), SIGNS[name]
    steps = np.linspace(0, 1, round(rng.uniform(22, 30)))
    way = np.concatenate([[0] * 7, steps * steps * (3 - 2 * steps), [1] * 5])
    start, end = (np.tile(pose(HANDSHAPES[shape]), (len(way), 1, 1)) for shape in (first, last))
    hand = blend(start, end, np.outer(way, np.ones(21))) @ rotation(*rng.normal(0, 4, 3))
    hand[..., :2] += (np.column_stack(path(way)) * rng.uniform(0.9, 1.1) + rng.normal(0, 0.08, 2))[:, None]
    return np.stack([hand, hand * (-1, 1, 1) if both else hand * np.nan], axis=1) * _PALM_PX + _HOME_PX


def creeping(first, last, held_frames, seed):
    """Frames (T, 2, 21, 3) of one handshape that turns slowly into another, which is then held."""
    rng, way = np.random.default_rng(seed), np.concatenate([[0] * held_frames, np.linspace(0, 1, 40), [1] * 60])
    start, end = (np.tile(pose(HANDSHAPES[shape]), (len(way), 1, 1)) for shape in (first, last))
    hand = blend(start, end, np.outer(way, np.ones(21))) @ rotation(*rng.normal(0, 4, 3))
    hand += rng.normal(0, 0.003, hand.shape)
    return np.stack([hand, hand * np.nan], axis=1) * _PALM_PX + _HOME_PX


def letters(signing):
    """Frames (T, 2, 21, 3), from the first letter formed to the last still held."""
    hand = sign(script(signing), Style(18), Camera())
    formed = np.flatnonzero(hand[:, 0, 1] < 320)[0] + 2
    return np.stack([hand, hand * np.nan], axis=1)[formed:]


def in_a_row(*parts):
    """Raises the hands, moves from each part to the next, and lowers them."""
    down = np.array([0, 420, 0])
    frames = [parts[0][:1] + down] * 8
    for part in [*parts, (parts[-1][-1:] + down).repeat(25, axis=0)]:
        start, end = frames[-1][-1], part[0]
        start, end = np.where(np.isnan(start), end + down, start), np.where(np.isnan(end), start + down, end)
        share = np.linspace(0, 1, 11)[1:-1, None, None, None]
        frames += [start + share * share * (3 - 2 * share) * (end - start), part]
    hands = np.concatenate(frames)
    hands[hands[:, :, 9, 1] > 500] = np.nan
    return hands


def seen(hands):
    return [
        (time_s, lead and Scores(lead.shapes, lead.points, other if np.isfinite(other).all() else None))
        for (time_s, lead), other in zip(scored(hands[:, 0], recogniser()), hands[:, 1], strict=True)
    ]


def filmed(hands):
    """With a living hand's unsteadiness, since one that kept perfectly still would be a frozen picture."""
    for at, pair in enumerate(hands + np.random.default_rng(0).normal(0, 0.6, (len(hands), 1, 1, 3))):
        picture = backdrop()
        for points in pair[np.isfinite(pair[:, 0, 0])]:
            draw_hand(picture, points)
        yield Frame(picture, at / 30)
