"""Decides what each sign types: modes, capitals, spaces, corrections and suggestions.

Nothing that it sends is taken back unasked. So a space waits for the next word, which may be a comma, and a lone
"i" waits to learn whether it is a word.
"""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path

from signkeys.core.edits import Action, Edit, State, WindowKind
from signkeys.core.field import CONTEXT, Field, FieldKind, Refusal
from signkeys.core.keys import Key, Shortcut
from signkeys.core.own_word import OwnWord
from signkeys.core.signs import (
    FREE_DIGITS,
    NO_HOLDS,
    NUMBERS,
    SPACE,
    SPELLING,
    Alphabet,
    Command,
    Context,
    Held,
    Phrase,
    Rival,
    Sign,
    Spelled,
)
from signkeys.platform.current import SYSTEM
from signkeys.settings.model import Settings
from signkeys.text.accents import Accent, with_accent
from signkeys.text.draft import Draft, at_sentence_start
from signkeys.text.emojis import emojis_named
from signkeys.text.offers import offers
from signkeys.text.pager import Pager
from signkeys.text.pages import Entry, Mode, PageAction
from signkeys.text.suggestions import Suggester, Suggestion

_CLOSING = ",.?!:;"
_FIELD_MODES = {FieldKind.PASSWORD: Mode.PRIVATE, FieldKind.ADDRESS: Mode.LITERAL, FieldKind.NUMBER: Mode.NUMBERS}
_IN_PLACE = {Key.chord(SYSTEM.shortcuts[Shortcut.SAVE].modifiers, letter) for letter in "scbiu"}
"""Save, copy, bold, italic and underline come between two words, so the space goes on waiting."""
_LONGEST_WORD = 30


class Case(StrEnum):
    CAPITAL = auto()
    SMALL = "small letter"


