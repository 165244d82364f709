"""Completions, corrections, next words, and the signer's own words and short forms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from math import exp
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from signkeys.core.own_word import OwnWord, letters_of
from signkeys.core.signs import SPACE, Alternative
from signkeys.decoding.dictionary import history_of
from signkeys.decoding.language_model import APOSTROPHE, LanguageModel
from signkeys.decoding.lexicon import TWINS
from signkeys.decoding.ngrams import NgramModel
from signkeys.text.punctuation import MARKS, punctuation_model_in

SUGGESTIONS = 3
_SLIP = 3e-4  # The chance of one letter wrong, missing, extra or out of order, where the search has seen nothing of it.
_DOUBT = 0.05  # A finished word that exists is corrected only to one that is at least this likely beside it.
_SLIPS_FROM, _SLIPS_FROM_UNFINISHED = (2, 4), (3,)  # How many letters a word needs for each slip that is looked for.
_COMPARED = 40
_LIKELY_MARK, _MOST_MARKS = 0.1, 2
_AS_DIGITS = str.maketrans(TWINS)
# Anyone may spell these, but SignKeys does not put them in people's mouths.
_NEVER_SUGGESTED = re.compile(
    r"fuck|shit|cunt|nigg(er|a)|faggot|bitch|whore|slut|asshole|^retard(s|ed)?$|^(fag|dyke|spic|kike|chink|coon)s?$"
)


class Suggestion(NamedTuple):
    text: str
    follows: bool = False
    """It comes after the last word, and not in its place."""
    verbatim: bool = False
    """It takes no capital from its place."""
    name: str = ""
    """Of an emoji."""
    replaces: str = ""
    """The words that it stands for, if they are more than the last."""

    @property
    def is_a_mark(self) -> bool:
        return self.follows and self.text in MARKS

    @property
    def spaced(self) -> bool:
        """A space goes before it."""
        return self.follows and not self.is_a_mark


class Suggester:
    def __init__(self, models: Path, lm: LanguageModel, own_words: Sequence[OwnWord]) -> None:
        self._model, self._punctuation, self._lm = lm.dictionary.own, punctuation_model_in(models), lm
        self._own = {each.text: letters_of(each.text) for each in own_words if not each.short}
        self._short_forms = {each.short: each.text for each in own_words if each.short}

    def expansions(self, word: str) -> list[Suggestion]:
        text = self._short_forms.get(letters_of(word))
        return [Suggestion(text, verbatim=True)] if text else []

    def following(self, before: str) -> list[Suggestion]:
        chances = self._probs(before)
        words = (self._model.words[at] for at in _likeliest(chances, 2 * SUGGESTIONS))
        return [Suggestion(word, follows=True) for word in words if self._is_decent(word)][:SUGGESTIONS]

    def marks(self, before: str, finished: bool) -> list[Suggestion]:
        """The likeliest first. Unless the word is `finished`, it must be likely to end here too."""
        chances = sorted(self._punctuation.chances(before).items(), key=itemgetter(1), reverse=True)
        ends = 1 if finished or not chances else exp(self._lm.extend(self._lm.after(before), SPACE)[1])
        return [
            Suggestion(mark, follows=True) for mark, chance in chances[:_MOST_MARKS] if chance * ends > _LIKELY_MARK
        ]

    def instead_of(self, word: str, text: str, alternatives: Sequence[Alternative], finished: bool) -> list[Suggestion]:
        """For the `word` that ends this text: the likeliest first, in their usual capitals. A `finished` word that is
        surely right has none."""
        lm = self._lm
        as_read = exp(lm.last_word(text) if finished else lm.after(text).log_prob)
        near = self._near(letters_of(word), text.removesuffix(word), finished) if word.isalpha() or "'" in word else ()
        found = [(False, chance / as_read, Suggestion(each)) for each, chance in near]
        for alternative in alternatives:
            # What the hand may have spelled comes before what the signer may have meant.
            first = finished and all(map(lm.knows, alternative.instead.split()))
            first &= len(letters_of(alternative.instead)) >= len(letters_of(alternative.read))
            others = self._of_alternative(alternative, text[: -len(alternative.read)], finished)
            # The other reading of a letter or a digit is offered however unlikely it is.
            twins = finished and are_twins(alternative)
            first |= twins and not word.isalpha()  # A slip in a word is likelier than a digit in it.
            found += [(first, share * alternative.odds + _DOUBT * twins, each) for each, share in others]
        least = _DOUBT if finished and lm.knows(word.lower()) else 0
        found = [each for each in found if each[1] > least and self._is_decent(each[2].text)]
        return list(dict.fromkeys(each for *_, each in sorted(found, key=itemgetter(0, 1), reverse=True)))

    def _of_alternative(
        self, alternative: Alternative, before: str, finished: bool
    ) -> Iterator[tuple[Suggestion, float]]:
        """What it may have been on the way to, each with its share."""
        *words, last = alternative.instead.split(SPACE)
        lead, replaces = (
            "".join(self._usual(each) + SPACE for each in words),
            alternative.read * (not alternative.read.isalpha()),
        )
        if finished and last:
            yield Suggestion(lead + self._usual(last), replaces=replaces), 1.0
        elif last[-1:].isdigit():
            yield Suggestion(lead + last, replaces=replaces), 1.0
        elif last:
            begun = exp(self._lm.after(before + alternative.instead).log_prob)
            for word, chance in self._completions(letters_of(last), before + lead):
                yield Suggestion(lead + word, replaces=replaces), min(chance / begun, 1)

    def _probs(self, before: str) -> np.ndarray:
        return self._lm.dictionary.probs(history_of(before))

    def _is_decent(self, text: str) -> bool:
        return text in self._own or not any(map(_NEVER_SUGGESTED.search, text.lower().split()))

    def _usual(self, word: str) -> str:
        number, own = self._model.number(word), (text for text, letters in self._own.items() if letters == word)
        return next(own, self._model.words[number] if number < len(self._model.words) else word)

    def _completions(self, letters: str, before: str) -> Iterator[tuple[str, float]]:
        chances, starts = (
            self._probs(before),
            (letters[:at] + APOSTROPHE + letters[at:] for at in range(1, len(letters))),
        )
        spans = map(self._model.beginning, (letters, *starts))
        begun = np.concatenate([np.arange(each.start, each.stop) for each in spans])
        for at in begun[_likeliest(chances[begun], SUGGESTIONS + 1)]:
            yield self._model.words[at], chances[at]
        for word in (each for each in self._lm.picked if each.startswith(letters)):
            at = self._model.number(word)
            yield self._usual(word), self._lm.weights.picked_word + (chances[at] if at < len(chances) else 0)
        yield from ((text, self._lm.weights.own_word) for text, its in self._own.items() if its.startswith(letters))

    def _near(self, read: str, before: str, finished: bool) -> Iterator[tuple[str, float]]:
        """Completions, and the words that a slip of the signer's own would have turned into these letters."""
        model, chances = self._model, self._probs(before)
        slips = sum(len(read) >= least for least in (_SLIPS_FROM if finished else _SLIPS_FROM_UNFINISHED))
        near = self._within(read, slips)
        for at in near[_likeliest(chances[near], _COMPARED)].tolist() + list(model.beginning(read + SPACE)):
            if at in near:
                yield model.words[at], chances[at] * _SLIP ** OSA.distance(read, letters_of(model.keys[at]))
        for text, letters in self._own.items():
            if (distance := OSA.distance(read, letters)) <= slips:
                yield text, self._lm.weights.own_word * _SLIP**distance
        if not finished:
            yield from self._completions(read, before)

    def _within(self, letters: str, slips: int) -> np.ndarray:
        """The numbers of the words that are so many slips from these letters."""
        found = []
        for length in range(len(letters) - slips, len(letters) + slips + 1):
            words, numbers = _of_length(self._model, length)
            found.append(numbers[process.cdist([letters], words, scorer=OSA.distance, score_cutoff=slips)[0] <= slips])
        return np.concatenate(found)


@cache
def _of_length(model: NgramModel, length: int) -> tuple[list[str], np.ndarray]:
    """The words of so many letters, with no apostrophes, and their numbers."""
    numbers = np.flatnonzero(_lengths(model) == length)
    return [model.keys[at].replace(APOSTROPHE, "") for at in numbers.tolist()], numbers


@cache
def _lengths(model: NgramModel) -> np.ndarray:
    return np.array([len(each) - each.count(APOSTROPHE) for each in model.keys], np.uint8)


def are_twins(alternative: Alternative) -> bool:
    """The two readings have the same handshapes."""
    return alternative.read.translate(_AS_DIGITS) == alternative.instead.translate(_AS_DIGITS)


def _likeliest(chances: np.ndarray, count: int) -> np.ndarray:
    """Their places, in order. Of equal ones, the first."""
    least = np.partition(chances, -count)[-count] if len(chances) > count else 0
    best = np.flatnonzero(chances >= least)
    return best[np.argsort(-chances[best], kind="stable")[:count]]
