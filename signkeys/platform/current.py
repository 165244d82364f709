"""The system that SignKeys is running on."""

import os
import platform
import sys

if sys.platform == "win32":
    from signkeys.platform.windows import SYSTEM as SYSTEM
elif sys.platform == "darwin":
    from signkeys.platform.macos import SYSTEM as SYSTEM
else:
    from signkeys.platform.linux import SYSTEM as SYSTEM


def description() -> str:
    """With no name of a user or a computer."""
    desktop = (os.environ.get(each) for each in ("XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE"))
    parts = f"Python {platform.python_version()}", platform.platform(), *desktop, f"{os.cpu_count()} cores"
    return ", ".join(filter(None, parts))
