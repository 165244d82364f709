"""Reads the focused control through AXUIElement. The permission that lets SignKeys type covers this too."""

from typing import Any

import HIServices
import Quartz

from signkeys.core.field import Caret, Field, FieldKind, kind_named
from signkeys.core.whereabouts import Box, Extents
from signkeys.output.field import FieldReader

_CANNOT_COMPLETE, _PATIENCE_S = -25204, 0.3
_RECTANGLE, _RANGE = 3, 4
_TEXT_ROLES = ("AXTextField", "AXTextArea", "AXComboBox")
_ROLES = {"AXIncrementor": FieldKind.NUMBER} | dict.fromkeys(
    ("AXButton", "AXCheckBox", "AXRadioButton"), FieldKind.BUTTON
)


class AxReader(FieldReader):
    def __init__(self) -> None:
        self._system = HIServices.AXUIElementCreateSystemWide()
        HIServices.AXUIElementSetMessagingTimeout(self._system, _PATIENCE_S)  # On this element, it holds for all.
        self._written: Field | None = None

    def read(self) -> Field | None:
        self._written = None
        if (element := _value(self._system, "AXFocusedUIElement")) is None:
            return None
        role, secret = _value(element, "AXRole"), _value(element, "AXSubrole") == "AXSecureTextField"
        labels = (
            ("AXRoleDescription", "AXTitle", "AXDescription", "AXPlaceholderValue") if role == "AXTextField" else ()
        )
        names = (str(_value(element, each) or "").removesuffix(" field") for each in labels)
        caret = _caret(element, secret) if role in _TEXT_ROLES else None
        secret = secret or (role == "AXTextArea" and caret is None and _has_secure_input(element))
        kind = FieldKind.PASSWORD if secret else _ROLES.get(role) or kind_named(*names)
        one_line = caret is not None and role != "AXTextArea"
        field = Field(element, kind, caret, one_line, (one_line and _value(element, "AXDOMIdentifier")) or None)
        self._written = field if role in _TEXT_ROLES else None
        return field

    def locate(self) -> Extents | None:
        if (field := self._written) is None:
            return None
        whole = _box(_value(field.identity, "AXFrame"))
        return Extents(_caret_box(field), whole, field.one_line, field.caret == Caret())


def _caret_box(field: Field) -> Box | None:
    """By the character after the caret, or else before, since an empty range is often given no place."""
    if (selection := _value(field.identity, "AXSelectedTextRange")) is None:
        return None
    start = HIServices.AXValueGetValue(selection, _RANGE, None)[1][0]
    for at in (start, start - 1)[: 1 + bool(start)]:
        if (box := _box(_of_range(field.identity, "AXBoundsForRange", at, at + 1))) and box.height > 0:
            return box.caret(at < start, field.after_a_line_break)
    return None


def _box(value: Any) -> Box | None:
    if value is None:
        return None
    corner, size = HIServices.AXValueGetValue(value, _RECTANGLE, None)[1]
    return Box(*corner, *size)


def _of_range(element: Any, attribute: str, start: int, end: int) -> Any:
    span = HIServices.AXValueCreate(_RANGE, (start, end - start))
    return HIServices.AXUIElementCopyParameterizedAttributeValue(element, attribute, span, None)[1]


def _has_secure_input(element: Any) -> bool:
    """A terminal asks for that at a password prompt. It hides keys from listeners, and does not stop ours."""
    asker = (Quartz.CGSessionCopyCurrentDictionary() or {}).get("kCGSSessionSecureInputPID")
    return asker is not None and asker == HIServices.AXUIElementGetPid(element, None)[1]


def _caret(element: Any, secret: bool) -> Caret | None:
    length, selection = _value(element, "AXNumberOfCharacters"), _value(element, "AXSelectedTextRange")
    # A terminal's text is its whole screen, which cannot be set.
    if (
        length is None
        or selection is None
        or not HIServices.AXUIElementIsAttributeSettable(element, "AXValue", None)[1]
    ):
        return None

    def read(start: int, end: int) -> str:
        return str(_of_range(element, "AXStringForRange", start, end) or "")

    start, count = HIServices.AXValueGetValue(selection, _RANGE, None)[1]
    return Caret.within(length, start, start + count, None if secret else read)


def _value(element: Any, attribute: str) -> Any:
    error, value = HIServices.AXUIElementCopyAttributeValue(element, attribute, None)
    if error == _CANNOT_COMPLETE:
        raise TimeoutError
    return None if error else value
