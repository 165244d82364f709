"""The overlay: a badge with the camera's picture, which grows when there is something to see or to read."""

import math
import time
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QMenu

from signkeys.core.edits import State, WindowKind
from signkeys.core.signs import Command
from signkeys.platform.system import OVERLAY_TITLE
from signkeys.profiles.format import CommandChoice
from signkeys.service.status import Status
from signkeys.text.pages import KEYS, Page, captions
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import LiveMenu
from signkeys.ui.pictures import Icon, Preview, SignPicture, icon, icon_for
from signkeys.ui.placing import Floating, can_place_windows, in_qt_units, kept_in, room_around
from signkeys.ui.sign_grid import SignGrid
from signkeys.ui.strip import FAILURES, Strip, strip_is_wanted
from signkeys.ui.strip_view import StripView, hold_bar, show_hold
from signkeys.ui.widgets import holding, label, row, say, stack

_BADGE_EM, _PANEL_EM, _MARGIN_PX, _EDGE_PX = 7, 17, 5, 24
_SIGN_PX, _NARROW_COLUMNS, _ROWS = 54, 3, 4
_CALM_VIEW_S = 1.0  # Between repaints of a preview in which nothing moves.
_STATES = {State.TYPING: "Typing", State.STANDBY: "Standby", State.OFF: "Off", State.LENT: "Camera lent"}
_WHY = {
    State.OFF: "The camera is off. Choose Standby in the menu.",
    State.LENT: "SignKeys comes back when the other program has finished with it.",
}
_WAKING = {
    None: "Hold to wake",
    CommandChoice.OWN: "Hold your wake sign to start typing.",
    CommandChoice.OFF: "Choose Typing in the menu to start.",
}


class _Content(NamedTuple):
    """All that decides its size."""

    icon: Icon
    state: str
    picture: bool
    large: bool
    waking: str
    warning: str
    page: Page | None
    em_px: int
    left_handed: bool


