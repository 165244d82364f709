"""Reading a field, against stand-ins for comtypes and for Chromium's UI Automation."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from signkeys.core.field import EMBEDDED, Caret
from signkeys.core.whereabouts import Box, Extents
from tests.support.microsoft import loaded

LABEL, COUNTER, EDIT, BUTTON, MULTITHREADED = "Message", "12/280", 50004, 50000, 0
WIDTH, HEIGHT, FIELD = 10, 20, Box(60, 0, 400, 30)

COMTYPES = """
import sys, threading
from unittest.mock import Mock

COINIT_MULTITHREADED, COMError, thread = 0, LookupError, threading.local()
client = sys.modules["comtypes.client"] = Mock()

def CoInitializeEx(flags):
    if vars(thread).setdefault("apartment", flags) != flags:
        raise OSError("Cannot change thread mode after it is set")

CoInitializeEx(getattr(sys, "coinit_flags", 2))
"""


class Range:
    """It moves through the whole page, whichever field it came from."""

    def __init__(self, page, *ends):
        self.page, self.ends = page, list(ends)

    def Clone(self):
        return Range(self.page, *self.ends)

    def CompareEndpoints(self, end, other, its_end):
        return self.ends[end] - other.ends[its_end]

    def MoveEndpointByRange(self, end, other, its_end):
        self._move(end, other.ends[its_end])

    def MoveEndpointByUnit(self, end, unit, count):
        self._move(end, min(max(self.ends[end] + count, 0), len(self.page)))

    def GetText(self, most):
        return self.page[slice(*self.ends)][: None if most < 0 else most]

    def GetBoundingRectangles(self):
        start, end = self.ends
        return (start * WIDTH, 0, (end - start) * WIDTH, HEIGHT) if end > start else ()

    def _move(self, end, place):
        self.ends[end] = place
        if self.ends[0] > self.ends[1]:
            self.ends = [place, place]


def field(text, start, end, control=EDIT, password=False):
    page, at = LABEL + text + COUNTER, len(LABEL)
    element = Mock(CurrentControlType=control, CurrentIsPassword=password, CurrentAriaProperties="")
    element.CurrentName = element.CurrentLocalizedControlType = element.CurrentAutomationId = ""
    element.CurrentBoundingRectangle = SimpleNamespace(left=60, top=0, right=460, bottom=30)
    element.GetRuntimeId.return_value = (42, 1)
    element.GetCurrentPattern().QueryInterface.return_value = SimpleNamespace(
        DocumentRange=Range(page, at, at + len(text)),
        GetSelection=lambda: SimpleNamespace(Length=1, GetElement=lambda _: Range(page, at + start, at + end)),
    )
    return element


@pytest.fixture
def fields(tmp_path, monkeypatch):
    (tmp_path / "comtypes.py").write_text(COMTYPES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "coinit_flags", None, raising=False)
    monkeypatch.delattr(sys, "coinit_flags")
    with ExitStack() as stack:
        for name in ("comtypes", "comtypes.client"):
            monkeypatch.delitem(sys.modules, name, raising=False)
            stack.callback(sys.modules.pop, name, None)
        yield stack.enter_context(loaded("fields"))


def reader_of(fields, element):
    fields.comtypes.client.CreateObject().GetFocusedElement.return_value = element
    return fields.AutomationReader()


def test_the_reading_thread_is_multithreaded_whether_or_not_it_imported_comtypes(fields):
    def apartment():
        fields.AutomationReader()
        return fields.comtypes.thread.apartment

    with ThreadPoolExecutor() as other:
        assert (apartment(), other.submit(apartment).result()) == (MULTITHREADED, MULTITHREADED)


@pytest.mark.parametrize(
    ("text", "start", "end", "caret"),
    [
        ("hello wor", 9, 9, Caret("hello wor")),
        ("hello", 0, 0, Caret(after="hello")),
        ("one two three", 4, 7, Caret("one ", "two", " three")),
        ("hello", -3, 8, Caret(selected="hello")),
        ("", 0, 0, Caret()),
        (EMBEDDED, 0, 0, Caret()),
    ],
)
def test_nothing_beside_the_field_is_read(fields, text, start, end, caret):
    assert vars(reader_of(fields, field(text, start, end)).read().caret) == vars(caret)


@pytest.mark.parametrize(
    ("text", "at", "caret"),
    [
        ("hello", 2, Box(90, 0, 0, HEIGHT)),
        ("hello", 5, Box(120, 0, 0, HEIGHT)),
        ("hi\n", 3, Box(100, 0, 0, 2 * HEIGHT)),
        ("", 0, None),
    ],
    ids=["inside", "at the end", "on a new line", "empty"],
)
def test_the_caret_is_located_by_a_character_of_its_own_field(fields, text, at, caret):
    reader = reader_of(fields, field(text, at, at))
    reader.read()
    assert reader.locate() == Extents(caret, FIELD, one_line=True, empty=not text)


@pytest.mark.parametrize(
    ("element", "extents"),
    [
        (field("secret", 6, 6, password=True), Extents(None, FIELD, one_line=True)),
        (field("OK", 0, 0, BUTTON), None),
        (None, None),
    ],
    ids=["a password", "a button", "nothing"],
)
def test_what_has_no_caret_is_not_located_by_the_last_fields(fields, element, extents):
    reader = reader_of(fields, field("hello", 5, 5))
    reader.read()
    fields.comtypes.client.CreateObject().GetFocusedElement.return_value = element
    reader.read()
    assert reader.locate() == extents
