"""Which window has the focus, on the wlroots desktops that tell: sway, Hyprland, labwc and their kind."""

import struct
from collections.abc import Callable

from signkeys.output.keyboard import Window
from signkeys.platform.linux.wayland_wire import Wire

_APP_ID, _STATE, _CLOSED, _DESTROY, _ACTIVATED = 1, 4, 6, 7, 2


class WaylandFocus:
    def __init__(self) -> None:
        """Raises `OSError` where the desktop does not tell. Titles are passed over."""
        self._applications: dict[int, str] = {}
        self._active, self._wire = set[int](), Wire(self._heard)
        self._wire.bind("zwlr_foreign_toplevel_manager_v1")
        self._wire.sync()

    def window(self) -> Window:
        """Its identity is None while no window has it, as under a lock screen."""
        self._wire.poll()
        active = max(self._active, default=None)
        return Window(active, self._applications.get(active or 0, ""))

    def _heard(self, window: int, event: int, body: bytes) -> None:
        if event == _APP_ID:
            self._applications[window] = body[4:].partition(b"\0")[0].decode(errors="replace")
        elif event in (_STATE, _CLOSED):
            self._active.discard(window)
            if event == _CLOSED:
                self._applications.pop(window, None)
                self._wire.send(window, _DESTROY)
            elif (_ACTIVATED,) in struct.iter_unpack("I", body[4:]):
                self._active.add(window)


def watch_focus() -> Callable[[], Window | None]:
    """Where the desktop does not tell, or has gone, that gives None."""
    try:
        focus = WaylandFocus()
    except OSError:
        return lambda: None

    def window() -> Window | None:
        try:
            return focus.window()
        except OSError:
            return None

    return window
