"""Decides what each sign types: modes, capitals, spaces, corrections and suggestions.

Nothing that it sends is taken back unasked. So a space waits for the next word, which may be a comma, and a lone
"i" waits to learn whether it is a word.
"""

import re
from enum import StrEnum, auto
from pathlib import Path

from signkeys.core.edits import Action, Edit, Key
from signkeys.core.field import CONTEXT, Field, FieldKind, Refusal
from signkeys.core.signs import NUMBERS, SPACE, SPELLING, Alphabet, Command, Context, Phrase, Sign, Spelled
from signkeys.settings.model import Settings
from signkeys.text.draft import Draft
from signkeys.text.pages import FIRST_PAGE, SECOND_PAGE, Entry, Mode, Page, PageAction
from signkeys.text.suggestions import suggest

_CLOSING = ",.?!:;"
_FIELD_MODES = {FieldKind.PASSWORD: Mode.PRIVATE, FieldKind.ADDRESS: Mode.LITERAL, FieldKind.NUMBER: Mode.NUMBERS}


class Case(StrEnum):
    CAPITAL = auto()
    SMALL = "small letter"


class Composer:
    def __init__(self, settings: Settings, models: Path) -> None:
        self.settings, self._models = settings, models
        self.draft = Draft()
        self.modes: set[Mode] = set()
        self.page: Page | None = None
        """The page that the next letter is looked up in, after the keys sign."""
        self.case: Case | None = None
        self.waiting = ""
        """What is signed and not sent yet: a space or an "i"."""
        self._space_due = False
        self._accepted: tuple[str, ...] = ()
        self._field = Field(None)
        self._refusal: Refusal | None = None
        self._field_mode: Mode | None = None
        """It is on only because of the field."""

    @property
    def alphabet(self) -> Alphabet:
        return NUMBERS if Mode.NUMBERS in self.modes and self.page is None else SPELLING

    def context(self, unsent: str = "") -> Context:
        """For reading the letters that follow those `unsent`."""
        spelling = self.page is None and Mode.NUMBERS not in self.modes
        english = spelling and self.settings.language_model and not self._literal
        return Context(self.alphabet, spelling, self.draft.word + self.waiting + unsent if english else None)

    def suggestions(self, unsent: str = "") -> tuple[str, ...]:
        """For the word as it will be with the letters `unsent`. The accept sign takes the first."""
        if self._accepted and not unsent:
            return self._accepted[1:]
        if not self.settings.suggestions or self._literal or Mode.NUMBERS in self.modes:
            return ()
        text = self.draft.word + self.waiting + unsent
        return suggest(text.rstrip().rpartition(SPACE)[2], text.endswith(SPACE), self._models)

    def compose(self, sign: Sign) -> list[Edit]:
        match sign:
            case Spelled(" "):
                self._blank()
            case Spelled(symbol):
                self._spelled(symbol)
            case Phrase(text):
                self._phrase(text)
            case Key():
                self._press(sign)
            case Command():
                self._command(sign)
        return self.draft.edits()

    def finish(self) -> list[Edit]:
        """No letter is going to follow."""
        self._send_lone_i()
        return self.draft.edits()

    def forget(self) -> None:
        """It can no longer be told that the focus has stayed, so nothing typed so far is ours to change."""
        self.draft.forget()
        self._accepted = ()

    def abandon(self) -> None:
        """The focus or the caret has moved, so what waits belongs to another place."""
        self.draft.forget(self.waiting)
        if not self._field.caret:
            self.draft.inside_word = False
        self.waiting, self._space_due, self._accepted = "", False, ()

    def continue_word(self) -> None:
        """The hand was only hidden, and not lowered."""
        if self.waiting == SPACE:
            self.waiting, self._space_due = "", True

    def lapse(self) -> None:
        """The signer has stopped, so the keys and capital signs wait for their letter no longer."""
        self.page = self.case = None

    def pause(self) -> None:
        """SignKeys sleeps or wakes, which ends a word as lowering the hand does."""
        if self._space_due and not self._literal and not self.draft.inside_word:
            self.waiting, self._space_due = SPACE, False
        self.forget()
        self.lapse()

    def arrive(self, field: Field | None) -> list[Edit]:
        """The caret is somewhere new."""
        before, self._field = self._field, field or Field(None)
        if (before.identity, before.kind) != (self._field.identity, self._field.kind):
            if self._field_mode:
                self._flip(self._field_mode)
            wanted = _FIELD_MODES.get(self._field.kind)
            self._field_mode = wanted if wanted not in self.modes else None
            if self._field_mode:
                self._flip(self._field_mode)
                self.abandon()
        if (caret := self._field.caret) and not (self.draft.own or self.waiting):
            self.draft.place("\n" * (len(caret.before) < CONTEXT) + caret.before, caret.after, caret.selected)
        return self.draft.edits()

    def switch(self, mode: Mode) -> None:
        """A signer who switches on, from habit, what the field has switched on already does not want it off."""
        if mode is self._field_mode:
            self._field_mode = None
        elif mode is Mode.PRIVATE and self._field.kind is FieldKind.PASSWORD:
            self._field_mode = mode
        else:
            self._flip(mode)

    def take_refusal(self) -> Refusal | None:
        refusal, self._refusal = self._refusal, None
        return refusal

    def _flip(self, mode: Mode) -> None:
        self.modes ^= {mode}
        self.draft.note(Action.MODE, f"{mode} {'on' if mode in self.modes else 'off'}")
        self._accepted = ()
        if mode is Mode.PRIVATE:  # Or the overlay would show the password afterwards.
            self.draft.forget()

    @property
    def _literal(self) -> bool:
        no_prose = self._field.kind in (FieldKind.NUMBER, FieldKind.BUTTON)
        return no_prose or bool(self.modes & {Mode.LITERAL, Mode.PRIVATE})

    @property
    def _automatic_capitals(self) -> bool:
        return self.settings.auto_capitals and not self._literal

    def _spelled(self, symbol: str) -> None:
        if self.page is None:
            self._write(symbol)
        elif symbol in self.page:
            entry, self.page = self.page[symbol], None
            self._from_page(entry)

    def _blank(self) -> None:
        # A learner may well rest between the keys sign and its letter.
        if self.page is None and not self._literal:
            self._send_lone_i()
            if self._space_due and not self.draft.inside_word:
                self._end_word()

    def _end_word(self) -> None:
        self.waiting, self._space_due = SPACE, False
        self.draft.note(Action.WORD_END)

    def _phrase(self, text: str) -> None:
        """A word of its own. Only a plain word gets a sentence's capital: an address stays as it was taught."""
        self.page = None
        self._send_lone_i()
        if not self._literal and (self._space_due or self.draft.own) and not self.draft.at_word_start:
            self.waiting = SPACE
        self._send_waiting(text[0])
        if re.match(r"[^\W\d_]+[,.?!']?(\s|\Z)", text) and self._wants_capital:
            text = text[0].upper() + text[1:]
        self.draft.type(text)
        self.case, self._space_due, self._accepted = None, False, ()
        if not self._literal:
            self._end_word()

    def _write(self, character: str) -> None:
        if character in f" '{_CLOSING}":
            self._send_lone_i()
        self._send_waiting(character)
        may_wait = self.case is None and self._automatic_capitals
        if character.isalpha():
            character, self.case = character.upper() if self._wants_capital else character, None
        if character == "i" and may_wait and self.draft.at_word_start:
            self.waiting = character
        else:
            self.draft.type(character)
        self._space_due, self._accepted = character != SPACE, ()

    def _send_waiting(self, following: str) -> None:
        waiting, self.waiting = self.waiting, ""
        if waiting and not (waiting == SPACE and following in SPACE + _CLOSING):
            self.draft.type(waiting)

    def _send_lone_i(self) -> None:
        if self.waiting == "i":
            self.waiting = ""
            self.draft.type("I")

    @property
    def _wants_capital(self) -> bool:
        if self.case:
            return self.case is Case.CAPITAL
        return Mode.CAPS_LOCK in self.modes or (self._automatic_capitals and self.draft.at_sentence_start)

    def _from_page(self, entry: Entry) -> None:
        if entry is PageAction.MORE:
            self.page = SECOND_PAGE
        elif entry is PageAction.REPEAT:
            if (last := self.waiting or self.draft.last_character).strip():
                self._write(last.lower())
        elif isinstance(entry, Mode):
            self.switch(entry)
        elif isinstance(entry, Key):
            self._press(entry)
        else:
            self._write(entry)

    def _press(self, key: Key) -> None:
        self._send_lone_i()
        self.draft.press(key)
        self.waiting, self._space_due, self._accepted = "", False, ()

    def _command(self, command: Command) -> None:
        page, self.page = self.page, None
        match command:
            case Command.KEYS:
                self.page = None if page else FIRST_PAGE
            case Command.CAPITAL if page:
                self._send_lone_i()
                self.switch(Mode.PRIVATE)
            case Command.CAPITAL:
                self.case = {None: Case.CAPITAL, Case.CAPITAL: Case.SMALL, Case.SMALL: None}[self.case]
            case Command.ENTER:
                self._press(Key.ENTER)
            case Command.BACKSPACE:
                # Whoever has just deleted a space does not want it back when they rest.
                self._space_due = not self.waiting and re.search(r"\S\S\Z", self.draft.own) is not None
                if not self.waiting:
                    self.draft.backspace()
                self.waiting, self._accepted = "", ()
            case Command.DELETE_WORD:
                if self.waiting != "i":
                    self._refusal = None if self.draft.own else Refusal.NOT_OURS
                    self.draft.retype(re.findall(r"\S* *\Z", self.draft.own)[0], "")
                self.waiting, self._space_due, self._accepted = "", False, ()
            case Command.ACCEPT:
                self._accept()

    def _accept(self) -> None:
        """Signed again at once, it goes on to the next suggestion, and at last back to what was spelled."""
        word = self.draft.word
        if offered := self.suggestions():
            self.draft.retype(word, offered[0])
            self._accepted = (*offered, word)
            self._end_word()
        else:
            self._refusal = Refusal.NO_SUGGESTION
