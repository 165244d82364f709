"""Hands word signs to the search, and turns those that win into their meanings. A word sign is known only once it is
over, so letters that may be its handshapes wait until then."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from signkeys.core.scores import Scores
from signkeys.core.signs import Command, Held, Phrase, Pick, Sign, Spelled
from signkeys.decoding.automatic import AutomaticReader
from signkeys.decoding.spotter import Spotted, Spotter
from signkeys.recognition.words.video import VideoReader
from signkeys.recognition.words.vocabulary import Vocabulary

Read = Spelled | Held | Command | Pick
_LEAVING_S = 0.15  # The hand passes for the sign's a little into the next letter.
_SYMBOLS = [chr(0xE000 + at) for at in range(64)]  # Of Unicode's private use. Each stands for a sign in a hypothesis.


class WordSigns(NamedTuple):
    vocabulary: Vocabulary
    meanings: Sequence[Sign]
    video: VideoReader | None = None


class WordSignMerger:
    def __init__(self, words: WordSigns) -> None:
        self._waiting: list[Spelled | Held] = []
        self._spotter, self._meanings = Spotter(words.vocabulary, words.video), words.meanings
        self._symbols, self._offered = cycle(_SYMBOLS), dict[str, Spotted]()
        self._signed_s = (math.inf, -math.inf)
        """From when to when the hand showed the last word sign."""
        self._time_s, self._abandoned_s = 0.0, -math.inf

    @property
    def held_back(self) -> list[Spelled]:
        return [each for each in self._waiting if isinstance(each, Spelled)]

    def abandon(self) -> None:
        """A word sign that has begun by now is still told from letters, and does nothing."""
        self._waiting, self._abandoned_s = [], self._time_s

    def watch(self, time_s: float, scores: Scores | None, reader: AutomaticReader | None) -> list[Spelled]:
        """A sign that is spotted goes to the `reader`. With none it stands, and its symbol is given back."""
        self._time_s, spotted = time_s, self._spotter.watch(time_s, scores)
        if self._spotter.lingering and not spotted and self._signed_s[1] > -math.inf:
            self._signed_s = self._signed_s[0], max(self._signed_s[1], time_s - _LEAVING_S)
        if reader:
            reader.undecided_from_s = time_s - self._spotter.undecided_s
        return self._offer(spotted, reader)

    def finish(self, reader: AutomaticReader | None) -> list[Spelled]:
        return self._offer(self._spotter.finish(self._time_s), reader)

    def merge(self, read: Sequence[Read], at_once: bool) -> list[Sign]:
        """What to act on, given what the decoder has `read` in this tick. Nothing waits behind a command."""
        signs: list[Sign] = []
        for each in read:
            if isinstance(each, Command | Pick):
                signs += [*self._release(math.inf), each]
            elif spotted := self._offered.get(each.symbol):
                self._signed_s = spotted.start_s, spotted.end_s
                signs += self._release(spotted.start_s)
                signs += [self._meanings[spotted.sign]] if spotted.start_s >= self._abandoned_s else []
            else:
                self._waiting.append(each)
        return signs + self._release(math.inf if at_once else self._time_s - self._spotter.undecided_s)

    def _offer(self, spotted: Spotted | None, reader: AutomaticReader | None) -> list[Spelled]:
        if spotted is None:
            return []
        symbol, meaning = next(self._symbols), self._meanings[spotted.sign]
        self._offered[symbol], self._signed_s = spotted, (math.inf, -math.inf)
        if reader is None:
            return [Spelled(symbol)]
        text = meaning.text if isinstance(meaning, Phrase) else ""
        if not reader.offer(symbol, text, spotted.start_s, spotted.end_s, spotted.remoteness):
            self._spotter.dismiss()
        return []

    def _release(self, until_s: float) -> list[Sign]:
        start_s, end_s = self._signed_s
        letters = [each for each in self._waiting if not start_s < each.shown_s <= end_s]
        self._waiting = [each for each in letters if each.shown_s > until_s]
        return [each for each in letters if each.shown_s <= until_s]
