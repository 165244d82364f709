"""Stands between the engine and a keyboard, and keeps the user's own text from harm.

Each edit waits for a fresh reading of the field. Adding text needs only that the caret has not moved, and doubt
delays it. Taking text back needs that reading to end in the text, and the text to have been added by us. One
backspace may remove several characters, such as a whole mention, so that is proved again before each.
"""

from collections import deque
from dataclasses import dataclass, replace

from signkeys.core.edits import Action, Edit
from signkeys.core.field import DOT, Caret, FieldKind, Selection
from signkeys.core.focus import Access, Focus
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal, Refused
from signkeys.output.applications import completes_on_enter
from signkeys.output.field import Fields
from signkeys.output.focus_tracker import FocusTracker, Phase
from signkeys.output.keyboard import DesktopKeyboard, strike
from signkeys.output.selections import may_replace, selection_after, would_harm
from signkeys.output.target import Batch

_PIECE = 8  # A long text goes in pieces of this many characters, so that it stops when the focus moves.
_BOX = 20  # A field may be full, and move on, at any of its first so many characters. Those go one at a time.
_LONGEST_WORD = 30
_KEYSTROKES = (Action.TYPE, Action.KEY, Action.BACKSPACE, Action.TAKE_BACK)


@dataclass
class _Errand:
    """A batch on its way."""

    batch: Batch
    left: deque[Edit]
    done: int = 0
    """How many characters of the first edit that is left have been typed, or taken back."""
    erasing_at: Caret | None = None
    """The reading before the backspace that has begun."""
    begun: bool = False
    """That edit has gone in part or whole, and what came of it is still to be seen."""
    completion_dismissed: bool = False


