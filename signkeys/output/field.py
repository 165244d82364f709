"""The seam between SignKeys and a system's accessibility interface."""

from typing import NamedTuple, Protocol

from signkeys.core.field import Field
from signkeys.core.whereabouts import Extents


class FieldReader(Protocol):
    def read(self) -> Field | None:
        """None where nothing reports itself. Raises `TimeoutError` if the application does not answer."""

    def locate(self) -> Extents | None:
        """Of the field that was read last, if it takes text."""
        return None

    def insert(self, text: str) -> bool:
        """At the caret, with no keystroke. False if the field allows no such thing."""
        return False

    def unread_browsers(self) -> tuple[str, ...]:
        """Those that are running and report nothing, by name."""
        return ()

    def keep_up(self) -> None:
        """Called now and then while nothing is to be read."""
        return


class FieldReading(NamedTuple):
    field: Field | None
    answered: bool = True


class Fields(Protocol):
    """A `FieldReader` that never fails, and never waits long."""

    def look(self) -> FieldReading:
        """It begins after this call."""

    def insert(self, text: str) -> bool: ...

    def unread_browsers(self) -> tuple[str, ...]: ...
