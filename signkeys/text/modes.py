"""The modes that the signer has switched on, and the one that the field has."""

from signkeys.core.field import FieldKind
from signkeys.core.focus import Focus
from signkeys.text.pages import Mode

_OF_FIELDS = {
    FieldKind.PASSWORD: Mode.PRIVATE,
    FieldKind.ADDRESS: Mode.LITERAL,
    FieldKind.TERMINAL: Mode.LITERAL,
    FieldKind.NUMBER: Mode.NUMBERS,
}


class Modes:
    def __init__(self) -> None:
        self.focus = Focus()
        self._signed: set[Mode] = set()
        self._of_field: set[Mode] = set()

    @property
    def on(self) -> set[Mode]:
        return self._signed | self._of_field | ({Mode.PRIVATE} if self.focus.secret else set())

    @property
    def private(self) -> bool:
        """Nothing is shown or spoken."""
        return Mode.PRIVATE in self.on

    @property
    def literal(self) -> bool:
        """Nothing is typed but what is signed. A field that is secret only until it answers may well be prose."""
        no_prose = self.focus.kind in (FieldKind.NUMBER, FieldKind.BUTTON)
        return no_prose or bool((self._signed | self._of_field) & {Mode.LITERAL, Mode.PRIVATE})

    def follow(self, focus: Focus) -> None:
        if (focus.control, focus.kind) != (self.focus.control, self.focus.kind):
            self._of_field = {_OF_FIELDS[focus.kind]} if focus.kind in _OF_FIELDS else set()
        self.focus = focus

    def switch(self, mode: Mode) -> None:
        """A signer who switches on, from habit, what the field has switched on already does not want it off."""
        self._signed ^= {mode}
        if mode not in self._signed and mode is not Mode.PRIVATE:
            self._of_field.discard(mode)
