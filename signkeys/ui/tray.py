"""The tray icon: pystray's on Windows and macOS, and Qt's on Linux, where pystray has no menu."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QActionGroup, QCursor, QIcon, QImage
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from signkeys.core.edits import WindowKind
from signkeys.core.errors import SignKeysError
from signkeys.platform.current import SYSTEM
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import Item, LiveMenu
from signkeys.ui.pictures import Icon, icon, icon_for
from signkeys.ui.widgets import literal


def tray_is_there() -> bool:
    return SYSTEM.start_pystray is not None or QSystemTrayIcon.isSystemTrayAvailable()


def check_tray() -> str:
    if not tray_is_there():
        raise SignKeysError(
            "This desktop has no tray, so a small window offers the menu. GNOME's AppIndicator extension adds one."
        )
    return "This desktop has one."


def fill(menu: QMenu, items: Iterable[Item], act: Callable[[Item], None]) -> None:
    menu.clear()
    for old in menu.findChildren(QObject, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if isinstance(old, QMenu | QActionGroup):
            old.deleteLater()
    group = QActionGroup(menu)
    for item in items:
        if item.items:
            fill(menu.addMenu(literal(item.text)), item.items, act)
        elif not item.text:
            menu.addSeparator()
        else:
            action = menu.addAction(literal(item.text))
            action.setCheckable(item.checked is not None)
            action.setChecked(bool(item.checked))
            action.triggered.connect(lambda _=False, item=item: act(item))
            if item.one_of:
                group.addAction(action)


class Tray(QObject):
    def __init__(self, link: ServiceLink, menu: LiveMenu) -> None:
        super().__init__()
        self._menu = menu
        self._shown: Icon | None = None
        clicked = Item("Open", partial(link.open, WindowKind.MENU))
        self._icon = _PystrayIcon(menu.picked.emit, clicked) if SYSTEM.start_pystray else _QtIcon(menu)
        link.status_changed.connect(self._show_status)
        menu.changed.connect(self._show_menu)
        self._show_menu()
        self._show_status(link.status)

    def close(self) -> None:
        self._icon.close()

    def _show_menu(self) -> None:
        self._icon.show_menu(self._menu.items)

    def _show_status(self, status: Status) -> None:
        if self._shown is not (kind := icon_for(status)):
            self._shown = kind
            self._icon.show_icon(kind)


class _QtIcon:
    def __init__(self, live: LiveMenu) -> None:
        self._act, self._icon, self._menu = live.picked.emit, QSystemTrayIcon(), QMenu()
        self._menu.aboutToShow.connect(partial(setattr, live, "showing", True))
        self._menu.aboutToHide.connect(partial(setattr, live, "showing", False))
        self._waiting: tuple[Item, ...] = ()
        self._icon.setContextMenu(self._menu)
        self._icon.activated.connect(self._clicked)
        self._menu.aboutToHide.connect(lambda: QTimer.singleShot(100, lambda: self.show_menu(self._waiting)))

    def show_menu(self, items: tuple[Item, ...]) -> None:
        """Never while it is open, or it would change under the pointer."""
        self._waiting = items
        if not self._menu.isVisible():
            fill(self._menu, items, self._act)

    def show_icon(self, kind: Icon) -> None:
        self._icon.setIcon(QIcon(icon(kind)))
        self._icon.setToolTip(f"SignKeys: {kind}")
        self._icon.show()

    def close(self) -> None:
        self._icon.hide()

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._menu.popup(QCursor.pos())


class _PystrayIcon:
    def __init__(self, act: Callable[[Item], None], clicked: Item) -> None:
        import pystray

        # On Windows only the right button opens the menu. The left one picks this.
        self._default = pystray.MenuItem(clicked.text, lambda: act(clicked), default=True, visible=False)
        self._pystray, self._act, self._icon = pystray, act, pystray.Icon("SignKeys")
        self._started = False

    def show_menu(self, items: tuple[Item, ...]) -> None:
        self._icon.menu = self._pystray.Menu(self._default, *self._converted(items).items)

    def show_icon(self, kind: Icon) -> None:
        from PIL import Image

        image = icon(kind).toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        self._icon.icon = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
        self._icon.title = f"SignKeys: {kind}"
        if SYSTEM.start_pystray and not self._started:
            self._started = True
            SYSTEM.start_pystray(self._icon)

    def close(self) -> None:
        self._icon.stop()

    def _converted(self, items: tuple[Item, ...]) -> Any:
        def entry(item: Item) -> Any:
            text = SYSTEM.pystray_text(item.text)
            action = self._converted(item.items) if item.items else partial(lambda item, *_: self._act(item), item)
            checked = None if item.checked is None else lambda _: bool(item.checked)
            return self._pystray.MenuItem(text, action, checked, radio=item.one_of)

        return self._pystray.Menu(*(entry(item) if item.text else self._pystray.Menu.SEPARATOR for item in items))
