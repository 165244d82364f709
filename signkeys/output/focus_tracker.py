"""Follows the focus and the caret, from readings of the field, the focused window, and the user's clicks and keys.

docs/developers/typing.md has the table of its states.
"""

import math
from dataclasses import replace
from enum import Enum, auto

from signkeys.core.clock import Clock
from signkeys.core.field import Caret, Field, FieldKind
from signkeys.core.focus import Access, Focus
from signkeys.core.whereabouts import Box
from signkeys.output.applications import is_browser, is_terminal
from signkeys.output.changes import Change, change_after_keys, change_at_rest
from signkeys.output.field import Fields
from signkeys.output.keyboard import DesktopKeyboard, Window
from signkeys.output.privacy import Privacy

_SHOWS_S = 0.5  # An application may take this long to show a keystroke.
_SHOWS_AGAIN_S = 0.1  # After one that it did not show. Waiting longer for each would fall behind the signer.
_REPORTS_S = 0.3  # It may take this long to report a click. By then a key is also known to have been the hotkey.
_VANISHES_S = 1.0  # A field that is missing from the readings for less than this has not gone.
_GIVEN_UP_S = 5.0  # A field that has not answered for this long is taken for one that cannot be read.


class Phase(Enum):
    SETTLED = auto()
    WRITING = auto()
    """We have typed or erased, and no reading has shown it yet."""
    STEERING = auto()
    """We have pressed a key that may move the caret or the focus, and no reading has shown where to."""


def _is_a_control(field: Field | None) -> bool:
    """A field with no identity tells only of its application: that it wants a password, or has never answered."""
    return field is not None and field.identity is not None


