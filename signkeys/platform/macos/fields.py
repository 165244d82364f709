"""Reads the focused control through AXUIElement. The permission that lets SignKeys type covers this too."""

import os
from typing import Any

import HIServices
import Quartz

from signkeys.core.field import Caret, Field, FieldKind, kind_named
from signkeys.core.whereabouts import Box, Extents
from signkeys.output.applications import is_browser
from signkeys.output.field import FieldReader
from signkeys.platform.macos.windows import front_window

_CANNOT_COMPLETE, _NO_PERMISSION, _PATIENCE_S = -25204, -25211, 0.3
_RECTANGLE, _RANGE = 3, 4
_TEXT_ROLES = ("AXTextField", "AXTextArea", "AXComboBox")
_ROLES = {"AXIncrementor": FieldKind.NUMBER} | dict.fromkeys(
    ("AXButton", "AXCheckBox", "AXRadioButton"), FieldKind.BUTTON
)


class AxReader(FieldReader):
    def __init__(self) -> None:
        self._system = HIServices.AXUIElementCreateSystemWide()
        HIServices.AXUIElementSetMessagingTimeout(self._system, _PATIENCE_S)  # On this element, it holds for all.
        self._pid: int | None = None
        """Of the application that has the focus."""
        self._switched_on: set[str] = set()
        self._last: Field | None = None
        """The last control that it told of."""
        self._written: Field | None = None

    def read(self) -> Field | None:
        """A field with no identity says what is known though the application tells nothing."""
        self._written = None
        # Spotlight has the focus and no ordinary window. Chromium has one, but at first does not own to the focus.
        unnamed, focused = HIServices.AXUIElementCopyAttributeValue(self._system, "AXFocusedApplication", None)
        pid = front_window().get("kCGWindowOwnerPID") if unnamed else HIServices.AXUIElementGetPid(focused, None)[1]
        if pid != self._pid:
            self._pid, self._switched_on, self._last = pid, set(), None
        if pid is None or pid == os.getpid():  # Our own windows would answer on this thread, which Qt cannot bear.
            return None
        application, secure = HIServices.AXUIElementCreateApplication(pid), _has_secure_input(pid)
        try:
            behind = unnamed and not _value(application, "AXFrontmost")
            field = Field(None, FieldKind.UNKNOWN) if behind else self._read(application, secure)
        except TimeoutError:
            if self._last and (self._last.kind is FieldKind.PASSWORD or not secure):
                raise
            field = Field(None, FieldKind.PASSWORD if secure else FieldKind.UNKNOWN)
        self._last = None if field and field.identity is None else field or self._last
        return field

    def locate(self) -> Extents | None:
        if (field := self._written) is None:
            return None
        whole = _box(_value(field.identity, "AXFrame"))
        return Extents(_caret_box(field), whole, field.one_line, field.caret == Caret())

    def _read(self, application: Any, secure: bool) -> Field | None:
        element = _value(application, "AXFocusedUIElement")
        self._switch_on(application, "AXManualAccessibility")  # Electron's.
        # Chromium's. It also makes an application animate its windows' moves, so no other is given it.
        if element is None or is_browser(str(_value(application, "AXTitle") or "")):
            self._switch_on(application, "AXEnhancedUserInterface")
        secret = element is not None and _value(element, "AXSubrole") == "AXSecureTextField"
        if secure and not secret:  # With no identity, since a terminal must not be remembered as a password.
            return Field(None, FieldKind.PASSWORD)
        if element is None:
            return None
        role = _value(element, "AXRole")
        labels = (
            ("AXRoleDescription", "AXTitle", "AXDescription", "AXPlaceholderValue") if role == "AXTextField" else ()
        )
        names = (str(_value(element, each) or "").removesuffix(" field") for each in labels)
        caret = _caret(element, secret) if role in _TEXT_ROLES else None
        kind = FieldKind.PASSWORD if secret else _ROLES.get(role) or kind_named(*names)
        one_line = caret is not None and role != "AXTextArea"
        field = Field(element, kind, caret, one_line, (one_line and _value(element, "AXDOMIdentifier")) or None)
        self._written = field if role in _TEXT_ROLES else None
        return field

    def _switch_on(self, application: Any, attribute: str) -> None:
        """Once, since Chromium obeys two seconds after the last request. It reports an error even then."""
        if attribute not in self._switched_on:
            error = HIServices.AXUIElementSetAttributeValue(application, attribute, True)
            if error not in (_CANNOT_COMPLETE, _NO_PERMISSION):
                self._switched_on.add(attribute)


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


def _has_secure_input(pid: int) -> bool:
    """Browsers and terminals ask for that at a password. It hides keys from listeners, and does not stop ours. One
    that another application has left on says nothing of this one."""
    return (Quartz.CGSessionCopyCurrentDictionary() or {}).get("kCGSSessionSecureInputPID") == pid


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
