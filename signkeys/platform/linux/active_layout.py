"""Which layout is active on GNOME and KDE. Wayland tells only the focused window."""

import os
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse

from signkeys.platform.linux.bus import call
from signkeys.platform.linux.layouts import Layout, layout_in, layout_named
from signkeys.platform.linux.portal import PORTAL
from signkeys.platform.linux.wayland_wire import Wire
from signkeys.platform.system import do_nothing

_SETTINGS, _INPUT_SOURCES = PORTAL.with_interface("org.freedesktop.portal.Settings"), "org.gnome.desktop.input-sources"
_KDE = DBusAddress("/Layouts", "org.kde.keyboard", "org.kde.KeyboardLayouts")
_GET_KEYBOARD = 1


def gnomes_layout(bus: Any) -> Layout:
    """As the shell picks it: the most recently chosen of those that are still set up. Empty if it is unknown."""
    with suppress(OSError, DBusErrorResponse):
        sources, recent, per_window = (
            call(bus, _SETTINGS, "Read", "ss", _INPUT_SOURCES, key)[0][1][1]
            for key in ("sources", "mru-sources", "per-window")
        )
        kind, name = next((each for each in (*recent, *sources) if each in sources), ("", ""))
        if kind == "xkb" and not (per_window and len(sources) > 1):
            return layout_named(name)
    return {}


def kdes_layouts(bus: Any) -> tuple[Layout, Layout] | None:
    """The active one and the first. KDE does not name their variants, so they come from its keymap."""
    with suppress(OSError, DBusErrorResponse):
        keymap = _keymap(tuple(call(bus, _KDE, "getLayoutsList")[0]))
        return layout_in(keymap, call(bus, _KDE, "getLayout")[0]), layout_in(keymap, 0)
    return None


@lru_cache(maxsize=1)
def _keymap(_layouts: object) -> bytes:
    with closing(Wire(do_nothing)) as wire:
        wire.make(wire.bind("wl_seat"), _GET_KEYBOARD)
        wire.sync()
        return b"".join(os.pread(file, os.fstat(file).st_size, 0) for file in wire.files[-1:])
