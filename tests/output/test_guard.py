"""The engine and the guard, typing into fields that drop, complete and move on."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signkeys.core.field import Caret, Field, FieldKind, Refusal
from signkeys.core.keys import Key
from signkeys.core.signs import Command, Phrase, Spelled
from signkeys.engine.engine import Engine
from signkeys.output.field import FieldReading
from signkeys.output.guard import Guard
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.platform.system import do_nothing
from signkeys.settings.model import Settings
from tests.support.machine import FakeClock

THEIRS, OURS, OFFERED = "theirs", "ours", "offered"


class Box:
    """A field that knows who wrote each of its characters."""

    def __init__(self, text="", kind=FieldKind.PROSE, takes=bool, completes=lambda text: ""):
        self.cells, self.kind, self.takes, self.completes = [(each, THEIRS) for each in text], kind, takes, completes
        self.start = self.end = len(text)

    @property
    def text(self):
        return "".join(character for character, _ in self.cells)

    def put(self, text, author):
        self.cells[self.start : self.end] = [(each, author) for each in text]
        self.start = self.end = self.start + len(text)


class Screen(DesktopKeyboard):
    """A desktop that tells of no click, as under Wayland, and the engine that types on it."""

    def __init__(self, *boxes, readable=True):
        self.boxes, self.box, self.readable, self.clock = boxes, boxes[0], readable, FakeClock()
        self.after_key, self.sticks = do_nothing, bool
        self.guard = Guard(self, self._look, self._insert, self.clock)
        self.engine = Engine(self.guard, Settings(), awake=True)
        self.wait(30)

    def _look(self, _):
        box = self.box
        read = None if box.kind is FieldKind.PASSWORD else lambda low, high: box.text[low:high]
        field = Field(id(box), box.kind, Caret.within(len(box.cells), box.start, box.end, read))
        return FieldReading(self.clock.now_s(), field if self.readable else None)

    def _insert(self, text):
        self.box.put(text, OURS)
        return True

    def type(self, text):
        for character in text:
            if (box := self.box).takes(character):
                box.put(character, OURS)
                box.put(offer := box.completes(box.text[: box.start]), OFFERED)
                box.start -= len(offer)
            self.after_key()

    def press(self, key):
        if key == Key.BACKSPACE and not self.sticks():
            self.box.start = max(self.box.start - (self.box.start == self.box.end), 0)
            self.box.put("", OURS)

    def wait(self, ticks=6):
        for _ in range(ticks):
            self.clock.sleep(1 / 30)
            self.engine.step(self.clock.now_s(), None)

    def sign(self, *signs):
        for each in signs:
            for sign in [each] if isinstance(each, Command | Phrase) else map(Spelled, each):
                self.engine._send(self.engine.composer.compose(sign))
                self.wait()
        return self.box.text

    def click(self, box, start, end):
        self.box, box.start, box.end = box, start, end
        self.wait()


def completing(text):
    return "Hello"[len(text) :] * "Hello".startswith(text)


@pytest.mark.parametrize(
    ("box", "signs", "text", "refusal"),
    [
        (Box("So "), ["we saw", Command.DELETE_WORD], "So we ", None),
        (Box("Hi. "), ["we"], "Hi. We", None),
        (Box("5551234", takes=str.isdigit), ["i "], "5551234", None),
        (Box("5551234", takes=str.isdigit), ["cat", Command.DELETE_WORD], "5551234", Refusal.CHANGED),
        (Box("my own words", takes=do_nothing), ["words", Command.DELETE_WORD], "my own words", Refusal.CHANGED),
        (Box("my own words", takes=do_nothing), ["hi ", Command.KEYS, "d"], "my own words", Refusal.NOT_TAKEN),
        (Box("ok ", takes=lambda each: each != "o"), ["tomor", Command.ACCEPT], "ok tmr", Refusal.CHANGED),
        (Box(completes=completing), ["hel", Command.DELETE_WORD], "", None),
        (Box(completes=completing), ["help"], "Help", None),
        (Box(kind=FieldKind.PASSWORD), ["be ar", Command.DELETE_WORD, "ox"], "ox", None),
        (Box(kind=FieldKind.ADDRESS), ["anna", Command.KEYS, "d lee"], "anna.lee", None),
        (Box(kind=FieldKind.ADDRESS), [Command.KEYS, "lan na"], "anna", None),
        (Box(kind=FieldKind.BUTTON), ["y y"], "", Refusal.BUTTON),
        (Box(kind=FieldKind.BUTTON), [Command.KEYS, "b"], " ", None),
    ],
)
def test_signs_give_text(box, signs, text, refusal):
    screen = Screen(box)
    assert (screen.sign(*signs), screen.guard.refusal) == (text, refusal)


def test_a_letter_that_is_not_taken_is_reported():
    screen = Screen(Box("full", takes=do_nothing))
    screen.sign("a")
    screen.wait(20)
    assert screen.guard.refusal is Refusal.NOT_TAKEN


def test_a_form_that_moves_on_keeps_its_next_field():
    screen = Screen(Box(), following := Box("xfox"))
    screen.after_key = lambda: len(screen.boxes[0].text) == 3 and setattr(screen, "box", following)
    assert (screen.sign("fox", Command.DELETE_WORD), screen.engine.composer.take_refusal()) == (
        "xfox",
        Refusal.NOT_OURS,
    )


def test_a_selection_is_replaced_only_after_backspace():
    screen = Screen(Box("Their "))
    screen.sign("own")
    screen.click(screen.box, 0, 9)
    assert (screen.sign(" by"), screen.guard.refusal) == ("Their own", Refusal.SELECTED)
    assert screen.sign(Command.BACKSPACE, "by") == "By"


def test_a_word_that_is_clicked_into_is_mended_with_no_space():
    screen = Screen(Box("Hme to"))
    screen.click(screen.box, 1, 1)
    assert screen.sign("o u") == "Houme to"


def test_a_character_that_the_layout_lacks_is_reported_and_never_taken_back():
    screen = Screen(Box("Their ", takes=str.isascii), readable=False)
    screen.lacks = lambda text: not text.isascii()
    assert (screen.sign(Phrase("éé")), screen.guard.refusal) == ("Their ", Refusal.NOT_IN_LAYOUT)
    assert screen.sign(Command.DELETE_WORD) == "Their "


def test_what_the_layout_lacks_is_put_into_a_field_that_allows_it():
    screen = Screen(Box("Their ", takes=str.isascii))
    screen.lacks = lambda text: not text.isascii()
    assert (screen.sign(Phrase("café"), "ok"), screen.guard.refusal) == ("Their café ok", None)
    assert screen.sign(Command.DELETE_WORD, Command.DELETE_WORD) == "Their "


DELETING = [Command.DELETE_WORD] * 3 + [Command.ACCEPT] * 2
SIGNS = st.sampled_from(
    ["hi", "the", "h", "i", "  ", " ", *DELETING, Command.BACKSPACE, Command.CAPITAL, Phrase("hi hi")]
)
CLICKS = st.tuples(st.integers(0, 2), st.integers(0, 30), st.sampled_from([0, 0, 0, 2, 99]))


@settings(max_examples=100)
@given(
    st.lists(SIGNS | SIGNS | SIGNS | CLICKS, min_size=10, max_size=30),
    st.integers(0, 999),
    st.sampled_from([0, 0.1, 0.6]),
)
def test_the_users_own_text_survives_all_but_backspace(steps, seed, waywardness):
    rng = np.random.default_rng(seed)

    def at_random(*_):
        return rng.random() < waywardness

    def boxed(text, kind=FieldKind.PROSE):
        return Box(text, kind, lambda _: not at_random(), lambda _: "hi" * at_random())

    def theirs():
        return sum(author is THEIRS for box in screen.boxes for _, author in box.cells)

    screen = Screen(boxed("hi the hi"), boxed("the hi "), boxed("hihi", FieldKind.PASSWORD))
    screen.sticks = at_random
    for step in steps:
        before = theirs()
        if isinstance(step, tuple):
            box = screen.boxes[step[0]]
            screen.click(box, start := min(step[1], len(box.cells)), min(start + step[2], len(box.cells)))
        else:
            screen.sign(step)
        assert theirs() == before or step is Command.BACKSPACE
