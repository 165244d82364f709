"""Finds the focused control through AT-SPI, with a bounded amount of work for the application.

`Collection.GetMatches` and `GetChildren` have no bound: a spreadsheet answers either by making each of its cells.
"""

from collections import deque
from contextlib import suppress
from typing import Any

from jeepney import DBusErrorResponse

from signkeys.platform.linux.atspi_text import Node, address_of, embedded_at
from signkeys.platform.linux.bus import call, value_of

ACTIVE, EDITABLE, FOCUSED, MULTI_LINE, _SHOWING, _MANAGES_DESCENDANTS = (1 << bit for bit in (1, 7, 12, 17, 25, 31))
_MOST_SEARCHED, _MOST_CHILDREN = 300, 60


def states_of(bus: Any, node: Node) -> int:
    return int(call(bus, address_of(node), "GetState")[0][0])


def focused_in(bus: Any, window: Node) -> Node | None:
    """A container may say that it has the focus too, so the search goes on inside any control that takes no text."""
    call(bus, address_of(window), "GetAttributes")  # Which tells Chromium to report its pages.
    waiting, found = deque([(window, False)]), None
    for _ in range(_MOST_SEARCHED):
        if not waiting:
            break
        node, has_the_caret = waiting.popleft()
        with suppress(DBusErrorResponse):  # The control has gone.
            if (states := states_of(bus, node)) & FOCUSED:
                found, waiting = node, deque()
                if states & EDITABLE:
                    break
            if (states & _SHOWING or has_the_caret) and not states & _MANAGES_DESCENDANTS:
                count = value_of(bus, address_of(node), "ChildCount")
                inner = _at_the_caret(bus, node) if count else None
                children = call(bus, address_of(node), "GetChildren")[0] if 0 < count <= _MOST_CHILDREN else ()
                waiting.extendleft([(inner, True)] if inner else ())
                waiting.extend((each, False) for each in children if each != inner)
    return found


def _at_the_caret(bus: Any, node: Node) -> Node | None:
    """In a web page each container's caret is on the child that holds it, however long the page is."""
    with suppress(DBusErrorResponse):
        if (offset := value_of(bus, address_of(node, "Text"), "CaretOffset")) >= 0:
            return embedded_at(bus, node, offset)
    return None
