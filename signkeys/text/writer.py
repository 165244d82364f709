"""Writes characters and words into the draft, with their spaces and capitals, and decides when they are sent.

A space waits for the next word, which may be a comma. A word waits whole where it could not be changed once it is
sent, and where it may be the ending of a word that is there already.
"""

import re
from enum import Enum, StrEnum, auto

from signkeys.core.edits import Action
from signkeys.core.field import FieldKind
from signkeys.core.keys import IN_PLACE_LETTERS, Key, Shortcut
from signkeys.core.signs import CLOSING, SPACE
from signkeys.decoding.language_model import LanguageModel
from signkeys.platform.current import SYSTEM
from signkeys.text.draft import WORD_STARTS_AFTER, Draft, at_sentence_start, with_a_capital
from signkeys.text.modes import Modes
from signkeys.text.pages import Mode

_IN_PLACE = {Key.chord(SYSTEM.shortcuts[Shortcut.SAVE].modifiers, letter) for letter in IN_PLACE_LETTERS}
"""These come between two words, so the space goes on waiting."""
_AFTER_A_CLAUSE = re.compile(rf"""([{CLOSING})]|\S")\Z""")


def takes_a_space(text: str, following: str) -> bool:
    """After the mark that ends this text. A full stop may be inside "p.m.", a comma inside a number, and any mark
    that follows a slash inside an address."""
    if not (text.endswith((",", "?", "!")) and following.isalnum()):
        return False
    return "/" not in text.split()[-1] and not (following + text[-2:-1]).isdigit()


class Case(StrEnum):
    CAPITAL = auto()
    SMALL = "small letter"


class Gap(Enum):
    """What goes between the text so far and the next letter."""

    NONE = auto()
    """Nothing, even if the hand is lowered."""
    IN_WORD = auto()
    """Nothing, until the word ends."""
    WAITING = auto()
    """A space."""
    ARRIVED = auto()
    """The caret has come to text that we did not write, which decides."""
    TOUCHING = auto()
    """The word that is held touches theirs, and has a space until it proves to be an ending."""
    MENDING = auto()
    """Nothing, even if the hand is lowered: the caret is inside their word."""


