"""Sends keystrokes on a thread of its own, so that a slow desktop never holds up the frames.

That thread alone touches the keyboard. While it cannot type, keystrokes are dropped and the reason is known.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from operator import methodcaller

from signkeys.core.errors import NoDisplayError, RefusedError, SignKeysError
from signkeys.core.field import Field, Refusal
from signkeys.core.keys import Key
from signkeys.output.guard import Guard
from signkeys.output.keyboard import Target
from signkeys.platform.system import do_nothing
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.jobs import JobQueue
from signkeys.service.machine import Machine

_RETRY_S, _FOCUS_CHECK_S, _CLOSING_S = 2.0, 0.1, 2.0
_ASKING_AFTER_S = 1.5  # A keyboard that takes this long to open is waiting for the user.
_ASKING = 'The desktop is asking whether SignKeys may type. Allow "remote interaction", and choose Share.'
_PIECE = 8  # A long text goes in pieces of this many characters, so that it stops when the focus moves.


class Typist(Target):
    def __init__(self, machine: Machine) -> None:
        self.problem, self.opening = "", False
        self.failure: Exception | None = None
        """For the service to raise on its own thread."""
        self._open, self._clock, self._jobs = machine.open_keyboard, machine.clock, JobQueue()
        self.fields = FieldWatcher(machine)
        self._guard: Guard | None = None
        self._field: Field | None = None
        self._try_s = self._opening_s = self._focus_checked_s = -math.inf
        self._lost = threading.Event()
        """Once a keystroke is lost, a later one could delete what SignKeys did not type. So all are dropped that
        were sent before `disturbed` has told of it."""
        self._checking: Future = Future()
        self._checking.set_result(None)
        self._sending = self._checking
        threading.Thread(target=self._work, name="typist", daemon=True).start()

    @property
    def able(self) -> bool:
        return not (self._guard is None or self.problem)

    @property
    def obstacle(self) -> str:
        """What the user must put right before anything is typed."""
        return _ASKING if self.opening and self._clock.now_s() - self._opening_s > _ASKING_AFTER_S else self.problem

    @property
    def focus_trusted_s(self) -> float:
        return guard.focus_trusted_s if (guard := self._guard) else 0.0

    @property
    def field(self) -> Field | None:
        return self._field

    def take_refusal(self) -> Refusal | None:
        if (guard := self._guard) is None or guard.refusal is None:
            return None
        refusal, guard.refusal = guard.refusal, None
        return refusal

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

    def type(self, text: str) -> None:
        for at in range(0, len(text), _PIECE):
            self._send(methodcaller("type", text[at : at + _PIECE]))

    def press(self, key: Key) -> None:
        self._send(methodcaller("press", key))

    def expect(self, text: str) -> None:
        self._send(methodcaller("expect", text))

    def type_at_the_focus(self, text: str) -> None:
        """Wherever that has just moved to."""
        self._lost.set()
        self._jobs.put(self._check)
        self._jobs.put(lambda: self._guard.keyboard.type(text) if self._guard and self.able else None)

    def disturbed(self) -> bool:
        if self._clock.now_s() - self._focus_checked_s > _FOCUS_CHECK_S and self._checking.done():
            self._focus_checked_s, self._checking = self._clock.now_s(), self._jobs.put(self._check_focus)
        if lost := self._lost.is_set():
            self._lost = threading.Event()
        return lost

    def cancel(self) -> None:
        """What has not been typed yet never is."""
        if not self._sending.done():
            self._lost.set()

    def finish(self, patience_s: float | None = None) -> None:
        """Waits for all that has been asked."""
        wait([self._jobs.put(do_nothing)], patience_s)

    def close(self) -> None:
        self.cancel()
        self._jobs.put(self._close_keyboard)
        self.fields.close()
        wait([self._jobs.put(self._jobs.close)], 0 if self.opening else _CLOSING_S)

    def _send(self, strike: Callable[[Guard], None]) -> None:
        if self.able:
            self._sending = self._jobs.put(partial(self._strike, strike, self._lost))
            self._focus_checked_s = -math.inf  # A form may move on at this key.
        else:
            self._lost.set()

    def _work(self) -> None:
        while not self._jobs.closed:
            try:
                self._jobs.do_next(wait=True)
            except Exception as error:
                self._lost.set()
                self._close_keyboard()
                if isinstance(error, SignKeysError) and not isinstance(error, NoDisplayError):
                    self.problem = str(error)
                else:
                    self.failure = error
                self._try_s = math.inf if isinstance(error, RefusedError) else self._clock.now_s() + _RETRY_S
                self.opening = False

    def _check(self) -> None:
        if self._guard is None and self._clock.now_s() >= self._try_s:
            self._opening_s, self.opening = self._clock.now_s(), True
            self._guard = Guard(self._open(), self.fields.look, self.fields.insert, self._clock)
        self._check_the_way()

    def _check_the_way(self) -> None:
        if self._guard:
            self.problem, self.opening = self._guard.keyboard.obstacle(), False
            self._check_focus()

    def _check_focus(self) -> bool:
        if moved := bool(self._guard and self._guard.disturbed()):
            self._lost.set()
        self._field = self._guard.field if self._guard else self._field
        return moved

    def _strike(self, strike: Callable[[Guard], None], lost: threading.Event) -> None:
        if self._check_focus() or not self.able:
            lost.set()
        if self._guard and not lost.is_set():
            strike(self._guard)

    def _close_keyboard(self) -> None:
        guard, self._guard = self._guard, None
        if guard:
            with suppress(Exception):
                guard.keyboard.close()
