"""The global hotkey. It is registered with the system, so SignKeys sees no other key."""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_uint32, c_uint64, c_void_p

from signkeys.platform.macos.key_codes import NAMED, PRINTING
from signkeys.platform.system import hotkey_parts, hotkey_taken

_MASKS = {"super": 0x100, "shift": 0x200, "alt": 0x800, "ctrl": 0x1000}
_HOTKEY_PRESSED = (c_uint32 * 2)(int.from_bytes(b"keyb"), 5)
_Handler = ctypes.CFUNCTYPE(ctypes.c_int32, c_void_p, c_void_p, c_void_p)


def listen(hotkey: str, pressed: Callable[[], object]) -> Callable[[], None]:
    carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
    carbon.GetApplicationEventTarget.restype = c_void_p
    (mask, key), target = hotkey_parts(hotkey, _MASKS), c_void_p(carbon.GetApplicationEventTarget())
    registered, installed = c_void_p(), c_void_p()
    identity = c_uint64(1 << 32 | int.from_bytes(b"SKey"))  # An EventHotKeyID, which is passed in one register.
    code = PRINTING.index(key) if len(key) == 1 else NAMED[key]
    if carbon.RegisterEventHotKey(code, mask, identity, target, 0, byref(registered)):
        raise hotkey_taken(hotkey)

    @_Handler
    def handler(*_: object) -> int:
        pressed()
        return 0

    def stop(_kept_alive: object = handler) -> None:
        carbon.UnregisterEventHotKey(registered)
        carbon.RemoveEventHandler(installed)

    carbon.InstallEventHandler(target, handler, ctypes.c_ulong(1), _HOTKEY_PRESSED, None, byref(installed))
    return stop
