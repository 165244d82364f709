"""Starts Qt, having first checked what would make it abort."""

import ctypes
from pathlib import Path
from typing import TYPE_CHECKING

from signkeys.core.errors import SignKeysError
from signkeys.platform.current import SYSTEM

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def start_qt() -> "QApplication":
    platform = SYSTEM.qt_platform()
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication

        if platform == "xcb":
            ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
    except (ImportError, OSError) as error:
        raise SignKeysError(f"Windows cannot be shown ({error}). Install that library, or use --no-ui.") from None
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    QApplication.setDesktopSettingsAware(SYSTEM.qt_follows_desktop)
    application = QApplication(["signkeys", *(["-platform", platform] if platform else [])])
    application.setApplicationName("SignKeys")
    application.setQuitOnLastWindowClosed(False)
    return application
