"""The overlay: what SignKeys sees and reads, and why it types nothing. It never takes the focus."""

import math
import time
from dataclasses import replace
from itertools import product

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QMenu, QVBoxLayout, QWidget

from signkeys.core.edits import State, WindowKind
from signkeys.core.refusal import Refusal
from signkeys.core.signs import Command, title
from signkeys.platform.current import SYSTEM
from signkeys.platform.system import OVERLAY_TITLE
from signkeys.profiles.format import CommandChoice
from signkeys.service.hints import NO_ANSWER
from signkeys.service.status import Status
from signkeys.text.pages import KEYS, Mode, captions
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import LiveMenu
from signkeys.ui.pictures import Preview, SignPicture, icon, icon_for
from signkeys.ui.sign_grid import SignGrid
from signkeys.ui.suggestion_list import SuggestionList
from signkeys.ui.theme import colours
from signkeys.ui.widgets import label, row, say

_WIDTH_PX, _LARGE_WIDTH_PX, _MARGIN_PX = 250, 370, 8
_SIGN_PX, _NARROW_COLUMNS, _ROWS = 54, 3, 4
_UNSEEN_MODES = {Mode.MOVING, Mode.EMOJI}
"""Without the overlay, nothing would tell why spelling types nothing."""
_FAILURES = {*Refusal, NO_ANSWER}
_CALM_VIEW_S = 1.0  # Between repaints of a preview in which nothing moves.
_STATES = {State.TYPING: "Typing", State.STANDBY: "On standby", State.OFF: "Off", State.LENT: "Camera lent"}
_WHY = {
    State.OFF: "The camera is off. Choose Standby in the menu.",
    State.LENT: "SignKeys comes back when the other program has finished with it.",
}
_FLAGS = Qt.WindowType


