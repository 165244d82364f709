"""Chooses the three suggestions for the text before the caret, and gives them the capitals of their place."""

import re
from collections.abc import Sequence
from functools import lru_cache

from signkeys.core.signs import Glimpses
from signkeys.text.draft import last_word
from signkeys.text.suggestions import SUGGESTIONS, Suggester, Suggestion


@lru_cache(maxsize=1)  # The overlay asks at every frame.
def offers(
    suggester: Suggester, before: str, own: int, finished: bool, glimpses: Sequence[Glimpses], english: bool
) -> tuple[Suggestion, ...]:
    """The last `own` characters `before` the caret are ours to replace. If `finished`, a space waits after them."""
    word = last_word(before, own)
    found = suggester.expansions(word)
    if english and word:
        others = suggester.instead_of(word, before.removesuffix(word), glimpses, finished)
        found += [each._replace(text=_cased_like(word, each.text)) for each in others]
    if english and (finished or re.search(r"[ ,.?!:;]\Z", before)):
        found += suggester.following(before)
    return tuple(dict.fromkeys(each for each in found if each.follows or each.text != word))[:SUGGESTIONS]


def _cased_like(word: str, suggestion: str) -> str:
    if word.isupper() and len(word) > 1:
        return suggestion.upper()
    return suggestion[0].upper() + suggestion[1:] if word[0].isupper() else suggestion
