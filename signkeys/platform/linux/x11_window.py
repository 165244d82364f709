"""The window that has the focus on X11, and what runs in it."""

import io
import math
import os
import termios
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from Xlib import X, display, error

from signkeys.core.whereabouts import Box
from signkeys.output.applications import is_terminal
from signkeys.output.keyboard import Window

_LOCAL_MODES = 3
_TABS_EVERY_S = 3.0


class FocusedWindow:
    def __init__(self, connection: display.Display) -> None:
        self._display = connection
        self._focus: object = None
        self._window, self._process = Window(None), 0
        self._tabs: list[Path] = []
        self._tabs_s = -math.inf

    def now(self) -> Window:
        if (focus := self._display.get_input_focus().focus) != self._focus:
            self._focus, self._window, self._process = focus, Window(getattr(focus, "id", focus)), 0
            self._tabs, self._tabs_s = [], -math.inf
            with suppress(error.XError):  # It has just closed.
                self._identify(focus)
        if self._process and is_terminal(self._window.application) and time.monotonic() - self._tabs_s > _TABS_EVERY_S:
            self._tabs, self._tabs_s = _tabs_of(self._process), time.monotonic()
        return self._window._replace(at_a_password_prompt=any(map(_hides_a_line, self._tabs)), box=self._box())

    def _box(self) -> Box | None:
        if self._window.application:
            with suppress(error.XError):
                window = self._display.create_resource_object("window", self._window.identity)
                size = window.get_geometry()
                corner = size.root.translate_coords(window, 0, 0)
                return Box(corner.x, corner.y, size.width, size.height)
        return None

    def _identify(self, window: Any) -> None:
        """Some toolkits give the focus to a child of the window that has the class."""
        while not isinstance(window, int):
            if names := window.get_wm_class():
                process = window.get_full_property(self._display.get_atom("_NET_WM_PID"), X.AnyPropertyType)
                self._window, self._process = Window(window.id, names[-1]), process.value[0] if process else 0
                return
            window = window.query_tree().parent


def _tabs_of(terminal: int) -> list[Path]:
    """Each one's device."""
    tabs = []
    with suppress(psutil.Error):
        for child in psutil.Process(terminal).children():
            with suppress(OSError):
                tabs.append(Path(f"/proc/{child.pid}/fd/0").readlink())
    return [each for each in tabs if each.is_relative_to("/dev/pts")]


def _hides_a_line(tab: Path) -> bool:
    """Whether its program reads a whole line with no echo, as sudo does. Shells and editors, which switch the echo off
    too, read key by key."""
    with suppress(OSError, termios.error), io.FileIO(os.open(tab, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)) as line:
        return termios.tcgetattr(line)[_LOCAL_MODES] & (termios.ECHO | termios.ICANON) == termios.ICANON
    return False
