"""A CTC prefix beam search over words. It takes each tick's chances of the symbols, and knows nothing of hands.

Weights are plain products, scaled at each tick so that the best is 1. The last few words that were sent stay in the
hypotheses, and a few that disagree with them live on, to be offered as corrections.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rapidfuzz.distance.Prefix import similarity as shared_length

from signkeys.core.scores import DIGIT_SHAPES
from signkeys.core.signs import CLOSING, NOTHING, SPACE, Rival
from signkeys.decoding import tuning
from signkeys.decoding.lexicon import APOSTROPHE, Lexicon, Prefix

_DRAWN_FROM = {"j": "iy", "z": "dgxltq", "zz": "v"}
"""A stroke takes the place of the letter that its handshape was read as."""
_TWINS = {shape: digit for digit, shape in DIGIT_SHAPES.items() if shape != digit} | {"d": "1", "b": "4"}
_REMEMBERED = 24  # Characters that were sent.


class Posteriors(NamedTuple):
    tick: int
    chances: Mapping[str, float]
    """Of `NOTHING`, and of the symbols that are not negligible."""
    hurried: float = 0.0
    opens_word: float = 0.0
    """As in `Evidence`."""


class _Text(NamedTuple):
    text: str
    ticks: tuple[int, ...]
    """When each character was read."""
    prefix: Prefix | None
    """None where English has no say."""
    prefix_before: Prefix | None = None
    english: float = 1.0
    """What that gave the last character, which a stroke may take back."""


@dataclass(slots=True)
class _Hypothesis:
    written: _Text
    symbol: str
    weight: float
    in_blank: float = 0.0
    """The part of the weight that is of paths which have left the last symbol, so that it could come again."""


class Search:
    def __init__(self, lexicon: Lexicon, before: str | None) -> None:
        """It goes on from the text `before`, or with None uses no English."""
        prefix = None if before is None else lexicon.after(before)
        self._lexicon, self.has_english, self._sent = lexicon, prefix is not None, prefix.word if prefix else ""
        self._start = _Text(self._sent, (0,) * len(self._sent), prefix)
        self._after_a_mark = (before or "").endswith(tuple(CLOSING))
        self._beam, self._rivals = [_Hypothesis(self._start, NOTHING, 1.0, 1.0)], list[_Hypothesis]()
        self._agreed: int | None = None
        self._power, self._silent, self._heard = tuning.UNHURRIED_ENGLISH, True, False

    @property
    def unsent(self) -> tuple[str, tuple[int, ...]]:
        """The best hypothesis: its characters, and when each was read."""
        best = self._beam[0].written
        return best.text[len(self._sent) :], best.ticks[len(self._sent) :]

    @property
    def in_a_number(self) -> bool:
        best = self._beam[0].written.text
        return self.has_english and len(best) > len(self._sent) and best[-1].isdigit()

    def advance(self, now: Posteriors) -> bool:
        """Says whether the order of the hypotheses may have changed."""
        hypotheses, was_silent, self._silent = self._beam + self._rivals, self._silent, len(now.chances) == 1
        if self._silent:
            for each in () if was_silent else hypotheses:
                each.in_blank = each.weight
            return False
        self._power = tuning.UNHURRIED_ENGLISH + now.hurried * (tuning.ENGLISH - tuning.UNHURRIED_ENGLISH)
        blank, grown = now.chances[NOTHING], dict[tuple[str, str], _Hypothesis]()
        for each in hypotheses:
            left, still = each.weight * blank, (each.weight - each.in_blank) * now.chances.get(each.symbol, 0)
            grown[each.written.text, each.symbol] = _Hypothesis(each.written, each.symbol, left + still, left)
        steps = [
            (chance * (each.in_blank if symbol == each.symbol else each.weight), symbol, each.written)
            for symbol, chance in now.chances.items()
            for each in (hypotheses if symbol else ())
        ]
        for weight, symbol, before in sorted(steps, key=itemgetter(0), reverse=True)[: 2 * tuning.BEAM]:
            for written, english in self._readings(before, symbol, now) if weight > tuning.NEGLIGIBLE else ():
                if known := grown.get((written.text, symbol)):
                    known.weight += weight * english
                else:
                    grown[written.text, symbol] = _Hypothesis(written, symbol, weight * english)
        self._heard |= blank < 0.5
        self._keep(list(grown.values()))
        return True

    def end_word(self) -> None:
        """Weighs each hypothesis by whether its last word could end here. No tick follows."""
        if self._heard:  # English has a say in what was signed, and none in whether anything was.
            self._beam = [each for each in self._beam if each.written is not self._start] or self._beam
        for each in self._beam + self._rivals:
            if prefix := each.written.prefix:
                ending = self._lexicon.ended(prefix)[1]
                if len(each.written.text) == 1 and prefix.word.isalpha():
                    ending = max(ending, min(tuning.ONE_WORD / prefix.chance, 1))
                each.weight *= ending**self._power
        self._keep(self._beam + self._rivals)

    def agreed(self) -> int:
        """How many of the unsent characters nearly all the weight is behind."""
        if self._agreed is None:
            best, against = self._beam[0].written.text, tuning.UNLIKELY * sum(each.weight for each in self._beam)
            for shared, weight in sorted((shared_length(best, each.written.text), each.weight) for each in self._beam):
                if (against := against - weight) < 0:
                    self._agreed = shared - len(self._sent)
                    break
        return self._agreed or 0

    def send(self, count: int) -> None:
        """The first of the unsent characters are final."""
        self._sent += self.unsent[0][:count]
        hypotheses = self._beam + self._rivals
        if len(self._sent) > 2 * _REMEMBERED:
            old, self._sent = self._sent[:-_REMEMBERED], self._sent[-_REMEMBERED:]
            hypotheses = [each for each in hypotheses if each.written.text.startswith(old)]
            for each in hypotheses:
                text, ticks, *rest = each.written
                each.written = _Text(text[len(old) :], ticks[len(old) :], *rest)  # type: ignore[arg-type]
        self._keep(hypotheses)

    def keep_only_last(self) -> None:
        """Of what is unsent. It begins a word."""
        best, sent = self._beam[0], len(self._sent)
        last, prefix = best.written.text[-1], best.written.prefix
        before = prefix and prefix._replace(word="", chance=1.0)
        ticks = (*best.written.ticks[:sent], best.written.ticks[-1])
        best.written = _Text(self._sent + last, ticks, before and self._lexicon.following(before, last)[0], before)
        self._keep([best])

    def rivals(self) -> tuple[Rival, ...]:
        """The likeliest first."""
        best, odds = self._beam[0].written.text, dict[tuple[str, str], float]()
        for each in self._beam[1:] + self._rivals:
            if (text := each.written.text) != best:
                start = best.rfind(SPACE, 0, shared_length(best, text)) + 1
                texts = best[start:], text[start:]
                odds[texts] = odds.get(texts, 0) + each.weight
        return tuple(
            Rival(*texts, odds[texts]) for texts in sorted(odds, key=odds.__getitem__)[::-1][: tuning.BEAM // 3]
        )

    def _readings(self, written: _Text, symbol: str, now: Posteriors) -> Iterator[tuple[_Text, float]]:
        """Each way to add the symbol to the text, and what English makes of it."""
        text, ticks, prefix, prefix_before, english = written
        if len(text) > len(self._sent) and text[-1] in _DRAWN_FROM.get(symbol, "") and text[-2:-1] != APOSTROPHE:
            yield from self._added(text[:-1], ticks[:-1], prefix_before, symbol, now, 1 / english)
            return
        if prefix and now.opens_word > tuning.UNLIKELY and (prefix.word or (self._after_a_mark and not text)):
            following, ending = self._lexicon.ended(prefix)
            gap = now.opens_word / (1 - now.opens_word) * (1 - tuning.USUAL_GAPS) / tuning.USUAL_GAPS
            yield from self._added(text + SPACE, (*ticks, now.tick), following, symbol, now, gap * ending**self._power)
            if not prefix.word:
                return
        yield from self._added(text, ticks, prefix, symbol, now, 1.0)

    def _added(
        self, text: str, ticks: tuple[int, ...], prefix: Prefix | None, symbol: str, now: Posteriors, weight: float
    ) -> Iterator[tuple[_Text, float]]:
        if prefix is None:
            yield _Text(text + symbol, ticks + (now.tick,) * len(symbol), None), weight
            return
        spellings, word, hurried = [(symbol, 1.0)], prefix.word, now.hurried > 0.5
        if hurried and symbol in _TWINS and (not word or word[-1].isdigit()):
            spellings.append((_TWINS[symbol], tuning.DIGIT_TWIN))
        if self._lexicon.contracts(word + APOSTROPHE + symbol):
            spellings.append((APOSTROPHE + symbol, 1.0))
        for characters, share in spellings:
            longer, chance = self._lexicon.following(prefix, characters)
            # At an unhurried pace, letters that make a word as they are stay that word.
            if not hurried and APOSTROPHE in longer.word and self._lexicon.knows(longer.word.replace(APOSTROPHE, "")):
                share = tuning.NEGLIGIBLE
            english = (chance * tuning.LETTER_BONUS ** len(symbol)) ** self._power * share
            written = _Text(text + characters, ticks + (now.tick,) * len(characters), longer, prefix, english)
            yield written, weight * english

    def _keep(self, hypotheses: list[_Hypothesis]) -> None:
        """Of those that English can no longer tell apart, only the best lives on."""
        hypotheses.sort(key=attrgetter("weight"), reverse=True)
        sent, self._beam, self._rivals, self._agreed = self._sent, [], [], None
        top = next(each.weight for each in hypotheses if each.written.text.startswith(sent))
        recent, states = sent[: sent.rfind(SPACE, 0, -_REMEMBERED // 3) + 1], set[tuple[object, str]]()
        for each in hypotheses:
            text, state = each.written.text, (each.written.prefix or each.written.text, each.symbol)
            if each.weight < top * tuning.NEGLIGIBLE or len(self._beam) == tuning.BEAM:
                break
            each.weight, each.in_blank = each.weight / top, each.in_blank / top
            if text.startswith(sent):
                self._beam += [each] * (state not in states)
                states.add(state)
            elif text.startswith(recent) and len(self._rivals) < tuning.BEAM // 3:
                self._rivals.append(each)