class FocusTracker:
    def __init__(self, fields: Fields, clock: Clock) -> None:
        self.phase = Phase.SETTLED
        self.access = Access.UNREADABLE
        self.field: Field | None = None
        """As it was last read."""
        self.moves = 0
        self.own = 0
        """How many of the characters before the caret we typed."""
        self.shown = True
        """The field has taken what we last wrote, as far as can be told."""
        self.silent_s: float | None = None
        """Since when the field has not answered."""
        self._fields, self._clock, self._privacy = fields, clock, Privacy()
        self._window: Window | None = None
        self._looked = False
        self._may_be_a_browser = False
        self._presses, self._pressed_s = 0, -math.inf
        """The user's, until it is known what came of them."""
        self._due, self._last_typed = 0, ""
        self._struck_s = self._steered_s = -math.inf
        self._patience_s = _SHOWS_S
        self._placed = True
        """Nothing can have moved the focus since the last reading that was answered."""
        self._always_empty: object = None
        self._trusted_s = math.inf

    @property
    def in_doubt(self) -> bool:
        """It is not known where a keystroke would land."""
        return bool(self._presses) or self.access is Access.NOT_ANSWERING

    @property
    def caret(self) -> Caret | None:
        return self.field.caret if self.field and self.access is Access.READABLE else None

    @property
    def application(self) -> str:
        return (self._window and self._window.application) or (self.field.application if self.field else "")

    @property
    def window_box(self) -> Box | None:
        return window.box if (window := self._window) else None

    @property
    def kind(self) -> FieldKind:
        field, window = self.field, self._window
        if field and field.kind is FieldKind.PASSWORD:
            return field.kind
        if is_terminal(self.application) and not (field and field.one_line):
            return FieldKind.PASSWORD if window and window.at_a_password_prompt else FieldKind.TERMINAL
        if not self._placed:
            return FieldKind.UNKNOWN
        if field and (field.caret or field.kind is not FieldKind.PROSE):
            return field.kind
        return FieldKind.UNKNOWN if self._may_be_a_browser or is_browser(self.application) else FieldKind.PROSE

    @property
    def focus(self) -> Focus:
        kind, unanswered = self.kind, self.access is Access.NOT_ANSWERING and not self._placed
        secret = kind is FieldKind.PASSWORD or unanswered or self._privacy.lingers(self._clock.now_s())
        control = self._window and self._window.identity, self.field and self.field.identity
        caret = self.caret if self.shown and self.phase is Phase.SETTLED else None
        trusted_s = math.inf if self.caret else self._trusted_s
        return Focus(self.moves, control, kind, secret, self.access, caret, self.own, trusted_s=trusted_s)

    def count_presses(self, keyboard: DesktopKeyboard) -> None:
        if presses := keyboard.presses():
            self._presses, self._pressed_s = self._presses + presses, self._clock.now_s()

    def excuse_a_press(self) -> None:
        """It was the hotkey, which no application gets."""
        self._presses = max(self._presses - 1, 0)

    def wrote(self, characters: int, last: str = "") -> None:
        """A negative number were erased."""
        self._patience_s = _SHOWS_S if self.shown else _SHOWS_AGAIN_S
        self._struck_s, self._steered_s = self._clock.now_s(), -math.inf
        self.shown, self._last_typed = True, last
        if (caret := self.caret) is None:
            self.own = max(self.own + characters, 0)
        elif characters > 0 or caret.before or caret.selected:
            self.phase, self._due = Phase.WRITING, characters
            self.own = max(self.own + min(characters, 0) * (not caret.selected), 0)

    def steered(self) -> None:
        self._struck_s = self._steered_s = self._clock.now_s()
        self.own, self.shown, self._patience_s, self._last_typed = 0, True, _SHOWS_S, ""
        if self.field and self.silent_s is None:
            self.phase = Phase.STEERING
        self._placed &= self.silent_s is None

    def lose_track(self) -> None:
        """Keystrokes have been lost, so it is as if the caret had moved."""
        self._move()

    def update(self, keyboard: DesktopKeyboard) -> None:
        # A click that the reading shows has then been counted too.
        reading = self._fields.look()
        self.count_presses(keyboard)
        window, now_s = keyboard.window(), self._clock.now_s()
        if self._looked and (window and window.identity) != (self._window and self._window.identity):
            self._move()
            self.field, self.silent_s, self._placed = None, None, False
            self._privacy.leave()
            reading = self._fields.look()  # The first may be of the window that was left.
        self._window, self._trusted_s = window, keyboard.trusted_s
        vanished = reading.answered and reading.field is None and _is_a_control(self.field)
        if not reading.answered or (vanished and not self._has_gone(now_s)):
            self._go_unanswered(now_s)
        else:
            self._take(self._believed(reading.field, keyboard), now_s)
        if self._presses and self.access is Access.UNREADABLE and now_s - self._pressed_s > _REPORTS_S:
            self._move()
        self._looked = True

    def _has_gone(self, now_s: float) -> bool:
        """A password is taken to be there for as long as its window is."""
        stays = self._window and self.field and self.field.kind is FieldKind.PASSWORD
        return not stays and self.silent_s is not None and now_s - self.silent_s > _VANISHES_S

    def _go_unanswered(self, now_s: float) -> None:
        self.silent_s = now_s if self.silent_s is None else self.silent_s
        self._placed &= self._looked and not self._presses and self.phase is not Phase.STEERING
        worth_waiting = self.field is not None or not (self._placed or is_terminal(self.application))
        if worth_waiting and now_s - self.silent_s < _GIVEN_UP_S:
            self.access = Access.NOT_ANSWERING
        elif self.access is not Access.UNREADABLE:
            self.access, self.phase, self.own, self._steered_s = Access.UNREADABLE, Phase.SETTLED, 0, -math.inf

    def _take(self, field: Field | None, now_s: float) -> None:
        was, now = self.field, self._privacy.screened(field, now_s)
        if self.silent_s is not None and self.access is Access.NOT_ANSWERING:
            # It has had no time yet to act on what was pressed meanwhile.
            self._struck_s = self._pressed_s = now_s
            self._steered_s = now_s if self.phase is Phase.STEERING else self._steered_s
        given_up = self.silent_s is not None and self.access is Access.UNREADABLE
        self.field, self.silent_s, self._placed = now, None, True
        self._may_be_a_browser = not self.application and now is None and bool(self._fields.unread_browsers())
        self.access = Access.READABLE if now and now.caret else Access.UNREADABLE
        steering = now_s - self._steered_s < _SHOWS_S and not self._presses
        if (was and was.identity) != (now and now.identity):
            self._arrive(moved=bool(self._presses) or not (steering or self._goes_on(was, now_s)))
        elif steering and was != now:
            self._settle()
        elif was and now and was.caret and now.caret and not (given_up and not self._presses):
            self._compare(was.caret, now.caret, now_s)
        elif given_up or bool(was and was.caret) != bool(now and now.caret):
            self._arrive(moved=bool(self._presses))
        if self.phase is not Phase.SETTLED and now_s - self._struck_s > self._patience_s:
            self._stop_waiting()
        if self.access is Access.READABLE and now_s - self._pressed_s > _REPORTS_S:
            self._presses = 0

    def _goes_on(self, was: Field | None, now_s: float) -> bool:
        """Whether the text goes on in the control that now has the focus, in the same window for all that is known."""
        if was is None or not _is_a_control(was):  # An application may be late with its first report.
            return self._window is not None or not self._looked
        now, writing = self.field, bool(self._last_typed) and now_s - self._struck_s < _SHOWS_S
        if not (writing and now and now.caret) or (was.kind, was.application) != (now.kind, now.application):
            return False
        if was.one_line:  # A form moves on by itself. That is safe only where there is nothing to overwrite.
            return now.one_line and now.caret == Caret()
        return not now.one_line and now.caret.ends_with(self._last_typed)  # A paragraph runs on to the next page.

    def _compare(self, was: Caret, now: Caret, now_s: float) -> None:
        if now == was:
            return
        pressed = bool(self._presses)
        if self.phase is Phase.WRITING:
            change = change_after_keys(was, now, self._due, self._last_typed, pressed)
        else:
            lately = now_s - self._struck_s < _SHOWS_S and self.own > 0
            change = change_at_rest(was, now, lately, pressed, self._trusted_s < math.inf)
        self.shown = True
        if change is Change.MOVE:
            self._move()
        elif change is Change.THEIRS:
            self.own = 0
        elif change is Change.OURS:
            self._count(now.growth_since(was), now)

    def _count(self, growth: int, now: Caret) -> None:
        if self.phase is Phase.WRITING and self._due < 0:
            self._due -= growth or self._due  # With no growth, it was a selection that went.
            self.own = max(self.own - max(self._due, 0), 0)  # A key may have taken more than a character.
            complete = self._due >= 0
        else:
            self.own, self._due = max(self.own + growth, 0), self._due - growth
            # A correction may shorten the text. The last character shows that all has come.
            complete = self._due <= 0 or (growth <= 0 and now.ends_with(self._last_typed))
        if complete and self.phase is Phase.WRITING:
            self.phase = Phase.SETTLED

    def _stop_waiting(self) -> None:
        if self.phase is Phase.WRITING and (field := self.field):
            if field.caret and field.caret.blank and field.kind is FieldKind.PROSE:
                self._always_empty = field.identity
                self.field, self.access = replace(field, caret=None), Access.UNREADABLE
            else:
                self.shown = False
        self._settle()

    def _believed(self, field: Field | None, keyboard: DesktopKeyboard) -> Field | None:
        """Without a caret that would not follow our keys. Some editors report an empty field whatever they hold, and a
        terminal its whole screen."""
        if not (field and field.caret):
            return field
        if field.identity == self._always_empty and not field.caret.blank:
            self._always_empty = None
        in_a_terminal = self._window and is_terminal(self._window.application) and not field.one_line
        follows = keyboard.sends_keys and not in_a_terminal and field.identity != self._always_empty
        return field if follows else replace(field, caret=None)

    def _arrive(self, moved: bool) -> None:
        if moved:
            self._move()
        else:
            self._settle()

    def _settle(self) -> None:
        """All that the field holds is the user's."""
        self.phase, self.own = Phase.SETTLED, 0

    def _move(self) -> None:
        self._settle()
        self.moves += 1
        self.shown, self._presses, self._steered_s = True, 0, -math.inf
