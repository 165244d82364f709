"""The ways in which a symbol can go on from a text, and what English, or else its neighbour, makes of each."""

from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from signkeys.core.signs import MARKS, NOTHING, SPACE, STROKES, TEN
from signkeys.decoding import tuning
from signkeys.decoding.lexicon import APOSTROPHE, Lexicon, Prefix

_MARK_STARTS = {".": ("1",), "-": ("1",), "/": ("4", "5")}


class Posteriors(NamedTuple):
    tick: int
    chances: Mapping[str, float]
    """Of `NOTHING`, and of the symbols that are not negligible."""
    hurried: float = 0.0
    opens_word: float = 0.0
    """As in `Evidence`."""

    @property
    def power(self) -> float:
        """That English's chances are raised to."""
        return tuning.UNHURRIED_ENGLISH + self.hurried * (tuning.ENGLISH - tuning.UNHURRIED_ENGLISH)


class Step(NamedTuple):
    """How one character was added."""

    tick: int
    before: Prefix | None = None
    weight: float = 1.0


class Text(NamedTuple):
    text: str
    steps: tuple[Step, ...]
    prefix: Prefix | None
    """None where English has no say."""

    def cut(self, length: int) -> tuple["Text", float]:
        """As it was at this length, and what undoes the weight of the rest."""
        rest = self.steps[length:]
        shorter = Text(self.text[:length], self.steps[:length], rest[0].before) if rest else self
        return shorter, 1 / prod(each.weight for each in rest)

    def grown(self, characters: str, tick: int, prefix: Prefix | None, weight: float) -> "Text":
        steps = (Step(tick, self.prefix, weight), *[Step(tick, self.prefix)] * (len(characters) - 1))
        return Text(self.text + characters, self.steps + steps, prefix)


Weighed = tuple[Text, float]


class Writing:
    def __init__(self, lexicon: Lexicon, twins: bool, spaced: bool) -> None:
        """With `twins`, a handshape that a letter and a digit share may be either. A text that is `spaced` follows a
        comma or a stop, so it may begin with a space."""
        self._spaced = spaced
        self._lexicon, self._twins = lexicon, tuning.TWINS if twins else {}

    def ways(self, written: Text, last: str, symbol: str, now: Posteriors, final: int) -> Iterator[Weighed]:
        """The `last` symbol came before this one, and the first `final` characters stay."""
        text, steps, prefix = written
        if len(text) > final and text[-1] in STROKES.get(symbol, "") and text[-2:-1] != APOSTROPHE:
            yield from self._added(*written.cut(len(text) - 1), symbol, now)
            return
        drawn_with = len(text) > final and last in _MARK_STARTS.get(symbol, ())
        if drawn_with and now.tick - steps[-1].tick < tuning.MARK_TICKS * (2 - now.hurried):
            yield from self._added(*written.cut(len(text) - 1), symbol, now)
            return
        if prefix and symbol in MARKS:  # Among words, a movement that is like one may well be none.
            yield written, tuning.STRAY_MARK
            if not (prefix.word or prefix.joined):
                return
        if symbol in ("5", TEN) and self._twins:  # An open hand or a fist may only be on its way.
            yield self.word_ended(written, now, tuning.OPEN_HAND)
        if (
            prefix
            and now.opens_word > tuning.UNLIKELY
            and symbol not in MARKS
            and (prefix.word or (self._spaced and not text))
        ):
            gap = now.opens_word / (1 - now.opens_word) * (1 - tuning.USUAL_GAPS) / tuning.USUAL_GAPS
            following, ending = self._lexicon.ended(prefix)
            weight = gap * ending**now.power
            yield from self._added(written.grown(SPACE, now.tick, following, weight), weight, symbol, now)
            if not prefix.word:
                return
        yield from self._added(written, 1.0, symbol, now)

    def word_ended(self, written: Text, now: Posteriors, share: float = 1.0) -> Weighed:
        if not (written.prefix and written.prefix.word):
            return written, share
        following, ending = self._lexicon.ended(written.prefix)
        weight = share * ending**now.power
        return written.grown(SPACE, now.tick, following, weight), weight

    def signed(self, written: Text, symbol: str, text: str, now: Posteriors) -> Weighed:
        """With a word sign, for which `symbol` stands, and which types this text."""
        if written.prefix is None:
            return written.grown(symbol, now.tick, None, 1.0), 1.0
        start, ending = self._lexicon.ended(written.prefix)
        following, chance = self._lexicon.signed(start, text)
        weight = (ending * chance * tuning.LETTER_BONUS**2) ** now.power
        return written.grown(symbol, now.tick, following, weight), weight

    def _added(self, written: Text, so_far: float, symbol: str, now: Posteriors) -> Iterator[Weighed]:
        prefix, spellings = written.prefix, [(symbol, 1.0)]
        if symbol in self._twins:
            spellings.append(self._twins[symbol])
        if prefix and self._lexicon.contracts(prefix.word + APOSTROPHE + symbol):
            spellings.append((APOSTROPHE + symbol, 1.0))
        for characters, share in spellings:
            if prefix is None:
                longer, weight = None, share * _beside(written.text[-1:], characters) ** bool(self._twins)
            else:
                longer, chance = self._lexicon.following(prefix, characters)
                plain = longer.word.replace(APOSTROPHE, NOTHING)
                # At an unhurried pace, letters that make a word as they are stay that word.
                if now.hurried <= 0.5 and plain != longer.word and self._lexicon.knows(plain):
                    share = tuning.NEGLIGIBLE
                weight = share * (chance * tuning.LETTER_BONUS ** len(symbol)) ** now.power
            yield written.grown(characters, now.tick, longer, weight), so_far * weight


def _beside(last: str, following: str) -> float:
    """With no English, letters keep to letters and digits to digits."""
    if not (last.isalnum() and following.isalnum()):
        return tuning.LITERAL_START if following.isdigit() else 1.0
    if last.isdigit() == following.isdigit():
        return 1.0
    return tuning.LITERAL_CHANGE
