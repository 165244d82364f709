"""Chooses the three suggestions for the text before the caret, and gives them the capitals of their place."""

import re
from collections.abc import Sequence
from functools import lru_cache

from signkeys.core.signs import Rival
from signkeys.text.draft import at_sentence_start, last_word
from signkeys.text.suggestions import SUGGESTIONS, Suggester, Suggestion, are_twins


@lru_cache(maxsize=1)  # The overlay asks at every frame.
def offers(
    suggester: Suggester, before: str, own: int, finished: bool, rivals: Sequence[Rival], english: bool
) -> tuple[Suggestion, ...]:
    """The last `own` characters `before` the caret are ours to replace. If `finished`, a space waits after them."""
    word = last_word(before, own)
    found = suggester.expansions(word)
    if english and word:
        # A rival may be of text that has since been changed, or that is no longer ours.
        ours = [each for each in rivals if len(each.read) <= own and each.read and before.lower().endswith(each.read)]
        for each in suggester.instead_of(word, before, ours, finished)[: 2 * SUGGESTIONS]:
            old = before[-len(each.replaces or word) :]
            text = _cased_like(old, each.text, at_sentence_start(before.removesuffix(old)))
            found.append(each._replace(text=text, replaces=old * (old != word)))
    if english and (finished or re.search(r"[ ,.?!:;]\Z", before)):
        found += suggester.following(before)
    return tuple(dict.fromkeys(each for each in found if each.follows or each.text != (each.replaces or word)))[
        :SUGGESTIONS
    ]


def other_readings(before: str, own: int, rivals: Sequence[Rival]) -> list[Suggestion]:
    """With digits for letters, or letters for digits. They need no English."""
    ours = (each for each in rivals if 0 < len(each.read) <= own and before.endswith(each.read))
    return [Suggestion(each.instead, verbatim=True, replaces=each.read) for each in ours if are_twins(each)]


def _cased_like(word: str, suggestion: str, begins_sentence: bool) -> str:
    if word.isupper() and len(word) > 1:
        return suggestion.upper()
    if word.split("'")[0].split()[0] == "I" and not begins_sentence:
        return suggestion
    return suggestion[0].upper() + suggestion[1:] if word[0].isupper() else suggestion
