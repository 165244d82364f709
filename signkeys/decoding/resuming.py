"""Notices that the signer is spelling again, on a page that stays open."""

from collections.abc import Sequence

from signkeys.core.signs import SPACE, Cue, Spelled

_FEWEST, _FEWEST_IN_A_WHOLE_WORD = 3, 2  # The way from one step's shape to the next may be read as a letter or two.


class Resumption:
    """It lasts from one step to the next."""

    def __init__(self) -> None:
        self._settled: list[Spelled] = []

    def watch(self, spelled: Sequence[Spelled], tail: Sequence[Spelled], spells: bool) -> list[Cue | Spelled]:
        """Nothing until it is plain, and then the cue and what is settled. The `tail` counts if the hand `spells`."""
        read = [*self._settled, *spelled]
        ended = bool(read) and read[-1].symbol == SPACE
        letters = {each.symbol for each in (*read, *(tail if spells else ())) if each.symbol.isalpha()}
        plain = len(letters) >= (_FEWEST_IN_A_WHOLE_WORD if ended else _FEWEST)
        self._settled = [] if ended else read
        return [Cue.SPELLING, *read] if plain else []
