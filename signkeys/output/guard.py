"""Stands between the engine and a keyboard, and keeps the user's own text from harm.

It works out what the field should hold after each keystroke, and compares that with readings that are made meanwhile.
Only what replaces our own text, or is put in with no key, waits for one. With nothing to read, it goes by the
keyboard's word alone.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from signkeys.core.clock import Clock
from signkeys.core.field import CONTEXT, DOT, Caret, Field, FieldKind, Refusal
from signkeys.core.keys import Key
from signkeys.output.field import FieldReading
from signkeys.output.keyboard import DesktopKeyboard, Target

_CATCH_UP_S = 0.5  # An application may take this long to show a keystroke.
_REPORTED_S = 0.1  # And this long to report a click.
_PATIENCE_S, _STEP_S = 0.8, 0.02
_EMPTY = Caret("", False, "")


class Guard(Target):
    def __init__(
        self,
        keyboard: DesktopKeyboard,
        look: Callable[[float], FieldReading | None],
        insert: Callable[[str], bool],
        clock: Clock,
    ) -> None:
        """`look` asks for a reading, waits up to so many seconds, and gives the latest. `insert` is the field's."""
        self.keyboard, self._look, self._insert, self._clock = keyboard, look, insert, clock
        self.refusal: Refusal | None = None
        self._arrived: Field | None = None
        self._seen: Field | None = None
        """At the last reading that was understood."""
        self._expected, self._own = "", 0
        """What should stand before the caret, and how many of its last characters we typed."""
        self._doubt_s: float | None = None
        """When the user last touched the mouse or keyboard, until a reading has shown what came of it."""
        self._struck_s = self._read_s = self._answered_s = -math.inf
        self._steered_s = -math.inf
        """When we last pressed a key that may move the caret or the focus."""
        self._unconfirmed = self._lost = False

    @property
    def field(self) -> Field | None:
        return self._arrived

    @property
    def focus_trusted_s(self) -> float:
        return math.inf if self._caret else self.keyboard.focus_trusted_s

    def disturbed(self) -> bool:
        if self.keyboard.disturbed():
            if self._caret:
                self._doubt_s = self._clock.now_s()
            else:
                self._own, self._lost = 0, True
        self._take(self._look(0))
        lost, self._lost = self._lost, False
        if lost and self._seen and self._seen.caret:  # The engine takes the keys that were dropped for typed.
            self._arrived = replace(self._seen, caret=replace(self._seen.caret, before=self._expected[-CONTEXT:]))
        return lost

    def type(self, text: str) -> None:
        if self._seen and self._seen.kind is FieldKind.BUTTON and text != " ":
            self._refuse(Refusal.BUTTON)
        elif self._caret and self._caret.selected and not self._own:  # After our own letters it is a completion.
            self._refuse(Refusal.SELECTED)
        elif self._may_strike():
            lacking = self.keyboard.lacks(text)
            inserted = lacking and self._caret and self._catch_up() and not self._lost and self._insert(text)
            if not (inserted or self._lost):
                self.keyboard.type(text)
            self._struck(self._expected + self._as_read(text), self._own + len(text))
            if lacking and not inserted:
                self.refusal, self._own = Refusal.NOT_IN_LAYOUT, self._own if self._caret else 0

    def press(self, key: Key) -> None:
        if not self._may_strike():
            return
        self.keyboard.press(key)
        caret = self._caret
        if key != Key.BACKSPACE:
            self._steered_s = self._clock.now_s()
            self._struck(self._expected, 0)
        elif caret and caret.selected and not self._unconfirmed:
            self._struck(self._expected, self._own)
        else:
            self._struck(self._expected[:-1], max(self._own - 1, 0))

    def expect(self, text: str) -> None:
        answered = self._catch_up()
        if answered and self._holds(text) and self._caret and self._caret.selected:
            self.press(Key.BACKSPACE)  # The application's own completion.
            answered = self._catch_up()
        caret = self._caret
        if not answered:
            self._refuse(Refusal.NO_ANSWER)
        # Some editors always report an empty field. If one is, then nothing can be harmed.
        elif self._lost or (caret and caret.selected) or not (self._holds(text) or caret == _EMPTY):
            self._refuse(Refusal.CHANGED)

    @property
    def _caret(self) -> Caret | None:
        return self._seen.caret if self._seen else None

    @property
    def _steered(self) -> bool:
        return self._read_s - self._steered_s < _CATCH_UP_S

    def _holds(self, text: str) -> bool:
        return self._own >= len(text) and _plain(self._expected).endswith(_plain(self._as_read(text)))

    def _as_read(self, text: str) -> str:
        return DOT * len(text) if self._seen and self._seen.kind is FieldKind.PASSWORD else text

    def _may_strike(self) -> bool:
        self._lost |= self._doubt_s is not None
        return not self._lost

    def _refuse(self, refusal: Refusal) -> None:
        self.refusal, self._lost = refusal, True

    def _struck(self, expected: str, own: int) -> None:
        self._expected, self._own = expected[-3 * CONTEXT :], own
        self._struck_s, self._unconfirmed = self._clock.now_s(), True

    def _catch_up(self) -> bool:
        """Waits for a reading that is newer than this call, and has all our keystrokes in it."""
        asked_s = self._clock.now_s()
        while self._caret and not self._lost and (self._unconfirmed or self._doubt_s or self._answered_s <= asked_s):
            if self._clock.now_s() - asked_s > _PATIENCE_S:
                return False
            self._clock.sleep(_STEP_S)
            self._take(self._look(_PATIENCE_S / 4))
        return True

    def _take(self, reading: FieldReading | None) -> None:
        if reading is None or reading.began_s <= self._read_s or not (reading.answered or self._doubt_s):
            return
        (self._read_s, now, answered), seen = reading, self._seen
        self._answered_s = self._read_s if answered else self._answered_s
        if _place(now) != _place(seen):
            # A desktop that sees windows change has told of this already, if it was more than a late first report.
            self._arrive(now, moved=not (self._steered or (seen is None and self.focus_trusted_s == math.inf)))
        elif now and now.caret and seen and seen.caret and self._read_s > self._struck_s:
            self._compare(now, now.caret, seen.caret)

    def _compare(self, now: Field, caret: Caret, was: Caret) -> None:
        # An empty paragraph of a web page holds a line break until it is typed into.
        in_place = caret.after.rstrip("\n") == was.after.rstrip("\n") and not self._steered
        if in_place and _same(caret.before, self._expected):
            self._seen, self._expected, self._unconfirmed = now, caret.before, False
            if self._doubt_s and self._read_s > self._doubt_s + _REPORTED_S:
                self._doubt_s = None
            return
        behind = in_place and any(_same(caret.before, self._expected[:-left]) for left in range(1, self._own))
        by_hand = bool(self._doubt_s) or (caret.selected and not behind and caret != was and not self._steered)
        if by_hand or not self._unconfirmed:
            self._arrive(now, moved=True)
        elif self._steered and caret != was:
            self._arrive(now, moved=False)
        elif self._read_s - self._struck_s > _CATCH_UP_S:  # It has dropped or changed some of what we typed.
            if self._own and caret == was != _EMPTY:
                self.refusal = Refusal.NOT_TAKEN
            self._start_from(now)

    def _arrive(self, now: Field | None, moved: bool) -> None:
        self._arrived, self._lost, self._doubt_s = now, self._lost or moved, None
        self._start_from(now)

    def _start_from(self, now: Field | None) -> None:
        """All that it holds is the user's."""
        self._seen, self._expected, self._own = now, now.caret.before if now and now.caret else "", 0
        self._unconfirmed, self._steered_s = False, -math.inf


def _place(field: Field | None) -> object:
    return field and (field.identity, field.kind, field.caret is None)


def _same(read: str, expected: str) -> bool:
    """Either may have been cut off at its start."""
    shorter, longer = sorted((_plain(read), _plain(expected)), key=len)
    return shorter == longer or (len(shorter) > CONTEXT / 2 and longer.endswith(shorter))


def _plain(text: str) -> str:
    """Applications change the case, the kind of space and the quotes of what is typed."""
    return text.lower().translate(str.maketrans("\xa0\u2018\u2019\u201c\u201d", " ''\"\""))
