"""Sends keystrokes on a thread of its own, so that a slow desktop never holds up the frames.

That thread alone touches the keyboard, the guard and the focus tracker. While it cannot type, text is dropped and
the reason is known.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from typing import TypeVar

from signkeys.core.errors import NoDisplayError, RefusedError, SignKeysError
from signkeys.core.focus import Focus
from signkeys.core.refusal import Refusal, Refused
from signkeys.core.whereabouts import Whereabouts
from signkeys.output.focus_tracker import FocusTracker, Phase
from signkeys.output.guard import Guard
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.output.target import Batch, Target
from signkeys.platform.system import do_nothing
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.jobs import JobQueue
from signkeys.service.machine import Machine

Item = TypeVar("Item")
_RETRY_S, _FOCUS_CHECK_S, _EFFECT_CHECK_S, _CLOSING_S, _FIELDS_OPEN_S = 2.0, 0.1, 0.015, 2.0, 5.0
_ASKING_AFTER_S = 1.5  # A keyboard that takes this long to open is waiting for the user.
_ASKING = 'The desktop is asking whether SignKeys may type. Allow "remote interaction", and choose Share.'


class Typist(Target):
    def __init__(self, machine: Machine, fields: FieldWatcher) -> None:
        self.problem, self.opening = "", False
        self.failure: Exception | None = None
        """For the service to raise on its own thread."""
        self.awake = False
        """Otherwise no field is read, once the last keys have gone."""
        self.application = ""
        """That has the focus."""
        self._open, self._clock, self._fields, self._jobs = machine.open_keyboard, machine.clock, fields, JobQueue()
        self._keyboard: DesktopKeyboard | None = None
        self._tracker = FocusTracker(fields, machine.clock)
        self._guard = Guard(self._tracker, fields)
        self._focus, self._pointer_px = Focus(), (0.0, 0.0)
        self._sent = self._added = self._finished = 0
        """How many batches the engine has sent, the guard has been given, and `focus` is newer than."""
        self._try_s = self._opening_s = self._looked_s = -math.inf
        self._checking = self._looking = self._cancelling = self._jobs.put(do_nothing)
        self._stepping: Future = self._checking
        threading.Thread(target=self._work, name="typist", daemon=True).start()

    @property
    def obstacle(self) -> str:
        """What the user must put right before anything is typed."""
        return _ASKING if self.opening and self._clock.now_s() - self._opening_s > _ASKING_AFTER_S else self.problem

    @property
    def focus(self) -> Focus:
        return self._focus

    @property
    def caught_up(self) -> bool:
        return self._finished == self._sent

    @property
    def pointer_px(self) -> tuple[float, float]:
        return self._pointer_px

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts.of(self._fields.extents, self._tracker.window_box)

    def send(self, batch: Batch) -> None:
        self._sent += 1
        self._jobs.put(lambda: self._add(batch))

    def take_refusals(self) -> Iterator[Refused]:
        return _drained(self._guard.refusals)

    def take_delivered(self) -> Iterator[Batch]:
        return _drained(self._guard.delivered)

    def look(self) -> None:
        """To be called at every frame."""
        due = self._clock.now_s() - self._looked_s > _FOCUS_CHECK_S
        if due and self._looking.done() and (self.awake or not self.caught_up):
            self._looked_s, self._looking = self._clock.now_s(), self._jobs.put(self._step)

    def check(self) -> None:
        """Opens the keyboard if it is due, and asks what is in its way."""
        if self._checking.done():
            self._checking = self._jobs.put(self._check)

    def ask_again(self) -> None:
        self._try_s = -math.inf

    def unlocked(self) -> None:
        """A desktop may have closed the keyboard as it locked the screen."""
        for job in (self._check_the_way, self.ask_again, self._check):
            self._jobs.put(job)

    def excuse_the_hotkey(self) -> None:
        self._jobs.put(self._count_presses)
        self._jobs.put(self._tracker.excuse_a_press)

    def type_at_the_focus(self, text: str) -> None:
        """Wherever that has just moved to."""
        self.cancel()
        self._jobs.put(self._check)
        self._jobs.put(lambda: self._keyboard.type(text) if self._keyboard and not self.problem else None)

    def cancel(self) -> None:
        """What has not been typed yet never is."""
        self._cancelling = self._jobs.put(self._drop)

    def cancel_long_texts(self) -> None:
        self._cancelling = self._jobs.put(self._guard.drop_long_texts)

    def finish(self, patience_s: float | None = None) -> None:
        """Waits for all that has been asked, and for the keys that nothing holds up."""
        end_s = time.monotonic() + (patience_s or 0)
        with suppress(TimeoutError, CancelledError):
            while not self._jobs.put(lambda: self._stepping.done()).result(patience_s and end_s - time.monotonic()):
                pass

    def flush(self) -> None:
        """Waits for the keys that a doubt holds up, too."""
        self.finish(0 if self.opening else None)
        while not (self.caught_up or self.opening or self._jobs.closed):
            self._clock.sleep(_FOCUS_CHECK_S)
            self._jobs.put(self._step)
            self.finish()

    def close(self) -> None:
        self.cancel()
        self._jobs.put(self._close_keyboard)
        wait([self._jobs.put(self._jobs.close)], 0 if self.opening else _CLOSING_S)

    def _work(self) -> None:
        while not self._jobs.closed:
            try:
                self._jobs.do_next(wait=True)
            except Exception as error:
                self._close_keyboard()
                self._drop()
                if isinstance(error, SignKeysError) and not isinstance(error, NoDisplayError):
                    self.problem = str(error)
                else:
                    self.failure = error
                self._try_s = math.inf if isinstance(error, RefusedError) else self._clock.now_s() + _RETRY_S
                self.opening = False

    def _check(self) -> None:
        if self._keyboard is None and self._clock.now_s() >= self._try_s:
            self._opening_s, self.opening = self._clock.now_s(), True
            self._keyboard = self._open()
            self._fields.wait_until_open(_FIELDS_OPEN_S)
            if self._added != self._sent:  # The desktop has been asking, and who knows what has the focus by now.
                self._tracker.lose_track()
            self._step()
        self._check_the_way()
        if not self.awake:
            self._count_presses()
            self._fields.keep_up()

    def _check_the_way(self) -> None:
        if self._keyboard:
            self.problem, self.opening = self._keyboard.obstacle(), False

    def _count_presses(self) -> None:
        if self._keyboard:
            self._tracker.count_presses(self._keyboard)

    def _add(self, batch: Batch) -> None:
        self._added += 1
        self._guard.add(batch)
        self._step_again()

    def _step_again(self) -> None:
        """After the jobs that wait, one of which may cancel what is left."""
        if self._stepping.done() or self._stepping.running():
            self._stepping = self._jobs.put(self._step)

    def _step(self) -> None:
        if (keyboard := self._keyboard) is None or self.problem:
            return self._drop()
        if not self._cancelling.done():
            return self._step_again()
        if self.awake or self._guard.has_keystrokes or self._tracker.phase is not Phase.SETTLED:
            self._looked_s = self._clock.now_s()
            self._tracker.update(keyboard)
            self._pointer_px = keyboard.pointer_px
        if self._guard.advance(keyboard):
            if self._tracker.phase is not Phase.SETTLED:
                self._clock.sleep(_EFFECT_CHECK_S)
            self._step_again()
        return self._publish()

    def _drop(self) -> None:
        if self._guard.has_keystrokes or self._tracker.phase is not Phase.SETTLED:
            self._tracker.lose_track()
        self._guard.drop_all(Refusal.STOPPED)
        self._publish()

    def _publish(self) -> None:
        if (focus := self._guard.focus) != self._focus or self._finished != self._added:
            self._focus, self.application = focus, self._tracker.application
        if not self._guard.busy and self._tracker.phase is Phase.SETTLED:
            self._finished = self._added

    def _close_keyboard(self) -> None:
        keyboard, self._keyboard = self._keyboard, None
        if keyboard:
            with suppress(Exception):
                keyboard.close()


def _drained(items: deque[Item]) -> Iterator[Item]:
    while items:
        yield items.popleft()
