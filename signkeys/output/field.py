"""The seam between SignKeys and a system's accessibility interface."""

from typing import NamedTuple, Protocol

from signkeys.core.field import Field


class FieldReader(Protocol):
    def read(self) -> Field | None:
        """None where nothing reports itself. Raises `TimeoutError` if the application does not answer."""

    def keep_up(self) -> None:
        """Called now and then while nothing is to be read."""
        return


class FieldReading(NamedTuple):
    began_s: float
    field: Field | None
    answered: bool = True
