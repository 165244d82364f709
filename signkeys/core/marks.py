"""What was read, letter by letter, against what was signed."""

from typing import NamedTuple

from rapidfuzz.distance import Levenshtein


class Mark(NamedTuple):
    signed: str
    """Empty for a stray letter."""
    read: str
    """Empty for a missing one."""

    @property
    def right(self) -> bool:
        return self.signed == self.read


def marked(signed: str, read: str) -> list[Mark]:
    marks: list[Mark] = []
    for _, start, end, read_start, read_end in Levenshtein.opcodes(signed, read).as_list():
        wanted, got = list(signed[start:end]), list(read[read_start:read_end])
        marks += map(Mark, wanted or [""] * len(got), got or [""] * len(wanted))
    return marks
