"""Makes poses of the fluent forms: from the model hand, and by grafting recorded fingers onto recorded hands.

The model hand can make any form. A graft can make only some, but keeps the tracker's habits, which the model lacks.
"""

import numpy as np

from signkeys.core.geometry import bones, joints
from signkeys.core.hand import normalised
from signkeys.core.scores import LETTERS
from signkeys.synthetic.fluent import FLUENT_FORMS, fluently
from signkeys.synthetic.handshapes import pose
from signkeys.training.augment import as_tracked, balanced
from signkeys.training.poses import DRAWN, Poses

FLUENT = "fluent"
_EACH = 360
_FORM_WEIGHT = 0.2  # Of all the other poses of a letter.
_DRAWN_WEIGHT = 3  # Only the drawings show what the tracker makes of fluent forms, so they count as several signers.
_THUMB, _INDEX, _MIDDLE, _RING, _LITTLE = ([base + 1, base + 2, base + 3] for base in range(1, 21, 4))

Graft = tuple[list[int], str, float, float]
"""These bones go toward those of one of these shapes, by a share between these two."""

_FREE_THUMB: Graft = (_THUMB, "ce", 0, 1)
_LOOSE_FINGERS: Graft = (_RING + _LITTLE, "oe", 0, 1)
_GRAFTS: list[tuple[str, list[Graft]]] = [
    ("e", [(_THUMB, "c", 0.2, 0.8)]),
    ("a", [(_THUMB, "ly", 0, 0.4)]),
    ("i", [(_THUMB, "a", 0.7, 1)]),
    ("i", [(_THUMB, "ayl", 0.4, 0.8), (_RING, "oe", 0, 1)]),
    ("k", [(_THUMB, "bec", 0, 1), (_MIDDLE, "dc", 0, 0.5)]),
    ("m", [(_INDEX + _MIDDLE + _RING, "b", 0.2, 0.55), (_LITTLE, "o", 0, 1)]),
    ("n", [(_INDEX + _MIDDLE, "u", 0.2, 0.6)]),
    ("o", [(_RING + _LITTLE, "su", 0.3, 1)]),
    ("r", [_FREE_THUMB, _LOOSE_FINGERS, (_INDEX + _MIDDLE, "u", 0, 0.7)]),
    ("t", [(_INDEX, "d", 0.2, 0.7)]),
    ("u", [_FREE_THUMB, _LOOSE_FINGERS, (_INDEX + _MIDDLE, "v", 0, 0.2)]),
    ("v", [_FREE_THUMB, _LOOSE_FINGERS, (_INDEX + _MIDDLE, "u", 0, 0.4)]),
    ("w", [(_RING, "oc", 0, 0.6)]),
]


def fluent_poses(recorded: Poses, rng: np.random.Generator) -> Poses:
    def bones_of(shapes: str) -> np.ndarray:
        poses = recorded.showing(*shapes)
        return bones(rng.choice(poses.points, _EACH, p=balanced(poses.shape, poses.signer)))

    def grafted(letter: str, grafts: list[Graft]) -> np.ndarray:
        hands = bones_of(letter)
        for which, shapes, least, most in grafts:
            hands[:, which] += rng.uniform(least, most, (_EACH, 1, 1)) * (bones_of(shapes) - hands)[:, which]
        return normalised(joints(hands))

    forms = [(letter, grafted(letter, grafts)) for letter, grafts in _GRAFTS]
    for letter, form in FLUENT_FORMS:
        forms.append((letter, as_tracked(np.array([pose(fluently(form, rng)) for _ in range(_EACH)]), rng)))
    return Poses.join(Poses.of(hands, letter, FLUENT) for letter, hands in forms)


def chances(poses: Poses) -> np.ndarray:
    """Of being drawn. The fluent forms come on top, so that a letter with many loses nothing of its usual form."""
    usual, chance = poses.signer != FLUENT, np.full(len(poses.shape), _FORM_WEIGHT / _EACH)
    chance[usual] = balanced(poses.shape[usual], poses.signer[usual]) * len(np.unique(poses.shape))
    chance[(poses.signer == DRAWN) & (poses.shape < len(LETTERS))] *= _DRAWN_WEIGHT
    return chance / chance.sum()
