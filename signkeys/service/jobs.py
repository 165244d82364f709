"""Work that any thread may ask for, and one thread does."""

import queue
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")


class JobQueue:
    def __init__(self) -> None:
        self.closed = False
        self._jobs: queue.SimpleQueue[tuple[Callable[[], object], Future]] = queue.SimpleQueue()

    def put(self, job: Callable[[], Result]) -> Future[Result]:
        """Every job is answered, if only by being cancelled. One that its asker cancels in time is never done."""
        self._jobs.put((job, answer := Future[Result]()))
        if self.closed:
            self.close()
        return answer

    def do_next(self, wait: bool = False) -> bool:
        """False if there is none. What the job raises goes to its asker, and is raised here too."""
        if self._jobs.empty() and not wait:
            return False
        job, answer = self._jobs.get()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(job())
            except Exception as error:
                answer.set_exception(error)
                raise
        return True

    def close(self) -> None:
        self.closed = True
        with suppress(queue.Empty):
            while True:
                self._jobs.get_nowait()[1].cancel()
