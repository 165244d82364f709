"""Whether the screen is locked."""

import ctypes


def screen_locked() -> bool:
    """The sign-in screen and UAC prompts run on a desktop that a user's program may not open."""
    user32 = ctypes.windll.user32
    user32.OpenInputDesktop.restype = ctypes.c_void_p
    desktop = user32.OpenInputDesktop(0, False, 0x0100)  # DESKTOP_SWITCHDESKTOP
    if desktop:
        user32.CloseDesktop(ctypes.c_void_p(desktop))
    return not desktop or _session_locked()


def _session_locked() -> bool:
    """The picture that Windows shows ahead of its sign-in screen is still on the user's desktop."""
    terminal, info, size = ctypes.windll.wtsapi32, ctypes.POINTER(ctypes.c_int32)(), ctypes.c_uint32()
    if not terminal.WTSQuerySessionInformationW(None, -1, 25, ctypes.byref(info), ctypes.byref(size)):
        return False
    locked = info[4] == 0  # WTSINFOEXW's SessionFlags is WTS_SESSIONSTATE_LOCK.
    terminal.WTSFreeMemory(info)
    return bool(locked)
