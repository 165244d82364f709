"""How one synthetic signer moves."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

_CHARACTERS_A_WORD = 5
_UNHURRIED_S, _FLUENT_S = 0.5, 0.2  # Of a letter.


class Double(StrEnum):
    SLIDE = auto()
    BOUNCE = auto()
    REFORM = auto()


class Gap(StrEnum):
    """What a signer does between two words."""

    LOWERED = auto()
    FLAT = auto()
    PAUSED = auto()
    UNMARKED = auto()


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
    accent: float = 0.0
    """0..1: how far this signer's letters are from the repertoire's."""
    fluency: float = 0.0
    """0..1: how many letters have their fluent forms, and how little the wrist turns from one to the next."""
    inertia_s: float = 0.0
    double: Double | None = Double.SLIDE
    """None for any."""
    gaps: tuple[Gap, ...] = (Gap.LOWERED,)
    """Each space is any one of these."""
    floor_palms: float = 4.0
    """How far the hand can drop before it leaves the picture."""

    @property
    def letter_s(self) -> float:
        return 60 / (self.wpm * _CHARACTERS_A_WORD)

    @property
    def hurry(self) -> float:
        """0..1: how much the letters run into each other."""
        return min(max((_UNHURRIED_S - self.letter_s) / (_UNHURRIED_S - _FLUENT_S), 0), 1)


def random_style(rng: np.random.Generator, wpm: float, runs_on: bool = False) -> Style:
    """A signer who `runs_on` marks few gaps between words, or none."""
    fluent = rng.random() < np.interp(wpm, (5, 15, 40), (0.1, 0.4, 0.95))
    marked = [(Gap.LOWERED,), (Gap.FLAT,), (Gap.LOWERED, Gap.FLAT)][rng.choice(3, p=[0.55, 0.2, 0.25])]
    unmarked = (Gap.UNMARKED,) * int(rng.choice([2, 8, 20])) + (Gap.PAUSED,) * int(rng.integers(3))
    return Style(
        wpm=wpm,
        moving_share=rng.uniform(0.45, 0.85),
        longest_move_s=float(np.exp(rng.uniform(*np.log((0.08, 0.28) if fluent else (0.12, 1.0))))),
        unevenness=rng.uniform(0.3, 1),
        accent=rng.uniform(0.1, 1),
        fluency=rng.uniform(0.4, 1) if fluent else rng.uniform(0, 0.4),
        inertia_s=rng.uniform(0.005, 0.028),
        double=None,
        gaps=unmarked + marked[:1] * (rng.random() < 0.3) if runs_on else marked,
        floor_palms=rng.uniform(1.5, 8),
    )
