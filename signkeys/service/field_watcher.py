"""Reads the focused field on a thread of its own, so that a hung application stalls nothing."""

import math
import threading
from concurrent.futures import wait
from contextlib import suppress

from signkeys.output.field import FieldReader, FieldReading
from signkeys.service.jobs import JobQueue
from signkeys.service.machine import Machine

_RETRY_S, _INSERTING_S = 20.0, 3.0


class FieldWatcher:
    def __init__(self, machine: Machine) -> None:
        self.allowed = self.awake = False
        """Nothing is read unless both hold."""
        self._machine, self._clock, self._jobs = machine, machine.clock, JobQueue()
        self._reader: FieldReader | None = None
        self._latest: FieldReading | None = None
        self._try_s, self._looking = -math.inf, self._jobs.put(self._look)
        threading.Thread(target=self._work, name="field", daemon=True).start()

    @property
    def working(self) -> bool:
        return self._reader is not None

    def look(self, wait_s: float) -> FieldReading | None:
        if self._looking.done():
            self._looking = self._jobs.put(self._look)
        wait([self._looking], wait_s)
        return self._latest

    def insert(self, text: str) -> bool:
        """Whether the field took it. An application that does not answer may take it later."""
        with suppress(Exception):
            return self._jobs.put(lambda: bool(self._reader and self._reader.insert(text))).result(_INSERTING_S)
        return False

    def close(self) -> None:
        self._jobs.put(self._jobs.close)

    def _work(self) -> None:
        while not self._jobs.closed:
            with suppress(Exception):  # Whoever asked for it is told.
                self._jobs.do_next(wait=True)

    def _look(self) -> None:
        began_s = self._clock.now_s()
        try:
            if self.allowed and self._reader is None and began_s >= self._try_s:
                self._try_s = began_s + _RETRY_S
                self._reader = self._machine.open_field_reader()
            if not (self.allowed and self._reader):
                self._reader, self._latest = None, FieldReading(began_s, None)
            elif self.awake:
                self._latest = FieldReading(began_s, self._reader.read())
            else:
                self._reader.keep_up()
        except TimeoutError:
            self._latest = FieldReading(began_s, None, answered=False)
        except Exception:  # This desktop has no such interface, or it has gone. SignKeys is safe without.
            self._reader = None
