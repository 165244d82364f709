"""The desktop's keyboard, kept open. While it cannot type, keystrokes are dropped and the reason is known."""

import time
from collections.abc import Callable
from contextlib import suppress

from signkeys.decoding.events import Key
from signkeys.errors import NoDisplayError, RefusedError, SignKeysError
from signkeys.output.keyboard import Keyboard

_RETRY_S = 2.0


class Typist:
    def __init__(self, open_keyboard: Callable[[], Keyboard]) -> None:
        self.held_back = False
        """One of our own windows has the focus, where a space would press a button."""
        self._open = open_keyboard
        self._keyboard: Keyboard | None = None
        self._problem, self._try_s, self._dropped = "", 0.0, False

    @property
    def focus_trusted_s(self) -> float:
        return self._keyboard.focus_trusted_s if self._keyboard else 0.0

    def check(self) -> None:
        """Opens the keyboard if it is due, and asks what is in its way."""
        if self._keyboard is None and time.monotonic() >= self._try_s:
            self._guarded(lambda: setattr(self, "_keyboard", self._open()))
        if self._keyboard:
            self._problem = self._keyboard.obstacle()

    def ask_again(self) -> None:
        self._try_s = 0.0

    def type(self, text: str) -> None:
        self._send(lambda keyboard: keyboard.type(text))

    def press(self, key: Key) -> None:
        self._send(lambda keyboard: keyboard.press(key))

    def disturbed(self) -> bool:
        dropped, self._dropped = self._dropped, False
        return self._keyboard is None or self._keyboard.disturbed() or dropped

    def obstacle(self) -> str:
        return self._problem

    def close(self) -> None:
        keyboard, self._keyboard = self._keyboard, None
        if keyboard:
            with suppress(SignKeysError, OSError):
                keyboard.close()

    def _send(self, strike: Callable[[Keyboard], None]) -> None:
        keyboard = self._keyboard
        # Once one keystroke of a sign is lost, a later one could delete what SignKeys did not type.
        if keyboard is None or self._problem or self.held_back or self._dropped:
            self._dropped = True
        else:
            self._guarded(lambda: strike(keyboard))

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except NoDisplayError:
            raise
        except SignKeysError as error:
            self.close()
            self._problem, self._dropped = str(error), True
            self._try_s = float("inf") if isinstance(error, RefusedError) else time.monotonic() + _RETRY_S
