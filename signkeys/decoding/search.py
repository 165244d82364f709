"""A CTC prefix beam search. It takes each tick's posteriors, and knows nothing of hands.

Scores are log probabilities, shifted so that the best is 0. A hypothesis that can no longer win, because it disagrees
with what is committed or has met a better one in the same state, lives on for a while as an alternative.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import exp, inf, log, log1p
from operator import attrgetter, itemgetter

import numpy as np
from rapidfuzz.distance.Prefix import similarity as shared_length

from signkeys.core.signs import NOTHING, SPACE, STROKES, Alternative, Context, Spelled, WordToken
from signkeys.decoding.ctc_model import OF_NUMBERS, TOKENS, BestPath, Posteriors
from signkeys.decoding.language_model import APOSTROPHE, LanguageModel
from signkeys.decoding.lexicon import Lexicon, Moment, Step, Symbol, Text

_ALTERNATIVES, _REMEMBERED = 4, 24  # Hypotheses, and the committed symbols that they may differ in.


@dataclass(slots=True)
class _Hypothesis:
    text: Text
    token: str
    score: float
    in_blank: float = -inf  # The score of those paths that have left the last token, so that it could come again.

    def changed(self, text: Text, score: float) -> "_Hypothesis":
        return _Hypothesis(text, self.token, self.score + score, self.in_blank + score)


def mode_of(context: Context) -> object:
    """A search lasts only while this stays the same."""
    return context.alphabet, context.strokes, context.digits, context.before is None


class BeamSearch:
    def __init__(self, lm: LanguageModel, context: Context, path: BestPath, began_s: float = 0.0) -> None:
        """It goes on from the text before the caret, and from where the best `path` has come to."""
        self.mode, self.began_s, self._lm = mode_of(context), began_s, lm
        self._weights, self._lexicon, self._now, self._heard = lm.weights, Lexicon(lm, context), Moment(began_s), False
        plain = (*STROKES,) * context.strokes + OF_NUMBERS * context.digits
        self._meanings = [each if each in plain else context.alphabet.meanings.get(each, NOTHING) for each in TOKENS]
        state, token = None if context.before is None else lm.after(context.before), self._meanings[path.last]
        self._committed: tuple[Symbol, ...] = tuple(state.word if state else "")
        start = Text(self._committed, (Step(Moment(-inf), None, 0.0),) * len(self._committed), state)
        self._prune([_Hypothesis(start, token, 0.0, -inf if path.emitting and token else 0.0)])

    @cached_property
    def preedit(self) -> list[Spelled | WordToken]:
        """The best hypothesis, from where the committed text ends. Its last letter has the alternatives."""
        (symbols, steps, _), last = self._beam[0].text, len(self._beam[0].text.symbols) - 1
        return [
            Spelled(each, steps[at].moment.shown_s, self.alternatives if at == last else ())
            if isinstance(each, str)
            else each
            for at, each in list(enumerate(symbols))[len(self._committed) :]
        ]

    @cached_property
    def stable_prefix(self) -> int:
        """How much of the preedit the beam agrees on. The less English weighs, the less it can change the order."""
        best, margin = self._beam[0].text.symbols, self._weights.agreement * self._lexicon.lm_weight(self._now)
        shares = sorted((shared_length(best, each.text.symbols), exp(each.score)) for each in self._beam)
        against = exp(-margin) * sum(share for _, share in shares)
        return next(shared for shared, share in shares if (against := against - share) < 0) - len(self._committed)

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The n-best list's other readings of the last words, the likeliest first."""
        best, odds = _last_words(self._beam[0].text.symbols), defaultdict[tuple[str, str], float](float)
        for each in self._beam[1 : 3 * _ALTERNATIVES] + self._losers:
            if (text := _last_words(each.text.symbols)) not in (best, ""):
                start = best.rfind(SPACE, 0, shared_length(best, text)) + 1
                odds[best[start:], text[start:]] += exp(each.score)
        likeliest = sorted(odds.items(), key=itemgetter(1), reverse=True)[:_ALTERNATIVES]
        return tuple(Alternative(*texts, its) for texts, its in likeliest)

    @property
    def english_odds(self) -> float:
        """The log odds of the preedit as English in its place, against random letters. A lone letter has none."""
        text, start = self._beam[0].text, len(self._committed)
        state, words = text.cut(start)[0].state, _last_words(text.symbols[start:])
        return self._lm.against_random(state, words + SPACE) if state and len(words.strip()) > 1 else 0.0

    def advance(self, posteriors: Posteriors, shown_s: float, held: int = 0) -> None:
        """While the hand keeps to the one of `TOKENS` that it has `held`, no blank makes that a second letter."""
        hypotheses, weights = self._beam + self._losers, self._weights
        if posteriors.tokens.item(0) > weights.blank_skip:
            for each in hypotheses:
                each.in_blank = each.score
            return
        self._now = now = Moment(shown_s, posteriors.hurried > weights.hurried, posteriors.opens_word)
        if self._meanings[at := 1 + int(posteriors.tokens[1:].argmax())] not in (NOTHING, SPACE, self._beam[0].token):
            self._heard |= posteriors.tokens.item(at) > weights.heard
        log_probs, grown = self._log_probs(posteriors), dict[tuple[tuple[Symbol, ...], str], _Hypothesis]()
        blank, most_added = log_probs.pop(NOTHING), weights.lm_weight * weights.insertion_bonus
        for each in hypotheses:
            each.in_blank = -inf if held and each.token == self._meanings[held] else each.in_blank
            left, still = each.score + blank, _log_subtract(each.score, each.in_blank) + log_probs.get(each.token, -inf)
            grown[each.text.symbols, each.token] = _Hypothesis(each.text, each.token, _log_add(left, still), left)
        steps = [
            (log_prob + (each.in_blank if token == each.token else each.score), token, each.text)
            for token, log_prob in log_probs.items()
            for each in hypotheses
        ]
        # The best are extended first, so that the scores which fill the beam soon rule the rest out.
        best = sorted([each.score for each in grown.values()] + [-inf] * weights.beam)[-weights.beam :]
        for score, token, before in sorted(steps, key=itemgetter(0), reverse=True):
            if (floor := max(best[0], best[-1] - weights.beam_width) - score) > most_added:
                break
            for text, added in self._lexicon.ways(before, token, now, len(self._committed), floor):
                if known := grown.get((text.symbols, token)):  # The likelier path says when the token was shown.
                    known.text = text if score + added > known.score else known.text
                    known.score = _log_add(known.score, score + added)
                elif added > floor:
                    grown[text.symbols, token] = _Hypothesis(text, token, score + added)
                    insort(best, score + added)
                    del best[0]
        self._prune(grown.values())

    def hold(self, token: int, emitted: bool, shown_s: float) -> None:
        """The hand has long held this one of `TOKENS`, so the text should end in it, `emitted` or not."""
        if meaning := self._meanings[token]:
            now, doubt, self._heard = Moment(shown_s), log(1 - self._weights.long_hold), self._heard or not emitted
            lacking = [each for each in self._beam if each.token != meaning and not emitted]
            supplied = [
                _Hypothesis(text, meaning, each.score + added)
                for each in lacking
                for text, added in self._lexicon.ways(each.text, meaning, now, len(self._committed))
            ]
            kept = (each.changed(each.text, doubt * (each.token != meaning)) for each in self._beam + self._losers)
            self._prune([*supplied, *kept])

    def end_word(self) -> None:
        """Ends every hypothesis in a space. English has a say in what was signed, and none in whether anything was."""
        beam = [*filter(self._adds_text, self._beam)] if self._heard else []
        self._prune(
            _Hypothesis(text, SPACE, each.score + added, each.score + added)
            for each in (beam or self._beam) + self._losers
            for text, added in self._lexicon.word_ends(each.text, self._now)
        )

    def commit(self, count: int) -> list[Spelled | WordToken]:
        """Makes the preedit's first symbols final, and gives them."""
        if not (symbols := self.preedit[:count]):
            return []
        self._committed, self._heard = self._beam[0].text.symbols[: len(self._committed) + count], False
        hypotheses = self._beam + self._losers
        if (old := len(self._committed) - _REMEMBERED) > _REMEMBERED:
            hypotheses = [each for each in hypotheses if each.text.symbols[:old] == self._committed[:old]]
            self._committed = self._committed[old:]
            for each in hypotheses:
                each.text = Text(each.text.symbols[old:], each.text.steps[old:], each.text.state)
        self._prune(hypotheses)
        return symbols

    def admit(self, earlier: "BeamSearch", log_odds: float) -> None:
        """Lets this new search also go on from the hypotheses of a stretch that may have been spelling."""
        start, its = self._beam[0].text, len(earlier._committed)
        log_odds -= log(sum(exp(each.score) for each in earlier._beam))
        for each in filter(earlier._adds_text, earlier._beam):
            text = Text(start.symbols + each.text.symbols[its:], start.steps + each.text.steps[its:], each.text.state)
            self._beam.append(each.changed(text, log_odds))
        self._prune(self._beam)

    def propose(self, word: WordToken, log_odds: float) -> None:
        """Gives each hypothesis a twin in which this word replaces the symbols of its time."""
        twins, committed = [], len(self._committed)
        for each in self._beam:
            start = committed + sum(step.moment.shown_s < word.start_s for step in each.text.steps[committed:])
            before, undone = each.text.cut(start)
            text, score = self._lexicon.with_word(before, word, self._now._replace(shown_s=word.end_s))
            for symbol, step in zip(each.text.symbols[start:], each.text.steps[start:], strict=True):
                if step.moment.shown_s > word.end_s and isinstance(symbol, str) and symbol not in SPACE + APOSTROPHE:
                    ways = self._lexicon.ways(text, symbol, step.moment, len(text.symbols))
                    text, added = max(ways, key=itemgetter(1), default=(text, 0.0))
                    score += added
            twins.append(each.changed(text, undone + score + log_odds))
        self._prune(self._beam + twins)

    def _adds_text(self, hypothesis: _Hypothesis) -> bool:
        return hypothesis.text.symbols[len(self._committed) :] not in ((), (SPACE,))

    def _log_probs(self, posteriors: Posteriors) -> dict[str, float]:
        """The tempered posteriors by meaning: of `NOTHING`, and of each other that could reach the beam."""
        tempered = posteriors.tokens ** (1 / self._weights.temperature)
        tempered /= tempered.sum()
        probs = defaultdict(float, {NOTHING: 1e-30 + tempered.item(0)})
        for at in np.flatnonzero(tempered[1:] > exp(1 - self._weights.beam_width)).tolist():
            probs[self._meanings[at + 1]] += tempered.item(at + 1)
        return {meaning: log(prob) for meaning, prob in probs.items()}

    def _prune(self, hypotheses: Iterable[_Hypothesis]) -> None:
        ranked, committed = sorted(hypotheses, key=attrgetter("score"), reverse=True), self._committed
        top, best = next((each.score, each.text) for each in ranked if each.text.symbols[: len(committed)] == committed)
        self._beam, self._losers = list[_Hypothesis](), list[_Hypothesis]()
        kept = dict[tuple[object, str], tuple[Symbol, ...]]()
        for each in ranked:
            if each.score < top - self._weights.beam_width or len(self._beam) == self._weights.beam:
                break
            shift, (symbols, _, state) = max(top, each.score), each.text  # No loser may crowd the beam out.
            each.score, each.in_blank = each.score - shift, each.in_blank - shift
            if (key := (state or symbols[-1:], each.token)) not in kept and symbols[: len(committed)] == committed:
                kept[key] = symbols
                self._beam.append(each)
            elif len(self._losers) < _ALTERNATIVES and kept.get(key) != symbols and _is_recent(symbols, best.symbols):
                self._losers.append(each)
        for stale in ("preedit", "stable_prefix"):
            vars(self).pop(stale, None)


def _last_words(symbols: tuple[Symbol, ...]) -> str:
    """The text after any word token."""
    return "".join([each if isinstance(each, str) else "\n" for each in symbols]).rpartition("\n")[2].rstrip()


def _is_recent(symbols: tuple[Symbol, ...], best: tuple[Symbol, ...]) -> bool:
    """Whether they differ only in the best one's last word, or a little before it."""
    return SPACE not in best[shared_length(symbols, best) : -_REMEMBERED // 3]


def _log_add(one: float, other: float) -> float:
    return max(one, other) + log1p(exp(-abs(one - other))) if other > -inf else one


def _log_subtract(whole: float, part: float) -> float:
    return whole + log1p(-share) if (share := exp(part - whole)) < 1 else -inf
