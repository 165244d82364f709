"""English as the search asks for it, a character at a time, in log probabilities.

A word is in the dictionary, one of the signer's own, a number, or else spelled out by the letter model. A word that is
only begun has the probability of all the words that begin so. A mark joins two words, as in an address.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

from signkeys.core.own_word import OwnWord, letters_of
from signkeys.core.signs import MARKS, SPACE
from signkeys.decoding.dictionary import A_NUMBER, START, Dictionary, followed_by, history_of, tokens
from signkeys.decoding.letter_model import CHARACTERS, letter_model_in
from signkeys.decoding.ngrams import History
from signkeys.decoding.weights import WEIGHTS, Weights

APOSTROPHE = "'"
_CACHED = 4096
_LONGEST_WORD = 24  # A longer one forgets its first half, which bounds the cost of a character and its probability.
_ADDRESS_WORDS = ("www", "http", "https", "com", "org", "net", "edu", "gov")
_LEAST = 1e-300


class LmState(NamedTuple):
    history: History
    word: str = ""
    joined: bool = False
    """A mark stands before the word, and no space."""
    log_prob: float = 0.0
    """Of all the words that begin so."""


class LanguageModel:
    def __init__(self, models: Path, weights: Weights = WEIGHTS, own_words: Sequence[OwnWord] = ()) -> None:
        self.weights, self.dictionary, self._letters = weights, Dictionary(models, weights), letter_model_in(models)
        self._spelled = lru_cache(_CACHED)(self._spell)
        self.know(own_words, ())

    def know(self, own_words: Sequence[OwnWord], picked: Sequence[str]) -> None:
        """Takes the words that the signer has added, and those that they have picked from the suggestions."""
        self.own_words, self.picked = own_words, picked
        spelled = (word for each in own_words for word in (each.short or each.text).split())
        probs = dict.fromkeys(picked, self.weights.picked_word)
        if self.weights.address_word:
            probs |= dict.fromkeys(_ADDRESS_WORDS, self.weights.address_word)
        self._own = defaultdict[str, float](float)
        for word, prob in (probs | dict.fromkeys(map(letters_of, spelled), self.weights.own_word)).items():
            for end in range(1, len(word) + 2):
                self._own[(word + SPACE)[:end]] += prob
        self.extend = lru_cache(_CACHED)(self._extend)

    def after(self, text: str) -> LmState:
        """The state at the end of any text."""
        text = text.replace("\u2019", APOSTROPHE)
        last = "".join(tokens(text)[-1:])
        begun = next((each for each in (last, last + APOSTROPHE) if last[:1].isalnum() and text.endswith(each)), "")
        word = APOSTROPHE.join(map(letters_of, begun.split(APOSTROPHE)))[-_LONGEST_WORD:]
        return self._begun(LmState(history_of(text.removesuffix(begun))), word)

    def knows(self, word: str) -> bool:
        return self.begins_a_word(word + SPACE) or word.isdigit()

    def begins_a_word(self, letters: str) -> bool:
        return self.dictionary.begins(letters) or letters in self._own

    def is_plain_too(self, word: str) -> bool:
        """Whether this is a word both with its apostrophe and without."""
        return all(self.dictionary.own.beginning(each + SPACE) for each in (word, word.replace(APOSTROPHE, "")))

    def are_one_word(self, text: str, ending: str) -> bool:
        """Whether the text is likelier to go on with this ending than with a word of those letters."""
        return self.last_word(text + ending) > self.last_word(text) + self.last_word(text + SPACE + ending)

    def last_word(self, text: str) -> float:
        """The log probability of the word that ends this text, as a whole word."""
        return (begun := self.after(text)).log_prob + self.extend(begun, SPACE)[1]

    def against_random(self, state: LmState, text: str) -> float:
        """The log odds of this text here, against letters and spaces that are all equally likely."""
        log_odds = len(text) * log(len(CHARACTERS))
        for each in text:
            state, log_prob = self.extend(state, each)
            log_odds += log_prob
        return log_odds

    def whole_token(self, state: LmState, text: str) -> tuple[LmState, float]:
        """The state after a token that types this text, which may be empty, and the token's log probability."""
        state, ending = self.extend(state, SPACE)
        first = "".join(tokens(text.lower())[:1])
        prob = self.weights.word_token + (self.dictionary.prob(state.history, first + SPACE) if first else 0)
        return self.after(SPACE.join((*state.history, text or "\n", ""))), ending + log(prob)

    def _extend(self, state: LmState, characters: str) -> tuple[LmState, float]:
        """The state after a space, a mark, or more of a word, and their log probability."""
        history, word, joined, begun = state
        if characters in MARKS:
            following, ending = self.extend(state._replace(joined=False), SPACE)
            return following._replace(joined=True), ending + log(self.weights.mark)
        if characters != SPACE:
            state = self._begun(state, word[_LONGEST_WORD // 2 :]) if len(word) >= _LONGEST_WORD else state
            longer = self._begun(state, state.word + characters)
            return longer, longer.log_prob - state.log_prob
        if not word:  # No word ends in a mark.
            return LmState(history), log(_LEAST) if joined else 0.0
        return LmState(followed_by(history, word)), self._begun(state, word + SPACE).log_prob - begun

    def _begun(self, start: LmState, word: str) -> LmState:
        """With this as the word so far. A space at its end makes it whole."""
        history, _, joined, _ = start
        if not word:
            return LmState(history, word, joined)
        weights, (spelled, code) = self.weights, self._spelled(word)
        if word[0].isdigit():
            prob = spelled * (1.0 if joined and history[1] == A_NUMBER else weights.number)
        else:
            prob = weights.unknown_word * spelled + weights.code * code + self.dictionary.prob(history, word)
            prob += weights.lone_letter * (len(word.rstrip()) == 1 and (history == START or _is_listed(history[1])))
        return LmState(history, word, joined, log(prob + self._own.get(word, 0) + _LEAST))

    def _spell(self, word: str) -> tuple[float, float]:
        """The probability of this start among all unknown words or else all numbers, and among all codes."""
        start, last, weights = word[:-1], word[-1], self.weights
        (spelled, code), goes_on = self._spelled(start) if start else (1.0, 1.0), 1 - weights.ends * bool(start)
        if last == SPACE:
            ends = weights.ends if start[-1].isdigit() else self._letters.prob(start, last)
            return spelled * ends, code * weights.ends
        mixed = weights.mixed if start and start[-1].isdigit() != last.isdigit() else 1
        if last.isdigit():
            return spelled * mixed * goes_on / 10, 0.0
        kept = weights.overlong if len(word) > weights.usual_length else 1
        return spelled * mixed * kept * self._letters.prob(start, last), code * kept * goes_on / 26 * last.isalpha()


def _is_listed(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and word not in "ai"
