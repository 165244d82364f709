"""Where on the desktop the signer is writing. All is in the desktop's own units, before Qt has scaled them."""

from typing import NamedTuple

_TALLEST_LINE, _USUAL_LINE = 100, 36
_SCALES_IN_ONE = 4  # Desktops scale by quarters.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, other: "Box") -> bool:
        """Its left edge, at half its height."""
        return 0 <= other.x - self.x <= self.width and 0 <= other.y + other.height / 2 - self.y <= self.height

    def caret(self, after: bool = False, line_break: bool = False) -> "Box":
        """Before this character, or after it. After a line break that is on the next line, so both lines count."""
        return Box(self.x + self.width * after, self.y, 0, self.height * (1 + (after and line_break)))


class Extents(NamedTuple):
    """As an application reports them, which may be in a scale of its own."""

    caret: Box | None
    field: Box | None
    one_line: bool = False
    empty: bool = False
    window: Box | None = None
    """In that scale, if it has one."""
    caret_in_pixels: bool = False
    """The caret alone is in the desktop's."""


class Whereabouts(NamedTuple):
    caret: Box | None = None
    """It is as high as the line that is being written, or as a field that has only that line."""
    window: Box | None = None

    @classmethod
    def of(cls, extents: Extents | None, window: Box | None) -> "Whereabouts":
        if window and extents and (reported := extents.window):
            caret, field = (each and _rescaled(each, reported, window) for each in extents[:2])
            extents = extents._replace(caret=extents.caret if extents.caret_in_pixels else caret, field=field)
        caret = extents and _caret_in(extents)
        return cls(caret if caret and (window is None or window.holds(caret)) else None, window)


def _caret_in(extents: Extents) -> Box | None:
    """Many applications give zeros for a caret that has no character beside it."""
    caret, field = (each if each and each.height > 0 else None for each in extents[:2])
    if field is None:
        return caret
    if caret and field.holds(caret):
        return caret._replace(y=field.y, height=field.height) if extents.one_line else caret
    if extents.one_line or field.height < _TALLEST_LINE:
        return field.caret()
    return field.caret()._replace(height=_USUAL_LINE) if extents.empty else caret


def _rescaled(box: Box, reported: Box, real: Box) -> Box:
    """Either window may include its frame, so they are lined up by the middle of their lower edges."""
    scale = round(_SCALES_IN_ONE * real.width / reported.width) / _SCALES_IN_ONE if reported.width > 0 else 1
    if scale <= 1:
        return box
    x = real.x + real.width / 2 + scale * (box.x - reported.x - reported.width / 2)
    y = real.bottom + scale * (box.y - reported.bottom)
    return Box(x, y, scale * box.width, scale * box.height)
