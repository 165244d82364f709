"""Adds word signs to a reader of spelling. A sign is known only once it is over, so letters that may be its handshapes
wait until then."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, TEN, Command, Context, Held, Pick, Sign, Spelled, WordToken, text_of
from signkeys.decoding.reader import Read, Reader
from signkeys.decoding.streaming import StreamingDecoder
from signkeys.word_signs.spotter import Spotted, Spotter
from signkeys.word_signs.video import VideoReader
from signkeys.word_signs.vocabulary import Vocabulary

_LEAVING_S = 0.15  # The hand passes for the sign's a little into the next letter.


class WordSigns(NamedTuple):
    vocabulary: Vocabulary
    meanings: Sequence[Sign]
    video: VideoReader | None = None


class WordSignReader:
    """A `Reader` that wraps another."""

    def __init__(self, words: WordSigns, reader: Reader) -> None:
        self._reader, self._spotter, self._meanings = reader, Spotter(words.vocabulary, words.video), words.meanings
        # At the steady pace, letters come too slowly to pass for a sign's movement, so a sign simply stands.
        self._search = reader if isinstance(reader, StreamingDecoder) else None
        self._waiting: list[Spelled] = []
        self._signed_s = (inf, -inf)
        """From when to when the hand showed the last word sign."""
        self._time_s, self._dropped_s = 0.0, -inf
        self._after_a_sign = False
        """No gap and no spelling has followed it yet. One symbol alone is only the shape that the hand leaves it in."""

    @property
    def preedit(self) -> list[Spelled]:
        letters = self._unsigned(self._waiting + self._reader.preedit)
        return [] if self._after_a_sign and not _spell(letters) else letters

    @property
    def offer(self) -> str:
        return self._reader.offer

    @property
    def spells(self) -> bool:
        return self._reader.spells

    @property
    def conversing(self) -> bool:
        return self._reader.conversing

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Read]:
        self._time_s, spotted = time_s, self._spotter.watch(time_s, scores)
        if self._spotter.lingering and not spotted and self._signed_s[1] > -inf:
            self._signed_s = self._signed_s[0], max(self._signed_s[1], time_s - _LEAVING_S)
        undecided_from_s = time_s - self._spotter.undecided_s
        if self._search:
            self._search.hold_from_s = undecided_from_s
        if context.before is not None:
            context = replace(context, before=context.before + text_of(self._waiting))
        signed = self._proposed(spotted, context.spelling)
        read = self._reader.read(time_s, scores, context)
        self._after_a_sign &= not _spell(self._unsigned(self._waiting + self._reader.preedit))
        after_a_sign = self._after_a_sign or any(isinstance(each, WordToken) for each in read)
        if after_a_sign and len(set(self._reader.offer.replace(TEN, "1"))) == 1:
            self._reader.drop()
        return self._merged(signed + read, undecided_from_s)

    def interrupt(self, command: Command | Held | Pick) -> list[Read]:
        self._after_a_sign = False
        return self._merged(self._reader.interrupt(command), inf)

    def finish(self) -> list[Read]:
        return self._merged(self._proposed(self._spotter.finish(self._time_s), True) + self._reader.finish(), inf)

    def drop(self) -> None:
        """A word sign that has begun by now is still told from letters, and does nothing."""
        self._waiting, self._dropped_s = [], self._time_s
        self._reader.drop()

    def ignore(self) -> None:
        self._waiting = []
        self._reader.ignore()

    def _proposed(self, spotted: Spotted | None, spelling: bool) -> list[Read]:
        """Hands a sign to the search, or else gives it back."""
        if spotted is None:
            return []
        word, self._signed_s = WordToken(self._meanings[spotted.sign], spotted.start_s, spotted.end_s), (inf, -inf)
        if not (self._search and spelling):
            return [word]
        waiting = any(word.start_s <= each.shown_s <= word.end_s for each in self._waiting if each.symbol != SPACE)
        if not self._search.propose(word, spotted.remoteness, waiting):
            self._spotter.dismiss()
        return []

    def _merged(self, read: Sequence[Read], until_s: float) -> list[Read]:
        """Letters that were shown after `until_s` wait, though never behind any other sign."""
        merged = list[Read]()
        for each in read:
            if isinstance(each, Spelled):
                if each.symbol == SPACE and self._after_a_sign:
                    self._waiting, self._after_a_sign = self._waiting * _spell(self._unsigned(self._waiting)), False
                self._waiting.append(each)
            elif isinstance(each, WordToken):
                self._signed_s = each.start_s, each.end_s
                merged += self._released(each.start_s) + ([each] if each.start_s >= self._dropped_s else [])
                self._waiting, self._after_a_sign = [], self._search is not None
            else:
                merged += [*self._released(inf), each]
        return merged + self._released(until_s)

    def _released(self, until_s: float) -> list[Read]:
        letters = self._unsigned(self._waiting)
        if self._after_a_sign and not _spell(letters):
            return []
        count = next((at for at, each in enumerate(letters) if each.shown_s > until_s), len(letters))
        self._waiting = letters[count:]
        return [*letters[:count]]

    def _unsigned(self, letters: list[Spelled]) -> list[Spelled]:
        return [each for each in letters if not self._signed_s[0] < each.shown_s <= self._signed_s[1]]


def _spell(letters: Sequence[Spelled]) -> bool:
    """Whether they are more than one handshape's."""
    return len({each.symbol for each in letters} - {SPACE}) > 1 and len({each.shown_s for each in letters}) > 1
