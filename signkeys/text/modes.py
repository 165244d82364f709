"""The modes that the signer has switched on, how long each lasts, and the one that the field has.

docs/developers/typing.md has the table of `Term`.
"""

from enum import Enum, auto

from signkeys.core.field import FieldKind
from signkeys.core.focus import Access, Focus
from signkeys.core.keys import Key
from signkeys.text.pages import Mode

_OF_FIELDS = {
    FieldKind.PASSWORD: Mode.PRIVATE,
    FieldKind.ADDRESS: Mode.LITERAL,
    FieldKind.TERMINAL: Mode.LITERAL,
    FieldKind.NUMBER: Mode.NUMBERS,
}
_LEAVING = (Key.ENTER, Key.TAB, Key.SHIFT_TAB)


class Term(Enum):
    WAITING = auto()
    """Nothing has been typed in it yet, so the signer may still be on the way to its field."""
    IN_USE = auto()
    LOCKED = auto()


class Modes:
    def __init__(self) -> None:
        self.focus = Focus()
        self._signed: dict[Mode, Term] = {}
        self._of_field: set[Mode] = set()
        self._last_key: Key | None = None
        """Unless something has been typed since."""
        self._number_just_ended = False

    @property
    def on(self) -> set[Mode]:
        return {*self._signed, *self._of_field} | ({Mode.PRIVATE} if self.focus.secret else set())

    @property
    def locked(self) -> set[Mode]:
        return {mode for mode, term in self._signed.items() if term is Term.LOCKED}

    @property
    def private(self) -> bool:
        """Nothing is shown or spoken."""
        return Mode.PRIVATE in self.on

    @property
    def literal(self) -> bool:
        """Nothing is typed but what is signed. A field that is secret only until it answers may well be prose."""
        no_prose = self.focus.kind in (FieldKind.NUMBER, FieldKind.BUTTON)
        return no_prose or bool({*self._signed, *self._of_field} & {Mode.LITERAL, Mode.PRIVATE})

    def follow(self, focus: Focus) -> None:
        before, self.focus = self.focus, focus
        if (focus.control, focus.kind) != (before.control, before.kind):
            self._of_field = {_OF_FIELDS[focus.kind]} if focus.kind in _OF_FIELDS else set()
        moved, another = focus.moves != before.moves, focus.control != before.control
        # A form that moves on by itself, as between the digits of a code, has left no field. Where nothing can be
        # read, any click may have.
        if (another and (moved or self._last_key)) or (moved and focus.access is not Access.READABLE):
            self._end(private_too=focus.access is Access.READABLE or focus.control[0] != before.control[0])

    def switch(self, mode: Mode) -> bool:
        """False if the sign was taken for the end of a number that had just ended by itself."""
        term, by_habit = self._signed.get(mode), mode is Mode.NUMBERS and self._number_just_ended
        self._number_just_ended = False
        if term is Term.WAITING:
            self._signed[mode] = Term.LOCKED
        elif term:
            self.unlock(mode)
        elif not by_habit:
            # A signer who switches on, from habit, what the field has switched on already does not want it off.
            self._signed[mode] = Term.IN_USE if mode in self._of_field else Term.WAITING
        return not by_habit

    def lock(self, mode: Mode) -> None:
        self._signed[mode] = Term.LOCKED

    def unlock(self, mode: Mode) -> None:
        """And end it. Only a password's field keeps its own."""
        self._signed.pop(mode, None)
        self._of_field -= {mode} - {Mode.PRIVATE}

    def typed(self) -> None:
        self._signed |= {mode: Term.IN_USE for mode, term in self._signed.items() if term is Term.WAITING}
        self._last_key, self._number_just_ended = None, False

    def word_ended(self) -> None:
        if self._signed.get(Mode.NUMBERS) is Term.IN_USE and Mode.NUMBERS not in self._of_field:
            del self._signed[Mode.NUMBERS]
            self._number_just_ended = True

    def pressed(self, key: Key) -> None:
        """Where nothing can be read, Enter or Tab may lead to the same password again."""
        if key.name.isdigit():
            self.typed()
        self.word_ended()
        self._last_key = key
        if key in _LEAVING:
            self._end(private_too=self.focus.access is Access.READABLE)

    def pause(self) -> None:
        """Standby may come in the middle of a password."""
        self._end(private_too=self._last_key == Key.ENTER, terms=(Term.WAITING, Term.IN_USE))

    def _end(self, private_too: bool, terms: tuple[Term, ...] = (Term.IN_USE,)) -> None:
        self._number_just_ended = False
        for mode, term in list(self._signed.items()):
            if term in terms and (mode is not Mode.PRIVATE or (private_too and term is Term.IN_USE)):
                del self._signed[mode]
