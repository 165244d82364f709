"""Windows, labels, buttons and questions. Whatever text they are given is shown as text, never as markup."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from signkeys.core.errors import SignKeysError
from signkeys.settings.model import Settings

_Button = QMessageBox.StandardButton
_HIGH_CONTRAST = """
QWidget { background: black; color: white; selection-background-color: yellow; selection-color: black; }
QPushButton, QComboBox, QLineEdit, QAbstractSpinBox, QListWidget, QProgressBar {
    border: 2px solid white; padding: 4px;
}
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus, QListWidget:focus,
QCheckBox:focus, QRadioButton:focus { border: 2px solid yellow; color: yellow; }
QCheckBox::indicator, QRadioButton::indicator { border: 2px solid white; width: 14px; height: 14px; }
QRadioButton::indicator { border-radius: 9px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QProgressBar::chunk { background: yellow; }
QTabBar::tab { border: 2px solid white; padding: 6px; }
QMenu::item:selected, QTabBar::tab:selected { background: yellow; color: black; }
QWidget:disabled { color: #aaa; border-color: #aaa; }
"""


def style_sheet(settings: Settings) -> str:
    size_pt = 16 if settings.large_text else 11
    sizes = f"""
    QWidget {{ font-size: {size_pt}pt; }}
    *[role="title"] {{ font-size: {round(1.6 * size_pt)}pt; font-weight: bold; }}
    *[role="warning"] {{ background: #ffe066; color: black; padding: 6px; border-radius: 4px; }}
    """
    return (_HIGH_CONTRAST if settings.high_contrast else "") + sizes


class Window(QWidget):
    closed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle(f"{title} - SignKeys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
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


def literal(text: str) -> str:
    """For a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object]) -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setAccessibleName(text.rstrip("…"))

    def act() -> None:
        with complaining(widget):
            clicked()

    widget.clicked.connect(act)
    return widget


def row(*items: QWidget | QLayout | None) -> QHBoxLayout:
    """None is a stretch of empty room."""
    layout = QHBoxLayout()
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


@contextmanager
def complaining(parent: QWidget | None) -> Iterator[None]:
    try:
        yield
    except SignKeysError as error:
        _message(parent, str(error), _Button.Ok)


def confirm(parent: QWidget, question: str) -> bool:
    return _message(parent, question, _Button.Yes | _Button.No) == _Button.Yes


def ask_text(parent: QWidget, question: str, text: str = "") -> str | None:
    answer, given = QInputDialog.getText(parent, "SignKeys", question, QLineEdit.EchoMode.Normal, text)
    return answer if given else None


def _message(parent: QWidget | None, text: str, buttons: QMessageBox.StandardButton) -> int:
    box = QMessageBox(QMessageBox.Icon.Warning, "SignKeys", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDefaultButton(_Button.No)
    return box.exec()
