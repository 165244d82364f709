"""Reads the focused control through UI Automation."""

from typing import Any

from signkeys.core.field import CONTEXT, EMBEDDED, Caret, Field, FieldKind, kind_named
from signkeys.core.whereabouts import Box, Extents
from signkeys.output.field import FieldReader
from signkeys.platform.windows.com import join_apartment

# isort: split
import comtypes.client

_TEXT_PATTERN, _CHARACTER, _START, _END = 10014, 0, 0, 1
_EDIT, _DOCUMENT = 50004, 50030
_TYPES = {50016: FieldKind.NUMBER} | dict.fromkeys((50000, 50002, 50013), FieldKind.BUTTON)
_TALLEST_LINE_PX = 100
_TIMED_OUT, _PATIENCE_MS = -2146233083, 300  # UIA_E_TIMEOUT


class AutomationReader(FieldReader):
    def __init__(self) -> None:
        join_apartment()
        self._types = comtypes.client.GetModule("UIAutomationCore.dll")
        self._automation = comtypes.client.CreateObject(
            self._types.CUIAutomation8, interface=self._types.IUIAutomation2
        )
        self._automation.ConnectionTimeout = self._automation.TransactionTimeout = _PATIENCE_MS
        self._element: Any = None
        self._selection: Any = None
        self._document: Any = None
        self._last: Field | None = None

    def read(self) -> Field | None:
        self._last = self._selection = None
        self._last = self._read()
        return self._last

    def locate(self) -> Extents | None:
        if not ((field := self._last) and (field.caret or field.one_line)):
            return None
        whole = self._element.CurrentBoundingRectangle
        box = Box(whole.left, whole.top, whole.right - whole.left, whole.bottom - whole.top)
        return Extents(self._caret_box(field), box, field.one_line, field.caret == Caret())

    def _caret_box(self, field: Field) -> Box | None:
        """An empty range has no rectangle, so it is that of the character after the selection, or else before."""
        text = field.caret or Caret()
        for end, steps in [(_END, 1)] * bool(text.after) + [(_START, -1)] * bool(text.before):
            if numbers := self._beside(end, steps).GetBoundingRectangles():
                return Box(*numbers[:4]).caret(steps < 0, field.after_a_line_break)
        return None

    def _read(self) -> Field | None:
        try:
            if not (element := self._automation.GetFocusedElement()):
                return None
            self._element = element
            identity, control = tuple(element.GetRuntimeId()), element.CurrentControlType
            if element.CurrentIsPassword:
                return Field(identity, FieldKind.PASSWORD, one_line=True, slot=_slot(element))
            # A page's input says "email" or "telephone" as its type.
            names = (element.CurrentLocalizedControlType, element.CurrentName) if control == _EDIT else ()
            kind = _TYPES.get(control) or kind_named(*filter(None, names))
            caret = self._caret(element) if control in (_EDIT, _DOCUMENT) else None
            # Only a web page says whether an edit has several lines, so others are known by their height.
            one_line = (
                control == _EDIT and "multiline=true" not in (element.CurrentAriaProperties or "") and _is_low(element)
            )
            return Field(identity, kind, caret, one_line, _slot(element) if one_line else None)
        except comtypes.COMError as error:
            if error.hresult == _TIMED_OUT:
                raise TimeoutError from None
            return None

    def _caret(self, element: Any) -> Caret | None:
        if not (pattern := element.GetCurrentPattern(_TEXT_PATTERN)):
            return None
        text = pattern.QueryInterface(self._types.IUIAutomationTextPattern)
        if not ((selections := text.GetSelection()) and selections.Length):
            return None
        selection = self._selection = selections.GetElement(0)
        self._document = text.DocumentRange
        for end in (_START, _END):
            self._clamp(selection, end)
        before, after = (self._beside(*side).GetText(-1) or "" for side in ((_START, -CONTEXT), (_END, CONTEXT)))
        is_empty = selection.CompareEndpoints(_START, selection, _END) == 0
        if is_empty and before + after == EMBEDDED:  # How Chromium shows an empty field.
            return Caret()
        return Caret.of(before, "" if is_empty else selection.GetText(CONTEXT) or EMBEDDED, after)

    def _beside(self, end: int, steps: int) -> Any:
        """The range of so many characters beyond that end of the selection."""
        side = self._selection.Clone()
        side.MoveEndpointByRange(_START if end == _END else _END, self._selection, end)
        side.MoveEndpointByUnit(end, _CHARACTER, steps)
        self._clamp(side, end)
        return side

    def _clamp(self, span: Any, end: int) -> None:
        """Chromium's ranges move on through the whole page, and its selection is the page's."""
        order = span.CompareEndpoints(end, self._document, end)
        if order < 0 if end == _START else order > 0:
            span.MoveEndpointByRange(end, self._document, end)


def _is_low(element: Any) -> bool:
    box = element.CurrentBoundingRectangle
    return box.bottom - box.top < _TALLEST_LINE_PX


def _slot(element: Any) -> object:
    name = element.CurrentAutomationId
    return (element.CurrentProcessId, name, element.CurrentName) if name else None
