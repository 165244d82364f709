"""Words a minute and accuracy, over the days of practice."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from signkeys.profiles.format import Result
from signkeys.ui.link import ServiceLink
from signkeys.ui.theme import colours
from signkeys.ui.widgets import label, row, stack

_HEIGHT_EM, _DOT_PX, _MOST_DOTS = 4.2, 3, 40


class ProgressView(QWidget):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__()
        self.speed, self.accuracy, self._lines = label(role="small"), label(role="small"), (_Line(link), _Line(link))
        self.setLayout(layout := row())
        layout.setContentsMargins(0, 0, 0, 0)
        for heading, line in zip((self.speed, self.accuracy), self._lines, strict=True):
            (column := stack(heading, line)).setSpacing(0)
            layout.addLayout(column, 1)

    def show_results(self, results: Sequence[Result]) -> None:
        self.setVisible(bool(results))
        if not results:
            return
        days = [f"{each.day.day} {each.day:%b %Y}" for each in (results[0], results[-1])]
        speeds, shares = [each.words_a_minute for each in results], [100 * each.right for each in results]
        for heading, name, unit, values in (
            (self.speed, "Words a minute", "", speeds),
            (self.accuracy, "Right", "%", shares),
        ):
            heading.setText(
                f"{name}: {values[-1]:.0f}{unit}" + f", from {values[0]:.0f}{unit} at first" * (len(values) > 1)
            )
        self._lines[0].plot(speeds, 0, max(*speeds, 1), days)
        self._lines[1].plot(shares, min(*shares, 50), 100, days)


class _Line(QWidget):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__()
        self._link, self._heights, self._days = link, list[float](), list[str]()

    def plot(self, values: Sequence[float], low: float, high: float, days: list[str]) -> None:
        self._heights, self._days = [(each - low) / (high - low) for each in values], days
        self.setMinimumHeight(round(_HEIGHT_EM * self.fontInfo().pixelSize()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        its, steps = colours(self._link.settings), max(len(self._heights) - 1, 1)
        with QPainter(self) as paint:
            paint.setRenderHint(QPainter.RenderHint.Antialiasing)
            (font := paint.font()).setPointSizeF(0.75 * font.pointSizeF())
            paint.setFont(font)
            area = QRectF(self.rect()).adjusted(2 * _DOT_PX, 2 * _DOT_PX, -2 * _DOT_PX, -paint.fontMetrics().height())
            paint.setPen(QColor(its.faint))
            paint.drawLine(area.bottomLeft(), area.bottomRight())
            for day, side in zip(
                dict.fromkeys(self._days), (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight), strict=False
            ):
                paint.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, day)
            points = [
                QPointF(area.left() + area.width() * at / steps, area.bottom() - area.height() * height)
                for at, height in enumerate(self._heights)
            ]
            paint.setPen(QPen(QColor(its.accent), 2))
            paint.drawPolyline(points)
            paint.setBrush(QColor(its.accent))
            for point in points if len(points) <= _MOST_DOTS else points[-1:]:
                paint.drawEllipse(point, _DOT_PX, _DOT_PX)
