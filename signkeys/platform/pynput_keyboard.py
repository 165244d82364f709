"""What the pynput keyboards of X11 and Windows share."""

from abc import abstractmethod
from contextlib import ExitStack
from typing import Any

from pynput import keyboard

from signkeys.core.keys import Key
from signkeys.output.keyboard import DesktopKeyboard


class PynputKeyboard(DesktopKeyboard):
    def __init__(self, controller: keyboard.Controller) -> None:
        self._controller = controller

    def type(self, text: str) -> None:
        self._let_go_of_modifiers()
        for character in text:
            self._strike(*self._keys_for(character))

    def press(self, key: Key) -> None:
        self._let_go_of_modifiers()
        last = self._keys_in_a_shortcut(key.name) if key.prints else [_named(key.name)]
        self._strike(*dict.fromkeys([*map(_named, key.modifiers), *last]))

    def _strike(self, *keys: Any) -> None:
        with ExitStack() as releases:
            releases.callback(self._flush)
            for key in keys:
                releases.callback(self._controller.release, key)
                self._controller.press(key)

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

    def _keys_in_a_shortcut(self, character: str) -> list[Any]:
        return self._keys_for(character)

    @abstractmethod
    def _flush(self) -> None:
        """Sends what the controller has queued, all at once, so that even a kill leaves no key down."""

    @abstractmethod
    def _keys_for(self, character: str) -> list[Any]:
        """The keys that type this character when pressed together, modifiers first."""


def _named(name: str) -> keyboard.Key:
    return keyboard.Key[name.replace("-", "_").replace("super", "cmd")]
