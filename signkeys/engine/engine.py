"""From scores to edits, which it sends to a keyboard.

The clock is the frame's own, so a replay is deterministic and runs the very code that the camera does.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from signkeys.core.edits import Action, Edit, State
from signkeys.core.focus import Focus
from signkeys.core.hand import Place, hanging
from signkeys.core.refusal import Refusal, Refused
from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX, Scores
from signkeys.core.signs import FREE_DIGITS, HOLDABLE, SPACE, Command, Filling, Lapsed, Sign, Spelled, text_of
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.holds import HoldWatcher
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.decoding.weights import WEIGHTS, Weights
from signkeys.engine.owner import Owner
from signkeys.output.target import Batch, Target
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings
from signkeys.text.composer import Composer, Composition
from signkeys.text.pages import Mode
from signkeys.word_signs.reader import WordSignReader

# Seconds of signing that is not spelling, which drain at this rate otherwise. One word sign takes one or two.
_CONVERSATION_S, _DRAIN = 5.0, 0.3
_PREFIX_LASTS_S = 10.0  # The keys and capital signs wait this long for their letter.
_HESITATES_S = 1.2  # On an open page. Whoever knows its letter has begun it by then.
_RESTED_S = 2.5  # A word that waits whole is sent once the hand has been down for this long.
_SIGNING_S = 6.0  # A hand that has been down for less than this may well go on.
_REACH_PX = 50  # Or at once if the pointer goes this far, since a click would lose it.
_SAME_WORD_S = 0.7  # A letter that follows a dropped one this soon is of the same word.
_DECODER_SETTINGS = {"pace", "steady_hold_s", "space_on_pause", "pause_s"}


class Engine:
    def __init__(
        self,
        target: Target,
        settings: Settings,
        awake: bool = False,
        models: Path = MODELS,
        fitted: FittedProfile | None = None,
        owner: Owner | None = None,
        weights: Weights = WEIGHTS,
    ) -> None:
        self.awake = awake
        """Asleep, it reads only the wake sign."""
        self.wakeable = True
        self.owner = owner or Owner()
        self.scores: Scores | None = None
        """The last frame's, calibrated."""
        self._target, self._settings, self._models = target, settings, models
        self._fitted = fitted or FittedProfile()
        self._composer = Composer(settings, models, self._fitted.own_words, weights)
        self._time_s = self._idle_s = self._talking_s = self._down_s = 0.0
        self._hesitation_s, self._preedit_length = 0.0, 0
        self._focus = Focus()
        self._followed: Focus | None = None
        """The composer knows all that this has to tell."""
        self._pointer_px = target.pointer_px
        """At the last sign."""
        self._abandoned_s = -math.inf
        """Letters that the hand showed before this belong to a word that was dropped."""
        self._in_a_word = False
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
        context, held = self._composer.context(), HOLDABLE.likeliest(shapes)
        counts = held in context.holds or (context.digits and held in FREE_DIGITS)
        return context.alphabet.likeliest(shapes) or held * counts

    @property
    def filling(self) -> Filling | None:
        """Asleep, it can be only the wake sign's."""
        filling = self._decoder.holds.filling
        return filling if filling and (self.awake or (filling.name is Command.WAKE and self.wakeable)) else None

    @property
    def signing(self) -> bool:
        return self.awake and self._down_s < _SIGNING_S

    @property
    def hesitates(self) -> bool:
        """The signer seems not to know the open page. That holds until no page is open."""
        return self._hesitation_s > _HESITATES_S + (self._decoder.steady_hold_s or 0) * 2

    @property
    def lingering(self) -> bool:
        """The hand still shows the sign that it did as SignKeys last slept or woke."""
        return self._last_held is not None and self._last_held is self._decoder.holds.latched

    @property
    def preedit(self) -> list[Spelled]:
        """What has been read and is not committed. It may still change, and is then typed or offered."""
        return self._decoder.preedit

    @property
    def offer(self) -> str:
        """What may have been spelling, and is typed by the accept sign."""
        return self._decoder.reader.offer if self.awake else ""

    @property
    def unsent(self) -> str:
        """The preedit, after what waits, or after the start of an emoji's name."""
        return self._composer.unsent + text_of(self.preedit)

    @property
    def composition(self) -> Composition:
        composition = self._composer.composition(self.preedit if self.awake else (), self.offer)
        return composition if self.awake else composition._replace(unsent="", suggestions=())

    @property
    def ignores_letters(self) -> bool:
        return self._composer.ignores_letters

    def take_refusal(self) -> Refused | None:
        return self._composer.take_refusal()

    def take_picked(self) -> list[str]:
        return self._composer.take_picked()

    def favour(self, picked: Sequence[str]) -> None:
        self._composer.favour(picked)

    def focus_on_our_control(self, on: bool, in_a_menu: bool = False) -> None:
        self._composer.focus_on_our_control(on, in_a_menu)

    def steer(self) -> None:
        self._composer.steer()

    def restart(self) -> None:
        """The next frame has nothing to do with the last."""
        self._ticker, self.scores, fitted = Ticker(), None, self._fitted
        with_words = fitted.words and partial(WordSignReader, fitted.words)
        self._decoder = Decoder(
            self._settings, self._models, self._composer.lm, fitted.commands, fitted.reader, with_words
        )
        self._abandoned_s = -math.inf
        wake: dict[Command, str] = {
            command: shape for command, shape in fitted.commands.items() if command is Command.WAKE
        }
        self._takeover = HoldWatcher(wake, self._decoder.steady_hold_s)

    def configure(self, settings: Settings, fitted: FittedProfile) -> None:
        # A new decoder loses the preedit, so it is made only where it must be.
        same = all(getattr(settings, name) == getattr(self._settings, name) for name in _DECODER_SETTINGS)
        same = same and fitted is self._fitted
        if fitted is not self._fitted:
            self._composer.know(fitted.own_words)
        self._settings, self._fitted = settings, fitted
        self._composer.configure(settings)
        if not same:
            shown = self.scores
            self._tell_of_unsent(Refusal.STOPPED)
            self.restart()
            self._decoder.holds.ignore(shown)  # It may be the sign that has pressed a button of ours.

    def step(self, time_s: float, scores: Scores | None) -> list[Edit]:
        """Take in one frame's hand, send the keystrokes that follow from it, and say what they were."""
        self._time_s, self.scores = time_s, self._fitted.calibrated(scores)
        edits: list[Edit] = []
        for tick_s, tick in self._ticker.ticks(time_s, self.scores):
            own = self.owner.own(tick_s, tick, self.awake)
            if self.awake:
                edits += self._type(tick_s, own) + self._watch_the_clock(own)
                self._watch_for_takeover(None if own else tick)
            elif Command.WAKE in self._decoder.read(tick_s, own, None) and own and self.wakeable:
                edits += self._wake(own)
        return edits

    def finish(self) -> list[Edit]:
        """The signer has finished, which commits the preedit and any word sign. A waiting space is never sent."""
        if not self.awake:
            return []
        edits = self._follow_the_focus()
        edits += [edit for sign in self._decoder.finish() for edit in self.act_on(sign)]
        return edits + self._send(self._composer.release())

    def set_awake(self, awake: bool) -> list[Edit]:
        self._tell_of_unsent(Refusal.STOPPED)
        self.awake = awake
        self._idle_s = self._talking_s = self._down_s = self._hesitation_s = 0.0
        self._last_held, self._in_a_word = self._decoder.holds.latched, False
        self.owner.release()
        self._decoder.restart_spelling()
        return self._send(self._composer.pause())

    def toggle_private(self) -> list[Edit]:
        return self._send(self._composer.set_private(not self._composer.private))

    def abandon(self, why: Refusal) -> None:
        """Nothing that has begun comes to anything: neither what is unsent, nor the rest of its word, nor a command."""
        in_a_word = self._in_a_word or bool(self.preedit)
        self._abandoned_s = self._time_s + _SAME_WORD_S if in_a_word and self.awake else -math.inf
        self._composer.abandon(why, text_of(self.preedit) or self.offer)
        self._decoder.abandon()

    def _tell_of_unsent(self, why: Refusal) -> None:
        """The preedit and the offer are about to be lost."""
        self._composer.drop(why, text_of(self.preedit) or self.offer)

    def _type(self, time_s: float, scores: Scores | None) -> list[Edit]:
        edits = self._follow_the_focus()
        signs = self._decoder.read(time_s, scores, self._composer.context())
        return edits + [edit for sign in signs for edit in self.act_on(sign)]

    def _follow_the_focus(self) -> list[Edit]:
        caught_up = self._target.caught_up  # Asked first, or the focus could be older than the answer.
        if (focus := self._target.focus) is self._followed:
            return []
        if focus.moves != self._focus.moves:
            self.abandon(Refusal.MOVED)
        self._focus, self._followed = focus, focus if caught_up else None
        return self._send(self._composer.follow(focus, caught_up))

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

    def act_on(self, sign: Sign) -> list[Edit]:
        """As if it had just been read."""
        if isinstance(sign, Lapsed):
            return self._composer.compose(sign)
        if self.owner.repeats(sign):
            if isinstance(sign, Spelled):
                self._composer.continue_word()
            return []
        self._in_a_word = isinstance(sign, Spelled) and sign.symbol != SPACE
        if self._in_a_word or not isinstance(sign, Spelled):
            self._idle_s, self._talking_s = 0.0, max(0.0, self._talking_s - 0.5)
            if isinstance(sign, Spelled) and sign.shown_s < self._abandoned_s:
                self._abandoned_s = max(self._abandoned_s, sign.shown_s + _SAME_WORD_S)
                self._composer.drop(Refusal.MOVED, sign.symbol)
                return []
        self._abandoned_s, self._pointer_px = -math.inf, self._target.pointer_px
        edits = self._send(self._composer.compose(sign))
        self._in_a_word &= not any(edit.action is Action.KEY for edit in edits)
        if any(isinstance(edit.text, State) for edit in edits):
            edits += self.set_awake(False)
        return edits

    def _send(self, edits: list[Edit]) -> list[Edit]:
        if edits:
            ends_private = Edit(Action.MODE, f"{Mode.PRIVATE} off") in edits
            self._target.send(Batch(edits, self._focus.moves, self._composer.private or ends_private))
        return [replace(edit, time_s=self._time_s) for edit in edits]

    def _ask_for(self, state: State) -> list[Edit]:
        return self.set_awake(state is State.TYPING) + self._send([Edit(Action.MODE, state)])

    def _watch_the_clock(self, hand: Scores | None) -> list[Edit]:
        if not self.awake:
            return []
        # A slow word may stay in the preedit for longer than a capital waits for it.
        before, self._preedit_length = self._preedit_length, len(self.preedit)
        self._idle_s = 0.0 if self._preedit_length > before else self._idle_s + TICK_S
        self._down_s = self._down_s + TICK_S if hand is None or hanging(hand.points) else 0.0
        self._time_the_page()
        self._talking_s = max(0.0, self._talking_s + TICK_S * (1 if self._decoder.reader.conversing else -_DRAIN))
        if self._idle_s > self._focus.trusted_s:
            self._composer.forget()
        if self._idle_s > _PREFIX_LASTS_S:
            self._composer.lapse()
        if self._idle_s > self._settings.standby_after_s or self._talking_s > _CONVERSATION_S:
            return self._ask_for(State.STANDBY)
        return self._send(self._composer.release()) if self._has_stopped() else []

    def _time_the_page(self) -> None:
        if self._composer.page is None:
            self._hesitation_s = 0.0
        elif not (self.hesitates or self.preedit or self.filling):
            self._hesitation_s = min(self._hesitation_s + TICK_S, self._idle_s)

    def _has_stopped(self) -> bool:
        """Only a word that cannot be taken back is still waiting by then."""
        if not self._focus.waits_for_whole_words:
            return False
        reaches = math.dist(self._pointer_px, self._target.pointer_px) > _REACH_PX
        rested = self._down_s > (0 if reaches else _RESTED_S) and not self.preedit and self._composer.idle
        return rested or self._idle_s > _PREFIX_LASTS_S
