"""Loads our Windows modules on any system, against stand-ins for its DLLs."""

import ctypes
import sys
from contextlib import contextmanager
from unittest.mock import Mock

from tests.support import other_systems

_BOUND_TO_A_SYSTEM = ("signkeys.platform.pynput_keyboard", "pynput")


def stand_in_for_dlls(monkeypatch):
    dlls = Mock()
    monkeypatch.setattr(ctypes, "windll", dlls, raising=False)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name, **_: getattr(dlls, name), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    return dlls


def _unload():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(_BOUND_TO_A_SYSTEM)}


@contextmanager
def loaded(module, **stand_ins):
    """pynput is loaded afresh too, since it chooses its system once."""
    before = _unload()
    try:
        with other_systems.loaded("windows", module, **stand_ins) as found:
            yield found
    finally:
        _unload()
        sys.modules.update(before)
