"""Reads the focused control through UI Automation."""

from contextlib import suppress
from typing import Any

import comtypes
import comtypes.client

from signkeys.core.field import CONTEXT, EMBEDDED, Caret, Field, FieldKind, kind_named
from signkeys.core.whereabouts import Box, Extents
from signkeys.output.field import FieldReader

_TEXT_PATTERN, _CHARACTER, _START, _END = 10014, 0, 0, 1
_EDIT, _DOCUMENT = 50004, 50030
_TYPES = {50016: FieldKind.NUMBER} | dict.fromkeys((50000, 50002, 50013), FieldKind.BUTTON)
_TALLEST_LINE_PX = 100
_TIMED_OUT, _PATIENCE_MS = -2146233083, 300  # UIA_E_TIMEOUT


class AutomationReader(FieldReader):
    def __init__(self) -> None:
        with suppress(OSError):  # Importing comtypes may have done it for this thread.
            comtypes.CoInitializeEx(comtypes.COINIT_MULTITHREADED)
        self._types = comtypes.client.GetModule("UIAutomationCore.dll")
        self._automation = comtypes.client.CreateObject(
            self._types.CUIAutomation8, interface=self._types.IUIAutomation2
        )
        self._automation.ConnectionTimeout = self._automation.TransactionTimeout = _PATIENCE_MS
        self._element: Any = None
        self._selection: Any = None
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
        """An empty range has no rectangle, so it is that of the character after the caret, or else before."""
        text = field.caret or Caret()
        for end, steps in [(_END, 1)] * bool(text.after) + [(_START, -1)] * bool(text.before):
            character = self._selection.Clone()
            character.MoveEndpointByRange(_END, character, _START)
            character.MoveEndpointByUnit(end, _CHARACTER, steps)
            if numbers := character.GetBoundingRectangles():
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
        selections = pattern.QueryInterface(self._types.IUIAutomationTextPattern).GetSelection()
        if not (selections and selections.Length):
            return None
        selection, sides = selections.GetElement(0), []
        self._selection = selection
        for near, far, steps in ((_END, _START, -CONTEXT), (_START, _END, CONTEXT)):
            side = selection.Clone()
            side.MoveEndpointByRange(near, selection, far)
            side.MoveEndpointByUnit(far, _CHARACTER, steps)
            sides.append(side.GetText(-1) or "")
        is_empty = selection.CompareEndpoints(_START, selection, _END) == 0
        return Caret.of(sides[0], "" if is_empty else selection.GetText(CONTEXT) or EMBEDDED, sides[1])


def _is_low(element: Any) -> bool:
    box = element.CurrentBoundingRectangle
    return box.bottom - box.top < _TALLEST_LINE_PX


def _slot(element: Any) -> object:
    name = element.CurrentAutomationId
    return (element.CurrentProcessId, name, element.CurrentName) if name else None
