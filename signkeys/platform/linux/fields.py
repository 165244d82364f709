"""Reads the focused control, and can write into it, through AT-SPI, which is D-Bus and so works on Wayland too."""

import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import psutil
from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from signkeys.core.field import EMBEDDED, Caret, Field, FieldKind, kind_named
from signkeys.output.applications import is_browser
from signkeys.output.field import FieldReader
from signkeys.platform.linux.bus import call, value_of

Node = tuple[str, str]
"""An application's name on the bus, and a control's path in it."""

_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_REGISTRY, _ROOT = "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"
_ACTIVE, _EDITABLE, _FOCUSED, _MULTI_LINE, _SHOWING = (1 << bit for bit in (1, 7, 12, 17, 25))
_ROLES = {40: FieldKind.PASSWORD, 52: FieldKind.NUMBER, 60: FieldKind.TERMINAL}
_ROLES |= dict.fromkeys((7, 43, 44, 62), FieldKind.BUTTON)
_PARAGRAPH, _FLOWS_TO, _FLOWS_FROM = 73, 10, 11
_DAEMON = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")
_SEARCH_EVERY_S, _MOST_SEARCHED, _DEEPEST_PARAGRAPH = 1.0, 300, 4


class _About(NamedTuple):
    """What is asked only once of a control."""

    node: Node
    window: Node
    application: str
    named_kind: FieldKind = FieldKind.PROSE
    slot: object = None


