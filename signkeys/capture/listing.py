"""Which cameras there are, and which of them a setting means."""

import re
from collections import Counter

from signkeys.platform.current import SYSTEM

_DRIVER = 100  # OpenCV's index of a camera is its number, plus its driver's in hundreds.
_INFRARED = re.compile(r"\bIR\b|infrared", re.IGNORECASE)


def cameras() -> dict[str, int]:
    """OpenCV's index of each, by name, with the likeliest to face the signer first.

    One that is for signing in by face comes last: its picture is grey, and may flash.
    """
    found, seen = dict[str, int](), Counter[str]()
    for camera in sorted(SYSTEM.list_cameras(), key=lambda each: (SYSTEM.camera_rank(each), each.index)):
        seen[camera.name] += 1
        found[camera.name + (f" {seen[camera.name]}" if seen[camera.name] > 1 else "")] = camera.index
    return dict(sorted(found.items(), key=lambda each: bool(_INFRARED.search(each[0]))))


def driver_of(index: int) -> int:
    return index - index % _DRIVER


def camera_number(source: str) -> int | None:
    number = re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", source)
    return int(number[1]) if number else None


def listed_camera(source: str) -> tuple[str, int] | None:
    """The camera of that number or name, or else the first whose name holds it.

    0 is the first camera, whatever its number: one that is plugged in again may get another.
    """
    found, number = list(cameras().items()), camera_number(source)
    if number is None:
        found = [each for each in found if source.casefold() in each[0].casefold()]
        found.sort(key=lambda each: each[0] != source)
    elif source != "0":
        found = [(name, index) for name, index in found if number in (index % _DRIVER, index)]
    return next(iter(found), None)


def camera_index(source: str) -> int | None:
    """A number that is not listed may still open."""
    listed = listed_camera(source)
    return listed[1] if listed else camera_number(source)
