"""The global hotkey. It is grabbed from X11, so SignKeys sees no other key."""

import os
import select
import threading
from collections.abc import Callable

from Xlib import XK, X, display, error

from signkeys.core.errors import SignKeysError
from signkeys.platform.system import hotkey_parts, hotkey_taken

_MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "super": X.Mod4Mask}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_REPEAT_MS = 700  # Longer than the wait before a held key repeats.


def listen(hotkey: str, pressed: Callable[[], object]) -> Callable[[], None]:
    if os.environ.get("WAYLAND_DISPLAY"):  # There, the desktop's own shortcuts run `signkeys toggle`.
        return lambda: None
    try:
        return _grab(hotkey, pressed)
    except (error.ConnectionClosedError, error.DisplayError, ConnectionError):
        return lambda: None  # The keyboard reports that.


def _grab(hotkey: str, pressed: Callable[[], object]) -> Callable[[], None]:
    mask, key = hotkey_parts(hotkey, _MASKS)
    connection, refusal = display.Display(), error.CatchError()
    code = connection.keysym_to_keycode(XK.string_to_keysym(key if len(key) == 1 else key.upper()))
    for locks in _LOCKS if code else ():
        connection.screen().root.grab_key(code, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, refusal)
    connection.sync()
    if refusal.get_error() or not code:
        connection.close()
        raise hotkey_taken(hotkey) if code else SignKeysError(f"This keyboard layout lacks the hotkey {hotkey}.")
    stopped = threading.Event()

    def wait() -> None:
        last_ms = -_REPEAT_MS
        try:
            while not stopped.is_set():
                select.select([connection], [], [], 0.3)
                for event in [connection.next_event() for _ in range(connection.pending_events())]:
                    if event.type == X.KeyPress:
                        connection.ungrab_keyboard(X.CurrentTime)  # Or it would pass for a lock while it is held.
                        connection.flush()
                        if abs(event.time - last_ms) > _REPEAT_MS:
                            pressed()
                        last_ms = event.time
            connection.close()
        except (error.ConnectionClosedError, OSError):
            pass  # The keyboard reports that.

    def stop() -> None:
        stopped.set()
        thread.join(1)

    thread = threading.Thread(target=wait, name="hotkey", daemon=True)
    thread.start()
    return stop
