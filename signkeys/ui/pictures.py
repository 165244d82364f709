"""The tray's icons, the pictures of signs, and the mirrored preview."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from functools import lru_cache, partial
from itertools import cycle

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QLabel, QWidget

from signkeys.core.edits import State
from signkeys.core.hand import PARENTS
from signkeys.core.signs import title
from signkeys.service.status import Status
from signkeys.synthetic.chart import FILM_FRAME_S, FILM_FRAMES, card, moves


class Icon(StrEnum):
    TYPING = auto()
    STANDBY = auto()
    OFF = auto()
    PROBLEM = auto()


_COLOURS = {Icon.TYPING: "#1a9641", Icon.STANDBY: "#2c6fd1", Icon.OFF: "#6b6b6b", Icon.PROBLEM: "#d7191c"}


def icon_for(status: Status) -> Icon:
    return Icon.PROBLEM if status.problem else Icon.OFF if status.state is State.LENT else Icon(status.state)


@lru_cache
def icon(kind: Icon, side_px: int = 64) -> QPixmap:
    """A disc with a tick, a square with two bars, a diamond with a dash, or a triangle with an exclamation mark."""
    pixmap = QPixmap(side_px, side_px)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as paint:
        paint.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint.scale(side_px / 64, side_px / 64)
        paint.setBrush(QColor(_COLOURS[kind]))
        paint.setPen(QPen(QColor("white"), 3))
        if kind == Icon.PROBLEM:
            paint.drawPolygon(QPolygonF([QPointF(32, 3), QPointF(62, 60), QPointF(2, 60)]))
        elif kind == Icon.STANDBY:
            paint.drawRoundedRect(4, 4, 56, 56, 7, 7)
        elif kind == Icon.OFF:
            paint.drawPolygon(QPolygonF([QPointF(32, 1), QPointF(63, 32), QPointF(32, 63), QPointF(1, 32)]))
        else:
            paint.drawEllipse(2, 2, 60, 60)
        paint.setPen(QPen(QColor("white"), 8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        marks = {
            Icon.TYPING: [(18, 33, 28, 44), (28, 44, 46, 21)],
            Icon.STANDBY: [(23, 19, 23, 45), (41, 19, 41, 45)],
            Icon.OFF: [(20, 32, 44, 32)],
            Icon.PROBLEM: [(32, 24, 32, 39), (32, 51, 32, 52)],
        }
        for line in marks[kind]:
            paint.drawLine(*line)
    return pixmap


def image_of(picture: np.ndarray) -> QImage:
    picture = np.ascontiguousarray(picture)
    return QImage(picture.data, picture.shape[1], len(picture), picture.strides[0], QImage.Format.Format_BGR888).copy()


def _rounded(picture: np.ndarray) -> QPixmap:
    pixmap = QPixmap(picture.shape[1], len(picture))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as paint:
        paint.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint.setBrush(image_of(picture))
        paint.setPen(Qt.PenStyle.NoPen)
        paint.drawRoundedRect(pixmap.rect(), 8, 8)
    return pixmap


def _sign(name: str, side_px: int, left_handed: bool, turned: bool = False, frame: int | None = None) -> np.ndarray:
    # As the signer's own hand looks in the mirrored preview. Drawn large, since small drawings lose the fingers.
    picture = card(name, max(240, side_px), not left_handed, turned, frame)
    return cv2.resize(picture, (side_px, side_px), interpolation=cv2.INTER_AREA)


@lru_cache(maxsize=128)
def sign_pixmap(name: str, side_px: int, left_handed: bool, turned: bool = False) -> QPixmap:
    return _rounded(_sign(name, side_px, left_handed, turned))


class Film(QLabel):
    """Pictures that are drawn as they are due, round and round."""

    def __init__(self, side_px: int, frame_s: float) -> None:
        super().__init__()
        self.setFixedSize(side_px, side_px)
        self._timer, self._frames = QTimer(self, interval=round(1000 * frame_s)), iter(list[np.ndarray]())
        self._timer.timeout.connect(lambda: self._advance() if self.isVisible() else None)

    def run(self, draw: Callable[[int], np.ndarray], frames: int) -> None:
        self.stop()
        if frames:
            self._frames = map(draw, cycle(range(frames)))
            self._advance()
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self.clear()

    def _advance(self) -> None:
        self.setPixmap(_rounded(next(self._frames)))


class SignPicture(Film):
    def __init__(self, side_px: int, turned: bool = False) -> None:
        super().__init__(side_px, FILM_FRAME_S)
        self._turned = turned
        self.showing: tuple[str, bool] | None = None

    def show_sign(self, name: str, left_handed: bool) -> "SignPicture":
        if self.showing != (name, left_handed):
            self.stop()
            self.showing = name, left_handed
            if moves(name) and not self._turned:
                self.run(partial(_sign, name, self.width(), left_handed, False), FILM_FRAMES)
            else:
                self.setPixmap(sign_pixmap(name, self.width(), left_handed, self._turned))
            self.setAccessibleName(f"The sign for {title(name)}" + ", turned" * self._turned)
        return self

    def show_nothing(self) -> None:
        self.showing = None
        self.stop()


def _draw_skeleton(paint: QPainter, points: np.ndarray, width: float) -> None:
    for colour, extra in (("black", 2), ("#4dff88", 0)):
        paint.setPen(QPen(QColor(colour), width + extra, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        for joint, parent in [*enumerate(PARENTS), (5, 9), (9, 13), (13, 17)]:
            paint.drawLine(QPointF(*points[joint, :2]), QPointF(*points[parent, :2]))


class Preview(QWidget):
    def __init__(self, width_px: int) -> None:
        super().__init__()
        self.setAccessibleName("What the camera sees")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._picture: np.ndarray | None = None
        self._hands: Sequence[np.ndarray] = ()
        self.resize_to(width_px)

    def resize_to(self, width_px: int) -> None:
        self.setFixedSize(width_px, width_px * 3 // 4)

    def show_status(self, status: Status) -> None:
        if status.picture is not self._picture:
            self._picture, self._hands = status.picture, status.hands
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as paint:
            paint.fillRect(self.rect(), QColor("black"))
            if self._picture is None:
                return
            height, width = self._picture.shape[:2]
            scale = min(self.width() / width, self.height() / height)
            small = cv2.resize(self._picture, (max(1, round(width * scale)), max(1, round(height * scale))))
            paint.translate((self.width() + small.shape[1]) / 2, (self.height() - len(small)) / 2)
            paint.scale(-1, 1)
            paint.drawImage(QRectF(0, 0, small.shape[1], len(small)), image_of(small))
            paint.setRenderHint(QPainter.RenderHint.Antialiasing)
            for points in self._hands:
                _draw_skeleton(paint, points * scale, self.width() / 160)
