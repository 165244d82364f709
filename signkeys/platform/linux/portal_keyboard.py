"""Keystrokes on GNOME and KDE under Wayland.

GNOME, and KDE before 6.5, type a character only if the active layout has it, and give no error otherwise. That KDE
also looks for its key in the first layout, whichever is active, so there SignKeys finds the key itself.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from signkeys.core.keys import Key, Modifier
from signkeys.core.refusal import Refusal
from signkeys.platform.linux.active_layout import gnomes_layout, kdes_layouts
from signkeys.platform.linux.layouts import Layout
from signkeys.platform.linux.portal import PortalSession
from signkeys.platform.linux.wayland_keyboard import WaylandKeyboard, keysym_of

_SWITCH_LAYOUT = "This desktop lets SignKeys type only what the keyboard layout has. Switch to one with Latin letters."
_CAPS_LOCK = 0xFFE5
_PLACES = {Modifier.CTRL: 29, Modifier.ALT: 56, Modifier.SHIFT: 42, Modifier.SUPER: 125}
# GNOME passes each key through IBus, and modifiers straight on. Without a pause they land on the wrong key.
_THROUGH_IBUS_S = 0.08
_LEDS = Path("/sys/class/leds")


class PortalKeyboard(WaylandKeyboard):
    def __init__(self) -> None:
        super().__init__()
        self._session = PortalSession()
        self._layout: Layout = {}
        """Empty if it is unknown."""
        self._kdes_first: Layout = {}

    def type(self, text: str) -> None:
        self._read_the_layout()
        with self._caps_lock_off():
            for character in text:
                # Or an accent would cost its letter.
                plain = unicodedata.normalize("NFD", character)[0]
                self._strike(plain if character not in self._layout and plain in self._layout else character)

    def risk(self, text: str) -> Refusal | None:
        return Refusal.NOT_IN_LAYOUT if self._lacks(text) else super().risk(text)

    def obstacle(self) -> str:
        self._session.check()
        self._read_the_layout()
        return _SWITCH_LAYOUT if self._lacks("aeiou") else ""

    def press(self, key: Key) -> None:
        self._strike(key.name, key.modifiers)

    def close(self) -> None:
        super().close()
        self._session.close()

    def _lacks(self, text: str) -> bool:
        return not (set(text) <= self._layout.keys() if self._layout else text.isascii())

    def _strike(self, name: str, held: tuple[Modifier, ...] = ()) -> None:
        if (chord := self._layout.get(name)) and self._kdes_first:
            self._session.strike(*dict.fromkeys([*map(_PLACES.__getitem__, held), *chord.keys]), by_place=True)
        elif name not in self._kdes_first:  # Or it would come out as what the active layout has there.
            plain = len(chord.keys) == 1 if chord else name.islower() or name == " "
            keysyms = *map(keysym_of, held), chord.keysym if chord else keysym_of(name)
            self._session.strike(*keysyms, pause_s=0 if plain and not held else _THROUGH_IBUS_S)

    def _read_the_layout(self) -> None:
        bus = self._session.bus
        self._layout, self._kdes_first = kdes_layouts(bus) or (gnomes_layout(bus), {})

    @contextmanager
    def _caps_lock_off(self) -> Iterator[None]:
        """The keyboard's lamp is the only sign of Caps Lock that a window without focus gets."""
        locked = any(lamp.read_bytes().strip() != b"0" for lamp in _LEDS.glob("*::capslock/brightness"))
        self._session.strike(*[_CAPS_LOCK] * locked)
        yield
        self._session.strike(*[_CAPS_LOCK] * locked)
