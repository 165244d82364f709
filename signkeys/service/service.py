"""Runs the stages all day, on one thread, and survives their failures.

Other threads call the methods marked `@_request`, which only join its queue, and hear its events.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from signkeys.capture.source import RecordingEndedError
from signkeys.core.edits import Action, Edit, State
from signkeys.core.errors import NoDisplayError, SignKeysError
from signkeys.core.frame import Frame
from signkeys.core.refusal import Refusal
from signkeys.engine.engine import Engine
from signkeys.engine.scorer import FrameScorer
from signkeys.output.echo import Echo
from signkeys.profiles.active import ActiveProfile
from signkeys.profiles.picked import PickedWords
from signkeys.service.camera import ReconnectingCamera
from signkeys.service.events import Edited, Listener, Listeners, SettingsChanged, Sighted, StatusChanged
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.jobs import JobQueue, Result
from signkeys.service.log import Stage
from signkeys.service.machine import Machine
from signkeys.service.states import SIGNED, Cause, after
from signkeys.service.status import Report, Status, with_signing
from signkeys.service.troubles import Troubles
from signkeys.service.typist import Typist
from signkeys.settings.config import Config
from signkeys.settings.model import Speech

Arguments = ParamSpec("Arguments")
_CHORES_S, _AFTER_FAILURE_S, _LAST_WORD_S = 0.5, 0.2, 1.0
_KEYBOARD_OPENS_S, _KEYBOARD_IS_QUICK_S = 10.0, 0.5  # A recording can wait for the desktop's question. A camera cannot.


def _request(
    method: Callable[Concatenate["Service", Arguments], Result],
) -> Callable[Concatenate["Service", Arguments], Future[Result]]:
    def queued(service: "Service", /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Future[Result]:
        return service._requests.put(partial(method, service, *arguments, **named))

    return queued


class Service:
    def __init__(self, config: Config, machine: Machine, awake: bool = False, must_start: bool = False) -> None:
        """With `must_start`, a camera or keyboard that does not work at the start ends `run` with the error."""
        self._config, self._machine, self._clock, self._must_start = config, machine, machine.clock, must_start
        self._requests, self._listeners = JobQueue(), Listeners()
        self._state, self._settings = State.TYPING if awake else State.STANDBY, config.settings
        self._ready = self._locked = self._stopping = self._diverted = self._for_words = self._was_off = False
        self._stage, self._chores_s, self._profile = Stage.REQUEST, -math.inf, ActiveProfile()
        self._picked = PickedWords()
        self._camera = ReconnectingCamera(config.settings.camera, machine)
        self._camera.follow(self._state)  # It opens on its own thread, while the models load.
        self._fields = FieldWatcher(machine, config.settings.read_fields)

    @_request
    def subscribe(self, listener: Listener) -> None:
        self._listeners.all.append(listener)
        self._listeners.announce(SettingsChanged(self._settings))

    @_request
    def change_state(self, cause: Cause) -> State:
        self._typist.ask_again()
        if cause is Cause.TOGGLED:
            self._typist.excuse_the_hotkey()
        self._was_off = False
        self._follow(cause)
        return self._state

    @_request
    def toggle_private(self) -> None:
        self._announce(self._engine.toggle_private())

    @_request
    def divert(self, for_words: bool) -> None:
        """Goes on standby. Until `end_diversion`, every sighting on standby is announced. If SignKeys was off, it is
        then off again, unless the user has chosen otherwise meanwhile."""
        self._diverted, self._for_words, self._was_off = True, for_words, self._state is State.OFF
        self._follow(Cause.DIVERTED)

    @_request
    def take_the_hand(self) -> None:
        """Back from a signer who has been working the diverting window with it."""
        self._follow(Cause.TOOK_THE_HAND)

    @_request
    def heed_the_wake_sign(self, heeded: bool) -> None:
        self._engine.wakeable = heeded

    @_request
    def end_diversion(self) -> None:
        self._diverted, self._engine.wakeable = False, True
        if self._was_off and self._state is State.STANDBY:
            self._follow(Cause.CHOSE_OFF)

    @_request
    def focus_on_our_control(self, on: bool, in_a_menu: bool = False) -> None:
        self._engine.focus_on_our_control(on, in_a_menu)

    @_request
    def type_text(self, text: str) -> None:
        self._typist.type_at_the_focus(text)

    @_request
    def say(self, text: str) -> None:
        self._speaker.say(text, self._config.settings.voice, self._config.settings.speech_wpm)

    @_request
    def notify(self, stage: Stage, notice: str) -> None:
        self._troubles.notices[stage] = notice

    @_request
    def report(self) -> Report:
        camera, typist = self._camera, self._typist
        of_camera = camera.frame, camera.rate.fps, bool(camera.notice), camera.problem
        return Report.of(self._state, *of_camera, typist.obstacle, self._fields.working, self._fields.unread_browsers())

    @_request
    def stop(self) -> None:
        self._stopping = True
        if self._engine.awake:
            self._follow(Cause.CHOSE_STANDBY)
            self._typist.finish(_LAST_WORD_S)

    def run(self) -> None:
        """Until `stop`, or the end of a recording."""
        for _ in self.turns():
            pass

    def turns(self) -> Iterator[None]:
        """The loop, a frame at a time."""
        with ExitStack() as cleanup:
            cleanup.callback(lambda: self._camera.close())
            cleanup.callback(self._fields.close)
            self._typist = cleanup.enter_context(closing(Typist(self._machine, self._fields)))
            self._typist.awake = self._state is State.TYPING
            self._speaker = cleanup.enter_context(closing(self._machine.open_speaker()))
            cleanup.callback(self._requests.close)
            self._echo, self._screen_locked = Echo(self._speaker), self._machine.watch_lock_screen()
            self._troubles, self._scorer = (
                Troubles(self._clock, self._typist, self._fields, self._speaker),
                FrameScorer(),
            )
            self._engine = Engine(self._typist, self._settings, self._state is State.TYPING)
            while not self._stopping:
                for step in (self._take_requests, self._do_chores, self._take_frame, self._publish):
                    try:
                        step()
                    except Exception as error:
                        self._survive(error)
                yield

    def _follow(self, cause: Cause) -> None:
        """The only place where the state changes."""
        before, state = self._state, after(self._state, cause)
        self._state = state = after(state, Cause.INTERRUPTED) if self._locked else state
        typing = self._typist.awake = state is State.TYPING
        if self._engine.awake and not typing:
            self._stop_typing(cause)
        if self._engine.awake != typing:
            self._engine.set_awake(typing)
        if self._diverted and typing:
            self._engine.steer()
        if state is not before or cause is Cause.CAMERA_CHANGED:
            self._camera.follow(state)

    def _stop_typing(self, cause: Cause) -> None:
        """The user who stops SignKeys still wants their last word. After a fault or a lock it could land anywhere."""
        if cause is Cause.INTERRUPTED:
            self._typist.cancel()
            self._engine.abandon(Refusal.STOPPED)
        else:
            self._typist.cancel_long_texts()
            self._engine.finish()

    def _take_requests(self) -> None:
        self._stage = Stage.REQUEST
        while self._requests.do_next():
            pass

    def _do_chores(self) -> None:
        if due := self._clock.now_s() >= self._chores_s:
            self._chores_s, self._stage = self._clock.now_s() + _CHORES_S, Stage.LOCK_SCREEN
            was_locked, self._locked = self._locked, self._screen_locked()
            if self._locked:
                self._follow(Cause.INTERRUPTED)
                self._typist.cancel()
            elif was_locked and self._ready:
                self._typist.unlocked()
            elif self._ready or not self._must_start:
                self._typist.check()
        if due or self._config.settings is not self._settings:
            self._stage = Stage.SETTINGS
            self._config.refresh()
            before, self._settings = self._settings, self._config.settings
            self._profile.follow(self._settings)
            self._engine.configure(self._settings, self._profile.fitted)
            self._remember_picks()
            if self._settings.camera != self._camera.name:
                self._camera.close()
                self._camera = ReconnectingCamera(self._settings.camera, self._machine)
                self._follow(Cause.CAMERA_CHANGED)
            if self._settings is not before:
                self._listeners.announce(SettingsChanged(self._settings))
        self._mind_the_keyboard()

    def _remember_picks(self) -> None:
        if (picked := self._engine.take_picked()) and self._settings.remember_picks:
            try:
                self._picked.add(picked)
                self._troubles.notices.pop(Stage.SETTINGS, None)
            except SignKeysError as error:  # A full disk is no reason to stop typing.
                self._troubles.notices[Stage.SETTINGS] = str(error)
        self._engine.favour(self._picked.words if self._settings.remember_picks else ())

    def _mind_the_keyboard(self) -> None:
        self._stage, typist = Stage.TYPING, self._typist
        self._fields.allowed = self._settings.read_fields
        typist.look()
        for refused in filter(None, (*typist.take_refusals(), self._engine.take_refusal())):
            self._troubles.refused(refused)
        for batch in typist.take_delivered():
            self._echo.hear(batch.edits, self._settings, batch.private)
            if opens := [each for each in batch.edits if each.action is Action.OPEN]:
                self._listeners.announce(Edited(opens))
        if failure := typist.failure:
            typist.failure = None
            raise failure
        if self._must_start and self._ready and not typist.opening:
            if typist.problem:
                raise SignKeysError(typist.problem)
            self._must_start = False

    def _take_frame(self) -> None:
        self._stage, camera, before = Stage.CAMERA, self._camera, self._camera.frame
        if self._state is State.LENT and camera.given_back():
            self._follow(Cause.CAMERA_RETURNED)
        try:
            frame = camera.read(resting=self._scorer.tracker.calm)
        except RecordingEndedError:
            return self._finish()
        except SignKeysError:
            if camera.playing or self._must_start:
                raise
            return self._follow(Cause.INTERRUPTED)
        if frame is None or self._state is State.OFF:
            return None
        if before is None or before.picture.shape != frame.picture.shape:
            if before and not camera.playing:
                self._follow(Cause.INTERRUPTED)
            self._scorer.reset()
            self._engine.restart()
        if not self._ready and (self._engine.awake or self._must_start):  # Or the first letters would be lost.
            self._typist.check()
            self._typist.finish(_KEYBOARD_OPENS_S if camera.playing else _KEYBOARD_IS_QUICK_S)
        self._ready = True
        self._mind_the_keyboard()
        return None if self._locked else self._read(frame)

    def _read(self, frame: Frame) -> None:
        self._stage, engine = Stage.TRACKING, self._engine
        spotting = engine.awake and self._profile.fitted.words is not None
        self._scorer.recogniser.own_skeleton = self._profile.fitted.skeleton
        scores = self._scorer.see(frame, spotting or (self._diverted and self._for_words), engine.owner.place)
        self._troubles.view.see(self._scorer.frame or frame, scores)
        self._stage = Stage.TYPING
        if self._diverted and not engine.awake:
            self._listeners.announce(Sighted(frame.time_s, None if engine.lingering else scores))
        if edits := engine.step(frame.time_s, scores):
            self._announce(edits)

    def _finish(self) -> None:
        self._stopping = True
        self._announce(self._engine.finish())
        self._typist.flush()
        self._mind_the_keyboard()
        self._speaker.wait()

    def _announce(self, edits: list[Edit]) -> None:
        for state in (edit.text for edit in edits if isinstance(edit.text, State)):
            self._follow(SIGNED[state])
        # A window waits for the keys that came before it, or it would get them.
        self._listeners.announce(Edited([each for each in edits if each.action is not Action.OPEN]))

    def _survive(self, error: Exception) -> None:
        hopeless = self._must_start or (self._stage is Stage.CAMERA and self._camera.playing)
        if isinstance(error, NoDisplayError) or (isinstance(error, SignKeysError) and hopeless):
            raise error
        self._troubles.failed(self._stage, error)
        self._scorer, self._camera.frame = FrameScorer(), None
        self._follow(Cause.INTERRUPTED)
        self._clock.sleep(_AFTER_FAILURE_S)

    def _publish(self) -> None:
        self._stage, state, camera, engine = Stage.STATUS, self._state, self._camera, self._engine
        notices = (
            *self._config.problems,
            self._profile.problem,
            self._speaker.problem if self._settings.speech is not Speech.OFF else "",
            Stage.LISTENER.failed if self._listeners.failed else "",
        )
        calm, profile = self._scorer.tracker.calm, self._profile.stored
        status = Status(state, self._ready, self._diverted, notices=notices, calm=calm, profile=profile)
        status = replace(status, whereabouts=self._typist.whereabouts) if status.typing else status
        status = self._troubles.added_to(status, camera, self._locked, engine)
        frame = None if self._locked or state is State.OFF or not camera.frame else self._scorer.frame
        self._listeners.announce(StatusChanged(with_signing(status, engine, frame.picture if frame else None)))
