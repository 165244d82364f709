"""How one synthetic signer moves."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

_CHARACTERS_A_WORD = 5


class Double(StrEnum):
    SLIDE = auto()
    BOUNCE = auto()
    REFORM = auto()


@dataclass(frozen=True)
class Style:
    """The defaults are a tidy signer, for the demo and for tests."""

    wpm: float = 15.0
    """The rate from letter to letter. Rising, lowering, doubles, J and Z take time on top of it."""
    moving_share: float = 0.35
    """Of each letter's time, the part spent getting there."""
    longest_move_s: float = 0.4
    unevenness: float = 0.0
    """0..1: scales all that is sloppy, from ragged timing to hesitations and fidgeting in a hold."""
    undershoot: float = 0.0
    """How far a quick letter stays toward its neighbours."""
    double: Double | None = Double.SLIDE
    """None for any."""
    lowers: float = 1.0
    """The chance that a space is a lowered hand, and not a flat one."""
    floor_palms: float = 4.0
    """How far the hand can drop before it leaves the picture."""

    @property
    def letter_s(self) -> float:
        return 60 / (self.wpm * _CHARACTERS_A_WORD)


def random_style(rng: np.random.Generator, wpm: float) -> Style:
    return Style(
        wpm=wpm,
        moving_share=rng.uniform(0.35, 0.78),
        longest_move_s=rng.uniform(0.2, 0.75),
        unevenness=rng.uniform(0.2, 1),
        undershoot=rng.uniform(0, 0.25),
        double=None,
        lowers=float(rng.choice([0.1, 0.5, 0.9])),
        floor_palms=rng.uniform(1.2, 7),
    )
