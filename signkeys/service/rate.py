"""How many new pictures a second SignKeys gets to read."""

from collections import deque
from itertools import islice

_MEASURED_S, _LEAST_MEASURED_S = 3.0, 0.9
_TOO_FEW_FPS = 9.5  # With fewer, a fluent signer's letters fall between them.
SLOWED = "The camera has slowed down, as cameras do in dim light. Add light, or quick letters may be missed."


def too_slow(fps: float | None) -> str:
    """The problem, if it is one."""
    if fps is None or fps >= _TOO_FEW_FPS:
        return ""
    read = f"{fps:.0f} pictures a second are" if fps >= 1.5 else "one picture a second is"
    return f"Only {read} read, too few for quick spelling. Add light, or close other programs."


class FrameRate:
    def __init__(self) -> None:
        self.fps: float | None = None
        self.problem = ""
        """Only once it has lasted."""
        self._frames: deque[tuple[float, bool]] = deque()

    def count(self, time_s: float, new: bool) -> None:
        self._frames.append((time_s, new))
        if not new:  # This may be the start of a freeze, which is another problem.
            return
        while len(self._frames) > 2 and time_s - self._frames[1][0] >= _MEASURED_S:
            self._frames.popleft()
        if (span_s := time_s - self._frames[0][0]) >= _LEAST_MEASURED_S:
            self.fps = sum(new for _, new in islice(self._frames, 1, None)) / span_s
        # The words stay as they are while it lasts, or they would be logged and announced at every frame.
        if span_s >= _MEASURED_S:
            self.problem = too_slow(self.fps) and (self.problem or too_slow(self.fps))

    def pause(self) -> None:
        """Frames are being skipped on purpose."""
        self._frames.clear()
