"""Reads the focused field on a thread of its own, so that a hung application stalls nothing."""

import math
import threading
from concurrent.futures import Future, wait
from contextlib import suppress

from signkeys.core.field import Field
from signkeys.core.whereabouts import Extents
from signkeys.output.field import FieldReader, FieldReading, Fields
from signkeys.service.jobs import JobQueue
from signkeys.service.machine import Machine

_RETRY_S, _PATIENCE_S, _INSERTING_S, _BROWSERS_EVERY_S = 20.0, 1.0, 3.0, 10.0
_MOST_READINGS = 4
_LOCATED_EVERY_S = 0.4  # While its text is the same, a field moves only with its window, or by scrolling.
_NO_ANSWER = FieldReading(None, answered=False)


class FieldWatcher(Fields):
    def __init__(self, machine: Machine, allowed: bool) -> None:
        """The reader is opened at once, since a browser that starts before it never reports its fields."""
        self.allowed = allowed
        self.extents: Extents | None = None
        """Of the field that was read last."""
        self._machine, self._clock, self._jobs = machine, machine.clock, JobQueue()
        self._reader: FieldReader | None = None
        self._last: Field | None = None
        self._browsers: tuple[str, ...] = ()
        self._try_s = self._browsers_s = self._located_s = -math.inf
        self._opening = self._jobs.put(self._keep_up)
        self._working: Future = self._opening
        threading.Thread(target=self._work, name="field", daemon=True).start()

    @property
    def working(self) -> bool:
        return self._reader is not None

    def wait_until_open(self, patience_s: float) -> None:
        wait([self._opening], patience_s)

    def look(self) -> FieldReading:
        if not self._working.done():  # An earlier reading still hangs.
            return _NO_ANSWER
        looking = self._jobs.put(self._look)
        self._working = looking
        return looking.result() if wait([looking], _PATIENCE_S).done and not looking.cancelled() else _NO_ANSWER

    def keep_up(self) -> None:
        """For standby, when nothing is read."""
        if self._working.done():
            self._working = self._jobs.put(self._keep_up)
            wait([self._working], _PATIENCE_S)

    def insert(self, text: str) -> bool:
        """Whether the field took it. An application that does not answer may take it later."""
        with suppress(Exception):
            return self._jobs.put(lambda: bool(self._reader and self._reader.insert(text))).result(_INSERTING_S)
        return False

    def unread_browsers(self) -> tuple[str, ...]:
        """Looking through the programs is slow, so the answer may be a few seconds old."""
        if (reader := self._reader) and self._clock.now_s() - self._browsers_s > _BROWSERS_EVERY_S:
            self._browsers_s = self._clock.now_s()
            with suppress(Exception):
                self._browsers = self._jobs.put(reader.unread_browsers).result(_PATIENCE_S)
        return self._browsers

    def close(self) -> None:
        self._jobs.put(self._jobs.close)

    def _work(self) -> None:
        while not self._jobs.closed:
            with suppress(Exception):  # Whoever asked for it is told.
                self._jobs.do_next(wait=True)

    def _open(self) -> FieldReader | None:
        if not self.allowed:
            self._reader, self._last, self._try_s = None, None, -math.inf
        elif self._reader is None and self._clock.now_s() >= self._try_s:
            try:
                self._reader = self._machine.open_field_reader()
            except Exception:  # This desktop has no such interface. SignKeys is safe without.
                self._try_s = self._clock.now_s() + _RETRY_S
        return self._reader

    def _keep_up(self) -> None:
        try:
            if reader := self._open():
                reader.keep_up()
        except Exception:
            self._reader = None

    def _look(self) -> FieldReading:
        if (reader := self._open()) is None:
            self.extents = None
            return FieldReading(None, answered=self._last is None)
        before = self._last
        try:
            # A keystroke may land between two questions of one reading, so a change counts once it is read twice.
            for _ in range(_MOST_READINGS):
                last, self._last = self._last, reader.read()
                if self._last == last:
                    break
        except TimeoutError:
            return _NO_ANSWER
        except Exception:
            self._reader = None
            return _NO_ANSWER
        if self._last != before or self._clock.now_s() - self._located_s > _LOCATED_EVERY_S:
            self._jobs.put(lambda: self._locate(reader))  # No keystroke waits for it.
        return FieldReading(self._last)

    def _locate(self, reader: FieldReader) -> None:
        """The strip can do without, so no failure of this stops the typing."""
        extents, self._located_s = None, self._clock.now_s()
        with suppress(Exception):
            extents = reader.locate() if self._last else None
        self.extents = extents
