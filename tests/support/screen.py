"""A made-up desktop whose fields know who wrote each character, and the engine and typist that type on it."""

import math
import re
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from signkeys.core.edits import Action
from signkeys.core.field import Caret, Field, FieldKind
from signkeys.core.keys import Key
from signkeys.core.signs import Held, Spelled
from signkeys.engine.engine import Engine
from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard, Window
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.machine import Machine
from signkeys.service.typist import Typist
from signkeys.settings.model import Settings
from tests.support.composing import signs_in
from tests.support.machine import FakeClock

THEIRS, OURS, OFFERED = "theirs", "ours", "offered"
UNREAD, ALWAYS_EMPTY = "unread", "always empty"


@dataclass(eq=False)
class Box:
    holds: str = ""
    kind: FieldKind = FieldKind.PROSE
    window: str = "editor"
    one_line: bool = False
    reports: str = "all"
    takes: object = bool
    longest: float = math.inf
    moves_on_to: "Box | None" = None
    completes: str = ""
    corrects: dict = field(default_factory=dict)
    slot: object = None
    erases: str = r"(?s)."
    """What one backspace takes."""

    def __post_init__(self):
        self.cells = [(each, THEIRS) for each in self.holds]
        self.select(len(self.cells))

    @property
    def text(self):
        return "".join(character for character, _ in self.cells)

    def by(self, author):
        return "".join(character for character, its in self.cells if its == author)

    def select(self, start, end=None):
        self.start, self.end = min(start, len(self.cells)), min(start if end is None else end, len(self.cells))

    def put(self, text, author=OURS):
        self.cells[self.start : self.end] = [(each, author) for each in text]
        self.select(self.start + len(text))

    def type(self, character):
        if not self.takes(character) or len(self.cells) - (self.end - self.start) >= self.longest:
            return
        word = re.findall(r"\w*\Z", self.text[: self.start])[0]
        if (
            character == " "
            and word in self.corrects
            and {by for _, by in self.cells[: self.start][-len(word) :]} == {OURS}
        ):
            self.start -= len(word)
            character = self.corrects[word] + character
        self.put(character)
        if self.completes.startswith(typed := self.text[: self.start]):
            self.put(rest := self.completes[len(typed) :], OFFERED)
            self.start -= len(rest)


class Screen(DesktopKeyboard, FieldReader):
    """While it is `stalled`, nothing answers, and what is done to it waits. On `wayland` it tells of no click."""

    pointer_px = 0, 0
    trusted_s = math.inf

    def __init__(self, *boxes, wayland=False):
        self.boxes, self.box, self.keys, self.typed = boxes, boxes[0], [], Counter()
        self.stalled, self.failures = False, 0
        self._waiting, self._presses, self._window, self._wayland = [], 0, boxes[0].window, wayland
        self.trusted_s = 4 if wayland else math.inf

    def window(self):
        return Window(self._window, self._window)

    def presses(self):
        presses, self._presses = self._presses, 0
        return 0 if self._wayland else presses

    def read(self):
        box = self.box
        if self.stalled:
            raise TimeoutError
        if self.failures:
            self.failures -= 1
            raise OSError
        if box.reports == UNREAD:
            return None
        read = None if box.kind is FieldKind.PASSWORD else lambda low, high: box.text[low:high]
        caret = Caret() if box.reports == ALWAYS_EMPTY else Caret.within(len(box.cells), box.start, box.end, read)
        return Field(box, box.kind, None if box.kind is FieldKind.BUTTON else caret, box.one_line, box.slot)

    def insert(self, text):
        self.box.put(text)
        return True

    def type(self, text):
        for character in text:
            self._do(lambda character=character: self._typed(character))

    def press(self, key):
        self.keys.append(key)
        self._do(lambda: self._pressed(key))

    def click(self, box, start=math.inf, end=None):
        self._presses += 1
        self.focus(box, start, end)

    def focus(self, box, start=math.inf, end=None):
        self._window = box.window
        self._do(lambda: (setattr(self, "box", box), box.select(start, end)))

    def resume(self):
        self.stalled = False
        while self._waiting:
            self._waiting.pop(0)()

    def _do(self, deed):
        self._waiting.append(deed) if self.stalled else deed()

    def _typed(self, character):
        self.box.type(character)
        self.typed[self.box] += 1
        if len(self.box.cells) == self.box.longest and self.box.moves_on_to:
            self.box = self.box.moves_on_to
            self.box.select(0, math.inf)

    def _pressed(self, key):
        box = self.box
        if key == Key.BACKSPACE:
            if box.start == box.end and (gone := re.search(rf"{box.erases}\Z", box.text[: box.start])):
                box.start = gone.start()
            box.put("")
        elif key == Key.TAB and box.one_line:
            self.box = self.boxes[(self.boxes.index(box) + 1) % len(self.boxes)]
            self.box.select(0, math.inf)
        elif key in (Key.ENTER, Key.SHIFT_ENTER, Key.TAB) and not box.one_line:
            box.put("\t" if key == Key.TAB else "\n")
        elif key.name == "v":
            box.put("pasted")
        elif spans := {"ctrl+a": (0, math.inf), "ctrl+shift+home": (0, box.end), "end": (math.inf,)}.get(key):
            box.select(*spans)


class Session(ExitStack):
    def __init__(self, screen):
        super().__init__()
        self.screen, self.clock, self.ticks = screen, FakeClock(), 0
        self.edits, self.refusals, self.spoken, self.shown = [], [], [], []
        machine = Machine(self.clock, open_keyboard=lambda: screen, open_field_reader=lambda: screen)
        fields = self.enter_context(closing(FieldWatcher(machine, allowed=True)))
        self.typist = self.enter_context(closing(Typist(machine, fields)))
        self.typist.awake = True
        self.typist.check()
        self.typist.finish()
        self.engine = Engine(self.typist, Settings(), awake=True)
        self.wait(0.1)

    @property
    def dropped(self):
        return "".join(each.dropped for each in self.refusals).strip()

    @property
    def said(self):
        return "".join(each.text for each in self.spoken if each.action is Action.TYPE)

    @property
    def refusal(self):
        return self.refusals[-1].why if self.refusals else None

    def tick(self, scores=None):
        self.ticks += 1
        self.clock.sleep(1 / 30)
        self.typist.look()
        self.typist.finish()
        self._note(self.engine.step(self.ticks / 30, scores))

    def wait(self, time_s):
        for _ in range(round(30 * time_s)):
            self.tick()
        return self.screen.box.text

    def play(self, seen):
        for _, scores in seen:
            self.tick(scores)

    def sign(self, signing, *more):
        """With no hand. The reader sees none, so it gives no sign of its own."""
        for sign in (*signs_in(signing), *more):
            shown = replace(sign, shown_s=self.ticks / 30) if isinstance(sign, Spelled | Held) else sign
            self.engine._down_s = 0
            self._note(self.engine.act_on(shown))
            self.wait(0.2)
        return self.screen.box.text

    def _note(self, edits):
        self.typist.finish()
        assert self.typist.failure is None
        self.edits += edits
        self.refusals += filter(None, (*self.typist.take_refusals(), self.engine.take_refusal()))
        self.spoken += [edit for batch in self.typist.take_delivered() if not batch.private for edit in batch.edits]
        self.shown.append(self.engine.composition)
