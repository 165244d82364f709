"""What an application's name tells, as a window's class or as a program's."""

import re
from functools import lru_cache

_TERMINALS = (
    r"\w*term(inal|inator|inology)?\d?|konsole|yakuake|kitty|alacritty|foot(client)?|u?rxvt|tilix|guake|tilda|ghostty"
    r"|ptyxis|(open)?console|kgx|sakura|st|warp|putty|mintty|cmd|powershell|pwsh|conhost"
)
_BROWSERS = (
    r"chromium|chrome|firefox|librewolf|waterfox|zen|brave|vivaldi|opera|(ms)?edge|safari|epiphany|falkon|\w*browser"
)


def is_terminal(name: str) -> bool:
    return _has_word(name, _TERMINALS)


def is_browser(name: str) -> bool:
    return _has_word(name, _BROWSERS)


def completes_on_enter(name: str) -> bool:
    """LibreOffice offers the rest of a word in a tip that it tells nobody of, and Enter takes that."""
    return _has_word(name, "soffice|libreoffice")


@lru_cache(maxsize=64)
def _has_word(name: str, words: str) -> bool:
    return bool(re.search(rf"(?i)\b({words})\b", name))
