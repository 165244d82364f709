"""Notices that the signer is spelling again, on a page that stays open."""

from collections.abc import Sequence

from signkeys.core.signs import SPACE, Cue, Spelled, text_of
from signkeys.decoding.lexicon import Lexicon

_FEWEST = 3  # The way from one step's shape to the next may be read as a letter or two.


class Resumption:
    """It lasts from one step to the next."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._settled = lexicon, list[Spelled]()

    def watch(self, spelled: Sequence[Spelled], tail: Sequence[Spelled]) -> list[Cue | Spelled]:
        """Nothing until it is plain, and then the cue and what is settled. Steps that were too brief make no word."""
        read = [*self._settled, *spelled]
        text = text_of([*read, *tail])
        *words, last = text.split(SPACE)
        plain = any(len(each) > 1 and self._lexicon.knows(each) for each in words)
        plain |= len(last) >= _FEWEST and self._lexicon.begins_a_word(last)
        self._settled = [] if text.endswith(SPACE) and not tail else read
        return [Cue.SPELLING, *read] if plain else []
