"""The little of Wayland's wire format that asking a compositor something needs."""

import os
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_DISPLAY, _REGISTRY = 1, 2


class Wire:
    def __init__(self, heard: Callable[[int, int, bytes], None]) -> None:
        """`heard` is given the sender, number and body of each event. Every method raises `OSError`."""
        self.files: list[int] = []
        """The descriptors that have come with events."""
        self._heard, self._unread, self._last_id, self._awaited = heard, b"", _REGISTRY, 0
        self._offered: dict[bytes, bytes] = {}
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", ""))))
        self.send(_DISPLAY, 1, struct.pack("I", _REGISTRY))
        self.sync()

    def bind(self, interface: str) -> int:
        if (name := interface.encode() + b"\0") not in self._offered:
            raise ConnectionRefusedError
        padded = name + bytes(-len(name) % 4)
        return self.make(_REGISTRY, 0, self._offered[name] + struct.pack("I", len(name)) + padded + struct.pack("I", 1))

    def make(self, target: int, request: int, body: bytes = b"") -> int:
        """A request that ends in a new object, whose number this gives."""
        self._last_id += 1
        self.send(target, request, body + struct.pack("I", self._last_id))
        return self._last_id

    def send(self, target: int, request: int, body: bytes = b"") -> None:
        self._socket.sendall(struct.pack("II", target, (8 + len(body)) << 16 | request) + body)

    def sync(self) -> None:
        """Hears all that the requests so far have caused."""
        self._socket.settimeout(2)
        self._awaited = self.make(_DISPLAY, 0)
        while self._awaited:
            self._receive()
        self._socket.setblocking(False)

    def poll(self) -> None:
        with suppress(BlockingIOError):
            while True:
                self._receive()

    def close(self) -> None:
        self._socket.close()
        for file in self.files:
            os.close(file)

    def _receive(self) -> None:
        more, files, _, _ = socket.recv_fds(self._socket, 65536, 8)
        if not more:
            raise ConnectionResetError
        self._unread, self.files = self._unread + more, self.files + files
        while len(self._unread) >= 8:
            sender, word = struct.unpack_from("II", self._unread)
            if len(self._unread) < (size := word >> 16):
                return
            body, self._unread, event = self._unread[8:size], self._unread[size:], word & 0xFFFF
            if sender == self._awaited:
                self._awaited = 0
            elif sender == _REGISTRY and event == 0:
                self._offered[body[8 : 8 + struct.unpack_from("I", body, 4)[0]]] = body[:4]
            elif sender > _REGISTRY:
                self._heard(sender, event, body)
