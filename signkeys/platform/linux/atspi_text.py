"""The caret and the selection of one control, through AT-SPI."""

from typing import Any

from jeepney import DBusAddress, DBusErrorResponse

from signkeys.core.field import EMBEDDED, Caret
from signkeys.platform.linux.bus import call, value_of

Node = tuple[str, str]
"""An application's name on the bus, and a control's path in it."""

_FLOWS_TO, _FLOWS_FROM = 10, 11
_DEEPEST_PARAGRAPH, _MOST_EMPTY_PARAGRAPHS = 4, 30


def address_of(node: Node, interface: str = "Accessible") -> DBusAddress:
    return DBusAddress(node[1], node[0], f"org.a11y.atspi.{interface}")


def caret_in(bus: Any, node: Node, secret: bool, depth: int = 0) -> tuple[Caret | None, Node]:
    """With the control that it is in, which in a rich editor is one of the paragraphs."""
    text = address_of(node, "Text")
    try:
        offset, selected = value_of(bus, text, "CaretOffset"), has_a_selection(bus, node)
        start, end = sorted(call(bus, text, "GetSelection", "i", 0)) if selected else (offset, offset)
        length = max(value_of(bus, text, "CharacterCount"), end)
        if start < 0:
            return None, node
        caret = Caret.within(
            length, start, end, None if secret else lambda *span: call(bus, text, "GetText", "ii", *span)[0]
        )
        if (caret.selected or caret.after[:1]) != EMBEDDED or depth == _DEEPEST_PARAGRAPH:
            return caret, node
        if (paragraph := embedded_at(bus, node, start)) is None:
            return caret, node
        inner = caret_in(bus, paragraph, secret, depth + 1)
        return inner if inner[0] and (inner[0].selected or not caret.selected) else (caret, node)
    except DBusErrorResponse:
        return None, node


def embedded_at(bus: Any, node: Node, offset: int) -> Node | None:
    """The child that this character of a text stands for, if any."""
    links = address_of(node, "Hypertext")
    if (index := call(bus, links, "GetLinkIndex", "i", offset)[0]) < 0:
        return None
    return call(bus, address_of(call(bus, links, "GetLink", "i", index)[0], "Hyperlink"), "GetObject", "i", 0)[0]


def has_a_selection(bus: Any, node: Node) -> bool:
    return bool(call(bus, address_of(node, "Text"), "GetNSelections")[0])


def selection_leaves(bus: Any, paragraph: Node, at_start: bool, at_end: bool) -> bool:
    """LibreOffice reports only the part of a selection that is in each paragraph, and none for an empty one."""
    edges = {_FLOWS_FROM: at_start, _FLOWS_TO: at_end}
    return any(_selected_beyond(bus, paragraph, way) for way, at_the_edge in edges.items() if at_the_edge)


def _selected_beyond(bus: Any, paragraph: Node, way: int) -> bool:
    for _ in range(_MOST_EMPTY_PARAGRAPHS):
        if not (following := dict(call(bus, address_of(paragraph), "GetRelationSet")[0]).get(way)):
            break
        paragraph = following[0]
        if value_of(bus, address_of(paragraph, "Text"), "CharacterCount"):
            return has_a_selection(bus, paragraph)
    return False
