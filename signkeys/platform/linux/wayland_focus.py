"""Which window has the focus, on the wlroots desktops that tell: sway, Hyprland, labwc and their kind.

This speaks the little of Wayland's wire format that the foreign-toplevel protocol needs. Titles are passed over.
"""

import os
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_MANAGER = b"zwlr_foreign_toplevel_manager_v1\0"
_DISPLAY, _REGISTRY, _LISTED, _WINDOWS, _READY = range(1, 6)  # The objects that we make, in order.
_STATE, _CLOSED, _DESTROY, _ACTIVATED = 4, 6, 7, 2


class WaylandFocus:
    def __init__(self) -> None:
        """Raises `OSError` where the desktop does not tell."""
        self._unread, self._active, self._name, self._synced = b"", set[int](), b"", 0
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", ""))))
        self._send(_DISPLAY, 1, struct.pack("I", _REGISTRY))
        self._sync(_LISTED)
        if not self._name:
            raise ConnectionRefusedError
        self._send(_REGISTRY, 0, self._name + struct.pack("I36sII", len(_MANAGER), _MANAGER, 1, _WINDOWS))
        self._sync(_READY)

    def window(self) -> int | None:
        """None while no window has it, as under a lock screen."""
        with suppress(BlockingIOError):
            while True:
                self._receive()
        return max(self._active, default=None)

    def _sync(self, callback: int) -> None:
        self._send(_DISPLAY, 0, struct.pack("I", callback))
        self._socket.settimeout(2)
        while self._synced != callback:
            self._receive()
        self._socket.setblocking(False)

    def _send(self, target: int, request: int, body: bytes = b"") -> None:
        self._socket.sendall(struct.pack("II", target, (8 + len(body)) << 16 | request) + body)

    def _receive(self) -> None:
        if not (more := self._socket.recv(65536)):
            raise ConnectionResetError
        self._unread += more
        while len(self._unread) >= 8:
            sender, word = struct.unpack_from("II", self._unread)
            if len(self._unread) < (size := word >> 16):
                return
            body, self._unread = self._unread[8:size], self._unread[size:]
            self._heard(sender, word & 0xFFFF, body)

    def _heard(self, sender: int, event: int, body: bytes) -> None:
        if sender in (_LISTED, _READY):
            self._synced = sender
        elif sender == _REGISTRY and body[8:].startswith(_MANAGER):
            self._name = body[:4]
        elif sender > _READY and event in (_STATE, _CLOSED):
            self._active.discard(sender)
            if event == _CLOSED:
                self._send(sender, _DESTROY)
            elif (_ACTIVATED,) in struct.iter_unpack("I", body[4:]):
                self._active.add(sender)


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
