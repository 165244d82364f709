"""Whether another X11 program has taken all keystrokes for itself, as a lock screen does."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from Xlib import X, display, error

from signkeys.platform.system import OVERLAY_TITLE, STRIP_TITLE

_COVERED_SHARE = 0.5  # Of all the screens together.


class KeyboardGrab:
    def __init__(self, connection: display.Display) -> None:
        self._display, self._root = connection, connection.screen().root
        # The server refuses an unmapped window's grab whatever happens, so asking disturbs no application.
        self._probe = self._root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        self._focus: Any = None
        self._diverted = False

    def is_a_lock(self) -> bool:
        """Menus grab the keyboard too, but show a small window. A virtual machine grabs it for the focused one,
        and a window manager during a drag."""
        self._follow_the_focus()
        if self._probe.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) != X.AlreadyGrabbed:
            self._diverted = False
            return False
        screen, areas = self._root.get_geometry(), list(self._popup_areas())
        dragging = self._root.query_pointer().mask & X.Button1Mask
        return sum(areas) > _COVERED_SHARE * screen.width * screen.height or (
            self._diverted and not areas and not dragging
        )

    def _follow_the_focus(self) -> None:
        focus = self._display.get_input_focus().focus
        for event in [self._display.next_event() for _ in range(self._display.pending_events())]:
            if event.type in (X.FocusIn, X.FocusOut) and event.mode == X.NotifyGrab:
                self._diverted = event.type == X.FocusOut
        if focus != self._focus and not isinstance(focus, int):
            if self._focus:
                self._focus.change_attributes(event_mask=0, onerror=error.CatchError())
            focus.change_attributes(event_mask=X.FocusChangeMask, onerror=error.CatchError())
            self._focus, self._diverted = focus, False

    def _popup_areas(self) -> Iterator[int]:
        """Of the windows that are shown past the window manager, our own aside."""
        for window in self._root.query_tree().children:
            with suppress(error.XError):  # It has just closed.
                state = window.get_attributes()
                if state.override_redirect and state.map_state == X.IsViewable and state.win_class == X.InputOutput:
                    size = window.get_geometry()
                    if min(size.width, size.height) > 1 and window.get_wm_name() not in (OVERLAY_TITLE, STRIP_TITLE):
                        yield size.width * size.height
