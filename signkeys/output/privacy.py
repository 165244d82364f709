"""Remembers which fields hold a password, for the times when they no longer say so."""

import math
from collections import deque
from dataclasses import replace

from signkeys.core.field import DOT, Caret, Field, FieldKind

_REMEMBERED = 20
_LINGERS_S = 15.0


class Privacy:
    def __init__(self) -> None:
        self._passwords: deque[object] = deque(maxlen=_REMEMBERED)
        self._last_in_one_s = -math.inf

    def screened(self, field: Field | None, now_s: float) -> Field | None:
        """A password that a page has been asked to show is still one, and is read as dots."""
        if field is None:
            return None
        names = [each for each in (field.identity, field.slot) if each is not None]
        if field.kind is not FieldKind.PASSWORD and not any(each in self._passwords for each in names):
            if field.caret:
                self.leave()
            return field
        self._passwords.extend(each for each in names if each not in self._passwords)
        self._last_in_one_s = now_s
        dots = field.caret and Caret(*(DOT * len(each) for each in vars(field.caret).values()))
        return replace(field, kind=FieldKind.PASSWORD, caret=dots)

    def lingers(self, now_s: float) -> bool:
        """The focus has gone from a password to no other text, as to the button that shows it. The signer may well
        spell on."""
        return now_s - self._last_in_one_s < _LINGERS_S

    def leave(self) -> None:
        self._last_in_one_s = -math.inf
