"""Keystrokes on X11, through XTest, on whichever layout is active at that moment."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any

from pynput import keyboard
from Xlib import X, display, error
from Xlib.ext import xtest

from signkeys.core.errors import NoDisplayError, SignKeysError
from signkeys.core.keys import Key, Modifier
from signkeys.output.keyboard import Window
from signkeys.platform.linux.input_method import InputMethod
from signkeys.platform.linux.wayland_keyboard import UNICODE_KEYSYMS, keysym_of
from signkeys.platform.linux.x11_filters import KeyFilters
from signkeys.platform.linux.x11_grab import KeyboardGrab
from signkeys.platform.linux.x11_presses import PressCounter
from signkeys.platform.linux.x11_window import FocusedWindow
from signkeys.platform.pynput_keyboard import PynputKeyboard

_SHORTCUT_MASK = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask
_GROUP_SHIFT = 13  # Where the active layout's number is in a state mask.
# Applications look a key up in their own time, so a key that we lend a character is left alone this long
# before its first press, and after its last.
_NEW_KEY_S, _OLD_KEY_S = 0.05, 1.0
_SWITCHER_S = 0.15


@dataclass
class _Loan:
    keysym: int
    used_s: float


class _Keycode(keyboard.KeyCode):
    """A key by its place on the keyboard. pynput's `vk` is a keysym, which it looks up in a stale table."""


class _Controller(keyboard.Controller):
    """Uses XTest for every key, since xterm and others ignore the XSendEvent that pynput types text with.

    Nothing is sent before `sync`, so a press and its release leave together, even if we are then killed.
    """

    def __init__(self, connection: display.Display, filters: KeyFilters, presses: PressCounter) -> None:
        super().__init__()
        super().__del__()  # Closes pynput's own connection.
        self._connection, self._filters, self._presses = connection, filters, presses

    def __del__(self) -> None:
        """The connection is the keyboard's to close."""

    def _handle(self, key: keyboard.KeyCode, is_press: bool) -> None:
        keycode = key.vk if isinstance(key, _Keycode) else self._connection.keysym_to_keycode(key.vk)
        self._filters.lift()
        xtest.fake_input(self._connection, X.KeyPress if is_press else X.KeyRelease, keycode)
        self._presses.own[keycode] += is_press


