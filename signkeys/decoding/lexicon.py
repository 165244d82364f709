"""English as the search asks for it, a character at a time.

A word is in the dictionary, one of the signer's own, a number, or else spelled out by the letter model. A word that is
begun has the chance of all the words that begin so. A mark joins two words, as in an address.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from signkeys.core.own_word import OwnWord, letters_of
from signkeys.core.signs import MARKS, SPACE
from signkeys.decoding import tuning
from signkeys.decoding.letter_model import letter_model_in
from signkeys.decoding.word_model import STOP, UNKNOWN, History, word_model_in

APOSTROPHE = "'"
_BEGUN = re.compile(r"(?:[^\W_]+'?)*\Z")
_REMEMBERED = 4096
_LONGEST_WORD = 24  # Letters before these no longer count, or a word with no end would lose all its chance.
# The text that English is learned from writes numbers out. "One" is mostly no number.
_NUMBER_WORDS = "two three four five six seven eight nine ten twelve fifteen twenty thirty fifty"
_UNLIKE_LETTERS = "134578"
_WITH_AN_ENDING = re.compile(r"\d+([ap](m ?)?)|\d*(1s(t ?)?|2n(d ?)?|3r(d ?)?|[04-9]t(h ?)?)")
_OPEN_AN_ADDRESS, _CLOSE_AN_ADDRESS = ("www", "http", "https"), ("com", "org", "net", "edu", "gov")


class Prefix(NamedTuple):
    """A word so far."""

    history: History
    word: str
    chance: float
    joined: bool = False
    """A mark stands before it, and no space."""


class Lexicon:
    def __init__(self, models: Path, own_words: Sequence[OwnWord] = ()) -> None:
        self._words, self._letters = word_model_in(models), letter_model_in(models)
        self._contracted = _contracted(models)
        self._number_words = [range(at, at + 1) for at in map(self._words.number, _NUMBER_WORDS.split())]
        self._beginning, self._spelled = lru_cache(_REMEMBERED)(self._look_up), lru_cache(_REMEMBERED)(self._spell)
        self._a_number = lru_cache(_REMEMBERED)(self._any_number)
        self.know(own_words, ())

    def know(self, own_words: Sequence[OwnWord], picked: Sequence[str]) -> None:
        """The words that the signer has added, and those that they have taken from the suggestions."""
        self.own_words, self.picked = own_words, picked
        spelled = (word for each in own_words for word in (each.short or each.text).split())
        self._own = dict.fromkeys((*_OPEN_AN_ADDRESS, *_CLOSE_AN_ADDRESS, *picked), tuning.PICKED_WORD)
        self._own |= dict.fromkeys(map(letters_of, spelled), tuning.ONE_WORD)
        self._own_begun = defaultdict[str, float](float)
        for word, chance in self._own.items():
            for end in range(1, len(word) + 1):
                self._own_begun[word[:end]] += chance
        self.following, self.ended = lru_cache(_REMEMBERED)(self._following), lru_cache(_REMEMBERED)(self._ended)

    def after(self, text: str) -> Prefix:
        begun = _BEGUN.findall(text)[0]
        word = APOSTROPHE.join(map(letters_of, begun.split(APOSTROPHE)))
        return self._prefix(Prefix(self._words.history(text.removesuffix(begun)), "", 1.0), word)

    def contracts(self, word: str) -> bool:
        """Some word of the dictionary begins so, apostrophe included."""
        return word in self._contracted

    def knows(self, word: str) -> bool:
        return self._words.number(word) != UNKNOWN or word in self._own or word.isdigit()

    def begins_a_word(self, letters: str) -> bool:
        return bool(self._beginning(letters)) or letters in self._own_begun

    def are_one_word(self, text: str, ending: str) -> bool:
        """Whether the text is likelier to go on with this ending than with a word of those letters."""
        return self._whole(text + ending) > self._whole(text) * self._whole(text + SPACE + ending)

    def as_all_there_is(self, prefix: Prefix) -> float:
        """The chance that the word ends here, if it is all that was signed between two marked gaps. A letter may stand
        alone, but in the middle of a sentence a digit with its handshape is far likelier."""
        ending, last = self.ended(prefix)[1], prefix.history[1]
        if len(prefix.word) != 1 or prefix.word.isdigit() or prefix.joined:
            return ending
        listing = last >= STOP or (len(word := self._words.words[last]) == 1 and word not in "aI")
        return max(ending, min(tuning.ONE_WORD / prefix.chance, 1) * (listing or prefix.word not in "vwf"))

    def signed(self, start: Prefix, text: str) -> tuple[Prefix, float]:
        """The start of the word after a word sign's text, and the sign's chance."""
        first, history = self._words.number(text.partition(SPACE)[0]), start.history
        chance = tuning.WORD_SIGN + (self._known(history, range(first, first + 1)) if first < STOP else 0)
        return self.after(text + SPACE), chance

    def _whole(self, text: str) -> float:
        """The chance of its last word."""
        begun = self.after(text)
        return begun.chance and begun.chance * self.ended(begun)[1]

    def _following(self, prefix: Prefix, characters: str) -> tuple[Prefix, float]:
        """With these added to the word, and their chance."""
        if characters in MARKS:
            following, ending = self.ended(prefix._replace(joined=False))
            usual = prefix.word.isdigit() or prefix.word in _OPEN_AN_ADDRESS or (prefix.joined and prefix.word)
            return following._replace(joined=True), ending * (tuning.USUAL_MARK if usual else tuning.FIRST_MARK)
        if len(prefix.word) >= _LONGEST_WORD:
            prefix = self._prefix(prefix, prefix.word[_LONGEST_WORD // 2 :])
        longer = self._prefix(prefix, prefix.word + characters)
        return longer, longer.chance / prefix.chance

    def _ended(self, prefix: Prefix) -> tuple[Prefix, float]:
        """The start of the next word, and the chance that this one ends here."""
        history, word, begun, joined = prefix
        if not word:
            return prefix._replace(joined=False), tuning.NEGLIGIBLE**2 if joined else 1.0
        number = self._words.number(word)
        chance = self._others(prefix, word + SPACE) + self._own.get(word, 0)
        if number != UNKNOWN:
            chance += self._known(history, range(number, number + 1))
        if joined and not word.isdigit():
            chance *= 1 if word in _CLOSE_AN_ADDRESS else tuning.ADDRESS_ENDS
        return Prefix((history[1], self._words.as_history(word)), "", 1.0), chance / begun

    def _prefix(self, start: Prefix, word: str) -> Prefix:
        if not word:
            return start
        others = self._others(start, word) + self._own_begun.get(word, 0)
        chance = sum([self._known(start.history, each) for each in self._beginning(word)], others)
        return Prefix(start.history, word, chance, start.joined)

    def _known(self, history: History, words: range) -> float:
        in_context, alone = self._words.chance(words, history), self._words.chance(words)
        return in_context + tuning.OUT_OF_CONTEXT * (alone - in_context)

    def _others(self, start: Prefix, word: str) -> float:
        """The chance of the words that begin so and are in no dictionary. A space ends it."""
        if word[0].isdigit():
            goes_on = start.joined and start.history[1] == self._words.as_history("0")
            return (1.0 if goes_on else self._a_number(start.history)) * self._spelled(word)
        return (tuning.UNKNOWN_IN_AN_ADDRESS if start.joined else tuning.UNKNOWN) * self._spelled(word)

    def _any_number(self, history: History) -> float:
        return tuning.NUMBER + sum(self._known(history, each) for each in self._number_words)

    def _look_up(self, word: str) -> list[range]:
        """The dictionary's words that are written with this start."""
        if APOSTROPHE in word:
            return [range(each, each + 1) for each in self._contracted.get(word, ())]
        span, without = self._words.beginning(word), sorted(self._contracted.get(word, ()))
        starts, stops = [span.start, *(each + 1 for each in without)], [*without, span.stop]
        return [each for each in map(range, starts, stops) if each]

    def _spell(self, word: str) -> float:
        """Among all that begin with a letter, or else with a digit."""
        start, last = word[:-1], word[-1]
        so_far = self._spelled(start) if start else 1.0
        if _WITH_AN_ENDING.fullmatch(word):  # As in 9am and 2nd.
            return so_far * (tuning.MIXED if start.isdigit() else 1)
        # Letters turn into digits beside other letters only where a digit's own shape shows that they may.
        mixed = tuning.MIXED if set(word) & set(_UNLIKE_LETTERS) else tuning.MIXED * tuning.NEGLIGIBLE**2
        if _WITH_AN_ENDING.fullmatch(start):
            return so_far * mixed / tuning.MIXED * self._letters.chance("", last)
        if start[-1:].isdigit():
            if last.isalpha():
                return so_far * mixed * self._letters.chance("", last)
            digit = tuning.ROUND if last == "0" else (1 - tuning.ROUND) / 9
            return so_far * (tuning.NUMBER_ENDS if last == SPACE else (1 - tuning.NUMBER_ENDS) * digit)
        if not last.isdigit():
            return so_far * max(self._letters.chance(start, last), tuning.LEAST_LETTER)
        return so_far * (mixed * self._letters.chance(start, SPACE) if start else 0.05 ** (last == "0")) / 10


@cache
def _contracted(models: Path) -> dict[str, list[int]]:
    """Words with an apostrophe, by each of their beginnings that reach past it, written with it and without."""
    words = defaultdict[str, list[int]](list)
    for number, word in enumerate(word_model_in(models).words):
        for end in range(word.find(APOSTROPHE) + 2, len(word) + 1) if APOSTROPHE in word else ():
            for begun in (word[:end].lower(), letters_of(word[:end])):
                words[begun].append(number)
    return dict(words)
