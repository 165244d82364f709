"""How the keyboards of X11, Windows and macOS know that the caret may have moved."""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable

from signkeys.output.keyboard import DesktopKeyboard

_CLOCK_SLACK_S = 0.05  # Idle timers are coarse, and count our own keystrokes.


class WatchfulKeyboard(DesktopKeyboard, ABC):
    def __init__(self) -> None:
        self._window = self._focused_window()
        self._known_input_s = time.monotonic()

    def disturbed(self) -> bool:
        """True after a change of window, or any use of the real mouse or keyboard.

        The idle timer tells of those without SignKeys listening to what anybody types.
        """
        window, input_s = self._focused_window(), time.monotonic() - self._idle_s()
        moved = window != self._window or input_s > self._known_input_s + _CLOCK_SLACK_S
        self._window, self._known_input_s = window, max(input_s, self._known_input_s)
        return moved

    def _struck(self) -> None:
        self._known_input_s = time.monotonic()

    @abstractmethod
    def _focused_window(self) -> Hashable: ...

    @abstractmethod
    def _idle_s(self) -> float:
        """Since the last input of any kind."""
