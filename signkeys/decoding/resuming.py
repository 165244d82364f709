"""Notices that the signer is spelling again, on a page that stays open."""

from collections.abc import Sequence

from signkeys.core.signs import SPACE, Cue, Spelled, text_of
from signkeys.decoding.language_model import LanguageModel

_FEWEST = 3  # The way from one step's shape to the next may be read as a letter or two.


class Resumption:
    """It lasts from one step to the next."""

    def __init__(self, lm: LanguageModel) -> None:
        self._lm, self._committed = lm, list[Spelled]()

    def watch(self, spelled: Sequence[Spelled], preedit: Sequence[Spelled]) -> list[Cue | Spelled]:
        """Nothing until it is plain, and then the cue and what is committed. Steps that were too brief make no word."""
        read = [*self._committed, *spelled]
        text = text_of([*read, *preedit])
        *words, last = text.split(SPACE)
        plain = any(len(each) > 1 and self._lm.knows(each) for each in words)
        plain |= len(last) >= _FEWEST and self._lm.begins_a_word(last)
        self._committed = [] if text.endswith(SPACE) and not preedit else read
        return [Cue.SPELLING, *read] if plain else []
