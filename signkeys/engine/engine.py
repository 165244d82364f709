"""From scores to keystrokes, while awake.

    capture -Frame-> Sight (tracking, recognition) -Scores-> Engine (decoding, output)

The clock is the frame's own, so a replay is deterministic and runs the very code that the camera does.
"""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from signkeys.decoding.composer import Composer
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.draft import Edit
from signkeys.decoding.events import Action, Event
from signkeys.decoding.language import Language
from signkeys.decoding.signs import SPACE, Command, Sign, Spelled
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.decoding.weaver import Weaver
from signkeys.engine.personal import Personal
from signkeys.output.keyboard import Keyboard, send
from signkeys.recognition.scores import Scores
from signkeys.recognition.shapes import INDEX
from signkeys.resources import MODELS
from signkeys.settings.model import Settings

# Seconds of signing that is not spelling, which drain at this rate otherwise. One word sign takes one or two.
_CONVERSATION_S, _DRAIN = 5.0, 0.3
_PREFIX_LASTS_S = 10.0  # The keys and capital signs wait this long for their letter.
_FOCUS_CHECK_S = 0.1
_DECODER_SETTINGS = {"pace", "steady_hold_s", "space_on_pause", "pause_s"}


class State(StrEnum):
    TYPING = "typing"
    STANDBY = "standby"
    OFF = "off"
    LENT = "lent"
    """Off until another program has finished with the camera."""


class Engine:
    def __init__(
        self,
        keyboard: Keyboard,
        settings: Settings,
        state: State = State.STANDBY,
        models: Path = MODELS,
        personal: Personal | None = None,
    ) -> None:
        self.state = state
        self._language = Language(models)
        self.composer = Composer(settings, self._language)
        self.scores: Scores | None = None
        """The last frame's, calibrated."""
        self._keyboard, self._settings, self._models = keyboard, settings, models
        self._personal = personal or Personal()
        self._time_s = self._idle_s = self._talking_s = self._focus_checked_s = 0.0
        self.restart()

    @property
    def forming(self) -> str:
        """The letter, digit or command that the hand most looks like just now."""
        if self.scores is None:
            return ""
        shapes = self.scores.shapes
        commands = [command for command, shape in self._personal.commands.items() if shapes[INDEX[shape]] > 0.5]
        if self.state != State.TYPING:
            return Command.WAKE if Command.WAKE in commands else ""
        return commands[0] if commands else self.composer.alphabet.likeliest(shapes)

    @property
    def tail(self) -> str:
        """What has been read and is not settled: it may still change, or come to nothing."""
        return self._woven + "".join(each.symbol for each in self._decoder.reader.tail)

    @property
    def unsent(self) -> str:
        """The tail, after any space or "i" that waits."""
        return self.composer.waiting + self.tail

    def restart(self) -> None:
        """The next frame has nothing to do with the last."""
        self._ticker, self.scores = Ticker(), None
        self._decoder = Decoder(self._settings, self._language, self._models, self._personal.commands)
        self._restart_word_signs()

    def configure(self, settings: Settings, personal: Personal) -> None:
        # A new decoder would type the letter being held again, so it is made only where it must be.
        same = all(getattr(settings, name) == getattr(self._settings, name) for name in _DECODER_SETTINGS)
        same = same and personal is self._personal
        self._settings = self.composer.settings = settings
        self._personal = personal
        if not same:
            self.restart()

    def step(self, time_s: float, scores: Scores | None) -> list[Event]:
        """Take in one frame's hand, send the keystrokes that follow from it, and say what they were."""
        self._time_s, self.scores = time_s, self._personal.calibrated(scores)
        events: list[Event] = []
        for tick_s, tick in self._ticker.ticks(time_s, self.scores):
            if self.state == State.TYPING:
                events += self._type(tick_s, tick) + self._watch_the_clock()
            elif Command.WAKE in self._decoder.read(tick_s, tick, None):
                events += self.enter(State.TYPING)
        return events

    def finish(self) -> list[Event]:
        """A recording has ended, which settles the tail and any word sign. A waiting space is never sent."""
        if self.state != State.TYPING or self._focus_moved():
            return []
        reader = self._decoder.reader
        signs = self._weaver.finish(self._time_s, reader) if self._weaver else reader.flush()
        return [event for sign in signs for event in self._act_on(sign)] + self._send(self.composer.finish())

    def enter(self, state: State) -> list[Event]:
        self.state, self._idle_s, self._talking_s = state, 0.0, 0.0
        self._decoder.restart_spelling()
        self._restart_word_signs()
        self.composer.forget()
        self.composer.lapse()
        return self._events([(Action.MODE, state.value)])

    def abandon(self) -> None:
        """The focus or the caret may have moved, so nothing that is unsent is sent."""
        reader = self._decoder.reader
        reader.take(len(reader.tail))
        if self._weaver:
            self._weaver.waiting.clear()
        self.composer.abandon()

    @property
    def _woven(self) -> str:
        return "".join(each.symbol for each in self._weaver.waiting) if self._weaver else ""

    def _restart_word_signs(self) -> None:
        vocabulary = self._personal.vocabulary
        self._weaver = Weaver(vocabulary, self._personal.meanings) if vocabulary else None

    def _type(self, time_s: float, scores: Scores | None) -> list[Event]:
        read = self._decoder.read(time_s, scores, self.composer.context(self._woven))
        signs: Sequence[Sign] = self._weaver.weave(time_s, scores, read, self._decoder.reader) if self._weaver else read
        if (signs or abs(time_s - self._focus_checked_s) > _FOCUS_CHECK_S) and self._focus_moved():
            signs = [sign for sign in signs if not isinstance(sign, Spelled)]
        return [event for sign in signs for event in self._act_on(sign)]

    def _focus_moved(self) -> bool:
        self._focus_checked_s = self._time_s
        if moved := self._keyboard.disturbed():
            self.abandon()
        return moved

    def _act_on(self, sign: Sign) -> list[Event]:
        if sign is Command.WAKE:
            return self._send(self.composer.finish()) + self.enter(State.LENT if self.composer.page else State.STANDBY)
        if not (isinstance(sign, Spelled) and sign.symbol == SPACE):
            self._idle_s, self._talking_s = 0.0, max(0.0, self._talking_s - 0.5)
        return self._send(self.composer.compose(sign))

    def _send(self, edits: list[Edit]) -> list[Event]:
        send(events := self._events(edits), self._keyboard)
        return events

    def _watch_the_clock(self) -> list[Event]:
        if self.state != State.TYPING:
            return []
        self._idle_s += TICK_S
        self._talking_s = max(0.0, self._talking_s + TICK_S * (1 if self._decoder.reader.busy else -_DRAIN))
        if self._idle_s > self._keyboard.focus_trusted_s:
            self.composer.forget()
        if self._idle_s > _PREFIX_LASTS_S:
            self.composer.lapse()
        if self._idle_s > self._settings.standby_after_s or self._talking_s > _CONVERSATION_S:
            return self.enter(State.STANDBY)
        return []

    def _events(self, edits: list[Edit]) -> list[Event]:
        return [Event(self._time_s, action, text) for action, text in edits]
