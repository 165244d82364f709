"""What recognition hands on: a score for each handshape that it tells apart."""

from dataclasses import dataclass

import numpy as np

from signkeys.core.hand import NO_HAND
from signkeys.core.view import View

LETTERS = tuple("abcdefghiklmnopqrstuvwxy")
"""J and Z are movements, so the decoder reads them."""

DIGIT_SHAPES = {"0": "o", "2": "v", "6": "w", "9": "f"} | {digit: digit for digit in "134578"}
"""Four digits have a letter's handshape."""

SIDEWAYS = {"side-4": ("4",), "side-6": ("w", "f"), "side-8": ("8", "7")}
"""Shapes that are another on its side, as H is U. From behind, the tracker can take the index finger for the
little one, so a shape's mirror twin counts too."""

COMMAND_SHAPES = ("claw", "pinch", "wide-l", "hooks", *SIDEWAYS)
BENT_V, FLAT, OTHER = "bent-v", "flat", "other"
"""The shape of ZZ, the relaxed hand, and "not a letter"."""

TURNED_I = "turned-i"
"""An I that has dipped or twisted, as it has in the second half of a J."""

SHAPES = (*LETTERS, *"134578", BENT_V, *COMMAND_SHAPES, FLAT, OTHER, TURNED_I)
INDEX = {shape: index for index, shape in enumerate(SHAPES)}

CONFUSABLE_SETS = ("aemnst", "dkruv", "ghpq")
"""The letters that get taken for each other."""
SPECIALIST_SETS = ("aemnst", "ghpq")
"""The sets that tier 2 decides again. On the other, a specialist makes no fewer errors than tier 1."""


@dataclass(frozen=True)
class Scores:
    """One hand in one frame."""

    shapes: np.ndarray
    """The probability of each of `SHAPES`."""
    points: np.ndarray
    """(21, 3) as in `Hand`, from which the decoder reads movement."""
    other: np.ndarray | None = None
    """The other hand's points, if it is in view."""
    body: np.ndarray | None = None
    """The head and shoulders, as `BodyTracker` gives them, if word signs are being read."""
    repeated: bool = False
    """The camera showed nothing new, so nothing is known of the hand at this time."""
    lifeless: bool = False
    """It has been seen neither to rise, to fall nor to change its shape, so it may be a print."""
    views: tuple[View, ...] = ()
    """If word signs are being read: this frame, after any just before it in which the hand was lost."""

    @property
    def hands(self) -> np.ndarray:
        """(2, 21, 3) this hand and the other."""
        return np.array([self.points, NO_HAND if self.other is None else self.other])


Sighting = tuple[float, Scores | None]
"""A frame's time, and its hand if it has one."""
