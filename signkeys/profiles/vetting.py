"""Tells a signer's own form of a letter from a recording of the wrong letter. The networks misread both."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.scores import INDEX
from signkeys.core.signs import NAMED, NOTHING, shape_of
from signkeys.profiles.prompted import Shown
from signkeys.recognition.likeness import likeness_in

_HARDLY, _PLAINLY = 0.05, 0.7
_SAME_HOLD, _ALIKE, _SAME_FORM = 0.2, 0.55, 0.9  # As `Likeness` measures.
_TYPICAL, _TYPICAL_CHANCE = 0.75, 0.9
_BETWEEN = 1.25  # A hand that is hardly nearer to the other letter's typical forms could be either.


class Doubt(NamedTuple):
    other: str
    """What it seems to be."""
    alike: bool = False
    """It cannot be told from the signer's own recording of that."""


def plainly_another(name: str, shapes: np.ndarray) -> str:
    """The other letter or command that these scores (frames, SHAPES) plainly show, if they do."""
    chances = dict(zip(NAMED.symbols, NAMED.chances(shapes.mean(axis=0)), strict=True))
    own, _ = chances.pop(name), chances.pop(NOTHING)
    return max(chances, key=chances.__getitem__) if own < _HARDLY and sum(chances.values()) > _PLAINLY else NOTHING


def doubts(shown: Sequence[Shown], own_commands: Collection[str], models: Path) -> list[Doubt | None]:
    """For each of all that one signer has shown, why it is not to be learned."""
    if not shown:
        return []
    likeness, names = likeness_in(models), np.array([each.name for each in shown])
    hands = np.array([each.middle for each in shown])
    apart = likeness.apart(hands, hands)
    np.fill_diagonal(apart, np.inf)
    read = np.array([NAMED.likeliest(each.shapes.mean(axis=0)) for each in shown])
    plain = np.array([plainly_another(each.name, each.shapes) for each in shown])

    def nearest(at: int, among: np.ndarray) -> float:
        return apart[at].min(where=among, initial=np.inf)

    def from_typical(at: int, name: str) -> float:
        return likeness.apart(hands[[at]], likeness.typical[INDEX[shape_of(name)]]).min()

    def doubt(at: int) -> Doubt | None:
        name, other = names[at], str(plain[at])
        if read[at] == name:
            return None
        same, rivals = names == name, (names != name) & (plain == NOTHING)
        # A command with a letter's handshape would press Enter in the middle of a word, however often it is shown.
        strict = name in own_commands
        unlike = other and from_typical(at, name) > _BETWEEN * from_typical(at, other)
        if nearest(at, rivals) < (_ALIKE if strict else min(_ALIKE if unlike else _SAME_HOLD, nearest(at, same))):
            return Doubt(str(names[np.where(rivals, apart[at], np.inf).argmin()]), alike=True)
        if not other or other in own_commands:
            return None
        repeated, others_own = nearest(at, same & (plain == other)) < _SAME_FORM, names == other
        if strict or ((same & (read == name)).any() and nearest(at, same) > _ALIKE and not repeated):
            return Doubt(other)
        if (others_own & (plain == NOTHING)).any():  # Their own is another handshape.
            return None
        chance = shown[at].shapes[:, INDEX[shape_of(other)]].mean()
        excuses = int(repeated) + int(chance < _TYPICAL_CHANCE or from_typical(at, other) > _TYPICAL)
        # If that letter's own take is misread as well, the signer is likely out of step.
        return None if excuses > int(others_own.any()) else Doubt(other)

    return [doubt(at) for at in range(len(shown))]
