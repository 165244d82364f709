"""Which cameras there are, and which of them a setting means."""

import re
from collections import Counter

from signkeys.platform.current import SYSTEM

_DRIVER = 100  # OpenCV's index of a camera is its number, plus its driver's in hundreds.
_INFRARED = re.compile(r"\bIR\b|infrared", re.IGNORECASE)


def cameras() -> dict[str, list[int]]:
    """By name, OpenCV's index of the camera for each driver that has it, the better driver first.

    One that is for signing in by face comes last: its picture is grey, and may flash.
    """
    found, seen = dict[str, list[int]](), Counter[tuple[str, int]]()
    for camera in sorted(SYSTEM.list_cameras(), key=lambda each: (-(each.index // _DRIVER), each.index)):
        seen[twins := (camera.name, camera.index // _DRIVER)] += 1
        found.setdefault(camera.name + (f" {seen[twins]}" if seen[twins] > 1 else ""), []).append(camera.index)
    return dict(sorted(found.items(), key=lambda each: bool(_INFRARED.search(each[0]))))


def camera_number(source: str) -> int | None:
    number = re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", source)
    return int(number[1]) if number else None


def listed_camera(source: str) -> tuple[str, list[int]] | None:
    """The camera of that number or name, or else the first whose name holds it.

    0 is the first camera, whatever its number: one that is plugged in again may get another.
    """
    found, number = list(cameras().items()), camera_number(source)
    if number is None:
        found = [each for each in found if source.casefold() in each[0].casefold()]
        found.sort(key=lambda each: each[0] != source)
    elif source != "0":
        found = [(name, indices) for name, indices in found if number in (indices[0] % _DRIVER, *indices)]
    return next(iter(found), None)


def camera_indices(source: str) -> list[int]:
    """To try in turn. A number that is not listed may still open, and one that names its driver is taken as it is."""
    listed, number = listed_camera(source), camera_number(source)
    if number is not None and (listed is None or number >= _DRIVER):
        return [number]
    return listed[1] if listed else []
