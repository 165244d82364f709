"""Progress bars, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    return track(items, description.ljust(34), total, console=Console(stderr=True), refresh_per_second=2)
