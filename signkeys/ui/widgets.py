"""Windows, labels, buttons and questions. Whatever text they are given is shown as text, never as markup."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from signkeys.core.errors import SignKeysError

Part = QWidget | QLayout | None
"""None is a stretch of empty room."""
_Button = QMessageBox.StandardButton
_FRAME = QSize(16, 44)  # Room for a title bar and borders.


class Window(QWidget):
    """It grows to hold its `column`, as far as the screen allows, and then scrolls. Its `footer` is always in reach."""

    closed = Signal()

    def __init__(self, title: str, width_em: int) -> None:
        super().__init__()
        self.setWindowTitle(f"{title} - SignKeys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._width_em, self._body, self._area = width_em, QWidget(), QScrollArea(widgetResizable=True)
        self._area.setWidget(self._body)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.column, self.footer, self._whole = QVBoxLayout(self._body), QHBoxLayout(), QVBoxLayout(self)
        self.column.setSpacing(10)
        self.column.setContentsMargins(0, 0, 0, 0)
        self._whole.setContentsMargins(18, 14, 18, 14)
        self._whole.addWidget(self._area)
        self._whole.addLayout(self.footer)
        self._growing = QTimer(self, singleShot=True)
        self._growing.timeout.connect(self._grow)
        self._body.installEventFilter(self)
        for bar in (self._area.verticalScrollBar(), self._area.horizontalScrollBar()):
            bar.rangeChanged.connect(self._grow_soon)

    def note(self, text: str) -> QLabel:
        """A faint line below the footer."""
        self._whole.addWidget(line := label(text, "faint"))
        line.setWordWrap(False)
        return line

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            self.resize(self._wanted())
        super().setVisible(visible)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self._grow_soon()
        return False

    def _grow_soon(self) -> None:
        if self.isVisible():
            self._growing.start()

    def _wanted(self, least_width: int = 0) -> QSize:
        self._text_px = self.fontInfo().pixelSize()
        room, margins = self.screen().availableSize() - _FRAME, self._whole.contentsMargins()
        sides, footer = margins.left() + margins.right(), self.footer.sizeHint()
        widths = (self._width_em * self._text_px, self.column.minimumSize().width(), footer.width())
        width = min(max(max(widths) + sides, least_width), room.width())
        # A scroll bar that has come would stay, if the text wrapped beside it.
        beside_a_bar = width - sides - self._area.verticalScrollBar().sizeHint().width()
        body = max(self.column.totalHeightForWidth(beside_a_bar), self.column.totalMinimumSize().height())
        below = filter(None, map(self._whole.itemAt, range(1, self._whole.count())))
        around = (
            margins.top() + margins.bottom() + sum(each.sizeHint().height() + self._whole.spacing() for each in below)
        )
        return QSize(width, min(body + around + 2, room.height()))

    def _grow(self) -> None:
        """It shrinks only with its text, so that it keeps still from page to page."""
        least = self.size() if self._text_px == self.fontInfo().pixelSize() else QSize(0, 0)
        if (size := self._wanted(least.width()).expandedTo(least)) != self.size() and not self.isMaximized():
            self.resize(size)
            screen, frame = self.screen().availableGeometry(), self.frameGeometry()
            over = (max(0, frame.right() - screen.right()), max(0, frame.bottom() - screen.bottom()))
            if any(over):
                self.move(self.pos() - QPoint(*over))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._body.removeEventFilter(self)
        self.closed.emit()
        super().closeEvent(event)


def label(text: str = "", role: str = "") -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(True)
    widget.setProperty("role", role)
    widget.setText(text)
    return widget


def say(widget: QLabel, text: str) -> None:
    """The label takes no room while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def recast(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def literal(text: str) -> str:
    """For a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    """The `primary` one is the obvious next step."""
    widget = QPushButton(literal(text))
    widget.setProperty("role", "primary" * primary)
    widget.setAccessibleName(text.rstrip("…"))

    def act() -> None:
        with complaining(widget):
            clicked()

    widget.clicked.connect(act)
    return widget


def more(hidden: QWidget) -> QPushButton:
    """Shows the rare choices."""
    widget = button("More", lambda: None)
    widget.setProperty("role", "more")
    widget.setCheckable(True)
    widget.toggled.connect(hidden.setVisible)
    widget.toggled.connect(lambda shown: widget.setText("Less" if shown else "More…"))
    widget.toggled.emit(False)
    return widget


def tick_box(text: str, ticked: bool = False) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setAccessibleName(text)
    box.setChecked(ticked)
    return box


def choice(name: str, options: Mapping[Any, str], characters: int = 0) -> QComboBox:
    """As wide as so many `characters`, or else as its options."""
    box = QComboBox(minimumContentsLength=characters)
    box.setAccessibleName(name)
    if characters:
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    offer(box, options, next(iter(options), ""))
    return box


def offer(box: QComboBox, options: Mapping[Any, str], chosen: object) -> None:
    box.clear()
    for value, text in options.items():
        box.addItem(text, str(value))
    box.setCurrentIndex(box.findData(str(chosen)))


def fill_in(layout: QBoxLayout, *items: Part) -> QBoxLayout:
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Part) -> QBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(12)
    return fill_in(layout, *items)


def stack(*items: Part) -> QBoxLayout:
    layout = QVBoxLayout()
    layout.setSpacing(10)
    return fill_in(layout, *items)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def show_only(wanted: Collection[QWidget], among: Iterable[QWidget]) -> None:
    for widget in sorted(among, key=wanted.__contains__):  # Hidden first, or the window would grow to hold both.
        widget.setVisible(widget in wanted)


@contextmanager
def complaining(parent: QWidget | None) -> Iterator[None]:
    try:
        yield
    except SignKeysError as error:
        inform(parent, str(error))


def inform(parent: QWidget | None, text: str) -> None:
    _message(parent, text, _Button.Ok)


def confirm(parent: QWidget, question: str) -> bool:
    return _message(parent, question, _Button.Yes | _Button.No) == _Button.Yes


def ask_text(parent: QWidget, question: str, text: str = "") -> str | None:
    answer, given = QInputDialog.getText(parent, "SignKeys", question, QLineEdit.EchoMode.Normal, text)
    return answer if given else None


def _message(parent: QWidget | None, text: str, buttons: QMessageBox.StandardButton) -> int:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "SignKeys", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDefaultButton(_Button.No)
    return box.exec()