class Composer:
    def __init__(self, settings: Settings, models: Path) -> None:
        self.settings, self._models, self._suggester = settings, models, Suggester(models)
        self.draft, self.pager = Draft(), Pager()
        self._modes: set[Mode] = set()
        self.case: Case | None = None
        self.waiting = ""
        """What is signed and not sent yet: a space or an "i"."""
        self.emoji_name: str | None = None
        """So far, while one is being spelled."""
        self._rivals: tuple[Rival, ...] = ()
        """Other readings of what was last spelled."""
        self._space_due = False
        self._picked = False
        """The last word was picked or is a word sign's, so it needs no correcting."""
        self._accepted: tuple[str, ...] = ()
        """What the accept sign has just typed, and then what it gives each time that it is signed again."""
        self._field = Field(None)
        self._refusal: Refusal | None = None
        self._field_mode: Mode | None = None
        """It is on only because of the field."""

    @property
    def modes(self) -> set[Mode]:
        return self._modes | self.pager.modes | ({Mode.EMOJI} if self.emoji_name is not None else set())

    @property
    def alphabet(self) -> Alphabet:
        numbers = Mode.NUMBERS in self._modes and self.pager.page is None and self.emoji_name is None
        return NUMBERS if numbers else SPELLING

    @property
    def accept_again(self) -> str:
        return "".join(self._accepted[1:2]).strip()

    def know(self, own_words: Sequence[OwnWord]) -> None:
        self._suggester = Suggester(self._models, own_words)

    def context(self, unsent: Sequence[Spelled] = ()) -> Context:
        """For reading the letters that follow those `unsent`."""
        pager, alphabet, naming = self.pager, self.alphabet, self.emoji_name
        letters = pager.idle and alphabet is SPELLING
        before = (self.draft.text + self.waiting if naming is None else naming) + _text_of(unsent)
        english = letters and self.settings.language_model and not self._literal
        may_pick = letters and (naming is not None or self._has_own_text)
        holds = pager.holds(alphabet is NUMBERS) if may_pick or pager.page or pager.modifiers else NO_HOLDS
        return Context(alphabet, letters, before if english else None, holds, pager.spelling)

    def suggestions(self, unsent: Sequence[Spelled] = ()) -> tuple[Suggestion, ...]:
        """For the text as it will be with the letters `unsent`. The accept sign takes the first."""
        if Mode.PRIVATE in self._modes or not self.pager.idle:
            return ()
        if self.emoji_name is not None:
            return emojis_named(self.emoji_name + _text_of(unsent))
        if Mode.NUMBERS in self._modes or not self._has_own_text:
            return ()
        more, english = self.waiting + _text_of(unsent), self.settings.suggestions and not self._literal
        letters, finished = more.rstrip(), more.endswith(SPACE)
        own = 0 if self._picked and not letters else len(self.draft.own + letters)
        rivals = unsent[-1].rivals if unsent else self._rivals
        found = offers(self._suggester, before := self.draft.text + letters, own, finished, rivals, english)
        return tuple(self._cased(each, before) for each in found)

    def compose(self, sign: Sign) -> list[Edit]:
        modes = self.modes - self._modes
        if (meaning := self.pager.meaning(sign)) is not None and not self._names_an_emoji(meaning):
            self._act_on(meaning)
        for mode in sorted(modes ^ (now := self.modes - self._modes)):
            self.draft.note(Action.MODE, f"{mode} {'on' if mode in now else 'off'}")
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
        self._drop_what_waits()
        self.emoji_name = None
        self.pager.focus_moved()

    def continue_word(self) -> None:
        """The hand was only hidden, and not lowered."""
        if self.waiting == SPACE:
            self.waiting, self._space_due = "", True

    def lapse(self) -> None:
        """The signer has stopped, so the keys and capital signs wait for their letter no longer."""
        self.case = None
        self.pager.lapse()

    def pause(self) -> None:
        """SignKeys sleeps or wakes, which ends a word as lowering the hand does."""
        if self._space_due and not self._literal and not self.draft.inside_word:
            self.waiting, self._space_due = SPACE, False
        self.forget()
        self.case = self.emoji_name = None
        self.pager.reset()

    def arrive(self, field: Field | None) -> list[Edit]:
        """The caret is somewhere new."""
        before, self._field = self._field, field or Field(None)
        if (before.identity, before.kind) != (self._field.identity, self._field.kind):
            if self._field_mode:
                self._flip(self._field_mode)
            wanted = _FIELD_MODES.get(self._field.kind)
            self._field_mode = wanted if wanted not in self._modes else None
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
        self._modes ^= {mode}
        self.draft.note(Action.MODE, f"{mode} {'on' if mode in self.modes else 'off'}")
        self._accepted = ()
        if mode is Mode.PRIVATE:  # Or the overlay would show the password afterwards.
            self.draft.forget()

    @property
    def _literal(self) -> bool:
        no_prose = self._field.kind in (FieldKind.NUMBER, FieldKind.BUTTON)
        return no_prose or bool(self._modes & {Mode.LITERAL, Mode.PRIVATE})

    @property
    def _automatic_capitals(self) -> bool:
        return self.settings.auto_capitals and not self._literal

    @property
    def _has_own_text(self) -> bool:
        """Until then nothing is suggested, so that no stray sign can type a word."""
        return bool(self.draft.own or self.waiting == "i")

    def _act_on(self, meaning: Sign | Entry) -> None:
        match meaning:
            case Spelled(" ", _, rivals):
                self._rivals = rivals or self._rivals
                self._blank()
            case Spelled(symbol, _, rivals):
                self._write(symbol)
                self._rivals = rivals
            case Held(symbol):
                self._pick(FREE_DIGITS.index(symbol))
            case Phrase(text):
                self._phrase(text)
            case Key():
                self._press(meaning)
            case Command():
                self._command(meaning)
            case Accent():
                self._accent(meaning)
            case Mode.EMOJI:
                self._send_lone_i()
                self.emoji_name = None if Mode.PRIVATE in self._modes else ""
            case Mode():
                self._send_lone_i()
                self.switch(meaning)
            case State():
                self._blank()
                self._send_lone_i()
                self.draft.note(Action.MODE, meaning)
            case WindowKind():
                self._send_lone_i()
                self.draft.note(Action.OPEN, meaning)
            case PageAction():
                if (last := self.waiting or self.draft.last_character).strip():
                    self._write(last.lower())
            case str():
                self._write(meaning)

    def _names_an_emoji(self, meaning: Sign | Entry) -> bool:
        """Any sign that does not, and picks none, gives the emoji up."""
        if (name := self.emoji_name) is None:
            return False
        letter = meaning.symbol if isinstance(meaning, Spelled) else meaning
        if type(letter) is str and (letter.isalpha() or letter in " '"):
            self.emoji_name = (name + letter).lstrip()[:_LONGEST_WORD]
        elif meaning is PageAction.REPEAT:
            self.emoji_name = name + name[-1:]
        elif meaning in (Command.BACKSPACE, Command.DELETE_WORD):
            self.emoji_name = name.rstrip()[:-1] if name and meaning == Command.BACKSPACE else None
        elif isinstance(meaning, Held) or meaning in (Command.ACCEPT, Command.ENTER):
            offered, at = self.suggestions(), FREE_DIGITS.index(meaning.symbol) if isinstance(meaning, Held) else 0
            if at < len(offered):
                self.emoji_name = None
                self._phrase(offered[at].text)
            else:
                self._refusal = Refusal.NO_SUGGESTION
        else:
            self.emoji_name = None
            return meaning == Key("esc")
        return True

    def _blank(self) -> None:
        if not self._literal:
            self._send_lone_i()
            if self._space_due and not self.draft.inside_word:
                self._end_word()

    def _end_word(self) -> None:
        self.waiting, self._space_due = SPACE, False
        self.draft.note(Action.WORD_END)

    def _phrase(self, text: str) -> None:
        """A word of its own. Only a plain word gets a sentence's capital: an address stays as it was taught."""
        self._send_lone_i()
        if not self._literal and (self._space_due or self.draft.own) and not self.draft.at_word_start:
            self.waiting = SPACE
        self._send_waiting(text[0])
        if re.match(r"[^\W\d_]+[,.?!']?(\s|\Z)", text) and self._wants_capital:
            text = text[0].upper() + text[1:]
        self.draft.type(text)
        self.case, self._space_due, self._accepted, self._picked = None, False, (), True
        if not self._literal:
            self._end_word()

    def _write(self, character: str) -> None:
        if character in f" '{_CLOSING}":
            self._send_lone_i()
        self._send_waiting(character)
        may_wait = self.case is None and self._automatic_capitals
        if character.isalpha():
            capital = character.upper() if self._wants_capital else ""
            character, self.case = capital if len(capital) == 1 else character, None
        if character == "i" and may_wait and self.draft.at_word_start:
            self.waiting = character
        else:
            self.draft.type(character)
        self._space_due, self._accepted, self._picked = character not in " ¿¡", (), False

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
        return Mode.CAPS_LOCK in self._modes or (self._automatic_capitals and at_sentence_start(self.draft.text))

    def _drop_what_waits(self) -> None:
        self.waiting, self._space_due, self._accepted, self._rivals = "", False, (), ()

    def _press(self, key: Key) -> None:
        self._send_lone_i()
        if pastes := key == SYSTEM.shortcuts[Shortcut.PASTE]:
            self._send_waiting("a")
        self.draft.press(key, in_place := key in _IN_PLACE)
        self._accepted = ()
        if not in_place:
            self._drop_what_waits()
            self._space_due = pastes

    def _accent(self, accent: Accent) -> None:
        letter = self.waiting.strip() or self.draft.own[-1:]
        if (marked := with_accent(letter, accent)) is None:
            self._refusal = Refusal.NO_ACCENT
        elif self.waiting == letter:
            self.waiting = ""
            self.draft.type(marked)
        else:
            self.draft.retype(letter, marked)
        self._accepted = ()

    def _command(self, command: Command) -> None:
        match command:
            case Command.CAPITAL:
                self.case = {None: Case.CAPITAL, Case.CAPITAL: Case.SMALL, Case.SMALL: None}[self.case]
            case Command.ENTER:
                self._press(Key.ENTER)
            case Command.BACKSPACE:
                # Whoever has just deleted a space does not want it back when they rest.
                self._space_due = not self.waiting and re.search(r"\S\S\Z", self.draft.own) is not None
                if not self.waiting:
                    self.draft.backspace()
                self.waiting, self._accepted, self._picked, self._rivals = "", (), False, ()
            case Command.DELETE_WORD:
                if self.waiting != "i":
                    self._refusal = None if self.draft.own else Refusal.NOT_OURS
                    self.draft.retype(re.findall(r"\S* *\Z", self.draft.own)[0], "")
                self._drop_what_waits()
            case Command.ACCEPT if self._accepted:
                self._replace(self._accepted[0], (*self._accepted[1:], self._accepted[0]))
            case Command.ACCEPT:
                self._pick(0, cycles=True)

    def _cased(self, suggestion: Suggestion, before: str) -> Suggestion:
        text = suggestion.text
        if Mode.CAPS_LOCK in self._modes and not suggestion.verbatim:
            text = text.upper()
        elif suggestion.follows and (
            self.case is Case.CAPITAL or (self._automatic_capitals and at_sentence_start(before + SPACE))
        ):
            text = text[0].upper() + text[1:]
        return suggestion._replace(text=text)

    def _pick(self, at: int, cycles: bool = False) -> None:
        """If it `cycles`, the accept sign goes on to the next suggestion, and at last back to what was spelled."""
        if at >= len(offered := self.suggestions()):
            self._refusal = Refusal.NO_SUGGESTION if cycles or offered else None
            return
        if self.waiting == "i":
            self._send_waiting("a")
        word = self.draft.word
        old = max((each.replaces or word for each in (offered if cycles else offered[at : at + 1])), key=len)
        lead = old + SPACE * (self.draft.last_character != SPACE)
        texts = [(lead if each.follows else old.removesuffix(each.replaces or word)) + each.text for each in offered]
        self._replace(old, (*texts, old) if cycles else texts[at : at + 1])

    def _replace(self, old: str, texts: Sequence[str]) -> None:
        """With the first of these. The others are for the accept sign."""
        self.draft.retype(old, texts[0])
        self._drop_what_waits()
        self._accepted = tuple(texts) if len(texts) > 1 and self.draft.own.endswith(texts[0]) else ()
        self.case, self._picked = None, True
        if not (self._literal or self.draft.last_character == SPACE):
            self._end_word()


def _text_of(letters: Sequence[Spelled]) -> str:
    return "".join(each.symbol for each in letters)
