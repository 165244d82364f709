"""Where a control and its caret are on the screen, through AT-SPI. Each toolkit reports that wrongly in its own way."""

from typing import Any

from signkeys.core.field import Caret, Field
from signkeys.core.whereabouts import Box, Extents
from signkeys.platform.linux.atspi_text import Node, address_of
from signkeys.platform.linux.bus import call, value_of

_ON_SCREEN, _ROOT_PANE, _WEB_PAGE = 0, 46, 95


class Locator:
    def __init__(self, bus: Any, lineage: list[Node], toolkit: str) -> None:
        """For a control, which its `lineage` begins with. That ends with its window."""
        by_role = {call(bus, address_of(each), "GetRole")[0]: each for each in lineage}
        self._bus, self._window, self._page, self._toolkit = bus, lineage[-1], by_role.get(_WEB_PAGE), toolkit
        self._pane = by_role.get(_ROOT_PANE) if lineage[-2:-1] == [by_role.get(_ROOT_PANE)] else None

    def extents(self, node: Node, field: Field) -> Extents:
        """The `node` has the caret. It is the control, or a paragraph in it."""
        caret, box, window = self._caret(node, field), self._box(node), self._box(self._window)
        if self._pane:  # LibreOffice forgets its menu bar, which has pushed all else down to the window's foot.
            down = max(window.bottom - self._box(self._pane).bottom, 0)
            caret, box = caret and caret._replace(y=caret.y + down), box._replace(y=box.y + down)
        in_pixels = self._page and self._box(self._page).width > window.width  # As Chromium has its pages.
        described = field.one_line, field.caret == Caret(), None if in_pixels else window
        return Extents(caret, box, *described, caret_in_pixels=self._toolkit == "Gecko")

    def _caret(self, node: Node, field: Field) -> Box | None:
        text = address_of(node, "Text")
        offset, length = (value_of(self._bus, text, name) for name in ("CaretOffset", "CharacterCount"))

        def character(at: int) -> Box:
            return Box(*call(self._bus, text, "GetCharacterExtents", "iu", at, _ON_SCREEN))

        _, parted, line = (field.caret.before if field.caret else "").rpartition("\n")
        if self._toolkit == "Qt" and parted:  # Its plain editor puts every paragraph where the first is.
            first = character(0)
            if not (first.height and line and first.y < character(offset - len(line)).y):
                return None
        for at in (offset, offset - 1):
            if 0 <= at < length and (box := character(at)).height > 0:
                return box.caret(at < offset, field.after_a_line_break)
        return None

    def _box(self, node: Node) -> Box:
        return Box(*call(self._bus, address_of(node, "Component"), "GetExtents", "u", _ON_SCREEN)[0])
