"""Whether a video file holds all that its container says, which OpenCV does not tell."""

from collections.abc import Callable, Iterator
from os import SEEK_END
from pathlib import Path
from typing import BinaryIO

_MATROSKA, _ASF = bytes.fromhex("1a45dfa3"), bytes.fromhex("3026b275")
_SEGMENT, _CLUSTER = bytes.fromhex("18538067"), bytes.fromhex("1f43b675")
_MP4_STARTS = b"ftyp", b"moov", b"wide", b"mdat"
_FLV_HEADER, _FLV_TAGS = 13, (8, 9, 18)

Sizes = tuple[int, int]
"""Of a chunk in bytes: how far it claims to reach, and how far on the next begins, which may be inside it. That is 0
where there is no chunk."""


def may_lack_pictures(path: Path) -> bool:
    """Of a video whose pictures end before its stated length, which in most containers is the longest track's."""
    with path.open("rb") as file:
        start = file.read(8)
        if start.startswith(_MATROSKA):
            return None in _chunks(file, _matroska_element)
        if start.startswith(_ASF):
            return None in _chunks(file, _asf_object)
        if start.startswith(b"FLV"):
            return None in _chunks(file, _flv_tag, _FLV_HEADER)
        if start.endswith(_MP4_STARTS):  # It counts its pictures, as AVI does, unless it is in fragments.
            boxes = {head and head[4:8] for head in _chunks(file, _mp4_box)}
            return None in boxes or b"moof" not in boxes
    return start.startswith(b"RIFF")  # MPEG and Ogg state no length, so it was measured at the file's end.


def _chunks(file: BinaryIO, measure: Callable[[bytes], Sizes], at: int = 0) -> Iterator[bytes | None]:
    """The first bytes of each, and None where the chain breaks or runs past the end."""
    size = file.seek(0, SEEK_END)
    while at < size:
        file.seek(at)
        reach, step = measure(head := file.read(24).ljust(24, b"\0"))
        if not step or at + reach > size:
            yield None
            return
        yield head
        at += step


def _matroska_element(head: bytes) -> Sizes:
    """Its name and its length each tell their own width by their leading zeros."""
    name_width = 9 - head[0].bit_length()
    length_width = 9 - head[name_width].bit_length()
    if name_width > 4 or length_width > 8:
        return 0, 0
    header, unknown = name_width + length_width, (1 << 7 * length_width) - 1
    length = int.from_bytes(head[name_width:header]) & unknown
    reach = header + (0 if length == unknown else length)
    return reach, header if head[:name_width] in (_SEGMENT, _CLUSTER) else reach


def _mp4_box(head: bytes) -> Sizes:
    length = int.from_bytes(head[:4])
    length = int.from_bytes(head[8:16]) if length == 1 else length
    return length, length


def _asf_object(head: bytes) -> Sizes:
    length = int.from_bytes(head[16:], "little")
    return length, length


def _flv_tag(head: bytes) -> Sizes:
    length = 15 + int.from_bytes(head[1:4]) if head[0] in _FLV_TAGS else 0
    return length, length
