"""The marks that a letter can be given."""

import unicodedata
from enum import Enum


class Accent(Enum):
    """Each is a letter that has it."""

    ACUTE = "é"
    GRAVE = "è"
    HAT = "ê"
    TILDE = "ñ"
    DOTS = "ü"
    CEDILLA = "ç"
    RING = "å"
    CARON = "č"
    STROKE = "ø"


def with_accent(letter: str, accent: Accent) -> str | None:
    """In place of any that it has. None if there is no such letter."""
    plain = unicodedata.normalize("NFD", letter)[:1]
    if accent is Accent.STROKE:  # Unicode does not make these from parts.
        return dict(zip("oOlLdD", "øØłŁđĐ", strict=True)).get(plain)
    marked = unicodedata.normalize("NFC", plain + unicodedata.normalize("NFD", accent.value)[1])
    return marked if plain.isalpha() and len(marked) == 1 else None
