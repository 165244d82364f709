"""English as the search asks for it, a character at a time.

A word is in the dictionary, one of the signer's own, a number, or else spelled out by the letter model. A word that is
begun has the chance of all the words that begin so.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from signkeys.core.own_word import OwnWord, letters_of
from signkeys.core.signs import SPACE
from signkeys.decoding import tuning
from signkeys.decoding.letter_model import letter_model_in
from signkeys.decoding.word_model import UNKNOWN, History, word_model_in

APOSTROPHE = "'"
_BEGUN = re.compile(r"(?:[^\W_]+'?)*\Z")
_REMEMBERED = 4096
_LONGEST_WORD = 24  # Letters before these no longer count, or a word with no end would lose all its chance.
_DIGIT_OR_END = 1 / 11
_NO_LETTERS = "3578"  # Every other digit has a letter's handshape, so a number is believed only with one of these.


class Prefix(NamedTuple):
    """A word so far."""

    history: History
    word: str
    chance: float


class Lexicon:
    def __init__(self, models: Path, own_words: Sequence[OwnWord] = ()) -> None:
        self._words, self._letters = word_model_in(models), letter_model_in(models)
        self._contracted = _contracted(models)
        spelled = (each.short or each.text for each in own_words)
        self._own = {letters_of(word) for text in spelled for word in text.split()}
        self._own_begun = {word[:end] for word in self._own for end in range(1, len(word) + 1)}
        self.following, self.ended = lru_cache(_REMEMBERED)(self._following), lru_cache(_REMEMBERED)(self._ended)
        self._beginning, self._spelled = lru_cache(_REMEMBERED)(self._look_up), lru_cache(_REMEMBERED)(self._spell)

    def after(self, text: str) -> Prefix:
        begun = _BEGUN.findall(text)[0]
        word = APOSTROPHE.join(map(letters_of, begun.split(APOSTROPHE)))
        return self._prefix(self._words.history(text.removesuffix(begun)), word)

    def contracts(self, word: str) -> bool:
        """Some word of the dictionary begins so, apostrophe included."""
        return word in self._contracted

    def knows(self, word: str) -> bool:
        return self._words.number(word) != UNKNOWN or word in self._own

    def are_one_word(self, text: str, ending: str) -> bool:
        """Whether the text is likelier to go on with this ending than with a word of those letters."""
        return self._whole(text + ending) > self._whole(text) * self._whole(text + SPACE + ending)

    def _whole(self, text: str) -> float:
        """The chance of its last word."""
        begun = self.after(text)
        return begun.chance and begun.chance * self.ended(begun)[1]

    def _following(self, prefix: Prefix, characters: str) -> tuple[Prefix, float]:
        """With these added to the word, and their chance."""
        if len(prefix.word) >= _LONGEST_WORD:
            prefix = self._prefix(prefix.history, prefix.word[_LONGEST_WORD // 2 :])
        longer = self._prefix(prefix.history, prefix.word + characters)
        return longer, longer.chance / prefix.chance

    def _ended(self, prefix: Prefix) -> tuple[Prefix, float]:
        """The start of the next word, and the chance that this one ends here."""
        history, word, begun = prefix
        if not word:
            return prefix, 1.0
        number = self._words.number(word)
        chance = self._spelled(word + " ") + tuning.ONE_WORD * (word in self._own)
        if number != UNKNOWN:
            chance += self._known(history, range(number, number + 1))
        return Prefix((history[1], number), "", 1.0), chance / begun

    def _prefix(self, history: History, word: str) -> Prefix:
        words, unknown = self._beginning(word)
        return Prefix(history, word, sum([self._known(history, each) for each in words], unknown) if word else 1.0)

    def _known(self, history: History, words: range) -> float:
        in_context, alone = self._words.chance(words, history), self._words.chance(words)
        return in_context + tuning.OUT_OF_CONTEXT * (alone - in_context)

    def _look_up(self, word: str) -> tuple[list[range], float]:
        """The dictionary's words that are written with this start, and the chance of all others that are."""
        others = self._spelled(word) + tuning.ONE_WORD * (word in self._own_begun)
        if APOSTROPHE in word:
            return [range(each, each + 1) for each in self._contracted.get(word, ())], others
        span, without = self._words.beginning(word), sorted(self._contracted.get(word, ()))
        starts, stops = [span.start, *(each + 1 for each in without)], [*without, span.stop]
        return [each for each in map(range, starts, stops) if each], others

    def _spell(self, word: str) -> float:
        """Of what is in no dictionary. A space ends it."""
        start, last = word[:-1], word[-1:] or SPACE
        if not start:
            return tuning.UNKNOWN / 10 if last.isdigit() else tuning.UNKNOWN * self._letters.chance("", last)
        if not (start[-1].isdigit() or last.isdigit()):
            return self._spelled(start) * self._letters.chance(start, last)
        mixed = start[-1].isalpha() or last.isalpha()
        doubtful = last == SPACE and not set(start) & set(_NO_LETTERS)
        return self._spelled(start) * _DIGIT_OR_END * (tuning.NEGLIGIBLE if mixed or doubtful else 1)


@cache
def _contracted(models: Path) -> dict[str, list[int]]:
    """Words with an apostrophe, by each of their beginnings that reach past it, written with it and without."""
    words = defaultdict[str, list[int]](list)
    for number, word in enumerate(word_model_in(models).words):
        for end in range(word.find(APOSTROPHE) + 2, len(word) + 1) if APOSTROPHE in word else ():
            for begun in (word[:end].lower(), letters_of(word[:end])):
                words[begun].append(number)
    return dict(words)
