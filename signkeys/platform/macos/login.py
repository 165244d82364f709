"""Start at login."""

import plistlib
from pathlib import Path

from signkeys.core.resources import PROGRAM
from signkeys.settings.store import erase, write_privately

_AGENT = Path.home() / "Library" / "LaunchAgents" / "org.signkeys.SignKeys.plist"


def starts_at_login() -> bool:
    return _AGENT.exists()


def start_at_login(wanted: bool) -> None:
    if wanted:
        agent = {"Label": _AGENT.stem, "ProgramArguments": PROGRAM, "RunAtLoad": True}
        write_privately(_AGENT, plistlib.dumps(agent))
    elif starts_at_login():
        erase(_AGENT)
