"""Runs the stages all day: it owns the camera, the state and the keyboard, and survives their failures.

`run` is one loop on one thread. Other threads ask for things through its public methods, and read `status`.
"""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import TypeVar

from signkeys.capture.frame import Frame
from signkeys.decoding.events import Event
from signkeys.decoding.legend import Switch
from signkeys.engine.chosen import ChosenProfile
from signkeys.engine.engine import Engine, State
from signkeys.engine.feed import Feed
from signkeys.engine.sight import Sight, Sighting
from signkeys.engine.speaking import SpeechEcho
from signkeys.engine.status import Status, ViewHints, shown_by, too_dark
from signkeys.engine.typist import Typist
from signkeys.errors import NoDisplayError, SignKeysError
from signkeys.output.keyboard import Keyboard, open_keyboard
from signkeys.settings.config import Config
from signkeys.system.lock import ScreenLock
from signkeys.system.log import LOG, log_failure, log_file

Result = TypeVar("Result")

_CHORES_S = 0.5
_FAILURE_SHOWN_S, _AFTER_FAILURE_S = 6.0, 0.2
_LOCKED = "The screen is locked."
_OWN_WINDOW = "Click where you want to write."


class Service:
    def __init__(
        self,
        config: Config,
        awake: bool = False,
        patient: bool = True,
        keyboard: Callable[[], Keyboard] = open_keyboard,
    ) -> None:
        """Unless `patient`, a camera or keyboard that does not work at the start ends `run` with the error."""
        self.config, self.typist, self.speech = config, Typist(keyboard), SpeechEcho()
        self.status = Status(State.TYPING if awake else State.STANDBY)
        self.on_status: Callable[[Status], None] = lambda _: None
        self.on_events: Callable[[list[Event]], None] = lambda _: None
        self.notice = ""
        """For whoever runs the service to add to its status."""
        self.stopping = False
        self._patient, self._ready, self._locked = patient, False, False
        self._requests: queue.SimpleQueue[tuple[Callable[[], object], Future]] = queue.SimpleQueue()
        self._profile, self._hints = ChosenProfile(), ViewHints()
        self._diversion: tuple[Callable[[Sighting], None], bool] | None = None
        self._stage, self._failure, self._failed_s, self._chores_s = "", "", 0.0, 0.0
        self._feed = Feed(config.settings.camera)  # A camera opens on its own thread, while the models load.
        if self._feed.problem and not patient:
            raise SignKeysError(self._feed.problem)

    def stop(self) -> None:
        """Between two frames, so never in the middle of a keystroke."""
        self.stopping = True

    def enter(self, state: State) -> Future[State]:
        return self._ask(lambda: self._enter(state, by_user=True))

    def toggle(self) -> Future[State]:
        return self.enter(State.STANDBY if self.status.state == State.TYPING else State.TYPING)

    def toggle_private(self) -> Future[None]:
        def switch() -> None:
            self._engine.composer.switch(Switch.PRIVATE)
            self.speech.mute()

        return self._ask(switch)

    def type_text(self, text: str) -> Future[None]:
        def send() -> None:
            self._check_keyboard()
            self.typist.disturbed()
            self.typist.type(text)
            self._engine.abandon()

        return self._ask(send)

    def divert(self, listener: Callable[[Sighting], None] | None, for_words: bool = False) -> Future[State]:
        """Sends every sighting to `listener` in place of the engine, until it is called with None."""

        def change() -> State:
            self._diversion = (listener, for_words) if listener else None
            self._engine.restart()
            return self._enter(State.STANDBY) if listener else self._engine.state

        return self._ask(change)

    def report(self) -> dict[str, object]:
        """What `doctor` cannot find out for itself while we hold the camera."""
        dark = too_dark(frame.picture) if (frame := self._feed.frame) else None
        return {
            "state": self.status.state,
            "camera": self._feed.problem,
            "dark": dark,
            "keyboard": self.typist.obstacle(),
        }

    def run(self) -> None:
        """Until `stop`, or the end of a file."""
        with ExitStack() as cleanup:
            cleanup.callback(self._feed.close)
            cleanup.callback(self.typist.close)
            cleanup.callback(self.speech.speaker.close)
            self._sight, self._lock = Sight(), ScreenLock()
            cleanup.callback(self._lock.close)
            self._engine = Engine(self.typist, self.config.settings, self.status.state)
            while not self.stopping:
                try:
                    self._turn()
                except EOFError:
                    self._heard(self._engine.finish())
                    self.speech.speaker.wait()
                    return
                except Exception as error:
                    self._survive(error)

    def _turn(self) -> None:
        self._stage = "SignKeys"
        while not self._requests.empty():
            request, future = self._requests.get()
            result = request()
            self._publish()
            future.set_result(result)
        self._do_chores()
        self._stage = "The camera"
        self._read()
        self._stage = "Showing the state"
        self._publish()

    def _read(self) -> None:
        feed, before = self._feed, self._feed.frame
        if self._engine.state == State.LENT:
            if feed.given_back():
                self._enter(State.STANDBY)
            return
        try:
            frame = feed.read(self._sight.tracker.calm)
        except SignKeysError:
            if feed.is_file or not (self._ready or self._patient):
                raise
            self._stand_by()
            return
        if frame is None or self._engine.state == State.OFF:
            return
        if before is None or before.picture.shape != frame.picture.shape:
            if before and not feed.is_file:
                self._stand_by()
            self._sight.reset()
            self._engine.restart()
        self._see(frame)

    def _see(self, frame: Frame) -> None:
        if not self._ready:
            self._stage = "Typing"
            self._check_keyboard()
            self._ready = True
        if self._locked:
            return
        self._stage = "Hand tracking"
        spotting = self._engine.state == State.TYPING and self._profile.personal.vocabulary is not None
        scores = self._sight.see(frame, self._diversion[1] if self._diversion else spotting)
        self._hints.see(frame, scores)
        self._stage = "Typing"
        if self._diversion:
            self._engine.scores = scores
            self._diversion[0]((frame.time_s, scores))
            return
        before = self._engine.state
        self._heard(self._engine.step(frame.time_s, scores))
        if self._engine.state != before:
            self._mind_the_camera()

    def _heard(self, events: list[Event]) -> None:
        if events:
            typed = not self.typist.held_back and not self.typist.obstacle()
            self.speech.hear(events, self.config.settings, not typed or Switch.PRIVATE in self._engine.composer.modes)
            self.on_events(events)

    def _do_chores(self) -> None:
        if (due := time.monotonic() >= self._chores_s) or self.config.settings is not self._engine.composer.settings:
            self.config.refresh()
            settings = self.config.settings
            with self._feed.excused():
                self._profile.follow(settings)
            self._engine.configure(settings, self._profile.personal)
            if settings.camera != self._feed.name:
                self._feed.name = settings.camera
                if self._engine.state != State.OFF:
                    self._feed.connect(settings.camera)
                    self._enter(State.STANDBY)
        if due:
            self._chores_s = time.monotonic() + _CHORES_S
            self._locked = self._lock.locked()
            if self._locked:
                self._stand_by()
            elif self._ready or self._patient:
                self._check_keyboard()

    def _check_keyboard(self) -> None:
        with self._feed.excused():  # The desktop may be asking the user.
            self.typist.check()
        if self.typist.obstacle() and not (self._ready or self._patient):
            raise SignKeysError(self.typist.obstacle())

    def _enter(self, state: State, by_user: bool = False) -> State:
        if by_user:
            self.typist.ask_again()
        if state == State.TYPING and (self._locked or self._diversion):
            state = State.STANDBY
        if state != self._engine.state:
            self._heard(self._engine.enter(state))
            self._mind_the_camera()
        return self._engine.state

    def _stand_by(self) -> None:
        if self._engine.state == State.TYPING:
            self._enter(State.STANDBY)

    def _mind_the_camera(self) -> None:
        state = self._engine.state
        if self._feed.is_file:
            self._engine.state = State.STANDBY if state == State.LENT else state
        elif state == State.OFF:
            self._feed.close()
        elif state == State.LENT:
            self._feed.lend()
        else:
            self._feed.resume()

    def _survive(self, error: Exception) -> None:
        file_is_bad = self._stage == "The camera" and self._feed.is_file
        starting = not (self._ready or self._patient)
        if isinstance(error, NoDisplayError) or (isinstance(error, SignKeysError) and (file_is_bad or starting)):
            raise error
        log_failure(self._stage, error)
        self._failure = f"{self._stage} failed and was restarted. The details are in {log_file()}."
        self._failed_s = time.monotonic()
        self.typist.close()
        self._chores_s = 0.0  # Which opens the keyboard again before the next frame.
        self._engine.composer.draft.edits()  # What a sign left half done is never sent.
        self._sight, self._feed.frame = Sight(), None
        self._engine.enter(State.STANDBY if self._engine.state == State.TYPING else self._engine.state)
        time.sleep(_AFTER_FAILURE_S)

    def _publish(self) -> None:
        engine, before = self._engine, self.status
        failure = self._failure if time.monotonic() - self._failed_s < _FAILURE_SHOWN_S else ""
        speech = self.speech.speaker.problem if self.config.settings.speech != "off" else ""
        reasons = {
            _LOCKED: self._locked,
            self._hints.hint: self._feed.frame and self._hints.hint,
            _OWN_WINDOW: self.typist.held_back and engine.state == State.TYPING,
        }
        self.status = shown_by(
            engine,
            None if self._locked or engine.state == State.OFF else self._feed.frame,
            ready=self._ready,
            calm=self._sight.tracker.calm,
            busy=self._diversion is not None,
            problem=self._feed.problem or failure or (self.typist.obstacle() if engine.state != State.OFF else ""),
            notices=tuple(filter(None, (*self.config.problems, self._profile.problem, speech, self.notice))),
            hint=next((reason for reason, holds in reasons.items() if holds), ""),
            speaking=self.speech.speaker.speaking,
        )
        if (self.status.state, self.status.problem, self._ready) != (before.state, before.problem, before.ready):
            LOG.info("%s. %s", self.status.state.capitalize(), self.status.problem)
        self.on_status(self.status)

    def _ask(self, request: Callable[[], Result]) -> Future[Result]:
        future = Future[Result]()
        self._requests.put((request, future))
        return future
