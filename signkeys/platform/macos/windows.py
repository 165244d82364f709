"""The window that is in front, and how our own floating ones are shown."""

from ctypes import c_void_p
from typing import Any

import AppKit
import objc
import Quartz

_SMALLEST_PT = 50  # A browser shows a link's address in a window of its own.


def front_window() -> Any:
    """The window server's record of the frontmost ordinary one, or an empty record. Its list runs front to back."""
    windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID)
    return next(filter(_is_ordinary, windows or ()), {})


def _is_ordinary(window: Any) -> bool:
    bounds = window["kCGWindowBounds"]
    seen = window["kCGWindowAlpha"] > 0 and min(bounds["Width"], bounds["Height"]) >= _SMALLEST_PT
    return window["kCGWindowLayer"] == 0 and seen


def show_on_every_space(view: int) -> None:
    """Qt makes a panel that stays on the Space where it was shown. Only one that does not activate its application
    may lie over another's full screen."""
    panel = objc.objc_object(c_void_p=c_void_p(view)).window()
    panel.setStyleMask_(panel.styleMask() | AppKit.NSWindowStyleMaskNonactivatingPanel)
    panel.setCollectionBehavior_(
        AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
    )
