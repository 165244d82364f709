"""A word that the signer has added to the suggestions, or a text with a short form."""

import re
import unicodedata
from typing import Protocol

_MARKED = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .+)?")
_OTHERS = {"þ": "th", "ð": "d", "ŋ": "ng", "ə": "e"}


class OwnWord(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def short(self) -> str:
        """What is spelled to be offered `text`. Empty for a word."""


def letters_of(word: str) -> str:
    """As it is spelled with no capital, accent or apostrophe: "bjorn" for Bjørn, and "strasse" for Straße."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.casefold())))
    return letters if letters.isascii() else "".join(map(_plain, letters))


def _plain(letter: str) -> str:
    """Unicode takes no stroke or ligature apart, but its names do."""
    named = _MARKED.fullmatch(unicodedata.name(letter, ""))
    return named[1].lower() if named else _OTHERS.get(letter, letter)
