"""Start at login."""

import subprocess
import sys
import winreg
from pathlib import Path

from signkeys.core.resources import INSTALLED_WHOLE, PROGRAM

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_WITH_NO_CONSOLE = [
    str(Path(sys.executable).with_stem("SignKeys-tray" if INSTALLED_WHOLE else "pythonw")),
    *PROGRAM[1:],
]


def starts_at_login() -> bool:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            return bool(winreg.QueryValueEx(key, "SignKeys")[0])
    except FileNotFoundError:
        return False


def start_at_login(wanted: bool) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        if wanted:
            winreg.SetValueEx(key, "SignKeys", 0, winreg.REG_SZ, subprocess.list2cmdline(_WITH_NO_CONSOLE))
        elif starts_at_login():
            winreg.DeleteValue(key, "SignKeys")
