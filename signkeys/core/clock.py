"""The machine's time, for what waits on a device. The stages go by the frame's own."""

import time


class Clock:
    def now_s(self) -> float:
        return time.monotonic()

    def waited_s(self) -> float:
        """Runs while this thread is not working, and so also while the computer is asleep."""
        return time.time() - time.thread_time()

    def sleep(self, time_s: float) -> None:
        time.sleep(time_s)
