"""Where windows are shown: X11, or Wayland."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from Xlib import display, error

from signkeys.core.errors import NoDisplayError

NO_DISPLAY = "There is no display to type into. Start SignKeys on a desktop, with DISPLAY or WAYLAND_DISPLAY set."


def qt_platform() -> str:
    """X11 even under Wayland, where a window may neither stay on top nor choose its place."""
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return "offscreen"
    try:
        display.Display().close()
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        if not os.environ.get("WAYLAND_DISPLAY"):
            raise NoDisplayError(NO_DISPLAY) from None
        return "wayland"
    return "xcb"


def keep_unfocused(title: str, sticky: bool) -> None:
    """sway gives every new window the focus, unless a rule of its own says not to. This lasts until it reloads."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    if not folder or not os.environ.get("WAYLAND_DISPLAY"):
        return
    window = f'[title="^{title}$"]'
    rules = [f"no_focus {window}", f"for_window {window} floating enable"]
    rules += [f"for_window {window} {each}" for each in ("sticky enable", "move position 70 ppt 5 ppt") if sticky]
    for socket in Path(folder).glob("sway-ipc.*.sock"):
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(["swaymsg", "--quiet", "--socket", socket, "; ".join(rules)], capture_output=True, timeout=2)
