"""The small window that offers the tray's menu."""

from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QLabel, QMenu, QPushButton

from signkeys.core.edits import State
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import Item, LiveMenu
from signkeys.ui.pictures import icon, icon_for
from signkeys.ui.tray import fill
from signkeys.ui.widgets import Window, fill_in, holding, label, literal, more, row, say

_STATES = {
    State.TYPING: "What you spell is typed into the window that has the focus.",
    State.STANDBY: "Click where you want to write, and hold the wake sign that the overlay shows.",
    State.OFF: "The camera is off.",
    State.LENT: "The camera is lent to another program.",
}


class Panel(Window):
    def __init__(self, link: ServiceLink, menu: LiveMenu) -> None:
        super().__init__("Menu", 29)
        self._menu, self._icon, self._state, self._trouble = menu, QLabel(), label(), label(role="warning")
        self._controls: dict[int, QAbstractButton] = {}
        states, usual, rare = row(), QGridLayout(), QGridLayout()
        for at, item in enumerate(menu.items):
            if item.one_of and item.everyday:
                states.addWidget(self._control(at, item))
            elif item.text:
                grid = usual if item.everyday else rare
                grid.addWidget(self._control(at, item), *divmod(grid.count(), 2))
        heading, rest = row(self._icon, self._state), holding(rare)
        heading.setStretch(1, 1)
        fill_in(self.column, heading, self._trouble, states, usual, rest, None)
        fill_in(self.footer, more(rest), None)
        menu.changed.connect(self._show_menu)
        link.status_changed.connect(self._show_status)
        self._show_menu()
        self._show_status(link.status)

    def _control(self, at: int, item: Item) -> QAbstractButton:
        control = QPushButton() if item.checked is None or item.one_of else QCheckBox()
        control.setCheckable(item.checked is not None)
        control.setAccessibleName(item.text.rstrip("…"))
        if isinstance(control, QPushButton) and item.items:
            control.setMenu(QMenu(control))
        else:
            control.clicked.connect(lambda: self._menu.picked.emit(self._menu.items[at]))
        self._controls[at] = control
        return control

    def _show_menu(self) -> None:
        for at, control in self._controls.items():
            item = self._menu.items[at]
            chosen = next((f": {each.text}" for each in item.items if each.one_of and each.checked), "")
            control.setText(literal(item.text + (chosen if len(chosen) < 18 else chosen[:16] + "…")))
            control.setChecked(bool(item.checked))
            if isinstance(control, QPushButton) and item.items and not control.menu().isVisible():
                fill(control.menu(), item.items, self._menu.picked.emit)

    def _show_status(self, status: Status) -> None:
        if self._icon.pixmap().cacheKey() != (picture := icon(icon_for(status), 40)).cacheKey():
            self._icon.setPixmap(picture)
        self._state.setText(_STATES[status.state])
        say(self._trouble, "\n".join(filter(None, (status.problem, *status.notices))))
