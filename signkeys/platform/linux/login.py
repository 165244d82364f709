"""Start at login."""

import re
from pathlib import Path

from platformdirs import user_config_path

from signkeys.core.resources import PROGRAM
from signkeys.settings.store import erase, write_privately

_FOR_EVERYONE = Path("/etc/xdg/autostart/signkeys.desktop")  # The .deb's. A user's own entry overrides it.


def _entry() -> Path:
    return user_config_path() / "autostart" / "signkeys.desktop"


def starts_at_login() -> bool:
    entry = _entry() if _entry().exists() else _FOR_EVERYONE
    return entry.exists() and not re.search(rb"(?m)^(Hidden=true|X-GNOME-Autostart-enabled=false)", entry.read_bytes())


def start_at_login(wanted: bool) -> None:
    if not wanted and not _FOR_EVERYONE.exists():
        if _entry().exists():
            erase(_entry())
        return
    # A desktop entry's Exec line is unescaped twice: as a string, and then as a command.
    quoted = ['"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in PROGRAM]
    command = " ".join(quoted).replace("\\", "\\\\").replace("%", "%%")
    lines = ["[Desktop Entry]", "Type=Application", "Name=SignKeys", f"Exec={command}"]
    write_privately(_entry(), "\n".join([*lines, f"Hidden={str(not wanted).lower()}", ""]).encode())
