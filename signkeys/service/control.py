"""The channel on which a second `signkeys` talks to the running one.

It is a Unix socket in a private folder, or a named pipe. Both ends prove that they can read a key that only
this user can, and what passes is a short piece of JSON each way, never a pickle.
"""

import json
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from enum import StrEnum
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener, answer_challenge, deliver_challenge
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from signkeys.core.edits import WindowKind
from signkeys.core.errors import SignKeysError
from signkeys.platform.current import SYSTEM
from signkeys.service.jobs import Result
from signkeys.service.log import Stage
from signkeys.settings.store import state_folder, write_privately

_LONGEST_BYTES, _ANSWER_S, _PATIENCE_S = 4096, 8, 12


class Ask(StrEnum):
    TOGGLE = "toggle"
    REPORT = "report"


class WindowRequest(NamedTuple):
    kind: WindowKind
    profile: str = ""
    text: str = ""
    command: bool = False


Request = Ask | WindowRequest
_REQUEST = TypeAdapter[Request](Request)


def _address_file() -> Path:
    return state_folder() / "control.json"


class ControlChannel:
    def __init__(self) -> None:
        """Only for the SignKeys that has claimed to be the one."""
        try:
            self._listener, self._key = Listener(), secrets.token_bytes(32)
            address = {"address": self._listener.address, "key": self._key.hex()}
            write_privately(_address_file(), json.dumps(address).encode())
        except (OSError, SignKeysError):
            raise SignKeysError(f"{state_folder()} cannot be written, so `signkeys toggle` will not work.") from None

    def serve(self, answer: Callable[[Request], str]) -> None:
        def converse(connection: Connection) -> None:
            with connection, suppress(OSError, EOFError, AuthenticationError, AssertionError):
                deliver_challenge(connection, self._key)
                answer_challenge(connection, self._key)
                request = connection.recv_bytes(_LONGEST_BYTES)
                try:
                    reply = True, answer(_REQUEST.validate_json(request))
                except Exception as error:
                    reply = False, str(error) if isinstance(error, SignKeysError) else Stage.REQUEST.failed
                connection.send_bytes(json.dumps(reply).encode())

        def accept() -> None:
            with suppress(OSError):  # It has been closed.
                while True:
                    threading.Thread(target=converse, args=[self._listener.accept()], daemon=True).start()

        threading.Thread(target=accept, name="control", daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            _address_file().unlink()
        self._listener.close()


def awaited(answer: Future[Result]) -> Result:
    """A request that is not taken up in time is withdrawn, so that it cannot take effect later."""
    with suppress(TimeoutError, CancelledError):
        answer.exception(_ANSWER_S)
    if answer.cancel():
        raise SignKeysError("SignKeys is busy or closing, so nothing was done. Try again.")
    return answer.result()


def ask(request: Request) -> str:
    """The running service's answer."""
    with suppress(OSError, EOFError, ValueError, AuthenticationError):
        stored = json.loads(_address_file().read_bytes())
        with Client(stored["address"]) as connection:
            if connection.poll(_PATIENCE_S):
                answer_challenge(connection, bytes.fromhex(stored["key"]))
                deliver_challenge(connection, bytes.fromhex(stored["key"]))
                connection.send_bytes(_REQUEST.dump_json(request))
                done, words = json.loads(connection.recv_bytes() if connection.poll(_PATIENCE_S) else b"")
                if not done:
                    raise SignKeysError(words)
                return str(words)
    running = SYSTEM.claim_instance() is None
    raise SignKeysError(
        "SignKeys is running already, but does not answer." if running else "SignKeys is not running. Start it first."
    )
