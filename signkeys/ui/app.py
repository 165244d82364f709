"""The tray, the strip, the overlay and the windows, around a service that runs on another thread."""

import sys
from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QLineEdit

from signkeys.core.edits import WindowKind
from signkeys.platform.current import SYSTEM
from signkeys.service.control import WindowRequest
from signkeys.service.hotkey import Hotkey
from signkeys.service.log import Stage, log_failure
from signkeys.settings.file import config_file
from signkeys.ui.activity import Activity
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import LiveMenu
from signkeys.ui.overlay import Overlay
from signkeys.ui.panel import Panel
from signkeys.ui.pictures import Icon, icon
from signkeys.ui.strip import Strip
from signkeys.ui.theme import style_sheet
from signkeys.ui.tray import Tray, tray_is_there
from signkeys.ui.widgets import Window, complaining

# Imported when first opened, which keeps the start quick.
_WINDOWS = {
    WindowKind.WELCOME: "welcome.Welcome",
    WindowKind.CALIBRATE: "wizard.Wizard",
    WindowKind.TEACH: "teach_window.TeachWindow",
    WindowKind.PRACTISE: "practice.Practice",
    WindowKind.WORDS: "words_window.WordsWindow",
    WindowKind.OWN_WORDS: "own_words_window.OwnWordsWindow",
    WindowKind.CHART: "chart.Chart",
    WindowKind.PROFILES: "profiles_window.ProfilesWindow",
    WindowKind.SETTINGS: "settings_window.SettingsWindow",
    WindowKind.DOCTOR: "doctor_window.DoctorWindow",
    WindowKind.MANUAL: "manual_window.ManualWindow",
}
_TRAY_PATIENCE_MS = 1500  # At login the tray may start after we do.


class Windows(QObject):
    """Each is open at most once, and only one of them at a time has the signer's hand."""

    def __init__(self, application: QApplication, link: ServiceLink) -> None:
        super().__init__()
        self._application, self.link, self._style, self._focus = application, link, "", (False, False)
        self.menu, self.open_now = LiveMenu(link), dict[WindowKind, Window]()
        link.window_wanted.connect(self.open, Qt.ConnectionType.QueuedConnection)
        link.settings_changed.connect(self._restyle)
        application.styleHints().colorSchemeChanged.connect(self._restyle)
        application.setStyle("Fusion")
        application.focusChanged.connect(self._mind_the_focus)
        link.status_changed.connect(self._mind_the_focus)  # A menu takes the keys without taking the focus.
        application.setWindowIcon(QIcon(icon(Icon.TYPING)))
        self._restyle()

    def open(self, request: WindowRequest, take_focus: bool = True) -> None:
        with complaining(None):
            if (request.profile or request.text) and request.kind in self.open_now:
                self.open_now[request.kind].close()
            window = self.open_now.get(request.kind) or self._made(request)
            window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not take_focus)
            # Or GNOME would give it the focus when its own question closes.
            window.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, not take_focus)
            if not take_focus:
                SYSTEM.keep_unfocused(window.windowTitle(), False)
            window.showNormal()
            if take_focus:
                window.raise_()
                window.activateWindow()

    def stand_in_for_the_tray(self) -> None:
        if not tray_is_there():
            self.open(WindowRequest(WindowKind.MENU), take_focus=False)

    def _made(self, request: WindowRequest) -> Window:
        if request.kind is WindowKind.MENU:
            window: Window = Panel(self.link, self.menu)
        else:
            module, _, name = _WINDOWS[request.kind].partition(".")
            make = getattr(import_module(f"signkeys.ui.{module}"), name)
            for other in list(self.open_now.values()):
                if issubclass(make, Activity) and isinstance(other, Activity):
                    other.close()
            window = make(self.link, request) if request.profile or request.text else make(self.link)
        self.open_now[request.kind] = window
        window.closed.connect(lambda: self.open_now.pop(request.kind, None))
        return window

    def _restyle(self) -> None:
        if self._style != (style := style_sheet(self.link.settings)):
            self._style = style
            self._application.setStyleSheet(style)

    def _mind_the_focus(self) -> None:
        application = self._application
        menu = application.activePopupWidget()
        focused = menu or application.focusWidget() or application.activeWindow()
        if self._focus != (focus := (focused is not None and not isinstance(focused, QLineEdit), menu is not None)):
            self._focus = focus
            self.link.service.focus_on_our_control(*focus)


def show_windows(
    application: QApplication, windows: Windows, only: WindowRequest | None, welcome: bool, over: Callable[[], bool]
) -> None:
    """Until it is `over`, or the user quits. With `only`, there is no tray, and closing that window quits."""
    link, hotkey = windows.link, Hotkey(windows.link.service)

    def failed(kind: type, error: BaseException, _: object) -> None:
        log_failure(Stage.WINDOW, error)
        link.service.notify(Stage.WINDOW, Stage.WINDOW.failed)

    sys.excepthook = failed
    _floating = Strip(link), Overlay(link, windows.menu)
    if only:
        windows.open(only)
        for window in windows.open_now.values():
            window.closed.connect(application.exit)
    else:
        tray = Tray(link, windows.menu)
        application.aboutToQuit.connect(tray.close)
        link.settings_changed.connect(lambda: hotkey.follow(link.settings.hotkey))
        hotkey.follow(link.settings.hotkey)
        if welcome and not config_file().exists():
            windows.open(WindowRequest(WindowKind.WELCOME))
        QTimer.singleShot(_TRAY_PATIENCE_MS, windows.stand_in_for_the_tray)
    watchdog = QTimer(interval=250)  # It also lets Python handle signals.
    watchdog.timeout.connect(lambda: application.exit() if over() else None)
    watchdog.start()
    application.exec()
    for window in list(windows.open_now.values()):
        window.close()
    sys.excepthook = sys.__excepthook__
