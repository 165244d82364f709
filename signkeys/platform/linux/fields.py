"""Reads the focused control, and can write into it, through AT-SPI, which is D-Bus and so works on Wayland too."""

import math
import os
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import psutil
from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from signkeys.core.field import Caret, Field, FieldKind, kind_named
from signkeys.core.whereabouts import Extents
from signkeys.output.applications import is_browser
from signkeys.output.field import FieldReader
from signkeys.platform.linux.atspi_place import Locator
from signkeys.platform.linux.atspi_search import ACTIVE, EDITABLE, FOCUSED, MULTI_LINE, focused_in, states_of
from signkeys.platform.linux.atspi_text import Node, address_of, caret_in, has_a_selection, selection_leaves
from signkeys.platform.linux.bus import call, value_of

_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_REGISTRY, _ROOT = "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"
_ROLES = {40: FieldKind.PASSWORD, 52: FieldKind.NUMBER, 60: FieldKind.TERMINAL}
_ROLES |= dict.fromkeys((7, 43, 44, 62), FieldKind.BUTTON)
_PARAGRAPH = 73
_LABELLED_S = 2.0  # Firefox may take this long to know what a control is.
_DAEMON = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")
_SEARCH_EVERY_S, _SEARCH_SELDOM_S, _SLOW_TO_REPORT_S = 1.0, 15.0, 3.0
_DEEPEST = 300


