"""What the pynput keyboards of X11, Windows and macOS share."""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable
from contextlib import ExitStack
from typing import Any

from pynput import keyboard

from signkeys.core.edits import Key
from signkeys.output.keyboard import DesktopKeyboard

_CLOCK_SLACK_S = 0.05  # Idle timers are coarse, and count our own keystrokes.


class PynputKeyboard(DesktopKeyboard, ABC):
    def __init__(self, controller: keyboard.Controller) -> None:
        self._controller = controller
        self._window = self._focused_window()
        self._known_input_s = time.monotonic()

    def type(self, text: str) -> None:
        self._let_go_of_modifiers()
        for character in text:
            self._strike(*self._keys_for(character))

    def press(self, key: Key) -> None:
        self._let_go_of_modifiers()
        self._strike(*(keyboard.Key[name] for name in key.value.split("+")))

    def disturbed(self) -> bool:
        """True after a change of window, or any use of the real mouse or keyboard.

        The idle timer tells of those without SignKeys listening to what anybody types.
        """
        window, input_s = self._focused_window(), time.monotonic() - self._idle_s()
        moved = window != self._window or input_s > self._known_input_s + _CLOCK_SLACK_S
        self._window, self._known_input_s = window, max(input_s, self._known_input_s)
        return moved

    def _strike(self, *keys: Any) -> None:
        with ExitStack() as releases:
            releases.callback(self._flush)
            for key in keys:
                releases.callback(self._controller.release, key)
                self._controller.press(key)
        self._known_input_s = time.monotonic()

    def _let_go_of_modifiers(self) -> None:
        """A real Ctrl, Alt, Super or Shift that is held counts as released from here on.

        Pressing it again afterwards could leave it stuck. Ctrl is tapped around the release, since a lone Alt
        or Super would open a menu.
        """
        if held := self._held_modifiers():
            self._controller.press(keyboard.Key.ctrl_l)
            for key in (*held, keyboard.Key.ctrl_l):
                self._controller.release(key)
            self._flush()

    def _held_modifiers(self) -> list[Any]:
        return []

    def _flush(self) -> None:
        """Send what the controller has queued, where it queues."""

    @abstractmethod
    def _keys_for(self, character: str) -> list[Any]:
        """The keys that type this character when pressed together, modifiers first."""

    @abstractmethod
    def _focused_window(self) -> Hashable: ...

    @abstractmethod
    def _idle_s(self) -> float:
        """Since the last input of any kind."""