class Guard:
    def __init__(self, tracker: FocusTracker, fields: Fields) -> None:
        self.refusals: deque[Refused] = deque(maxlen=_LONGEST_WORD)
        self.delivered: deque[Batch] = deque(maxlen=1000)
        """Each edit once it has arrived, or for one that sends no key once its turn has come."""
        self._tracker, self._fields = tracker, fields
        self._errands: deque[_Errand] = deque()
        self._refused = 0
        self._assumed = Selection.NONE, 0
        """What our own keys have selected where that cannot be read, and after how many moves."""

    @property
    def focus(self) -> Focus:
        return replace(self._tracker.focus, refused=self._refused)

    @property
    def busy(self) -> bool:
        return bool(self._errands)

    @property
    def has_keystrokes(self) -> bool:
        return any(edit.action in _KEYSTROKES for errand in self._errands for edit in errand.left)

    def add(self, batch: Batch) -> None:
        self._errands.append(_Errand(batch, deque(batch.edits)))

    def drop_all(self, why: Refusal) -> None:
        while self._errands:
            self._refuse(why)

    def drop_long_texts(self) -> None:
        """Whoever stops SignKeys still wants the word that they have just spelled."""
        if sum(len(_text_left(each)) for each in self._errands) > _LONGEST_WORD:
            self.drop_all(Refusal.STOPPED)

    def advance(self, keyboard: DesktopKeyboard) -> bool:
        """Does all that the last reading allows. True if another is needed at once."""
        tracker = self._tracker
        while self._errands:
            errand = self._errands[0]
            if not errand.left:
                self._errands.popleft()
            elif errand.left[0].action not in _KEYSTROKES:
                self._deliver(errand)
            elif errand.begun:
                if tracker.phase is Phase.WRITING:
                    break
                self._conclude(errand)
            elif errand.batch.moves != tracker.moves:
                self._refuse(Refusal.MOVED)
            elif tracker.in_doubt:
                return False
            elif tracker.phase is Phase.STEERING and (
                errand.left[0].action is not Action.KEY or may_replace(errand.left[0])
            ):
                break
            elif why := self._objection(errand):
                self._refuse(why)
            else:
                self._strike(errand, keyboard)
                return True
        return tracker.phase is not Phase.SETTLED and tracker.access is not Access.NOT_ANSWERING

    @property
    def _selection(self) -> Selection:
        """An editor that looks empty may only say so."""
        tracker = self._tracker
        if (
            tracker.field
            and (caret := tracker.field.caret)
            and (caret.selected or not caret.blank or tracker.field.one_line)
        ):
            return tracker.field.selection
        selection, moves = self._assumed
        return selection if moves == tracker.moves and tracker.kind is not FieldKind.TERMINAL else Selection.NONE

    @property
    def _offers_a_completion(self) -> bool:
        """Any other selection would have moved the caret away from our text."""
        return bool(self._tracker.caret and self._tracker.caret.selected and self._tracker.own)

    def _objection(self, errand: _Errand) -> Refusal | None:
        tracker, edit = self._tracker, errand.left[0]
        if tracker.kind is FieldKind.BUTTON and edit.action is Action.TYPE and edit.text != " ":
            return Refusal.BUTTON
        one_line = bool(tracker.field and tracker.field.one_line)
        if not self._offers_a_completion and would_harm(edit, self._selection, one_line):
            return Refusal.SELECTED
        if not edit.expects or (errand.done and edit.action is Action.TYPE):
            return None
        if tracker.caret is None and tracker.kind is not FieldKind.TERMINAL:
            return Refusal.UNPROVEN if tracker.silent_s is None else Refusal.NO_ANSWER
        expected = edit.expects[: len(edit.expects) - errand.done]
        expected = DOT * len(expected) if tracker.kind is FieldKind.PASSWORD else expected
        stands_there = tracker.caret is None or tracker.caret.ends_with(expected)
        return None if stands_there and tracker.own >= len(expected) else Refusal.CHANGED

    def _strike(self, errand: _Errand, keyboard: DesktopKeyboard) -> None:
        tracker, edit, caret = self._tracker, errand.left[0], self._tracker.caret
        if (
            edit.action is Action.TAKE_BACK
            and self._offers_a_completion
            and not (errand.completion_dismissed or errand.done)
        ):
            errand.left.appendleft(edit := _Unspoken(Action.BACKSPACE))
            errand.completion_dismissed = True
        elif edit.action is Action.TAKE_BACK and caret and caret.selected:
            return self._refuse(Refusal.CHANGED)
        elif self._would_take_a_completion(edit) and not errand.completion_dismissed:
            errand.left.extendleft([_Unspoken(Action.TAKE_BACK, " ", expects=" "), edit := _Unspoken(Action.TYPE, " ")])
            errand.completion_dismissed = True
        self._assumed = selection_after(edit, self._selection), tracker.moves
        errand.begun = True
        if edit.action is Action.TYPE:
            return self._type(errand, keyboard)
        if edit.action is Action.TAKE_BACK:
            return self._take_back(errand, keyboard)
        strike(edit, keyboard)
        return tracker.steered() if edit.action is Action.KEY else tracker.wrote(-1)

    def _would_take_a_completion(self, edit: Edit) -> bool:
        caret, enters = self._tracker.caret, edit.action is Action.KEY and edit.text == Key.ENTER
        in_a_word = caret and self._tracker.own and caret.before[-1:].isalpha() and not caret.selected
        return bool(enters and in_a_word and completes_on_enter(self._tracker.application))

    def _type(self, errand: _Errand, keyboard: DesktopKeyboard) -> None:
        tracker, caret, text = self._tracker, self._tracker.caret, errand.left[0].text[errand.done :]
        may_fill = caret and len(caret.before) < _BOX and tracker.field and tracker.field.one_line and tracker.shown
        piece = text[: 1 if may_fill and text[:2].isascii() else _PIECE]
        risk = keyboard.risk(piece)
        inserted = risk and caret and self._fields.insert(piece)
        if not inserted:
            keyboard.type(piece)
        errand.done += len(piece)
        tracker.wrote(len(piece), piece[-1])
        if risk and not inserted:
            self.refusals.append(Refused(risk))
            tracker.own *= caret is not None

    def _take_back(self, errand: _Errand, keyboard: DesktopKeyboard) -> None:
        """A terminal cannot be read, and takes one character for each key."""
        errand.erasing_at, left = self._tracker.caret, errand.left[0].text[errand.done :]
        piece = left[: 1 if errand.erasing_at else None]
        strike(Edit(Action.TAKE_BACK, piece), keyboard)
        errand.done += len(piece)
        self._tracker.wrote(-len(piece))

    def _conclude(self, errand: _Errand) -> None:
        """The field has shown what came of a keystroke, or never will."""
        edit, errand.begun = errand.left[0], False
        if not self._tracker.shown and edit.action is not Action.BACKSPACE:
            if edit.action is Action.TAKE_BACK:
                return self._refuse(Refusal.NOT_TAKEN)
            self.refusals.append(Refused(Refusal.NOT_TAKEN))
        if edit.action is Action.TAKE_BACK and errand.erasing_at and (caret := self._tracker.caret):
            errand.done += max(-caret.growth_since(errand.erasing_at) - 1, 0)
        if edit.action not in (Action.TYPE, Action.TAKE_BACK) or errand.done >= len(edit.text):
            self._deliver(errand)
        return None

    def _deliver(self, errand: _Errand) -> None:
        edit, errand.done = errand.left.popleft(), 0
        if not isinstance(edit, _Unspoken) and (self._tracker.shown or edit.action is not Action.TYPE):
            may_be_a_password = self._tracker.focus.secret or self._tracker.kind is FieldKind.UNKNOWN
            self.delivered.append(
                errand.batch._replace(edits=[edit], private=errand.batch.private or may_be_a_password)
            )

    def _refuse(self, why: Refusal) -> None:
        errand = self._errands.popleft()
        text = _text_left(errand)
        self._refused += 1
        if notes := [each for each in errand.left if each.action is Action.OPEN]:
            self.delivered.append(errand.batch._replace(edits=notes))
        if text.strip() or why is not Refusal.STOPPED:
            secret = errand.batch.private or self._tracker.focus.secret
            self.refusals.append(Refused(why, DOT * len(text) if secret else text))


@dataclass(frozen=True)
class _Unspoken(Edit):
    """The guard's own doing."""


def _text_left(errand: _Errand) -> str:
    typed = errand.done if errand.left and errand.left[0].action is Action.TYPE else 0
    return "".join(each.text for each in errand.left if each.action is Action.TYPE)[typed:]
