"""From scores to edits, which it sends to a keyboard.

The clock is the frame's own, so a replay is deterministic and runs the very code that the camera does.
"""

from dataclasses import replace
from pathlib import Path

from signkeys.core.edits import Action, Edit, State
from signkeys.core.field import Field
from signkeys.core.hand import Place
from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX, Scores
from signkeys.core.signs import HOLDABLE, SPACE, Command, Held, Sign, Spelled
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.holds import HoldWatcher
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.engine.owner import Owner
from signkeys.output.keyboard import Target, send
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings
from signkeys.text.composer import Composer
from signkeys.text.pages import Mode

# Seconds of signing that is not spelling, which drain at this rate otherwise. One word sign takes one or two.
_CONVERSATION_S, _DRAIN = 5.0, 0.3
_PREFIX_LASTS_S = 10.0  # The keys and capital signs wait this long for their letter.
_DECODER_SETTINGS = {"pace", "steady_hold_s", "space_on_pause", "pause_s"}


class Engine:
    def __init__(
        self,
        keyboard: Target,
        settings: Settings,
        awake: bool = False,
        models: Path = MODELS,
        fitted: FittedProfile | None = None,
        owner: Owner | None = None,
    ) -> None:
        self.awake = awake
        """Asleep, it reads only the wake sign."""
        self.wakeable = True
        self.owner = owner or Owner()
        self.composer = Composer(settings, models)
        self.scores: Scores | None = None
        """The last frame's, calibrated."""
        self._keyboard, self._settings, self._models = keyboard, settings, models
        self._fitted = fitted or FittedProfile()
        self.composer.know(self._fitted.own_words)
        self._time_s = self._idle_s = self._talking_s = 0.0
        self._field: Field | None = None
        self._last_held: object = None
        self.restart()

    @property
    def forming(self) -> str:
        """The letter, digit or command that the hand most looks like just now."""
        if self.scores is None or self.owner.stranger:
            return ""
        shapes = self.scores.shapes
        commands = [command for command, shape in self._fitted.commands.items() if shapes[INDEX[shape]] > 0.5]
        if not self.awake:
            return Command.WAKE if Command.WAKE in commands else ""
        if commands:
            return commands[0]
        context = self.composer.context()
        return context.alphabet.likeliest(shapes) or next(iter({HOLDABLE.likeliest(shapes)} & context.holds.keys()), "")

    @property
    def lingering(self) -> bool:
        """The hand still shows the sign that it did as SignKeys last slept or woke."""
        return self._last_held is not None and self._last_held is self._decoder.holds.latched

    @property
    def tail(self) -> list[Spelled]:
        """What has been read and is not settled: it may still change, or come to nothing."""
        return self._decoder.held_back + self._decoder.reader.tail

    @property
    def unsent(self) -> str:
        """The tail, after any space or "i" that waits, or after the start of an emoji's name."""
        waiting = self.composer.waiting if self.composer.emoji_name is None else self.composer.emoji_name
        return waiting + "".join(each.symbol for each in self.tail)

    def restart(self) -> None:
        """The next frame has nothing to do with the last."""
        self._ticker, self.scores, fitted = Ticker(), None, self._fitted
        self._decoder = Decoder(self._settings, self._models, fitted.commands, fitted.words, fitted.own_words)
        wake: dict[Command, str] = {
            command: shape for command, shape in fitted.commands.items() if command is Command.WAKE
        }
        self._takeover = HoldWatcher(wake, self._decoder.steady_hold_s)

    def configure(self, settings: Settings, fitted: FittedProfile) -> None:
        # A new decoder loses the tail, so it is made only where it must be.
        same = all(getattr(settings, name) == getattr(self._settings, name) for name in _DECODER_SETTINGS)
        same = same and fitted is self._fitted
        self._settings = self.composer.settings = settings
        self._fitted = fitted
        if not same:
            shown = self.scores
            self.restart()
            self._decoder.holds.ignore(shown)  # It may be the sign that has pressed a button of ours.
            self.composer.know(fitted.own_words)

    def step(self, time_s: float, scores: Scores | None) -> list[Edit]:
        """Take in one frame's hand, send the keystrokes that follow from it, and say what they were."""
        self._time_s, self.scores = time_s, self._fitted.calibrated(scores)
        edits: list[Edit] = []
        for tick_s, tick in self._ticker.ticks(time_s, self.scores):
            own = self.owner.own(tick_s, tick, self.awake)
            if self.awake:
                edits += self._type(tick_s, own) + self._watch_the_clock()
                self._watch_for_takeover(None if own else tick)
            elif Command.WAKE in self._decoder.read(tick_s, own, None) and own and self.wakeable:
                edits += self._wake(own)
        return edits

    def finish(self) -> list[Edit]:
        """A recording has ended, which settles the tail and any word sign. A waiting space is never sent."""
        if not self.awake or self._focus_moved():
            return []
        signs = self._decoder.finish()
        return [edit for sign in signs for edit in self._act_on(sign)] + self._send(self.composer.finish())

    def set_awake(self, awake: bool) -> None:
        self.awake, self._idle_s, self._talking_s = awake, 0.0, 0.0
        self._last_held = self._decoder.holds.latched
        self.owner.release()
        self._decoder.restart_spelling()
        self.composer.pause()

    def switch(self, mode: Mode) -> list[Edit]:
        self.composer.switch(mode)
        return self._send(self.composer.draft.edits())

    def abandon(self) -> None:
        """The focus or the caret may have moved, so nothing that is unsent is sent."""
        self._decoder.drop_unsent()
        self.composer.abandon()

    def _type(self, time_s: float, scores: Scores | None) -> list[Edit]:
        signs = self._decoder.read(time_s, scores, self.composer.context(self._decoder.held_back))
        field, edits = self._keyboard.field, []  # Read first, so that a move is never heard of after its arrival.
        if self._focus_moved():
            signs = [sign for sign in signs if not isinstance(sign, Spelled | Held)]
        if field is not self._field:
            self._field, edits = field, self._send(self.composer.arrive(field))
        return edits + [edit for sign in signs for edit in self._act_on(sign)]

    def _wake(self, hand: Scores) -> list[Edit]:
        if self.owner.repeats(Command.WAKE):
            return []
        edits = self._ask_for(State.TYPING)
        self.owner.claim(Place.of(hand.points))
        return edits

    def _watch_for_takeover(self, stranger: Scores | None) -> None:
        """Any hand can make itself the owner with the wake sign."""
        if self._takeover.watch(stranger) and stranger:
            self.owner.claim(Place.of(stranger.points))
            self._decoder.holds.ignore(stranger)

    def _focus_moved(self) -> bool:
        if moved := self._keyboard.disturbed():
            self.abandon()
        return moved

    def _act_on(self, sign: Sign) -> list[Edit]:
        if self.owner.repeats(sign):
            if isinstance(sign, Spelled):
                self.composer.continue_word()
            return []
        if not (isinstance(sign, Spelled) and sign.symbol == SPACE):
            self._idle_s, self._talking_s = 0.0, max(0.0, self._talking_s - 0.5)
        edits = self._send(self.composer.compose(sign))
        if any(isinstance(edit.text, State) for edit in edits):
            self.set_awake(False)
        return edits

    def _send(self, edits: list[Edit]) -> list[Edit]:
        send(edits, self._keyboard)
        return [replace(edit, time_s=self._time_s) for edit in edits]

    def _ask_for(self, state: State) -> list[Edit]:
        self.set_awake(state is State.TYPING)
        return self._send([Edit(Action.MODE, state)])

    def _watch_the_clock(self) -> list[Edit]:
        if not self.awake:
            return []
        self._idle_s += TICK_S
        self._talking_s = max(0.0, self._talking_s + TICK_S * (1 if self._decoder.reader.conversing else -_DRAIN))
        if self._idle_s > self._keyboard.focus_trusted_s:
            self.composer.forget()
        if self._idle_s > _PREFIX_LASTS_S:
            self.composer.lapse()
        if self._idle_s > self._settings.standby_after_s or self._talking_s > _CONVERSATION_S:
            return self._ask_for(State.STANDBY)
        return []