def _needs_display(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except (error.ConnectionClosedError, error.DisplayError, ConnectionError):
            raise NoDisplayError("The display has closed, so there is nothing to type into.") from None

    return guarded


class X11Keyboard(PynputKeyboard):
    @_needs_display
    def __init__(self) -> None:
        self._display = display.Display()
        self._grab, self._focused = KeyboardGrab(self._display), FocusedWindow(self._display)
        self._filters, self._presses, self._input_method = KeyFilters(self._display), PressCounter(), InputMethod()
        self._converts = False
        self._borrowed: dict[int, _Loan] = {}
        super().__init__(_Controller(self._display, self._filters, self._presses))

    @_needs_display
    def press(self, key: Key) -> None:
        super().press(key)
        if key.name == "tab" and {*key.modifiers} & {Modifier.ALT, Modifier.SUPER}:
            # A window manager may open its switcher too late to see the modifier go up, and then waits for a release.
            # Keeping the modifier down instead would leave it stuck if we were killed meanwhile.
            time.sleep(_SWITCHER_S)
            self._strike(keyboard.Key.shift)

    @_needs_display
    def window(self) -> Window:
        """The service looks for a lock only twice a second. Until then it is a new window each time."""
        return Window(object()) if self._grab.is_a_lock() else self._focused.now()

    @_needs_display
    def presses(self) -> int:
        return self._presses.count()

    @property
    @_needs_display
    def pointer_px(self) -> tuple[float, float]:
        pointer = self._display.screen().root.query_pointer()
        return pointer.root_x, pointer.root_y

    @_needs_display
    def type(self, text: str) -> None:
        self._let_go_of_modifiers()
        self._converts = self._input_method.converts()
        with self._caps_lock_off():
            super().type(text)

    def close(self) -> None:
        self._input_method.close()
        try:
            self._presses.close()
            self._keymap()
            for keycode in self._borrowed:
                self._put(X.NoSymbol, keycode)
            self._display.close()
        except error.ConnectionClosedError:
            pass  # The borrowed keys went with the display.

    def _keys_for(self, character: str) -> list[Any]:
        """An input method goes by a key's place or by its usual keysym, and lets through one that has neither."""
        if self._converts:
            return [_Keycode(vk=self._borrow(UNICODE_KEYSYMS + ord(character), self._keymap()))]
        return self._keys_in_a_shortcut(character)

    def _keys_in_a_shortcut(self, character: str) -> list[Any]:
        keysym = keysym_of(character)
        group = self._state() >> _GROUP_SHIFT & 3
        keymap = self._keymap()
        # Only the plain and shifted levels of the first two layouts have fixed places in this table.
        for level, modifiers in enumerate([[], [keyboard.Key.shift]] if group < 2 else []):
            for keycode, keysyms in keymap.items():
                if keysyms[2 * group + level] == keysym and keycode not in self._borrowed and not _on_keypad(keysyms):
                    return [*modifiers, _Keycode(vk=keycode)]
        return [_Keycode(vk=self._borrow(keysym, keymap))]

    def _keymap(self) -> dict[int, Any]:
        """Each key's keysyms. Also forgets the loans that a change of layout has ended."""
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        keymap = dict(enumerate(self._display.get_keyboard_mapping(first, last - first + 1), first))
        self._borrowed = {code: loan for code, loan in self._borrowed.items() if keymap[code][0] == loan.keysym}
        return keymap

    def _borrow(self, keysym: int, keymap: dict[int, Any]) -> int:
        """An unused key that now types this keysym, which spares us AltGr, dead keys and non-Latin layouts."""
        for code, loan in self._borrowed.items():
            if loan.keysym == keysym:
                loan.used_s = time.monotonic()
                return code
        unused = [code for code, keysyms in reversed(keymap.items()) if not any(keysyms) and code > 8]
        if not unused and not self._borrowed:
            raise SignKeysError("The keyboard layout lacks a character and has no unused key to put it on.")
        keycode = unused[0] if unused else min(self._borrowed, key=lambda code: self._borrowed[code].used_s)
        self._put(keysym, keycode)
        time.sleep(_NEW_KEY_S)
        return keycode

    def _put(self, keysym: int, keycode: int) -> None:
        if loan := self._borrowed.get(keycode):
            time.sleep(max(0.0, loan.used_s + _OLD_KEY_S - time.monotonic()))
        self._display.change_keyboard_mapping(keycode, [(keysym, keysym)])
        self._display.sync()
        self._borrowed[keycode] = _Loan(keysym, time.monotonic())

    @contextmanager
    def _caps_lock_off(self) -> Iterator[None]:
        locked = self._state() & X.LockMask
        keys = [_Keycode(vk=self._display.get_modifier_mapping()[X.LockMapIndex][0])] if locked else []
        self._strike(*keys)
        try:
            yield
        finally:
            self._strike(*keys)

    def _held_modifiers(self) -> list[Any]:
        if not self._state() & _SHORTCUT_MASK:
            return []
        down, mapping = self._display.query_keymap(), self._display.get_modifier_mapping()
        codes = {code for bit, codes in enumerate(mapping) if _SHORTCUT_MASK >> bit & 1 for code in codes if code}
        return [_Keycode(vk=code) for code in codes if down[code // 8] >> code % 8 & 1]

    def _let_go_of_modifiers(self) -> None:
        super()._let_go_of_modifiers()
        if self._state() & _SHORTCUT_MASK & ~(X.ShiftMask | X.Mod5Mask):
            raise SignKeysError("Sticky Keys holds Ctrl, Alt or Super, so nothing is typed. Press it to release it.")

    def _state(self) -> int:
        return int(self._display.screen().root.query_pointer().mask)

    def _flush(self) -> None:
        self._filters.restore()
        self._display.sync()


def _on_keypad(keysyms: Any) -> bool:
    """What these keys type depends on Num Lock."""
    return any(0xFF80 <= keysym <= 0xFFBD for keysym in keysyms)