class _About(NamedTuple):
    """What is asked of a control only as it gets the focus."""

    node: Node
    lineage: list[Node]
    """From it up to its window."""
    application: str
    since_s: float
    named_kind: FieldKind = FieldKind.PROSE
    slot: object = None
    locator: Locator | None = None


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
        self._searched_s = self._in_vain_s = self._in_front_s = -math.inf
        self._in_front: Node | None = None
        self._paragraph: tuple[Node, bool] | None = None
        """That was read last, and whether it had a selection."""
        self._written: tuple[Node, Field] | None = None
        """The control that had the caret at the last reading, and that reading."""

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
        self._written = None
        try:
            if self._focused is None and time.monotonic() - self._searched_s > _SEARCH_EVERY_S:
                self._focused, self._searched_s = self._search(), time.monotonic()
            if self._focused and (field := self._field(self._focused)):
                return field
        except DBusErrorResponse:  # The control or its application has gone.
            pass
        with suppress(DBusErrorResponse):
            if field := self._selection_out_of_sight():
                return field
        self._focused = None
        return None

    def locate(self) -> Extents | None:
        """Under Wayland an application does not know where its window is."""
        if not (self._written and self._about) or os.environ.get("WAYLAND_DISPLAY"):
            return None
        if (locator := self._about.locator) is None:
            locator = Locator(self._bus, self._about.lineage, self._toolkit_of(self._about.node))
            self._about = self._about._replace(locator=locator)
        return locator.extents(*self._written)

    def insert(self, text: str) -> bool:
        if not ((field := self.read()) and field.caret and not field.caret.selected and (node := self._focused)):
            return False
        words = address_of(node, "Text")
        try:
            at, count = (value_of(self._bus, words, name) for name in ("CaretOffset", "CharacterCount"))
            in_qt = self._toolkit_of(node) == "Qt"
            length = len(text.encode("utf-16-le")) // 2 if in_qt else len(text.encode())  # They count differently.
            call(self._bus, address_of(node, "EditableText"), "InsertText", "isi", at, text, length)
            if (added := value_of(self._bus, words, "CharacterCount") - count) > 0:
                call(self._bus, words, "SetCaretOffset", "i", at + added)
        except DBusErrorResponse:
            return False
        return added > 0

    def unread_browsers(self) -> tuple[str, ...]:
        """One that started before accessibility was switched on is not on its bus. A sandboxed one is there through
        another program, so it is known by its name."""
        processes, names = set(), ""
        for application in self._ask((_REGISTRY, _ROOT), "GetChildren"):
            with suppress(DBusErrorResponse, TimeoutError):
                processes.add(call(self._bus, _DAEMON, "GetConnectionUnixProcessID", "s", application[0])[0])
                names += value_of(self._bus, address_of(application), "Name").lower()
        running = [each for each in psutil.process_iter(("name", "uids", "status")) if is_browser(each.info["name"])]
        ours = [each for each in running if each.info["uids"].real == os.getuid() and each.info["status"] != "zombie"]
        read = {each.info["name"] for each in ours if each.pid in processes}
        unread = {each.info["name"].partition("-")[0] for each in ours if each.info["name"] not in read}
        return tuple(sorted(each.capitalize() for each in unread if each.lower() not in names))

    def _field(self, node: Node) -> Field | None:
        if not (states := states_of(self._bus, node)) & FOCUSED:
            return None
        role = self._ask(node, "GetRole")
        one_line = bool(states & EDITABLE and not states & MULTI_LINE)
        if self._about is None or self._about.node != node:
            application = value_of(self._bus, address_of((node[0], _ROOT)), "Name")
            self._about = _About(node, self._lineage_of(node), application, time.monotonic())
        if one_line and time.monotonic() - self._about.since_s < _LABELLED_S:
            self._about = self._labelled(self._about)
        about = self._about
        # A page keeps its focus while its window is behind another.
        if not states_of(self._bus, about.lineage[-1]) & ACTIVE:
            return None
        kind = _ROLES.get(role, about.named_kind)
        readable = states & EDITABLE and kind not in (FieldKind.BUTTON, FieldKind.TERMINAL)
        caret, inner = caret_in(self._bus, node, kind is FieldKind.PASSWORD) if readable else (None, node)
        if caret and role == _PARAGRAPH:
            if selection_leaves(self._bus, node, at_start=not caret.before, at_end=not caret.after):
                caret = replace(caret, selected=caret.selected + "\n")
            self._paragraph = node, bool(caret.selected)
        field = Field(node, kind, caret, one_line, about.slot, about.application)
        self._written = (inner, field) if readable or kind is FieldKind.TERMINAL else None
        return field

    def _labelled(self, about: _About) -> _About:
        node = about.node
        attributes, label = self._ask(node, "GetAttributes"), value_of(self._bus, address_of(node), "Name")
        declared, hint, name = (attributes.get(each, "") for each in ("text-input-type", "placeholder-text", "id"))
        slot = value_of(self._bus, address_of(node), "Parent"), self._ask(node, "GetIndexInParent"), name, label
        return about._replace(named_kind=kind_named(declared, label, hint), slot=slot if declared else None)

    def _selection_out_of_sight(self) -> Field | None:
        """LibreOffice reports no focus while the caret is off the screen, as it is after Select All."""
        if not (self._paragraph and (about := self._about) and self._focused == about.node == self._paragraph[0]):
            return None
        node, selected = self._paragraph
        with suppress(DBusErrorResponse):  # A paragraph is gone once it is scrolled away.
            selected = has_a_selection(self._bus, node) or selection_leaves(self._bus, node, at_start=True, at_end=True)
        self._paragraph = node, selected
        in_front = selected and states_of(self._bus, about.lineage[-1]) & ACTIVE
        return Field(node, caret=Caret(selected="\n"), application=about.application) if in_front else None

    def _lineage_of(self, node: Node) -> list[Node]:
        lineage = [node]
        for _ in range(_DEEPEST):
            parent = value_of(self._bus, address_of(lineage[-1]), "Parent")
            if parent[1].endswith(("/root", "/null")):
                break
            lineage.append(parent)
        return lineage

    def _toolkit_of(self, node: Node) -> str:
        return str(value_of(self._bus, address_of((node[0], _ROOT), "Application"), "ToolkitName"))

    def _search(self) -> Node | None:
        """For a focus that came before we listened, or that a window kept while it was behind another."""
        for application in self._ask((_REGISTRY, _ROOT), "GetChildren"):
            with suppress(DBusErrorResponse, TimeoutError):
                for window in self._ask(application, "GetChildren"):
                    if states_of(self._bus, window) & ACTIVE:
                        return self._search_in(window)
        self._in_front = None
        return None

    def _search_in(self, window: Node) -> Node | None:
        """A window may be slow to report its controls. After that it is seldom searched, since it signals a focus."""
        now_s = time.monotonic()
        if window != self._in_front:
            self._in_front, self._in_front_s = window, now_s
        if now_s - self._in_front_s > _SLOW_TO_REPORT_S and now_s - self._in_vain_s < _SEARCH_SELDOM_S:
            return None
        if found := focused_in(self._bus, window):
            self._in_front = None
        self._in_vain_s = now_s
        return found

    def _ask(self, node: Node, method: str) -> Any:
        return call(self._bus, address_of(node), method)[0]