class AtspiReader(FieldReader):
    def __init__(self) -> None:
        with open_dbus_connection("SESSION") as session:
            address = unwrap_msg(session.send_and_get_reply(new_method_call(_LAUNCHER, "GetAddress"), timeout=5))[0]
            # Qt and Chromium report nothing until an assistive program has set this.
            enable = Properties(_LAUNCHER.with_interface("org.a11y.Status")).set("IsEnabled", "b", True)
            session.send_and_get_reply(enable, timeout=5)
        self._bus = open_dbus_connection(address)
        focus = MatchRule(type="signal", interface="org.a11y.atspi.Event.Object", member="StateChanged")
        focus.add_arg_condition(0, "focused")
        self._signals = self._bus.filter(focus, bufsize=1000).queue
        self._bus.send_and_get_reply(message_bus.AddMatch(focus), timeout=5)
        registry = DBusAddress("/org/a11y/atspi/registry", _REGISTRY, _REGISTRY)
        self._bus.send_and_get_reply(
            new_method_call(registry, "RegisterEvent", "s", ("object:state-changed:focused",)), timeout=5
        )
        self._focused: Node | None = None
        self._about: _About | None = None
        self._searched_s = -math.inf

    def __del__(self) -> None:
        if hasattr(self, "_bus"):
            self._bus.close()

    def keep_up(self) -> None:
        with suppress(TimeoutError):
            while True:
                self._bus.recv_messages(timeout=0.001)
        while self._signals:
            signal = self._signals.popleft()
            if signal.body[1]:
                self._focused = signal.header.fields[HeaderFields.sender], signal.header.fields[HeaderFields.path]

    def read(self) -> Field | None:
        self.keep_up()
        try:
            if self._focused is None and time.monotonic() - self._searched_s > _SEARCH_EVERY_S:
                self._focused, self._searched_s = self._search(), time.monotonic()
            if self._focused and (field := self._field(self._focused)):
                return field
        except DBusErrorResponse:  # The control or its application has gone.
            pass
        self._focused = None
        return None

    def insert(self, text: str) -> bool:
        if not ((field := self.read()) and field.caret and not field.caret.selected and (node := self._focused)):
            return False
        words = _address(node, "Text")
        try:
            at, count = (value_of(self._bus, words, name) for name in ("CaretOffset", "CharacterCount"))
            application = _address((node[0], _ROOT), "Application")
            in_qt = value_of(self._bus, application, "ToolkitName") == "Qt"
            length = len(text.encode("utf-16-le")) // 2 if in_qt else len(text.encode())  # They count differently.
            call(self._bus, _address(node, "EditableText"), "InsertText", "isi", at, text, length)
            if (added := value_of(self._bus, words, "CharacterCount") - count) > 0:
                call(self._bus, words, "SetCaretOffset", "i", at + added)
        except DBusErrorResponse:
            return False
        return added > 0

    def unread_browsers(self) -> tuple[str, ...]:
        """One that started before accessibility was switched on is not on its bus."""
        read = set()
        for name, _ in self._ask((_REGISTRY, _ROOT), "GetChildren"):
            with suppress(DBusErrorResponse):
                read.add(call(self._bus, _DAEMON, "GetConnectionUnixProcessID", "s", name)[0])
        browsers = {
            each.pid: each.info for each in psutil.process_iter(("name", "ppid")) if is_browser(each.info["name"])
        }
        unread = (info["name"] for pid, info in browsers.items() if pid not in read and info["ppid"] not in browsers)
        return tuple(sorted({name.capitalize() for name in unread}))

    def _field(self, node: Node) -> Field | None:
        if not (states := self._states(node)) & _FOCUSED:
            return None
        role = self._ask(node, "GetRole")
        one_line = bool(states & _EDITABLE and not states & _MULTI_LINE)
        if self._about is None or self._about.node != node:
            self._about = self._ask_about(node, one_line)
        about = self._about
        if not self._states(about.window) & _ACTIVE:  # A page keeps its focus while its window is behind another.
            return None
        kind = _ROLES.get(role, about.named_kind)
        readable = states & _EDITABLE and kind not in (FieldKind.BUTTON, FieldKind.TERMINAL)
        caret = self._caret(node, kind is FieldKind.PASSWORD) if readable else None
        if caret and role == _PARAGRAPH and self._selection_leaves(node, caret):
            caret = replace(caret, selected=caret.selected + "\n")
        return Field(node, kind, caret, one_line, about.slot, about.application)

    def _ask_about(self, node: Node, one_line: bool) -> _About:
        about = _About(node, self._window_of(node), value_of(self._bus, _address((node[0], _ROOT)), "Name"))
        if not one_line:
            return about
        attributes, label = self._ask(node, "GetAttributes"), value_of(self._bus, _address(node), "Name")
        declared, hint, name = (attributes.get(each, "") for each in ("text-input-type", "placeholder-text", "id"))
        slot = value_of(self._bus, _address(node), "Parent"), self._ask(node, "GetIndexInParent"), name, label
        return about._replace(named_kind=kind_named(declared, label, hint), slot=slot if declared else None)

    def _caret(self, node: Node, secret: bool, depth: int = 0) -> Caret | None:
        text = _address(node, "Text")
        try:
            offset, selected = value_of(self._bus, text, "CaretOffset"), call(self._bus, text, "GetNSelections")[0]
            start, end = sorted(call(self._bus, text, "GetSelection", "i", 0)) if selected else (offset, offset)
            length = max(value_of(self._bus, text, "CharacterCount"), end)
            if start < 0:
                return None
            caret = Caret.within(
                length, start, end, None if secret else lambda *span: call(self._bus, text, "GetText", "ii", *span)[0]
            )
            if (caret.selected or caret.after[:1]) != EMBEDDED or depth == _DEEPEST_PARAGRAPH:
                return caret
            links = _address(node, "Hypertext")
            link = call(self._bus, links, "GetLink", "i", *call(self._bus, links, "GetLinkIndex", "i", start))[0]
            inner = self._caret(call(self._bus, _address(link, "Hyperlink"), "GetObject", "i", 0)[0], secret, depth + 1)
            return inner if inner and (inner.selected or not caret.selected) else caret
        except DBusErrorResponse:
            return None

    def _selection_leaves(self, paragraph: Node, caret: Caret) -> bool:
        """LibreOffice reports only the part of a selection that is in the caret's own paragraph."""
        ways = {_FLOWS_FROM} if not caret.before else set()
        ways |= {_FLOWS_TO} if not caret.after else set()
        if not (ways and call(self._bus, _address(paragraph, "Text"), "GetNSelections")[0]):
            return False
        beside = [each for way, nodes in self._ask(paragraph, "GetRelationSet") if way in ways for each in nodes]
        return any(call(self._bus, _address(each, "Text"), "GetNSelections")[0] for each in beside)

    def _window_of(self, node: Node) -> Node:
        for _ in range(_MOST_SEARCHED):
            parent = value_of(self._bus, _address(node), "Parent")
            if parent[1].endswith(("/root", "/null")):
                break
            node = parent
        return node

    def _search(self) -> Node | None:
        """For a focus that came before we listened, or that a window kept while it was behind another."""
        for application in self._ask((_REGISTRY, _ROOT), "GetChildren"):
            with suppress(DBusErrorResponse, TimeoutError):
                for window in self._ask(application, "GetChildren"):
                    if self._states(window) & _ACTIVE:
                        return self._focused_in(window)
        return None

    def _focused_in(self, window: Node) -> Node | None:
        self._ask(window, "GetAttributes")  # Which tells Chromium to report its pages.
        with suppress(DBusErrorResponse):
            rule: tuple = ([_FOCUSED, 0], 1, {}, 1, [], 1, [], 1, False)
            found = call(
                self._bus, _address(window, "Collection"), "GetMatches", "(aiia{ss}iaiiasib)uib", rule, 1, 0, True
            )[0]
            if found:
                return found[-1]
        waiting = deque([window])
        for _ in range(_MOST_SEARCHED):
            if not waiting:
                break
            if (states := self._states(node := waiting.popleft())) & _FOCUSED:
                return node
            waiting.extend(self._ask(node, "GetChildren") if states & _SHOWING else ())
        return None

    def _states(self, node: Node) -> int:
        return int(self._ask(node, "GetState")[0])

    def _ask(self, node: Node, method: str) -> Any:
        return call(self._bus, _address(node), method)[0]


def _address(node: Node, interface: str = "Accessible") -> DBusAddress:
    return DBusAddress(node[1], node[0], f"org.a11y.atspi.{interface}")
