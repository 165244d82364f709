"""Gathers what is wrong from the service's parts, and puts first what the user most needs to know."""

import math
from dataclasses import replace

from signkeys.core.clock import Clock
from signkeys.core.edits import State
from signkeys.core.field import FieldKind
from signkeys.core.focus import Access
from signkeys.core.refusal import Refused
from signkeys.engine.engine import Engine
from signkeys.output.applications import is_browser
from signkeys.output.speech import Speaker
from signkeys.service.camera import ReconnectingCamera
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.hints import NO_ANSWER, UNREAD, ViewHints, unread_browser
from signkeys.service.log import LOG, Stage, log_failure
from signkeys.service.status import Status
from signkeys.service.typist import Typist

_SHOWN_S = 6.0
_SETTLES_S = 1.5  # A window that has just opened takes a moment to report itself.
_LONGEST_DROPPED = 60
_OUR_WINDOW = "Click where you want to write. Or sign Keys, T to work this window."


class Troubles:
    def __init__(self, clock: Clock, typist: Typist, fields: FieldWatcher, speaker: Speaker) -> None:
        self.notices: dict[Stage, str] = {}
        self.view = ViewHints()
        self._clock, self._typist, self._fields, self._speaker = clock, typist, fields, speaker
        self._failure, self._failed_s = "", -math.inf
        self._refused: Refused | None = None
        self._refused_s = self._arrived_s = -math.inf
        self._place: object = None
        self._logged: object = None

    def failed(self, stage: Stage, error: Exception) -> None:
        log_failure(stage, error)
        self._failure, self._failed_s = stage.failed, self._clock.now_s()

    def refused(self, refused: Refused) -> None:
        """A word is dropped a few letters at a time, and is shown whole."""
        earlier = shown.dropped if (shown := self._refusal_shown) else ""
        dropped = (earlier + refused.dropped)[-_LONGEST_DROPPED:] if refused.dropped else ""
        self._refused, self._refused_s = refused._replace(dropped=dropped), self._clock.now_s()

    def added_to(self, status: Status, camera: ReconnectingCamera, locked: bool, engine: Engine) -> Status:
        stranger, typing = engine.owner.stranger, status.typing
        now_s, typist, speaker = self._clock.now_s(), self._typist, self._speaker
        failure = self._failure if now_s - self._failed_s < _SHOWN_S else ""
        stopper = camera.problem or failure or (typist.obstacle if status.state is not State.OFF else "")
        problem = stopper or camera.rate.problem
        refused = None if locked else self._refusal_shown
        hints = (
            locked and "The screen is locked.",
            refused and refused.why,
            camera.frame and self.view.hint,
            stranger and "This is not the hand that woke SignKeys. Hold the wake sign to take over.",
            typing and (_OUR_WINDOW if engine.ignores_letters else self._about_the_field()),
        )
        if self._logged != (news := (status.state, problem, status.ready)):
            self._logged = news
            LOG.info("%s. %s", status.state.capitalize(), problem)
        return replace(
            status,
            problem=problem,
            stopped=bool(stopper),
            notices=tuple(filter(None, (*status.notices, camera.notice, *self.notices.values()))),
            hint=next((hint for hint in hints if hint and isinstance(hint, str)), ""),
            poor_view=bool(camera.frame and self.view.hint) or stranger,
            dropped=refused.dropped.strip().lower() if refused else "",
            speaking=speaker.speaking,
            speech_problem=speaker.problem,
            voices=tuple(speaker.voices),
        )

    @property
    def _refusal_shown(self) -> Refused | None:
        return self._refused if self._clock.now_s() - self._refused_s < _SHOWN_S else None

    def _about_the_field(self) -> str:
        focus, application, now_s = self._typist.focus, self._typist.application, self._clock.now_s()
        if self._place != (place := (focus.control, focus.access)):
            self._place, self._arrived_s = place, now_s
        if (there_s := now_s - self._arrived_s) < _SETTLES_S:
            return ""
        if focus.access is Access.NOT_ANSWERING:
            return NO_ANSWER
        if focus.can_take_back or focus.reports_itself or not self._fields.working:
            return ""
        if focus.kind is FieldKind.UNKNOWN and (is_browser(application) or not application):
            return unread_browser(application or "A browser")
        return UNREAD if there_s < _SHOWN_S else ""
