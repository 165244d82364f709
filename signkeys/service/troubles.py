"""Gathers what is wrong from the service's parts, and puts first what the user most needs to know."""

import math
from dataclasses import replace

from signkeys.core.clock import Clock
from signkeys.core.edits import State
from signkeys.core.field import Refusal
from signkeys.engine.engine import Engine
from signkeys.output.speech import Speaker
from signkeys.service.camera import ReconnectingCamera
from signkeys.service.hints import ViewHints
from signkeys.service.log import LOG, Stage, log_failure
from signkeys.service.status import Status
from signkeys.service.typist import Typist

_SHOWN_S = 6.0
_OUR_WINDOW = "Click where you want to write. Or sign Keys, T to work this window."


class Troubles:
    def __init__(self, clock: Clock, typist: Typist, speaker: Speaker) -> None:
        self.notices: dict[Stage, str] = {}
        self.view = ViewHints()
        self._clock, self._typist, self._speaker = clock, typist, speaker
        self._failure, self._failed_s = "", -math.inf
        self._refusal, self._refused_s = "", -math.inf
        self._logged: object = None

    def failed(self, stage: Stage, error: Exception) -> None:
        log_failure(stage, error)
        self._failure, self._failed_s = stage.failed, self._clock.now_s()

    def refused(self, refusal: Refusal) -> None:
        self._refusal, self._refused_s = refusal, self._clock.now_s()

    def added_to(self, status: Status, camera: ReconnectingCamera, locked: bool, engine: Engine) -> Status:
        pager, stranger = engine.composer.pager, engine.owner.stranger
        unread = pager.on_our_control and not (pager.page or pager.modifiers)
        now_s, typist, speaker = self._clock.now_s(), self._typist, self._speaker
        failure = self._failure if now_s - self._failed_s < _SHOWN_S else ""
        stopper = camera.problem or failure or (typist.obstacle if status.state is not State.OFF else "")
        problem = stopper or camera.rate.problem
        hints = {
            "The screen is locked.": locked,
            self._refusal: now_s - self._refused_s < _SHOWN_S,
            self.view.hint: camera.frame and self.view.hint,
            "This is not the hand that woke SignKeys. Hold the wake sign to take over.": stranger,
            _OUR_WINDOW: unread and status.state is State.TYPING,
        }
        if self._logged != (news := (status.state, problem, status.ready)):
            self._logged = news
            LOG.info("%s. %s", status.state.capitalize(), problem)
        return replace(
            status,
            problem=problem,
            stopped=bool(stopper),
            notices=tuple(filter(None, (*status.notices, camera.notice, *self.notices.values()))),
            hint=next((hint for hint, holds in hints.items() if holds), ""),
            speaking=speaker.speaking,
            speech_problem=speaker.problem,
            voices=tuple(speaker.voices),
        )
