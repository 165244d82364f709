"""Against a stand-in for Carbon, since no Mac is at hand."""

import ctypes
import runpy
from unittest.mock import Mock

import pytest

from tests.support.command import TOP


@pytest.mark.parametrize(
    ("hotkey", "code", "mask"),
    [("ctrl+alt+k", 40, 0x1800), ("super+m", 46, 0x100), ("ctrl+0", 29, 0x1000), ("alt+f9", 101, 0x800)],
)
def test_the_one_key_is_registered(monkeypatch, hotkey, code, mask):
    carbon, pressed = (
        Mock(**{"GetApplicationEventTarget.return_value": 1, "RegisterEventHotKey.return_value": 0}),
        Mock(),
    )
    listen = runpy.run_path(TOP / "signkeys" / "platform" / "macos" / "hotkey.py")["listen"]
    monkeypatch.setattr(ctypes, "CDLL", lambda _: carbon)
    stop = listen(hotkey, pressed)
    carbon.InstallEventHandler.call_args.args[1](None, None, None)
    stop()
    assert (carbon.RegisterEventHotKey.call_args.args[:2], pressed.call_count) == ((code, mask), 1)
    assert carbon.UnregisterEventHotKey.called
