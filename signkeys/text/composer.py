"""Decides what each sign does, and hands it to the part that does it. Nothing that is sent is taken back unasked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from signkeys.core.edits import Action, Edit, State, WindowKind
from signkeys.core.field import DOT, FieldKind
from signkeys.core.focus import Focus
from signkeys.core.keys import Key, Modifier
from signkeys.core.own_word import OwnWord
from signkeys.core.refusal import Refusal, Refused
from signkeys.core.signs import (
    NO_HOLDS,
    NUMBERS,
    SPACE,
    SPELLING,
    Alternative,
    Command,
    Context,
    Lapsed,
    Phrase,
    Pick,
    Sign,
    Spelled,
    text_of,
)
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.weights import WEIGHTS, Weights
from signkeys.settings.model import Settings
from signkeys.text.accents import Accent, with_accent
from signkeys.text.draft import Draft
from signkeys.text.emojis import emojis_named, name_after
from signkeys.text.modes import Modes
from signkeys.text.pager import Pager
from signkeys.text.pages import Entry, Mode, Page, PageAction
from signkeys.text.picker import Picker
from signkeys.text.suggestions import Suggester, Suggestion
from signkeys.text.writer import Case, Writer

_NEXT_CASE = {None: Case.CAPITAL, Case.CAPITAL: Case.SMALL, Case.SMALL: None}


class Composition(NamedTuple):
    """What there is to show. In private mode it holds nothing that would give a letter away."""

    modes: tuple[Mode, ...]
    modifiers: tuple[Modifier, ...]
    page: Page | None
    word: str
    unsent: str = ""
    case: Case | None = None
    suggestions: tuple[Suggestion, ...] = ()
    locked: tuple[Mode, ...] = ()
    offer: str = ""
    """What may have been spelling. The accept sign types it, in place of the first suggestion."""


class Composer:
    def __init__(
        self, settings: Settings, models: Path, own_words: Sequence[OwnWord] = (), weights: Weights = WEIGHTS
    ) -> None:
        self.lm = LanguageModel(models, weights, own_words)
        self._models, self._draft, self._modes, self._pager = models, Draft(), Modes(), Pager()
        self._writer = Writer(self._draft, self._modes, self.lm)
        self._picker = Picker(self._draft, self._modes, self._writer, Suggester(models, self.lm, own_words))
        self._emoji_name: str | None = None
        """So far, while one is being spelled."""
        self._refused: Refused | None = None
        self._refusals = 0
        """Of the guard, as far as the draft has been corrected for them."""
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self._reads_english = settings.language_model
        self._writer.auto_capitals, self._picker.suggests_english = settings.auto_capitals, settings.suggestions

    def know(self, own_words: Sequence[OwnWord]) -> None:
        self.lm.know(own_words, self.lm.picked)
        self._picker.suggester = Suggester(self._models, self.lm, own_words)

    def favour(self, picked: Sequence[str]) -> None:
        if picked != self.lm.picked:
            self.lm.know(self.lm.own_words, picked)

    def take_picked(self) -> list[str]:
        """The suggestions that have been picked and kept since this was last asked."""
        picked, self._picker.picked = self._picker.picked, []
        return picked

    @property
    def modes(self) -> set[Mode]:
        return self._modes.on | self._pager.modes | ({Mode.EMOJI} if self._emoji_name is not None else set())

    @property
    def private(self) -> bool:
        return self._modes.private

    @property
    def unsent(self) -> str:
        """What waits to be sent, or the start of an emoji's name."""
        return self._writer.unsent if self._emoji_name is None else self._emoji_name

    @property
    def page(self) -> Page | None:
        return self._pager.page

    @property
    def idle(self) -> bool:
        """No sign waits for another."""
        return self._pager.idle and self._emoji_name is None

    @property
    def ignores_letters(self) -> bool:
        """A button of ours has the focus, and was reached with the mouse."""
        return self._pager.on_our_control and not (self._pager.page or self._pager.modifiers)

    def context(self) -> Context:
        """What the decoder needs to know to read the next letters."""
        pager, naming = self._pager, self._emoji_name
        numbers = Mode.NUMBERS in self._modes.on and pager.page is None and naming is None
        letters = (pager.idle or pager.resumable) and not numbers
        before = self._writer.text if naming is None else naming
        english = letters and self._reads_english and not self._modes.literal
        holds = pager.holds(numbers) if pager.page or pager.modifiers else NO_HOLDS
        # In private mode nobody could see that a letter had been taken for a digit.
        digits = pager.idle and naming is None and (numbers or not self.private)
        alphabet = NUMBERS if numbers else SPELLING
        return Context(alphabet, letters, before if english else None, holds, pager.spelling, pager.resumable, digits)

    def suggestions(self, unsent: Sequence[Spelled] = ()) -> tuple[Suggestion, ...]:
        """For the text as it will be with the letters `unsent`. The accept sign takes the first."""
        if self.private or not self._pager.idle:
            return ()
        naming = self._emoji_name
        return self._picker.offered(unsent) if naming is None else emojis_named(naming + text_of(unsent))

    def composition(self, unsent: Sequence[Spelled] = (), offer: str = "") -> Composition:
        modifiers, page = tuple(each for each in Modifier if each in self._pager.modifiers), self.page
        locked = tuple(sorted(self._modes.locked))
        if self.private:
            modes = tuple(sorted(self.modes - {Mode.LITERAL}))
            return Composition(
                modes, modifiers, page, DOT * len(self._draft.own), locked=locked, offer=DOT * len(offer)
            )
        shown = self._draft.sent_word, self.unsent + text_of(unsent), self._writer.case, self.suggestions(unsent)
        return Composition(tuple(sorted(self.modes)), modifiers, page, *shown, locked, offer)

    def compose(self, sign: Sign) -> list[Edit]:
        if isinstance(sign, Lapsed):
            self.drop(Refusal.UNSURE, sign.text)
            return []
        with self._noting_modes():
            if (meaning := self._pager.meaning(sign)) is not None and not self._names_an_emoji(meaning):
                self._act_on(meaning)
            self._writer.send_what_is_due()
        return self._draft.edits()

    def set_private(self, private: bool) -> list[Edit]:
        """As the menu's tick does, which stays until it is taken away."""
        with self._noting_modes():
            self._writer.release()
            (self._modes.lock if private else self._modes.unlock)(Mode.PRIVATE)
        return self._draft.edits()

    def release(self) -> list[Edit]:
        """No letter is going to follow for now."""
        self._writer.release()
        return self._draft.edits()

    def pause(self) -> list[Edit]:
        """SignKeys sleeps or wakes, which ends a word as lowering the hand does."""
        self._picker.note()
        self._writer.end_word()
        self._writer.release()
        self._draft.forget()
        self._writer.case = self._emoji_name = None
        self._pager.reset()
        with self._noting_modes():
            self._modes.pause()
        return self._draft.edits()

    def forget(self) -> None:
        """It can no longer be told that the focus has stayed, so nothing sent so far is ours to change."""
        self._draft.forget()

    def continue_word(self) -> None:
        self._writer.continue_word()

    def lapse(self) -> None:
        """The signer has stopped, so the keys and capital signs wait for their letter no longer."""
        self._writer.case = None
        self._pager.lapse()

    def abandon(self, why: Refusal, unsent: str = "") -> None:
        """What waits belongs to another place, and so does what is `unsent`."""
        self._draft.edits()  # Of a sign that failed half way.
        self.drop(why, self._writer.unsent + unsent)
        self._draft.blur()
        self._writer.arrive()
        self._picker.note()
        self._pager.focus_moved()
        self._emoji_name = None

    def drop(self, why: Refusal, text: str) -> None:
        """Tells of text that is signed and will not be typed."""
        if text.strip():
            text = DOT * len(text) if self.private else text
            self._refused = Refused(why, (self._refused.dropped if self._refused else "") + text)

    def follow(self, focus: Focus, caught_up: bool) -> list[Edit]:
        """Unless the field has `caught_up`, it lacks some of what was sent."""
        known = self._modes.focus
        with self._noting_modes():
            self._modes.follow(focus)
        self._pager.in_a_terminal = focus.kind is FieldKind.TERMINAL
        if caught_up:
            self._draft.correct(focus)
        if not self._draft.own and (focus.control != known.control or (caught_up and focus.refused != self._refusals)):
            self._writer.arrive()
        self._refusals = focus.refused if caught_up else self._refusals
        if not focus.can_take_back:
            self._draft.forget()
        self._writer.send_what_is_due()
        return self._draft.edits()

    def focus_on_our_control(self, on: bool, in_a_menu: bool) -> None:
        self._pager.on_our_control, self._pager.in_our_menu = on, in_a_menu

    def steer(self) -> None:
        """Letters work our own windows, as they do after a key."""
        self._pager.steering = True

    def take_refusal(self) -> Refused | None:
        refused, self._refused = self._refused, None
        return refused

    @contextmanager
    def _noting_modes(self) -> Iterator[None]:
        before = self.modes
        yield
        for mode in sorted(before ^ (now := self.modes)):
            self._draft.note(Action.MODE, f"{mode} {'on' if mode in now else 'off'}")
        if Mode.PRIVATE in before - now:  # Or the strip would show the password afterwards.
            self._writer.release()
            self._draft.hide()
        elif Mode.PRIVATE in now - before:
            self._draft.forget()

    def _act_on(self, meaning: Sign | Entry) -> None:
        match meaning:
            case Spelled(" ", _, alternatives):
                self._picker.note_word_end(alternatives)
                self._writer.end_word()
                self._modes.word_ended()
            case Spelled(symbol, _, alternatives):
                self._write(symbol, alternatives)
            case Pick():
                if not self._picker.pick(meaning):
                    self._refused = Refused(Refusal.NO_SUGGESTION)
            case Phrase(text):
                self._writer.phrase(text)
                self._picker.note(whole=True)
                self._modes.typed()
            case Key():
                self._picker.note()
                self._writer.press(meaning)
                self._modes.pressed(meaning)
            case Command():
                self._command(meaning)
            case Accent():
                self._accent(meaning)
            case Mode.EMOJI:
                self._emoji_name = None if self.private else ""
            case Mode():
                if meaning is Mode.PRIVATE or self._modes.focus.can_take_back:
                    self._writer.release()
                if not self._modes.switch(meaning):
                    self._refused = Refused(Refusal.NUMBER_OVER)
            case State():
                self._writer.end_word()
                self._writer.release()
                self._draft.note(Action.MODE, meaning)
            case WindowKind():
                word = "" if self.private else self._draft.word
                self._writer.release()
                self._draft.note(Action.OPEN, meaning, word)
            case PageAction():
                if last := self._draft.last_character.strip() * (not self._writer.space_waits):
                    self._act_on(last.lower())
                else:
                    self._refused = Refused(Refusal.NO_REPEAT)
            case str():
                self._write(meaning)

    def _write(self, character: str, alternatives: tuple[Alternative, ...] = ()) -> None:
        self._writer.write(character)
        self._picker.note(alternatives)
        if character != SPACE:
            self._modes.typed()
        if character in " ?!":
            self._modes.word_ended()

    def _command(self, command: Command) -> None:
        match command:
            case Command.CAPITAL:
                self._writer.case = _NEXT_CASE[self._writer.case]
            case Command.ENTER:
                self._act_on(Key.ENTER)
            case Command.BACKSPACE:
                self._writer.backspace()
                self._picker.note_deleting()
            case Command.DELETE_WORD if self._draft.own:
                self._writer.delete_word()
                self._picker.note_deleting()
            case Command.DELETE_WORD:
                self._refused = Refused(Refusal.NOT_OURS if self._modes.focus.can_take_back else Refusal.UNPROVEN)
            case Command.ACCEPT if not self._picker.accept():
                self._refused = Refused(Refusal.NO_SUGGESTION)

    def _accent(self, accent: Accent) -> None:
        letter = self._draft.own[-1:]
        if (marked := with_accent(letter, accent)) is None:
            self._refused = Refused(Refusal.NO_ACCENT)
        else:
            self._writer.replace(letter, marked)

    def _names_an_emoji(self, meaning: Sign | Entry) -> bool:
        """Any sign that does not, and picks none, gives the emoji up."""
        if (name := self._emoji_name) is None:
            return False
        if not (isinstance(meaning, Pick) or meaning in (Command.ACCEPT, Command.ENTER)):
            self._emoji_name = name_after(name, meaning)
            return self._emoji_name is not None or meaning in (Command.BACKSPACE, Command.DELETE_WORD, Key("esc"))
        offered, at = self.suggestions(), meaning.at if isinstance(meaning, Pick) else 0
        if at < len(offered):
            self._emoji_name = None
            self._act_on(Phrase(offered[at].text))
        else:
            self._refused = Refused(Refusal.NO_SUGGESTION)
        return True
