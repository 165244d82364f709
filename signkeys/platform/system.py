"""What SignKeys asks of a system. Each folder here fills in one `System`."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import psutil

from signkeys.core.errors import SignKeysError
from signkeys.core.keys import Key, Shortcut
from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.settings.store import state_folder

OVERLAY_TITLE, STRIP_TITLE = "SignKeys overlay", "SignKeys strip"


def do_nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class System:
    open_keyboard: Callable[[], DesktopKeyboard]
    """Imports pynput only when called, because that fails where there is no display."""
    shortcuts: Mapping[Shortcut, Key]
    shortcuts_in_a_terminal: Mapping[Shortcut, Key]
    """Where they differ."""
    open_field_reader: Callable[[], FieldReader]
    """Called on the thread that reads, and raises where the desktop has no such interface."""
    claim_instance: Callable[[], object | None]
    """Needs no room on a disk. The claim lasts while its result is kept. None if another SignKeys has it."""
    watch_lock_screen: Callable[[], Callable[[], bool]]
    """Gives a function that says whether the screen is locked."""
    listen_for_hotkey: Callable[[str, Callable[[], object]], Callable[[], None]]
    """Gives the function that stops listening."""
    starts_at_login: Callable[[], bool]
    """The system's own record is the only one, so that its settings and our menu agree."""
    start_at_login: Callable[[bool], None]
    camera_in_use: Callable[[int], bool]
    """By another program. Found without taking it away."""
    list_cameras: Callable[[], list[Any]]
    camera_rank: Callable[[Any], int] = lambda _: 0
    """Of a listed camera. The lowest is likeliest to face the signer."""
    camera_obstacle: Callable[[int], str] = lambda _: ""
    """Why the system would not let this camera be opened, and how to allow it."""
    camera_remedy: str = "allow access to it"
    prepare_speech: Callable[[], None] = do_nothing
    speech_remedy: str = "Check the system's voices."
    own_memory: Callable[[psutil.Process], int] = lambda process: process.memory_full_info().uss
    """In bytes, and with what is paged out where the system tells."""
    qt_platform: Callable[[], str] = str
    """Empty for Qt's own choice. Raises where there is no display."""
    qt_follows_desktop: bool = True
    keep_unfocused: Callable[[str, bool], None] = do_nothing
    """For windows of this title, where asking Qt is not enough. The second argument is true for a floating one."""
    show_on_every_space: Callable[[int], None] = do_nothing
    """For a floating window under Cocoa, by its native handle."""
    start_pystray: Callable[[Any], None] | None = None
    """None where the tray icon is Qt's."""
    pystray_text: Callable[[str], str] = str


def hotkey_parts(hotkey: str, masks: dict[str, int]) -> tuple[int, str]:
    *modifiers, key = hotkey.split("+")
    return sum({masks[each] for each in modifiers}), key


def hotkey_taken(hotkey: str) -> SignKeysError:
    return SignKeysError(f"Another program has the hotkey {hotkey}. Choose another in the settings.")


def instance_name() -> str:
    """One for each user's state folder."""
    return "signkeys-" + hashlib.sha256(bytes(state_folder().resolve())).hexdigest()[:32]
