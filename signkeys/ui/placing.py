"""Windows that float above all others, and where the strip goes among the desktop's."""

import time

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from signkeys.core.whereabouts import Box
from signkeys.platform.current import SYSTEM

_GAP_PX = 6
_RAISED_EVERY_S = 2.0
_FLAGS = Qt.WindowType


class Floating:
    """Makes a window that stays on top, and never takes the focus."""

    def __init__(self, window: QWidget, title: str, clickable: bool) -> None:
        self._window, self._unmanaged, self._raised_s = window, QGuiApplication.platformName() == "xcb", 0.0
        window.setWindowFlags(
            _FLAGS.Tool | _FLAGS.FramelessWindowHint | _FLAGS.WindowStaysOnTopHint | _FLAGS.WindowDoesNotAcceptFocus
        )
        window.setWindowFlag(_FLAGS.X11BypassWindowManagerHint, self._unmanaged)
        window.setWindowFlag(_FLAGS.WindowTransparentForInput, not clickable)
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        window.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        window.setWindowTitle(title)
        window.setAccessibleName(title)
        SYSTEM.keep_unfocused(title, True)
        if QGuiApplication.platformName() == "cocoa":
            window.installEventFilter(_OnEverySpace(window))

    def keep_on_top(self, at_once: bool = False) -> None:
        """On X11 no window manager does that for it."""
        due = at_once or time.monotonic() - self._raised_s > _RAISED_EVERY_S
        if self._unmanaged and due and self._window.isVisible():
            self._raised_s = time.monotonic()
            self._window.raise_()


class _OnEverySpace(QObject):
    """At each showing, since Qt may have made the native window anew."""

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(window, QWidget):
            SYSTEM.show_on_every_space(window.winId())
        return False


def can_place_windows() -> bool:
    """Under Wayland with no XWayland, a window has no say in its place, and takes the focus as it opens."""
    return QGuiApplication.platformName() != "wayland"


def in_qt_units(box: Box | None) -> QRect | None:
    """Qt scales each screen about its own corner, but on macOS, whose units are Qt's. None if it is on no screen."""
    if box is None:
        return None
    rect = QRectF(box.x, box.y, max(box.width, 1), box.height)
    for screen in QGuiApplication.screens():
        corner = screen.geometry().topLeft().toPointF()
        scale = 1 if QGuiApplication.platformName() == "cocoa" else screen.devicePixelRatio()
        if QRectF(corner, screen.size().toSizeF() * scale).contains(rect.center()):
            return QRectF(corner + (rect.topLeft() - corner) / scale, rect.size() / scale).toAlignedRect()
    return None


def room_around(point: QPoint | None) -> QRect:
    """Of its screen, or of the main one."""
    screen = None if point is None else QGuiApplication.screenAt(point)
    return (screen or QGuiApplication.primaryScreen()).availableGeometry()


def kept_in(room: QRect, corner: QPoint, size: QSize) -> QPoint:
    right, bottom = room.x() + room.width() - size.width(), room.y() + room.height() - size.height()
    return QPoint(max(room.x(), min(corner.x(), right)), max(room.y(), min(corner.y(), bottom)))


def by_the_caret(size: QSize, caret: QRect, room: QRect) -> QPoint:
    """Below its line, where there is seldom text yet, or else above. It would rather leave the screen than cover it."""
    below, above = room.bottom() - caret.bottom() - _GAP_PX, caret.top() - room.top() - _GAP_PX
    y = caret.bottom() + _GAP_PX if below >= min(size.height(), above) else caret.top() - _GAP_PX - size.height()
    return QPoint(kept_in(room, caret.topLeft(), size).x(), y)


def by_the_window(size: QSize, window: QRect | None, room: QRect) -> QPoint:
    """Outside it, since any of its lines may be the one. Failing that, at the top of the screen, over a title bar."""
    if window is not None:
        x, y = (inside := kept_in(room, window.topLeft(), size)).x(), inside.y()
        for corner in (
            QPoint(x, window.bottom() + _GAP_PX),
            QPoint(x, window.top() - _GAP_PX - size.height()),
            QPoint(window.right() + _GAP_PX, y),
            QPoint(window.left() - _GAP_PX - size.width(), y),
        ):
            if room.contains(QRect(corner, size)):
                return corner
    return kept_in(room, QPoint(room.x() + room.width() // 3, room.y()), size)