class Overlay(QFrame):
    def __init__(self, link: ServiceLink, menu: LiveMenu) -> None:
        flags = _FLAGS.Tool | _FLAGS.FramelessWindowHint | _FLAGS.WindowStaysOnTopHint | _FLAGS.WindowDoesNotAcceptFocus
        unmanaged = QGuiApplication.platformName() == "xcb"
        super().__init__(None, flags | (_FLAGS.X11BypassWindowManagerHint if unmanaged else flags))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle(OVERLAY_TITLE)
        self.setAccessibleName(OVERLAY_TITLE)
        SYSTEM.keep_unfocused(self.windowTitle(), True)
        self._link, self._menu, self._unmanaged, self._grip = link, menu, unmanaged, QPoint()
        self._shown: Status | None = None
        self._previewed_s = self._raised_s = 0.0
        self._drawn_ahead = False
        self._icon, self._state, self._speaking = QLabel(), label(), label("Speaking", "warning")
        self._preview, self._why, self._notices = Preview(_WIDTH_PX), label(role="warning"), label(role="warning")
        self._wake_sign, self._wake_words, self._wake = SignPicture(84), label(), QWidget()
        self._forming, self._word, self._suggestions = label(role="title"), label(role="title"), SuggestionList()
        self._unsent, self._dropped = label(role="title"), label(role="warning")
        self._reading, self._doing, self._legend = QWidget(), label(role="good"), SignGrid(_SIGN_PX)
        self._lay_out()
        link.status_changed.connect(self._show_status)
        link.settings_changed.connect(self._apply_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)
        self._apply_settings()

    def _lay_out(self) -> None:
        for line in (self._forming, self._word, self._unsent, self._speaking):
            line.setWordWrap(False)
        self._unsent.setAccessibleName("Not typed yet")
        self._wake.setLayout(row(self._wake_sign, self._wake_words))
        self._reading.setLayout(reading := row(self._word, self._unsent, None, self._forming))
        reading.setSpacing(0)
        heading = row(self._icon, self._state, self._speaking)
        heading.setStretch(1, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(*[_MARGIN_PX] * 4)
        column.addLayout(heading)
        for part in (
            self._preview,
            self._dropped,
            self._why,
            self._wake,
            self._reading,
            self._suggestions,
            self._doing,
            self._legend,
            self._notices,
        ):
            column.addWidget(part)
            if inner := part.layout():
                inner.setContentsMargins(0, 0, 0, 0)

    def _apply_settings(self) -> None:
        settings = self._link.settings
        width = _LARGE_WIDTH_PX if settings.large_text else _WIDTH_PX
        its = colours(settings)
        self.setStyleSheet(f"Overlay {{ border: 2px solid {its.edge}; }}")
        self._forming.setStyleSheet(f"color: {its.accent}")
        self._unsent.setStyleSheet(f"color: {its.faint}; text-decoration: underline; font-weight: normal")
        self._preview.resize_to(width)
        self._shown = None
        self._show_status(self._link.status)

    def _show_status(self, status: Status) -> None:
        # A failure is never silent, so it shows even where the overlay is switched off.
        needed = status.problem or status.hint in _FAILURES or _UNSEEN_MODES & {*status.modes} or status.modifiers
        wanted = bool(self._link.settings.overlay or needed) and (status.state is State.TYPING or not status.diverted)
        now_s = time.monotonic()
        if wanted and (not status.calm or status.picture is None or now_s - self._previewed_s > _CALM_VIEW_S):
            self._previewed_s = now_s
            self._preview.show_status(status)
        words = replace(status, picture=None, hands=(), profile=None, ready=status.picture is not None)
        if wanted and words != self._shown:
            self._shown = words
            self._show_words(status)
            self._fit_the_words()
        self.setVisible(wanted and self._keep_out_of_the_way())
        # No window manager keeps it on top for us there. A menu that the desktop draws opens above it, and stays.
        if self._unmanaged and self.isVisible() and not self._menu.showing and now_s - self._raised_s > 2:
            self._raised_s = now_s
            self.raise_()

    def _show_words(self, status: Status) -> None:
        typing, working = (
            status.state == State.TYPING,
            not status.stopped and status.state not in _WHY,
        )
        if typing and not self._drawn_ahead:
            self._drawn_ahead = True
            self._legend.draw_ahead(KEYS.entries, self._link.left_handed)
        self._icon.setPixmap(icon(icon_for(status), 22))
        state = "Problem" if status.stopped else _STATES[status.state]
        modes = [each for each in status.modes if each not in (Mode.MOVING, Mode.SELECTING)]
        self._state.setText(", ".join([state, *modes, *filter(None, [status.case])]))
        self._speaking.setVisible(status.speaking)
        self._preview.setVisible(status.picture is not None and not status.page)
        starting = "" if status.picture is not None or status.private else "Starting the camera…"
        why = _WHY.get(status.state) or status.hint or starting
        say(self._dropped, status.dropped and f"Not typed: {status.dropped}")
        say(self._why, status.problem if status.stopped else f"{status.problem}\n{why}".strip())
        say(self._notices, "\n".join(each[:240] for each in status.notices[:2]))
        self._wake.setVisible(working and not typing and status.ready)
        if not self._wake.isHidden():
            self._show_wake_sign(status)
        self._reading.setVisible(working and typing and not status.page)
        forming = title(status.forming) if len(status.forming) > 1 else status.forming.upper().replace(" ", "␣")
        self._forming.setText(forming)
        room = self._preview.width() - self._forming.sizeHint().width() - 12
        word = "" if Mode.EMOJI in status.modes else status.word or "Hidden" * status.private
        for line, text in ((self._unsent, status.unsent.replace(" ", "␣")), (self._word, word)):
            line.setText(line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, room))
            room -= line.sizeHint().width()
        offering = self._link.settings.suggestions or bool(status.suggestions)
        self._suggestions.setVisible(
            working and typing and offering and not (status.page or status.modifiers or status.private)
        )
        self._suggestions.show_status(status, self._preview.width(), self._link.left_handed)
        self._show_page(status)

    def _show_page(self, status: Status) -> None:
        page, held, width = status.page, "+".join(map(str.capitalize, status.modifiers)), self._preview.width()
        doing = "Selecting" if Mode.SELECTING in status.modes else page.title if page else ""
        how = "hold a clear letter" if held or (page and page.held) else "sign one of these" if page else ""
        say(self._doing, how and f"{held + ' + …' if held else doing}: {how}")
        if not page and Mode.EMOJI in status.modes:
            say(self._doing, "Spell the emoji's name, and pick one.")
        self._legend.setVisible(page is not None)
        if page:
            columns = max(_NARROW_COLUMNS, math.ceil(len(page.entries) / _ROWS))
            self._legend.show_signs(captions(page), columns, self._link.left_handed, status.forming)
            width = width * columns // _NARROW_COLUMNS
        self.setFixedWidth(width + 2 * _MARGIN_PX + 4)

    def _show_wake_sign(self, status: Status) -> None:
        choice = profile.learned.commands.get(Command.WAKE) if (profile := self._link.status.profile) else None
        self._wake_sign.setVisible(choice is None)
        self._wake_sign.show_sign(Command.WAKE, self._link.left_handed)
        how = {None: "Hold this sign to start typing.", CommandChoice.OWN: "Hold your wake sign to start typing."}
        words = how.get(choice, "Choose Typing in the menu to start.")
        self._wake_words.setText("Keep holding…" if status.forming else words)

    def _fit_the_words(self) -> None:
        if layout := self.layout():
            layout.activate()
            self.setFixedHeight(max(layout.totalHeightForWidth(self.width()), layout.totalMinimumSize().height()))

    def _keep_out_of_the_way(self) -> bool:
        """It steps aside from our menus and windows. With no room beside one that is in use, it shows only a page."""
        if not self._grip.isNull():
            return True
        saved = self._link.settings.overlay_place
        place = QPoint(*map(int, saved.split(","))) if saved else None
        screen = ((place and QGuiApplication.screenAt(place)) or QGuiApplication.primaryScreen()).availableGeometry()
        right, bottom = screen.right() - self.width(), screen.bottom() - self.height()
        place = QPoint(right - 24, screen.top() + 48) if place is None else place
        home = QPoint(max(screen.left(), min(place.x(), right)), max(screen.top(), min(place.y(), bottom)))
        corners = [QPoint(x, y) for x in (right, screen.left()) for y in (screen.top(), bottom)]
        ours = [
            each
            for each in QApplication.topLevelWidgets()
            if each is not self and each.isVisible() and not each.isMinimized()
        ]
        in_use = [each for each in ours if each.isActiveWindow() or isinstance(each, QMenu)]
        for windows, corner in product((ours, in_use), (home, *corners)):
            if not any(QRect(corner, self.size()).intersects(each.frameGeometry()) for each in windows):
                self.move(corner)
                return True
        self.move(home)
        return bool(self._link.status.page)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.globalPosition().toPoint() - self.pos()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.move(event.globalPosition().toPoint() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = QPoint()
        self._link.config.change(overlay_place=f"{self.x()},{self.y()}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._link.open(WindowKind.MENU)
