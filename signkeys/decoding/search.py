"""A CTC prefix beam search over words. It takes each tick's chances of the symbols, and knows nothing of hands.

Weights are plain products, scaled at each tick so that the best is 1. The last few words that were sent stay in the
hypotheses, and a few that disagree with them live on, to be offered as corrections.
"""

from dataclasses import dataclass, replace
from math import log
from operator import attrgetter, itemgetter

from rapidfuzz.distance.Prefix import similarity as shared_length

from signkeys.core.signs import CLOSING, NOTHING, SPACE, TEN, Rival
from signkeys.decoding import tuning
from signkeys.decoding.lexicon import APOSTROPHE, Lexicon
from signkeys.decoding.writing import Posteriors, Step, Text, Writing

_REMEMBERED = 24  # Characters that were sent.


@dataclass(slots=True)
class _Hypothesis:
    written: Text
    symbol: str
    weight: float
    in_blank: float = 0.0
    """The part of the weight that is of paths which have left the last symbol, so that it could come again."""


class Search:
    def __init__(self, lexicon: Lexicon, before: str | None, twins: bool = True) -> None:
        """It goes on from the text `before`, or with None uses no English. `twins` is as for `Writing`."""
        prefix = None if before is None else lexicon.after(before)
        self._lexicon, self.has_english, self._sent = lexicon, prefix is not None, prefix.word if prefix else ""
        self._start = Text(self._sent, (Step(0),) * len(self._sent), prefix)
        self._writing = Writing(lexicon, twins, spaced=(before or "").endswith(tuple(CLOSING)))
        self._beam, self._rivals = [_Hypothesis(self._start, NOTHING, 1.0, 1.0)], list[_Hypothesis]()
        self._agreed: int | None = None
        self._now, self._silent, self._heard = Posteriors(0, {}), True, False

    @property
    def best(self) -> str:
        """The best hypothesis, with the end of what has been sent."""
        return self._beam[0].written.text

    @property
    def last_symbol(self) -> str:
        return self._beam[0].symbol

    @property
    def unsent(self) -> tuple[str, list[int]]:
        """The rest of the best hypothesis: its characters, and when each was read."""
        best, sent = self._beam[0].written, len(self._sent)
        return best.text[sent:], [each.tick for each in best.steps[sent:]]

    @property
    def fit(self) -> tuple[float, float]:
        """How like English the best hypothesis is: the logs of its last character's chance, and of its word's ending
        there. Both are 0 where English has no say."""
        _, steps, prefix = self._beam[0].written
        if not (prefix and steps and (before := steps[-1].before)):
            return 0.0, 0.0
        return log(prefix.chance / before.chance), log(self._lexicon.ended(prefix)[1])

    def advance(self, now: Posteriors) -> bool:
        """Says whether the order of the hypotheses may have changed."""
        hypotheses, was_silent, self._silent = self._beam + self._rivals, self._silent, len(now.chances) == 1
        if self._silent:
            for each in () if was_silent else hypotheses:
                each.in_blank = each.weight
            return False
        self._now = now
        blank, grown = now.chances[NOTHING], dict[tuple[str, str], _Hypothesis]()
        for each in hypotheses:
            left, still = each.weight * blank, (each.weight - each.in_blank) * now.chances.get(each.symbol, 0)
            grown[each.written.text, each.symbol] = _Hypothesis(each.written, each.symbol, left + still, left)
        steps = [
            (chance * (each.in_blank if symbol == each.symbol else each.weight), symbol, each)
            for symbol, chance in now.chances.items()
            for each in (hypotheses if symbol else ())
        ]
        for weight, symbol, before in sorted(steps, key=itemgetter(0), reverse=True)[: 2 * tuning.BEAM]:
            ways = self._writing.ways(before.written, before.symbol, symbol, now, len(self._sent))
            for written, english in ways if weight > tuning.NEGLIGIBLE else ():
                if known := grown.get((written.text, symbol)):
                    known.weight += weight * english
                else:
                    grown[written.text, symbol] = _Hypothesis(written, symbol, weight * english)
        self._heard |= blank < 0.5
        self._keep(list(grown.values()))
        return True

    def offer(self, symbol: str, text: str, ticks: range, odds: float) -> None:
        """A word sign may have been made in these ticks, in place of the letters that were read in them. `symbol` is to
        stand for it, `text` is what it types, and `odds` are those of the hand's movement, against spelling."""
        signed = []
        for each in self._beam:
            steps, sent = each.written.steps, len(self._sent)
            start = sent + sum(step.tick < ticks.start for step in steps[sent:])
            before, undone = each.written.cut(start)
            written, weight = self._writing.signed(before, symbol, text, self._now._replace(tick=ticks.stop - 1))
            for character, step in zip(each.written.text[start:], steps[start:], strict=True):
                if step.tick >= ticks.stop and character not in (SPACE, APOSTROPHE):
                    ways = self._writing.ways(written, NOTHING, character, self._now._replace(tick=step.tick), sent)
                    written, english = max(ways, key=itemgetter(1))
                    weight *= english
            factor = odds * undone * weight
            signed.append(replace(each, written=written, weight=each.weight * factor, in_blank=each.in_blank * factor))
        self._keep(self._beam + signed)

    def end_word(self) -> None:
        """Weighs each hypothesis by whether its last word could end here. No tick follows."""
        if self._heard:  # English has a say in what was signed, and none in whether anything was.
            self._beam = [each for each in self._beam if each.written is not self._start] or self._beam
        for each in self._beam + self._rivals:
            if prefix := each.written.prefix:
                alone = len(each.written.text) == 1
                ending = self._lexicon.as_all_there_is(prefix) if alone else self._lexicon.ended(prefix)[1]
                each.weight *= ending**self._now.power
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
                text, steps, prefix = each.written
                each.written = Text(text[len(old) :], steps[len(old) :], prefix)
        self._keep(hypotheses)

    def keep_only_last(self) -> None:
        """Of what is unsent. It begins a word."""
        best = self._beam[0]
        text, steps, _ = best.written
        sent = best.written.cut(len(self._sent))[0]
        start = sent.prefix and sent.prefix._replace(word="", chance=1.0, joined=False)
        last = TEN if text.endswith(TEN) and best.symbol == TEN else text[-1]
        prefix = start and self._lexicon.following(start, last)[0]
        best.written = sent._replace(prefix=start).grown(last, steps[-1].tick, prefix, 1.0)
        self._keep([best])

    def rivals(self) -> tuple[Rival, ...]:
        """The likeliest first."""
        best, odds = self._beam[0].written.text, dict[tuple[str, str], float]()
        for each in self._beam[1:] + self._rivals:
            if (text := each.written.text) != best:
                start = best.rfind(SPACE, 0, shared_length(best, text)) + 1
                texts = best[start:], text[start:]
                if "".join(texts).isascii():  # A word sign is never offered.
                    odds[texts] = odds.get(texts, 0) + each.weight
        return tuple(
            Rival(*texts, odds[texts]) for texts in sorted(odds, key=odds.__getitem__)[::-1][: tuning.BEAM // 3]
        )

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
