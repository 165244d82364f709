"""Chooses the three suggestions for the text before the caret, and gives them the capitals of their place."""

import re
from collections.abc import Sequence
from functools import lru_cache

from signkeys.core.signs import Alternative
from signkeys.text.draft import at_sentence_start, last_word, with_a_capital
from signkeys.text.suggestions import SUGGESTIONS, Suggester, Suggestion, are_twins


@lru_cache(maxsize=1)  # The strip asks at every frame.
def offers(
    suggester: Suggester, before: str, own: int, finished: bool, alternatives: Sequence[Alternative], english: bool
) -> tuple[Suggestion, ...]:
    """The last `own` characters `before` the caret are ours to replace. If `finished`, a space waits after them.

    The likeliest mark comes last, so that one sign always picks it.
    """
    word = last_word(before, own)
    found = suggester.expansions(word)
    if english and word:
        for each in suggester.instead_of(word, before, _ours(alternatives, before.lower(), own), finished)[
            : 2 * SUGGESTIONS
        ]:
            old = before[-len(each.replaces or word) :]
            text = _cased_like(old, each.text, at_sentence_start(before.removesuffix(old)))
            found.append(each._replace(text=text, replaces=old * (old != word)))
    found = list(dict.fromkeys(each for each in found if each.text != (each.replaces or word)))
    marks = suggester.marks(before, finished) if english else []
    if finished:  # No correction gives way to one.
        marks = marks[: max(SUGGESTIONS - len(found), 0)]
    if english and (finished or re.search(r"[ ,.?!:;]\Z", before)):
        found += suggester.following(before)
    return (*found[: SUGGESTIONS - len(marks)], *reversed(marks))


def other_readings(before: str, own: int, alternatives: Sequence[Alternative]) -> list[Suggestion]:
    """With digits for letters, or letters for digits. They need no English."""
    twins = filter(are_twins, _ours(alternatives, before, own))
    return [Suggestion(each.instead, verbatim=True, replaces=each.read) for each in twins]


def _ours(alternatives: Sequence[Alternative], before: str, own: int) -> list[Alternative]:
    """An alternative may be of text that has since been changed, or that is no longer ours."""
    return [each for each in alternatives if 0 < len(each.read) <= own and before.endswith(each.read)]


def _cased_like(word: str, suggestion: str, begins_sentence: bool) -> str:
    if word.isupper() and len(word) > 1:
        return suggestion.upper()
    if word.split("'")[0].split()[0] == "I" and not begins_sentence:
        return suggestion
    return with_a_capital(suggestion) if word[0].isupper() else suggestion
