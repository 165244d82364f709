"""A word that the signer has added to the suggestions, or a text with a short form."""

import unicodedata
from typing import Protocol


class OwnWord(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def short(self) -> str:
        """What is spelled to be offered `text`. Empty for a word."""


def letters_of(word: str) -> str:
    """As it is spelled with no capital, accent or apostrophe."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.lower())))
