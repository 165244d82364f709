"""Merges word signs in among the letters. A word sign is known only once it is over, so letters that may be its
handshapes wait here until then."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from signkeys.core.scores import Scores
from signkeys.core.signs import Command, Held, Sign, Spelled
from signkeys.decoding.automatic import AutomaticReader
from signkeys.decoding.spotter import Spotted, Spotter
from signkeys.decoding.steady import SteadyReader
from signkeys.recognition.words.video import VideoReader
from signkeys.recognition.words.vocabulary import Vocabulary

Reader = AutomaticReader | SteadyReader


class WordSigns(NamedTuple):
    vocabulary: Vocabulary
    meanings: Sequence[Sign]
    video: VideoReader | None = None


class WordSignMerger:
    def __init__(self, words: WordSigns) -> None:
        self.waiting: list[Spelled | Held] = []
        self._spotter, self._meanings = Spotter(words.vocabulary, words.video), words.meanings
        self._signed_s = (math.inf, -math.inf)
        """From when to when the hand showed the last word sign."""
        self._abandoned_s = -math.inf

    def abandon(self, time_s: float) -> None:
        """A word sign that has begun by now is still told from letters, and does nothing."""
        self.waiting, self._abandoned_s = [], time_s

    def merge(
        self,
        time_s: float,
        scores: Scores | None,
        read: list[Spelled | Held | Command],
        reader: Reader,
        on_a_page: bool,
    ) -> list[Sign]:
        """What to act on, given what the decoder has `read` in this tick. A pick waits as a letter does."""
        spotted = self._spotter.watch(time_s, scores)
        if self._spotter.lingering and not spotted:
            self._signed_s = self._signed_s[0], time_s
        self.waiting += [each for each in read if not isinstance(each, Command)]
        signs = self._inserted(spotted, reader) if spotted else []
        commands = [each for each in read if isinstance(each, Command)]
        at_once = commands or on_a_page
        return [*signs, *self._release(math.inf if at_once else time_s - self._spotter.undecided_s), *commands]

    def finish(self, time_s: float, reader: Reader) -> list[Sign]:
        spotted = self._spotter.finish(time_s)
        signs = self._inserted(spotted, reader) if spotted else []
        self.waiting += reader.finish()
        return [*signs, *self._release(math.inf)]

    def _inserted(self, spotted: Spotted, reader: Reader) -> list[Sign]:
        if not reader.gives_way(spotted.start_s, spotted.end_s, spotted.remoteness):
            self._spotter.dismiss()
            return []
        self.waiting += reader.take(sum(each.shown_s <= spotted.end_s for each in reader.tail))
        reader.trust()
        self._signed_s = spotted.start_s, spotted.end_s
        meant = [self._meanings[spotted.sign]] if spotted.start_s >= self._abandoned_s else []
        return [*self._release(spotted.start_s), *meant]

    def _release(self, until_s: float) -> list[Sign]:
        start_s, end_s = self._signed_s
        letters = [each for each in self.waiting if not start_s < each.shown_s <= end_s]
        self.waiting = [each for each in letters if each.shown_s > until_s]
        return [each for each in letters if each.shown_s <= until_s]
