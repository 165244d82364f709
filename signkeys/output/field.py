"""The seam between SignKeys and a system's accessibility interface."""

from typing import NamedTuple, Protocol

from signkeys.core.field import Field


class FieldReader(Protocol):
    def read(self) -> Field | None:
        """None where nothing reports itself. Raises `TimeoutError` if the application does not answer."""

    def insert(self, text: str) -> bool:
        """At the caret, with no keystroke. False if the field allows no such thing."""
        return False

    def keep_up(self) -> None:
        """Called now and then while nothing is to be read."""
        return


class FieldReading(NamedTuple):
    began_s: float
    field: Field | None
    answered: bool = True
