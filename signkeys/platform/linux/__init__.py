"""Linux, under X11 or Wayland."""

import os
import socket

import psutil

from signkeys.core.errors import NoDisplayError
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.platform.linux import cameras, display, hotkey, login, speech
from signkeys.platform.linux.fields import AtspiReader
from signkeys.platform.linux.lock_screen import LockScreen
from signkeys.platform.linux.portal_keyboard import PortalKeyboard
from signkeys.platform.linux.wayland_keyboard import VirtualKeyboard
from signkeys.platform.shortcuts import IN_A_TERMINAL, ON_LINUX
from signkeys.platform.system import System, instance_name


def _open_keyboard() -> DesktopKeyboard:
    if os.environ.get("WAYLAND_DISPLAY"):
        return VirtualKeyboard() if VirtualKeyboard.available() else PortalKeyboard()
    try:
        from signkeys.platform.linux.x11_keyboard import X11Keyboard
    except ImportError as error:
        if "X connection" not in str(error):
            raise
        raise NoDisplayError(display.NO_DISPLAY) from None
    return X11Keyboard()


def _claim_instance() -> socket.socket | None:
    claim = socket.socket(socket.AF_UNIX)
    try:
        claim.bind("\0" + instance_name())  # An abstract address, which is no file.
    except OSError:
        return None
    return claim


def _own_memory(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return memory.rss - memory.shared + memory.swap


SYSTEM = System(
    open_keyboard=_open_keyboard,
    shortcuts=ON_LINUX,
    shortcuts_in_a_terminal=IN_A_TERMINAL,
    open_field_reader=AtspiReader,
    claim_instance=_claim_instance,
    watch_lock_screen=lambda: LockScreen().locked,
    listen_for_hotkey=hotkey.listen,
    starts_at_login=login.starts_at_login,
    start_at_login=login.start_at_login,
    camera_in_use=cameras.camera_in_use,
    list_cameras=cameras.list_cameras,
    camera_obstacle=cameras.camera_obstacle,
    prepare_speech=speech.prepare_speech,
    speech_remedy="Install espeak-ng and alsa-utils, and check the sound output.",
    own_memory=_own_memory,
    qt_platform=display.qt_platform,
    keep_unfocused=display.keep_unfocused,
)
