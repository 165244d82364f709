"""The small window that offers the tray's menu."""

from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QMenu, QPushButton, QRadioButton

from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import Item, LiveMenu
from signkeys.ui.tray import fill
from signkeys.ui.widgets import Window, label, literal, say

_WELCOME = (
    "SignKeys types what you fingerspell. Choose Calibrate to show it your hand: that takes about two minutes. "
    "Then click where you want to write, and make the wake sign that the overlay shows."
)
_COLUMNS = 2


class Panel(Window):
    def __init__(self, link: ServiceLink, menu: LiveMenu) -> None:
        super().__init__("Menu")
        self._link, self._menu = link, menu
        self._welcome, self._trouble, grid = label(), label(role="warning"), QGridLayout()
        self.column.addWidget(self._welcome)
        self.column.addWidget(self._trouble)
        self.column.addLayout(grid)
        self._controls: dict[int, QAbstractButton] = {}
        place = 0
        for at, item in enumerate(menu.items):
            if item.text:
                grid.addWidget(self._control(at, item), *divmod(place, _COLUMNS))
                place += 1
            else:
                line = -(-place // _COLUMNS)
                grid.setRowMinimumHeight(line, 6)
                place = (line + 1) * _COLUMNS
        menu.changed.connect(self._show_menu)
        link.status_changed.connect(self._show_status)
        self._show_menu()
        self._show_status(link.status)

    def _control(self, at: int, item: Item) -> QAbstractButton:
        control = (QPushButton if item.checked is None else QRadioButton if item.one_of else QCheckBox)()
        control.setAccessibleName(item.text.rstrip("…"))
        if isinstance(control, QPushButton) and item.items:
            control.setMenu(QMenu(control))
        else:
            control.clicked.connect(lambda: self._menu.picked.emit(self._menu.items[at]))
        self._controls[at] = control
        return control

    def _show_menu(self) -> None:
        say(self._welcome, "" if self._link.profiles.names() else _WELCOME)
        for at, control in self._controls.items():
            item = self._menu.items[at]
            chosen = next((f": {each.text}" for each in item.items if each.one_of and each.checked), "")
            control.setText(literal(item.text + (chosen if len(chosen) < 24 else chosen[:22] + "…")))
            control.setChecked(bool(item.checked))
            if isinstance(control, QPushButton) and item.items and not control.menu().isVisible():
                fill(control.menu(), item.items, self._menu.picked.emit)

    def _show_status(self, status: Status) -> None:
        say(self._trouble, "\n".join(filter(None, (status.problem, *status.notices))))