class Writer:
    def __init__(self, draft: Draft, modes: Modes, lm: LanguageModel) -> None:
        self._lm = lm
        self.auto_capitals = True
        self.case: Case | None = None
        self._draft, self._modes = draft, modes
        self._gap = Gap.NONE
        self._may_be_i = False
        """The word began with an "i" that gets a capital if it stands alone."""

    @property
    def space_waits(self) -> bool:
        return self._gap is Gap.WAITING

    @property
    def unsent(self) -> str:
        return self._draft.held + SPACE * self.space_waits

    @property
    def text(self) -> str:
        """What the next word follows."""
        return self._draft.text + SPACE * (
            self.space_waits or self._follows_a_mark("a") or self._follows_their_text("a")
        )

    def wants_capital(self, before: str) -> bool:
        if self.case:
            return self.case is Case.CAPITAL
        return Mode.CAPS_LOCK in self._modes.on or (self._automatic_capitals and at_sentence_start(before))

    def write(self, character: str) -> None:
        if not character.isalnum():
            self._settle_word(ends=character in f" '{CLOSING}" or self._gap is Gap.TOUCHING)
        self._open(character)
        begins = self._draft.text[-1] in WORD_STARTS_AFTER
        plain = self.case is None and self._automatic_capitals
        if character.isalpha():
            capital = character.upper() if self.wants_capital(self._draft.text) else ""
            character, self.case = capital if len(capital) == 1 else character, None
        self._may_be_i = character == "i" and begins and plain
        self._draft.held += character
        if character in " ¿¡":
            self._gap = Gap.NONE
        elif self._gap not in (Gap.TOUCHING, Gap.MENDING):
            self._gap = Gap.IN_WORD
        if character == SPACE:
            self._send()

    def phrase(self, text: str) -> None:
        """A word of its own."""
        self._settle_word()
        if not self._modes.literal and self._draft.text[-1] not in WORD_STARTS_AFTER:
            self._gap = Gap.WAITING
        self._open(text[0])
        self._draft.held += with_a_capital(text) if self.wants_capital(self._draft.text) else text
        self.case, self._gap = None, Gap.IN_WORD
        self.end_word()

    def replace(self, old: str, new: str) -> None:
        """The end of our own text."""
        self._draft.replace(old, new)
        self._may_be_i = False

    def pick(self, old: str, new: str) -> None:
        """A suggestion is a whole word."""
        if self._may_be_i and new.rstrip(CLOSING) == old:  # It stays, with a mark after it.
            new = new.replace("i", "I")
        self.replace(old, new)
        self.case, self._gap = None, Gap.NONE if self._draft.last_character == SPACE else Gap.IN_WORD
        self.end_word()

    def delete_word(self) -> None:
        self.replace(re.findall(r"\S* *\Z", self._draft.own)[0], "")
        if self._gap is Gap.TOUCHING:
            self._draft.held = ""
        self._gap = Gap.NONE if self._draft.own else Gap.ARRIVED

    def backspace(self) -> None:
        draft, self._may_be_i = self._draft, False
        if self.space_waits:  # Whoever has just deleted a space does not want it back when they rest.
            self._gap = Gap.NONE
            return
        was_a_space = draft.last_character == SPACE
        draft.backspace()
        if self._gap is Gap.TOUCHING and draft.held == SPACE:
            draft.held = ""
        if was_a_space:
            self._gap = Gap.NONE
        elif not draft.own:
            self._gap = Gap.ARRIVED
        elif self._gap not in (Gap.TOUCHING, Gap.MENDING):
            self._gap = Gap.NONE if draft.last_character == SPACE else Gap.IN_WORD

    def press(self, key: Key) -> None:
        pastes = key == SYSTEM.shortcuts[Shortcut.PASTE]
        if pastes and self.space_waits:
            self._open("a")
        self.release()
        self._draft.press(key, in_place := key in _IN_PLACE)
        if not in_place:
            self._gap = Gap.IN_WORD if pastes else Gap.ARRIVED

    def end_word(self) -> None:
        """The hand is lowered, or a word is whole."""
        if self._modes.literal:
            return
        self._settle_word()
        self._space_before_their_word()
        if self._gap is Gap.IN_WORD:
            self.send_what_is_due()
            self._gap = Gap.WAITING
            if not self._draft.held:
                self._draft.note(Action.WORD_END)

    def continue_word(self) -> None:
        """The hand was only hidden, and not lowered."""
        if self.space_waits:
            self._gap = Gap.IN_WORD

    def release(self) -> None:
        """No letter is going to follow for now, so nothing waits but a space."""
        self._settle_word()
        self._space_before_their_word()
        self._send()

    def send_what_is_due(self) -> None:
        if not (self._modes.focus.waits_for_whole_words or self._gap is Gap.TOUCHING or self._may_be_i):
            self._send()

    def arrive(self) -> None:
        """The caret is somewhere else."""
        self._gap, self._may_be_i = Gap.ARRIVED, False

    @property
    def _automatic_capitals(self) -> bool:
        return self.auto_capitals and not self._modes.literal and self._modes.focus.kind is not FieldKind.UNKNOWN

    def _send(self) -> None:
        ended = bool(self._draft.held) and self.space_waits
        self._draft.send()
        if not self._modes.focus.can_take_back:
            self._draft.forget()
            if ended:
                self._draft.note(Action.WORD_END)

    def _open(self, following: str) -> None:
        """Puts in the space, if one is due before this character."""
        draft = self._draft
        waits = self.space_waits and following not in SPACE + CLOSING and draft.text[-1] not in " \n"
        if waits or self._follows_a_mark(following):
            self._gap = Gap.NONE
            draft.held += SPACE
            self._send()
        elif self._follows_their_text(following):
            draft.held += SPACE
            if draft.ahead[-1].isalnum():
                self._gap = Gap.TOUCHING
        elif self._gap is Gap.ARRIVED and draft.text[-1].isalnum() and draft.after[:1].isalnum():
            self._gap = Gap.MENDING

    def _follows_a_mark(self, character: str) -> bool:
        """It begins a word, though the hand has not been lowered."""
        return self._gap is Gap.IN_WORD and not self._modes.literal and takes_a_space(self._draft.text, character)

    def _follows_their_text(self, character: str) -> bool:
        """It comes after their last word or stop, and not inside a word or a number."""
        text = self._draft.text
        if self._gap is not Gap.ARRIVED or self._modes.literal or not character.isalnum():
            return False
        if text[-1].isalnum():
            return not self._draft.after[:1].isalnum()
        return bool(_AFTER_A_CLAUSE.search(text)) and not (character + text[-2:-1]).isdigit()

    def _settle_word(self, ends: bool = True) -> None:
        draft = self._draft
        if ends and self._gap is Gap.TOUCHING:
            self._gap = Gap.IN_WORD
            if self._lm.are_one_word(draft.ahead, draft.held.lstrip()):
                draft.held, self._may_be_i = draft.held.lstrip(), False
        if ends and self._may_be_i:
            draft.held = draft.held[:-1] + "I"
        self._may_be_i = False

    def _space_before_their_word(self) -> None:
        """Where our word touches theirs on its right, its space cannot wait, unless it is only their word's start."""
        draft = self._draft
        theirs = re.match(r"[^\W_]+", draft.after)
        if not theirs or self._gap is not Gap.IN_WORD or self._modes.literal:
            return
        if draft.last_character.isalnum() and self._lm.are_one_word(draft.text, theirs[0]):
            self._gap = Gap.MENDING
        else:
            draft.held += SPACE
            self._gap = Gap.NONE
