"""What macOS must be told before the service's threads start."""

import Foundation
import Quartz


def prepare() -> object:
    """On the main thread. App Nap, which slows an application that is not in front, is held off while the result is
    kept."""
    # The first keyboard event loads the input sources, which aborts on any other thread. This one is never posted.
    Quartz.CGEventCreateKeyboardEvent(None, 0, True)
    return Foundation.NSProcessInfo.processInfo().beginActivityWithOptions_reason_(
        Foundation.NSActivityUserInitiatedAllowingIdleSystemSleep, "Watching for fingerspelling"
    )
