"""Says what state a stretch of signing is in, and when it has ended. docs/developers/methods.md has the same table."""

from enum import Enum, auto

from signkeys.decoding.ticks import TICK_S
from signkeys.decoding.weights import Weights


class State(Enum):
    IDLE = 0  # Nothing has been read since the last marked gap.
    LISTENING = 1  # What is read may be no spelling, and is not shown.
    SHOWING = 2  # It is shown as the preedit, so it will be typed or offered.
    SPELLING = 3  # It is surely spelling, and what the beam agrees on is committed.


class Event(Enum):
    COMMAND = auto()
    GAP = auto()
    SIGNING = auto()
    PAUSE = auto()
    SURE = auto()
    LIKELY = auto()
    DOUBTFUL = auto()


IDLE, LISTENING, SHOWING, SPELLING = State
_NEXT = {  # From each state, in the order above.
    Event.COMMAND: (LISTENING, LISTENING, LISTENING, LISTENING),
    Event.GAP: (IDLE, IDLE, IDLE, IDLE),
    Event.SIGNING: (LISTENING, LISTENING, LISTENING, LISTENING),
    Event.PAUSE: (SHOWING, SHOWING, SHOWING, SPELLING),
    Event.SURE: (SPELLING, SPELLING, SPELLING, SPELLING),
    Event.LIKELY: (SHOWING, SHOWING, SHOWING, SHOWING),
    Event.DOUBTFUL: (LISTENING, LISTENING, SHOWING, SHOWING),
}


class Endpointer:
    def __init__(self, weights: Weights, space_after_s: float) -> None:
        """A pause of `space_after_s` counts as a marked gap."""
        self.state, self._weights, self._space_after_s = IDLE, weights, space_after_s
        self._tokens, self._quiet_s, self._held_s, self._signing_s = 0, 0.0, 0.0, 0.0

    def event(self, log_odds: float, token: bool, gap: bool, holding: bool) -> Event:
        """The first that applies to a tick. `token` says that a new one has been read."""
        weights = self._weights
        self._tokens += token
        self._quiet_s = 0.0 if token else self._quiet_s + TICK_S
        self._held_s = 0.0 if token else self._held_s + TICK_S * holding
        self._signing_s = self._signing_s + TICK_S if log_odds < weights.offer_odds else 0.0
        # Signers dwell on a word's first letter too, so a word of one letter needs twice the pause.
        spaced = self._tokens > 0 and self._quiet_s >= self._space_after_s * (2 if self._tokens == 1 else 1)
        rules = (
            (Event.GAP, gap or spaced),
            (Event.SIGNING, self._signing_s >= weights.signing_s),
            (Event.PAUSE, self._held_s >= weights.pause_s and log_odds > weights.offer_odds),
            (Event.SURE, log_odds > weights.sure_odds),
            (Event.LIKELY, log_odds > weights.type_odds),
        )
        return next((event for event, applies in rules if applies), Event.DOUBTFUL)

    def follow(self, event: Event) -> None:
        self.state = _NEXT[event][self.state.value]
        if event in (Event.COMMAND, Event.GAP, Event.SIGNING):
            self._tokens, self._signing_s = 0, 0.0
        if event in (Event.COMMAND, Event.GAP, Event.PAUSE):
            self._held_s = 0.0
