"""What each token may write after a hypothesis's text, and what that adds to its score."""

from collections.abc import Iterator
from math import inf, log
from typing import NamedTuple

from signkeys.core.scores import DIGIT_SHAPES
from signkeys.core.signs import CLOSING, MARKS, SPACE, SPELLING, STROKES, TEN, Context, Phrase, WordToken
from signkeys.decoding.language_model import APOSTROPHE, LanguageModel, LmState

Symbol = str | WordToken
TWINS = {shape: digit for digit, shape in DIGIT_SHAPES.items() if shape != digit}
_MARK_STARTS = {".": ("1",), "-": ("1",), "/": ("4", "5")}


class Moment(NamedTuple):
    """When the hand showed a token, and how the CTC model saw the signer's pace then."""

    shown_s: float
    hurried: bool = False
    opens_word: float = -inf


class Step(NamedTuple):
    """How one symbol was written, so that it can be undone."""

    moment: Moment
    before: LmState | None
    score: float


class Text(NamedTuple):
    symbols: tuple[Symbol, ...]
    steps: tuple[Step, ...]
    state: LmState | None  # None where English has no say.

    def cut(self, length: int) -> "Scored":
        """The text as it was at this length, with the score that undoes the rest."""
        rest = self.steps[length:]
        shorter = Text(self.symbols[:length], self.steps[:length], rest[0].before) if rest else self
        return shorter, -sum(each.score for each in rest)

    def grown(self, symbols: tuple[Symbol, ...], now: Moment, state: LmState | None, score: float) -> "Text":
        steps = (Step(now, self.state, score), *[Step(now, self.state, 0.0)] * (len(symbols) - 1))
        return Text(self.symbols + symbols, self.steps + steps, state)


Scored = tuple[Text, float]


class Lexicon:
    def __init__(self, lm: LanguageModel, context: Context) -> None:
        self._lm, self._weights = lm, lm.weights
        self._digits_too = context.digits and context.alphabet is SPELLING
        self._after_a_mark = (context.before or "").endswith((*CLOSING,))

    def ways(self, text: Text, token: str, now: Moment, committed: int, floor: float = -inf) -> Iterator[Scored]:
        """The first `committed` symbols stay as they are. What would score below the `floor` may be left out."""
        (symbols, _, state), weights = text, self._weights
        if token == SPACE:
            yield from self.word_ends(text, now, 0.0, floor)
            return
        if weights.strokes and len(symbols) > committed and self._is_drawn_with(text, token, now):
            yield from self._written(*text.cut(len(symbols) - 1), token, now)
            return
        if state and token in MARKS and weights.stray_mark:
            yield text, log(weights.stray_mark)
        if token in ("5", TEN) and self._digits_too and weights.open_hand:
            yield from self.word_ends(text, now, log(weights.open_hand), 0.0)
        starts, space = [(text, 0.0), *self._doubled(text, token, now, floor)], now.opens_word + weights.space_bonus
        if state and token in MARKS:
            starts *= bool(state.word or state.joined)
        elif state and now.hurried and self._after_a_mark and not symbols:
            starts = [(text.grown((SPACE,), now, state, 0.0), 0.0)]
        elif state and now.hurried and state.word and space > floor:
            starts += self.word_ends(text, now, space, floor)
        for start in starts:
            yield from (way for way in self._written(*start, token, now) if not self._respells(way[0], now, committed))

    def word_ends(self, text: Text, now: Moment, added: float = 0.0, floor: float = -inf) -> Iterator[Scored]:
        """The ways in which the word can end here, if a space has this score `added`."""
        if text.symbols[-1:] in ((), (SPACE,)):
            yield text, added
            return
        for word, so_far in ((text, 0.0), *self._doubled(text, SPACE, now, floor - added)):
            state, ending = self._lm.extend(word.state, SPACE) if word.state else (None, 0.0)
            score = added + self.lm_weight(now) * ending
            yield word.grown((SPACE,), now, state, score), so_far + score

    def with_word(self, text: Text, word: WordToken, now: Moment) -> Scored:
        written = word.meaning.text if isinstance(word.meaning, Phrase) else ""
        state, log_prob = self._lm.whole_token(text.state, written) if text.state else (None, 0.0)
        score = self.lm_weight(now) * (log_prob + 2 * self._weights.insertion_bonus) * bool(state)
        return text.grown((word,), now, state, score), score

    def lm_weight(self, now: Moment) -> float:
        return self._weights.lm_weight if now.hurried else self._weights.unhurried_lm_weight

    def _is_drawn_with(self, text: Text, token: str, now: Moment) -> bool:
        """Whether the text ends in the handshape that this movement begins with."""
        if (last := text.symbols[-1]) in _MARK_STARTS.get(token, ()):
            return now.shown_s - text.steps[-1].moment.shown_s < self._weights.mark_s * (1 if now.hurried else 2)
        return token in STROKES and last in (*STROKES[token],) and text.symbols[-2:-1] != (APOSTROPHE,)

    def _respells(self, text: Text, now: Moment, committed: int) -> bool:
        """Whether a new apostrophe makes another word of unhurried letters, as in "we're"."""
        word = text.state.word if text.state and self._weights.plain_words and not now.hurried else ""
        return APOSTROPHE in word and APOSTROPHE in text.symbols[committed:] and self._lm.is_plain_too(word)

    def _doubled(self, text: Text, following: str, now: Moment, floor: float) -> list[Scored]:
        """The text with its last letter again, which may have been too quick for the CTC model."""
        word, prob = text.state.word if text.state and now.hurried else "", self._weights.missed_double
        possible = word and prob and log(prob) > floor and self._lm.begins_a_word(word + word[-1] + following)
        return [self._added(text, word[-1], now, log(prob))] if possible else []

    def _written(self, text: Text, so_far: float, token: str, now: Moment) -> Iterator[Scored]:
        spellings, word, weights = [(token, 0.0)], text.state.word if text.state else "", self._weights
        if token in TWINS and self._digits_too and weights.twin and not word[-1:].isalpha():
            spellings.append((TWINS[token], log(weights.twin)))
        if word and weights.apostrophes and self._lm.begins_a_word(word + APOSTROPHE + token):
            spellings.append((APOSTROPHE + token, 0.0))
        for characters, share in spellings:
            longer, score = self._added(text, characters, now, share)
            yield longer, so_far + score

    def _added(self, text: Text, characters: str, now: Moment, score: float) -> Scored:
        state, weights = text.state, self._weights
        if state:
            state, log_prob = self._lm.extend(state, characters)
            score += self.lm_weight(now) * (log_prob + weights.insertion_bonus * len(characters.lstrip(APOSTROPHE)))
        elif self._digits_too and text.symbols and isinstance(last := text.symbols[-1], str):
            changes = (last + characters).isalnum() and last.isdigit() != characters.isdigit()
            score += log(weights.literal_change) * changes
        return text.grown(tuple(characters), now, state, score), score
