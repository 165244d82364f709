"""Joins the stages that read spelling at any pace, and decides what is typed, offered or passed over."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, inf
from pathlib import Path
from typing import NamedTuple

from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, Command, Context, Held, Lapsed, Pick, Spelled, WordToken, text_of
from signkeys.decoding.ctc_model import LOOKAHEAD_TICKS, SOONEST_TICKS, BestPath, CtcModel, Posteriors
from signkeys.decoding.detector import Detection, SpellingDetector
from signkeys.decoding.endpointer import IDLE, LISTENING, SHOWING, SPELLING, Endpointer, Event
from signkeys.decoding.features import FeatureStream
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.reader import Read
from signkeys.decoding.search import BeamSearch, mode_of
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

_LAG_S = LOOKAHEAD_TICKS * TICK_S
_GOING_ON, _ANSWERS = (Command.KEYS, Command.CAPITAL), (Command.ACCEPT, Command.BACKSPACE, Command.DELETE_WORD)


class _Offer(NamedTuple):
    search: BeamSearch
    log_odds: float
    english: float
    until_s: float  # When the hand showed the last of it.


class StreamingDecoder:
    """The `Reader` of the automatic pace."""

    def __init__(self, models: Path, lm: LanguageModel, space_after_s: float = inf, own: Path | None = None) -> None:
        """The networks may be the user's `own`, from another folder. One that version 0.3.0 wrote has no detector."""
        self._features, self._model = FeatureStream(), CtcModel(own or models)
        self._detector = SpellingDetector(own if own and (own / "detector.onnx").exists() else models)
        self._lm, self._weights, self._space_after_s = lm, lm.weights, space_after_s
        self.reset()

    def reset(self) -> None:
        """What `decode` is given next has nothing to do with what came before."""
        self._endpointer, self.conversing, self.hold_from_s = Endpointer(self._weights, self._space_after_s), False, inf
        """What the hand has shown since `hold_from_s` stays in the search until an endpoint, for `propose`."""
        self.spells = False
        """The detector is sure, also where letters are ignored and so no stretch begins."""
        self._search: BeamSearch | None = None
        self._offer: _Offer | None = None
        self._context, self._path, self._log_odds, self._prior = Context(), BestPath(), 0.0, 0.0
        # These times are the hand's, which the CTC model's tokens lag behind.
        self._shown_s = self._sure_until_s = self._ignored_until_s = -inf

    @property
    def preedit(self) -> list[Spelled]:
        return _letters(self._pending()) if self._endpointer.state in (SHOWING, SPELLING) else []

    @property
    def offer(self) -> str:
        return text_of(_letters(self._offer.search.preedit)).strip() if self._offer and not self.preedit else ""

    def read(self, time_s: float, scores: Scores | None, context: Context) -> list[Read]:
        return self.decode(time_s, *self.observe(scores), context)

    def observe(self, scores: Scores | None) -> tuple[Posteriors, Detection]:
        """The first half of `read`, in which no weight has a part."""
        posteriors = self._model.step(features := self._features.next(scores))
        return posteriors, self._detector.step(features, posteriors)

    def finish(self) -> list[Read]:
        read = list[Read]()
        while not self._features.gone or self._endpointer.state is not IDLE:
            read += self.read(self._shown_s + _LAG_S + TICK_S, None, self._context)
        return read[:-1] if _ends_in_a_space(read) else read

    def interrupt(self, command: Command | Held | Pick) -> list[Read]:
        """Accept types an offer, and a deleting sign ends it. Keys and capital settle it, as the next word would."""
        self._prior = self._weights.after_command
        self._detector.restart()
        if self._offer and self.offer and command in _ANSWERS:
            offered, self._offer, self._search = self._offer.search.preedit, None, None
            return [*offered] if command is Command.ACCEPT else []
        search = self._search = self._search or self._begun()
        if command in (*_GOING_ON, Command.ENTER, Command.WAKE):
            search.end_word()
        pending = search.preedit if command in _GOING_ON else self._pending()
        likely = self._endpointer.state is not LISTENING or self._log_odds + self._prior > self._weights.type_odds
        # The command decides what follows the word that is under way, so that has no space.
        read = self._commit(likely * (len(pending) - _ends_in_a_space(self._pending()))) + self._lapse()
        self._search = None
        self._endpointer.follow(Event.COMMAND)
        return [*read, command]

    def propose(self, word: WordToken, distance: float, contested: bool) -> bool:
        """Has the search weigh a whole word against the letters of its time, and says whether it leads. The movement
        was at this `distance` from the word's own. It is `contested` if any of those letters are committed already."""
        self._search, weights = self._search or self._begun(), self._weights
        contested |= any(word.start_s <= each.shown_s <= word.end_s for each in _letters(self._search.preedit))
        if self._endpointer.state is LISTENING:  # What was read on the way into it was no spelling.
            word = replace(word, start_s=min(word.start_s, self._search.began_s))
        log_odds = weights.nearness * (weights.even_distance - distance) - self._log_odds
        self._search.propose(word, log_odds if contested else 3 * weights.beam_width)
        return word in self._pending()

    def drop(self) -> None:
        self._search = self._offer = None

    def ignore(self) -> None:
        self.drop()
        self._ignored_until_s = self._shown_s + SOONEST_TICKS * TICK_S

    def decode(self, time_s: float, posteriors: Posteriors, detection: Detection, context: Context) -> list[Read]:
        weights, endpointer, on_a_page = self._weights, self._endpointer, bool(context.holds)
        if self._search and self._search.mode != mode_of(context):
            self._search = self._search if self._pending() and context.alphabet is self._context.alphabet else None
        self._shown_s, self._context = time_s - _LAG_S, context
        if not posteriors.gap and self._shown_s > self._ignored_until_s:
            self._advance(posteriors)
        is_new = self._path.follow(posteriors)
        if on_a_page and context.spelling:  # It waits for its letter, which the signer may have to look up.
            self._prior = weights.after_command
        elif not self.preedit:
            self._prior *= self._faded(TICK_S)
        log_odds = detection.log_odds + self._prior
        self.conversing = detection.conversing and log_odds < weights.type_odds
        self.spells = not posteriors.gap and log_odds > weights.sure_odds
        if endpointer.state is IDLE and not self._search:
            return []
        self._log_odds = log_odds
        event = endpointer.event(log_odds, is_new, posteriors.gap, self._path.held > 0)
        read = self._end(event) if event in (Event.GAP, Event.SIGNING) else []
        endpointer.follow(event)
        if endpointer.state is SPELLING:
            self._sure_until_s = self._shown_s - (0 if on_a_page else weights.detector_lag_s)
        return read + self._commit(self._vouched() if on_a_page or event is Event.PAUSE else self._stable_prefix())

    def _advance(self, posteriors: Posteriors) -> None:
        path, weights = self._path, self._weights
        long_held = path.held > 1 and path.held_ticks == round(weights.long_hold_s * TICKS_PER_S)
        if self._search or long_held or posteriors.tokens.item(0) + posteriors.tokens.item(1) <= weights.blank_skip:
            self._search = self._search or self._begun()
            self._search.advance(posteriors, self._shown_s, path.held * (path.held_ticks * TICK_S >= weights.hold_s))
            if long_held and weights.long_hold:
                self._search.hold(path.held, path.held == path.last, self._shown_s)
                path.last = path.held

    def _end(self, endpoint: Event) -> list[Read]:
        """The stretch is typed if it is likely spelling, and else offered if it was shown or is doubtful."""
        weights, search, read = self._weights, self._search, list[Read]()
        shown = self._endpointer.state in (SHOWING, SPELLING)
        for each in filter(None, (search, self._offer and self._offer.search)) if endpoint is Event.GAP else ():
            each.end_word()
        if search and (pending := self._pending()):
            # English can make a word of most signs' letters. So reading as English counts only in a message, or
            # where the hand spelled just those letters. Otherwise it can only earn an offer.
            english = min(max(search.english_odds, 0), weights.english)
            as_spelled = text_of(_letters(pending)).strip() == self._path.text and self._path.text.isalpha()
            counts = 1 if as_spelled else min(self._prior / weights.beside_word, 1) if weights.beside_word else 0
            likely = self._log_odds + counts * english > weights.type_odds
            read = self._commit(len(pending) if likely else self._vouched())
            rest, doubtful = _letters(self._pending()), self._log_odds + english > weights.offer_odds
            if text_of(rest).strip() and (shown or doubtful) and not self._context.holds:
                read += self._lapse(rest)
                self._offer = _Offer(search, self._log_odds, english, self._shown_s)
        self._search = None
        if endpoint is not Event.GAP or _ends_in_a_space(read):
            return read
        return [*read, Spelled(SPACE, self._shown_s, search.alternatives if search and not self._offer else ())]

    def _stable_prefix(self) -> int:
        if not (self._search and (vouched := self._vouched())):
            return 0
        pending, starts = self._search.preedit, self._weights.stroke_starts * self._context.strokes
        waits = [isinstance(each, Spelled) and each.shown_s > self.hold_from_s for each in pending]
        waits[-1] |= text_of(_letters(pending[-1:])) in (*starts,)
        return min(vouched, self._search.stable_prefix, [*waits, True].index(True))

    def _vouched(self) -> int:
        """How much of the preedit was read while the detector was sure, or ends in a whole word's token."""
        sure = [isinstance(each, WordToken) or each.shown_s <= self._sure_until_s for each in self._pending()]
        return max((at + 1 for at, each in enumerate(sure) if each), default=0)

    def _commit(self, count: int) -> list[Read]:
        if not (self._search and (symbols := self._search.commit(count))):
            return []
        self._prior = max(self._prior, self._weights.beside_word)
        if any(isinstance(each, WordToken) for each in symbols):
            self._detector.restart()
            self._endpointer.follow(Event.COMMAND)
        return [*self._lapse(symbols), *symbols]

    def _lapse(self, following: Sequence[Spelled | WordToken] = ()) -> list[Read]:
        """Ends the offer, and tells of it unless what follows includes its time."""
        offer, self._offer = self._offer, None
        start_s = min((each.shown_s if isinstance(each, Spelled) else each.start_s for each in following), default=inf)
        return [Lapsed(text_of(_letters(offer.search.preedit)))] if offer and start_s > offer.until_s else []

    def _begun(self) -> BeamSearch:
        """A search begins from the text as it is by then, with and without the offer."""
        search = BeamSearch(self._lm, self._context, self._path, self._shown_s)
        if (offer := self._offer) and offer.search.mode == search.mode:
            followed = (self._weights.beside_word + offer.english) * self._faded(self._shown_s - offer.until_s)
            search.admit(offer.search, offer.log_odds + followed - self._weights.type_odds)
        return search

    def _pending(self) -> list[Spelled | WordToken]:
        """The search's preedit, unless that is only the offer again."""
        symbols, offer = self._search.preedit if self._search else [], self._offer
        old = (isinstance(e, Spelled) and (e.symbol == SPACE or e.shown_s <= offer.until_s) for e in symbols if offer)
        return [] if offer and all(old) else symbols

    def _faded(self, time_s: float) -> float:
        return exp(-time_s / self._weights.fades_s)


def _letters(symbols: Sequence[Read]) -> list[Spelled]:
    return [each for each in symbols if isinstance(each, Spelled)]


def _ends_in_a_space(symbols: Sequence[Read]) -> bool:
    return text_of(_letters(symbols[-1:])) == SPACE
