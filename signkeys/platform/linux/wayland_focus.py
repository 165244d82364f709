"""Which window has the focus, on the wlroots desktops that tell: sway, Hyprland, labwc and their kind."""

import struct
from collections.abc import Callable

from signkeys.platform.linux.wayland_wire import Wire

_STATE, _CLOSED, _DESTROY, _ACTIVATED = 4, 6, 7, 2


class WaylandFocus:
    def __init__(self) -> None:
        """Raises `OSError` where the desktop does not tell. Titles are passed over."""
        self._active, self._wire = set[int](), Wire(self._heard)
        self._wire.bind("zwlr_foreign_toplevel_manager_v1")
        self._wire.sync()

    def window(self) -> int | None:
        """None while no window has it, as under a lock screen."""
        self._wire.poll()
        return max(self._active, default=None)

    def _heard(self, window: int, event: int, body: bytes) -> None:
        if event in (_STATE, _CLOSED):
            self._active.discard(window)
            if event == _CLOSED:
                self._wire.send(window, _DESTROY)
            elif (_ACTIVATED,) in struct.iter_unpack("I", body[4:]):
                self._active.add(window)


def watch_focus() -> Callable[[], int | None]:
    """Where the desktop does not tell, or has gone, it is always the one window."""
    try:
        focus = WaylandFocus()
    except OSError:
        return int

    def window() -> int | None:
        try:
            return focus.window()
        except OSError:
            return 0

    return window
