"""What Wayland's keyboards share, and the one for wlroots desktops such as sway."""

import shutil
import subprocess
import time
from itertools import count

from signkeys.core.errors import NoDisplayError
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.output.keyboard import DesktopKeyboard, Window
from signkeys.platform.linux.input_method import InputMethod
from signkeys.platform.linux.wayland_focus import watch_focus

_KEYSYMS = {"ctrl": 0xFFE3, "alt": 0xFFE9, "shift": 0xFFE1, "super": 0xFFEB, "menu": 0xFF67, "print-screen": 0xFF61}
_KEYSYMS |= {"backspace": 0xFF08, "tab": 0xFF09, "enter": 0xFF0D, "esc": 0xFF1B, "insert": 0xFF63, "delete": 0xFFFF}
_KEYSYMS |= dict(zip(("home", "left", "up", "right", "down", "page-up", "page-down", "end"), count(0xFF50)))
_KEYSYMS |= {"space": 0x20} | {f"f{number}": 0xFFBD + number for number in range(1, 13)}
UNICODE_KEYSYMS = 0x1000000
_PLUGGING_IN_S = 0.3
# wtype puts each new character on the next key, from Escape on, and Chromium takes punctuation for the key that it is
# on. Releasing keys that nobody has pressed uses up those before the top row of letters.
_SKIP_TO_THE_LETTERS, _LETTER_KEYS = [word for number in range(21, 36) for word in ("-p", f"F{number}")], 10


class WaylandKeyboard(DesktopKeyboard):
    def __init__(self) -> None:
        self._input_method = InputMethod()

    @property
    def trusted_s(self) -> float:
        """Wayland tells no program of a click."""
        return 4.0

    def risk(self, text: str) -> Refusal | None:
        return Refusal.INPUT_METHOD if self._input_method.converts() else None

    def close(self) -> None:
        self._input_method.close()


class VirtualKeyboard(WaylandKeyboard):
    """Through wtype. It brings its own layout and modifiers, so the real keyboard's do not matter."""

    def __init__(self) -> None:
        """Each keystroke is a keyboard that comes and goes. Where it is the only one, a window starts listening
        too late for it, so an idle one is kept plugged in."""
        super().__init__()
        self._idle = subprocess.Popen(["wtype", "-"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        time.sleep(_PLUGGING_IN_S)
        self._focused_window = watch_focus()

    def window(self) -> Window | None:
        return self._focused_window()

    @staticmethod
    def available() -> bool:
        return shutil.which("wtype") is not None and _wtype("-s", "1") == 0

    def type(self, text: str) -> None:
        for at in range(0, len(text), _LETTER_KEYS):  # On standard input: anyone can read a command line.
            self._send(*_SKIP_TO_THE_LETTERS, "-", text=text[at : at + _LETTER_KEYS])

    def press(self, key: Key) -> None:
        held = [each.replace("super", "logo") for each in key.modifiers]
        down, up = ([word for each in held for word in (option, each)] for option in ("-M", "-m"))
        self._send(*_SKIP_TO_THE_LETTERS, *down, "-k", hex(keysym_of(key.name)), *up)

    def close(self) -> None:
        """The compositor releases every key as each wtype ends."""
        super().close()
        with self._idle:
            self._idle.kill()

    def _send(self, *arguments: str, text: str = "") -> None:
        if _wtype(*arguments, text=text):
            raise NoDisplayError("The display has closed, so there is nothing to type into.")


def _wtype(*arguments: str, text: str = "") -> int:
    command = ["env", "LC_ALL=C.UTF-8", "wtype", *arguments]
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=20).returncode


def keysym_of(name: str) -> int:
    """As X11 and Wayland number a character or a named key."""
    return _KEYSYMS.get(name) or ord(name) + (0 if ord(name) < 0x100 else UNICODE_KEYSYMS)
