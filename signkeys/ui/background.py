"""Work that would freeze a window."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from signkeys.service.jobs import JobQueue, Result
from signkeys.ui.widgets import complaining


class Background(Generic[Result]):
    """Does one thing at a time on another thread, and hands its result to `done` on the window's own."""

    def __init__(self, window: QWidget, done: Callable[[Result], None]) -> None:
        self._window, self._done, self._timer = window, done, QTimer(window, interval=50)
        self._answer: Future[Result] | None = None
        self._timer.timeout.connect(lambda: self.finish() if self._answer and self._answer.done() else None)

    @property
    def working(self) -> bool:
        return self._answer is not None

    def start(self, work: Callable[[], Result]) -> None:
        jobs = JobQueue()

        def run() -> None:
            with suppress(Exception):  # The answer has it.
                jobs.do_next()

        self._answer = jobs.put(work)
        threading.Thread(target=run, daemon=True).start()
        self._timer.start()

    def finish(self) -> None:
        """Waits, if need be."""
        answer, self._answer = self._answer, None
        self._timer.stop()
        if answer:
            with complaining(self._window):
                self._done(answer.result())
