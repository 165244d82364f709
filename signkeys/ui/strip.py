"""The strip, which follows the caret. It never covers the line that is written, takes the focus, or catches a click."""

from PySide6.QtCore import QRect

from signkeys.core.refusal import Refusal
from signkeys.platform.system import STRIP_TITLE
from signkeys.service.hints import NO_ANSWER
from signkeys.service.status import Status
from signkeys.settings.model import Settings
from signkeys.text.pages import Mode
from signkeys.ui.link import ServiceLink
from signkeys.ui.placing import Floating, by_the_caret, by_the_window, can_place_windows, in_qt_units, room_around
from signkeys.ui.strip_view import StripView

FAILURES = {*Refusal, NO_ANSWER}
"""A failure is never silent, so these show even where the overlay is switched off."""
_UNSEEN_MODES = {Mode.MOVING, Mode.EMOJI}
"""Without the strip, nothing would tell why spelling types nothing."""
_STAYS_EM = 7  # The caret may go on this far before the strip does, so that it keeps still through a word.


def strip_is_wanted(status: Status, settings: Settings) -> bool:
    """It goes once the hand has been down for a while, so that the text can be read. An offer stays."""
    needed = status.hint in FAILURES or status.offer or _UNSEEN_MODES & {*status.modes} or status.modifiers
    return status.typing and bool(needed or (settings.overlay and (status.signing or status.page)))


class Strip(StripView):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__()
        self._link, self._floating = link, Floating(self, STRIP_TITLE, clickable=False)
        self._anchor: QRect | None = None
        self._placed: object = None
        link.status_changed.connect(self._follow)

    def _follow(self, status: Status) -> None:
        if not (strip_is_wanted(status, self._link.settings) and can_place_windows()):
            self._anchor = self._placed = None
            return self.hide()
        changed = self.show_status(status, self._link.left_handed)
        if changed or self._placed != status.whereabouts:
            self._placed = status.whereabouts
            self._place(*map(in_qt_units, status.whereabouts))
            self.show()
        return self._floating.keep_on_top(at_once=changed)  # An application's own completions open above it.

    def _place(self, caret: QRect | None, window: QRect | None) -> None:
        anchor, stays_px = self._anchor, _STAYS_EM * self.fontInfo().pixelSize()
        near = caret and anchor and -stays_px / 2 < caret.x() - anchor.x() < stays_px
        if not (caret and anchor and near and (caret.top(), caret.bottom()) == (anchor.top(), anchor.bottom())):
            self._anchor = anchor = caret
        known = anchor or window
        room = room_around(known.center() if known else None)
        self.setFixedSize(size := self.fitting_size(room.width()))
        self.move(by_the_caret(size, anchor, room) if anchor else by_the_window(size, window, room))