class Overlay(QFrame):
    def __init__(self, link: ServiceLink, menu: LiveMenu) -> None:
        super().__init__()
        self.setProperty("role", "overlay")
        self._link, self._menu, self._floating = link, menu, Floating(self, OVERLAY_TITLE, clickable=True)
        self._shown: _Content | None = None
        self._grip: QPoint | None = None
        self._dragged = self._drawn_ahead = False
        self._previewed_s = 0.0
        self._clicked = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._clicked.timeout.connect(lambda: link.config.change(large_picture=not link.settings.large_picture))
        self._icon, self._state, self.preview, self.warning = (
            QLabel(),
            label(role="small"),
            Preview(1),
            label(role="warning"),
        )
        self._wake_sign, self._wake_words, self._wake_hold = SignPicture(84), label(role="small"), hold_bar()
        self._wake = holding(stack(row(None, self._wake_sign, None), self._wake_hold, self._wake_words))
        self.legend, self._strip = SignGrid(_SIGN_PX), None if can_place_windows() else StripView()
        self._lay_out()
        link.status_changed.connect(self._show_status)
        self._show_status(link.status)

    def _lay_out(self) -> None:
        self._wake_words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading = row(self._icon, self._state)
        heading.setStretch(1, 1)
        parts = filter(None, (self.warning, self._wake, self._strip, self.legend))
        self.setLayout(column := stack(heading, row(None, self.preview, None), *parts))
        column.setContentsMargins(*[_MARGIN_PX] * 4)
        for layout in filter(None, (column, heading, self._wake.layout())):
            layout.setSpacing(_MARGIN_PX - 1)

    def _show_status(self, status: Status) -> None:
        settings = self._link.settings
        in_the_strip = strip_is_wanted(status, settings)
        ours = bool(self._strip and in_the_strip) or (in_the_strip and status.hesitates)
        needed = status.problem or (status.hint in FAILURES and not in_the_strip) or ours
        if wanted := bool(settings.overlay or needed) and (status.typing or not status.diverted):
            self._show_picture(status)
            changed = self._show(self._content(status, in_the_strip))
            show_hold(self._wake_hold, status)
            if status.page:
                self.legend.mark(status.forming)
            if self._strip:
                self._strip.setVisible(in_the_strip)
                changed |= self._strip.show_status(status, self._link.left_handed)
            if changed:
                self._fit()
        self.setVisible(wanted and self._keep_out_of_the_way(status))
        if not self._menu.showing:  # A menu that the desktop draws opens above it, and stays.
            self._floating.keep_on_top()

    def _show_picture(self, status: Status) -> None:
        if not status.calm or status.picture is None or time.monotonic() - self._previewed_s > _CALM_VIEW_S:
            self._previewed_s = time.monotonic()
            self.preview.show_status(status)

    def _content(self, status: Status, in_the_strip: bool) -> _Content:
        link, picture = self._link, status.picture is not None
        state = "Problem" if status.stopped else "Speaking" if status.speaking else _STATES[status.state]
        starting = "" if picture or status.private else "Starting the camera…"
        hints = () if in_the_strip else (status.dropped and f"Not typed: {status.dropped}", status.hint or starting)
        whys = () if status.stopped else (_WHY[status.state],) if status.state in _WHY else hints
        warning = "\n".join(filter(None, (status.problem, *whys, *(each[:240] for each in status.notices[:2]))))
        asleep = status.state is State.STANDBY and status.ready and not status.stopped
        waking = _WAKING[status.profile.learned.commands.get(Command.WAKE) if status.profile else None] * asleep
        page, large = status.page if status.hesitates else None, link.settings.large_picture or status.poor_view
        self.ensurePolished()
        looks = self.fontInfo().pixelSize(), link.left_handed
        return _Content(icon_for(status), state, picture and not page, large, waking, warning, page, *looks)

    def _show(self, content: _Content) -> bool:
        """Says whether it has changed."""
        if content == self._shown:
            return False
        self._shown = content
        if content.icon is Icon.TYPING and not self._drawn_ahead:
            self._drawn_ahead = True
            self.legend.draw_ahead(KEYS.entries, content.left_handed)
        self._icon.setPixmap(icon(content.icon, content.em_px + 2))
        self._state.setText(content.page.title if content.page else content.state)
        self.preview.setVisible(content.picture)
        self.preview.resize_to(content.em_px * (_PANEL_EM if content.large else _BADGE_EM))
        say(self.warning, content.warning)
        self._wake.setVisible(bool(content.waking))
        self._wake_words.setText(content.waking)
        self._wake_sign.setVisible(content.waking == _WAKING[None])
        self._wake_sign.show_sign(Command.WAKE, content.left_handed)
        self.legend.setVisible(content.page is not None)
        if content.page:
            self.legend.show_signs(captions(content.page), _columns(content.page), content.left_handed)
        return True

    def _fit(self) -> None:
        if not ((content := self._shown) and (layout := self.layout())):
            return
        width_px = content.em_px * (_PANEL_EM if content.warning or (content.large and content.picture) else _BADGE_EM)
        if content.page:
            width_px = content.em_px * _PANEL_EM * _columns(content.page) // _NARROW_COLUMNS
        if self._strip and not self._strip.isHidden():
            width_px = max(width_px, self._strip.fitting_size(self.screen().size().width()).width())
        self.setFixedWidth(width_px + 2 * _MARGIN_PX + 4)
        layout.activate()
        self.setFixedHeight(max(layout.totalHeightForWidth(self.width()), layout.totalMinimumSize().height()))

    def _keep_out_of_the_way(self, status: Status) -> bool:
        """It steps aside from the caret, and from our strip, menus and windows. With no room beside one that is in
        use, it shows only a page."""
        if self._dragged:
            return True
        saved = self._link.settings.overlay_place
        place = QPoint(*map(int, saved.split(","))) if saved else None
        room = room_around(place)
        # Toolbars are at the top, and a chat's box at the bottom.
        usual = QPoint(room.right() - _EDGE_PX - self.width(), room.y() + room.height() // 3)
        home = kept_in(room, usual if place is None else place, self.size())
        corners = (room.topRight(), room.bottomRight(), room.topLeft(), room.bottomLeft())
        ours = [each for each in QApplication.topLevelWidgets() if each.isVisible() and not each.isMinimized()]
        in_use = [each for each in ours if each.isActiveWindow() or isinstance(each, QMenu)]
        writing = [each.geometry() for each in ours if isinstance(each, Strip)]
        writing += filter(None, [in_qt_units(status.whereabouts.caret)])
        others = [each.frameGeometry() for each in ours if each is not self]
        needs = (
            others + writing,
            [each.frameGeometry() for each in in_use] + writing,
            [each.frameGeometry() for each in in_use],
        )
        for boxes, corner in product(needs, (home, *corners)):
            if not any(map(QRect(corner := kept_in(room, corner, self.size()), self.size()).intersects, boxes)):
                self.move(corner)
                return True
        self.move(home)
        return status.hesitates

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._dragged |= (
                event.position().toPoint() - self._grip
            ).manhattanLength() > QApplication.startDragDistance()
            if self._dragged:
                self.move(event.globalPosition().toPoint() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            self._link.config.change(overlay_place=f"{self.x()},{self.y()}")
        elif self._grip is not None:
            self._clicked.start()
        self._grip, self._dragged = None, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._clicked.stop()
        self._link.open(WindowKind.MENU)


def _columns(page: Page) -> int:
    return max(_NARROW_COLUMNS, math.ceil(len(page.entries) / _ROWS))
