"""Against stand-ins for the registry and user32. installer/windows/try-under-wine.sh runs the rest."""

import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.support.microsoft import loaded, stand_in_for_dlls

ZOOM, STORE_APP = "C:#Program Files#Zoom#Zoom.exe", "Microsoft.WindowsCamera_8wekyb3d8bbwe"
PATHS = {
    "Zoom.exe": r"C:\Program Files\Zoom\Zoom.exe",
    "WindowsCamera.exe": r"C:\Program Files\WindowsApps\Microsoft.WindowsCamera_2.0_x64__8wekyb3d8bbwe\Camera.exe",
}


@pytest.fixture
def user32(monkeypatch):
    return stand_in_for_dlls(monkeypatch).user32


@pytest.mark.parametrize("hive", ["user", "machine"])
@pytest.mark.parametrize(
    ("name", "stop", "running", "in_use"),
    [
        (ZOOM, 0, {"Zoom.exe": 50}, True),
        (STORE_APP, 0, {"WindowsCamera.exe": 50}, True),
        (ZOOM, 1, {"Zoom.exe": 50}, False),
        (ZOOM, 0, {"WindowsCamera.exe": 50}, False),
        (STORE_APP, 0, {"Zoom.exe": 50}, False),
        (ZOOM, 0, {"Zoom.exe": 150}, False),
    ],
    ids=["in a call", "a Store app", "finished", "crashed", "a crashed Store app", "started again since"],
)
def test_a_camera_is_in_use_only_while_its_user_runs(user32, hive, name, stop, running, in_use):
    times = {"LastUsedTimeStart": (11_644_473_600 + 100) * 10**7, "LastUsedTimeStop": stop}
    registry = Mock(
        HKEY_CURRENT_USER="user",
        HKEY_LOCAL_MACHINE="machine",
        OpenKey=lambda parent, path: nullcontext(parent),
        QueryInfoKey=lambda key: [int(key == hive)],
        EnumKey=lambda *_: name,
        QueryValueEx=lambda _, value: [times[value]],
    )
    infos = [{"name": file, "exe": PATHS[file], "create_time": started_s} for file, started_s in running.items()]
    processes = Mock(process_iter=lambda *_, **__: [SimpleNamespace(pid=-1, info=info) for info in infos])
    with loaded("cameras", winreg=registry, psutil=processes) as module:
        assert module.camera_in_use(1400) == in_use


def test_cameras_are_listed_for_directshow_with_no_compiled_module(user32):
    with loaded("cameras", winreg=Mock(), cv2_enumerate_cameras=None) as module:
        sys.modules[f"{module.__package__}.video_inputs"] = Mock(names=lambda: ["Cam", "Virtual"])
        assert [(each.index, each.name) for each in module.list_cameras()] == [(700, "Cam"), (701, "Virtual")]


@pytest.mark.parametrize(
    ("right_alt", "characters", "toggles"), [(False, 1, True), (True, 0, True), (True, 1, False), (True, -1, False)]
)
def test_altgr_with_the_hotkeys_letter_types_its_character(user32, right_alt, characters, toggles):
    messages = iter([0x312, 0])

    def get_message(message, *_):
        message._obj.message = next(messages)
        return message._obj.message

    user32.GetMessageW, user32.GetKeyboardLayout.return_value, pressed = get_message, 1, Mock()
    user32.GetAsyncKeyState = lambda key: 0x8000 * (key in (0x11, 0x12) or (key == 0xA5 and right_alt))
    user32.GetForegroundWindow.return_value = 1
    user32.ToUnicodeEx = lambda *arguments: setattr(arguments[3], "value", "ł") or characters
    with loaded("hotkey") as module:
        module.listen("ctrl+alt+k", pressed)()
    assert (pressed.called, user32.keybd_event.called) == (toggles, not toggles)
    assert user32.RegisterHotKey.call_count == 2 - toggles


def test_the_trays_menu_gives_the_focus_back_to_the_document(user32):
    hidden, taskbar, overlay, minimised, document, other = range(1, 7)
    user32.GetForegroundWindow.return_value, user32.GetTopWindow.return_value = hidden, hidden
    user32.GetWindow = lambda window, _: (window + 1) % (other + 1)
    user32.IsWindowVisible, user32.IsIconic = lambda window: window != hidden, lambda window: window == minimised
    user32.GetWindowLongW = lambda window, _: 0x88 * (window in (taskbar, overlay))
    icon = Mock(_hwnd=hidden, _message_handlers={0x40B: (show_menu := Mock())})
    icon.run_detached = lambda set_up: set_up(icon)
    with loaded("tray") as module:
        module.start(icon)
    icon._message_handlers[0x40B](0, 0x200)  # The pointer only passes over the icon.
    assert not user32.SetForegroundWindow.called
    icon._message_handlers[0x40B](0, 0x205)
    assert (show_menu.call_count, user32.SetForegroundWindow.call_args.args) == (2, (document,))


def test_the_tray_icon_is_visible_before_its_picture_can_change(user32):
    icon = Mock(visible=False, _message_handlers={0x40B: None})
    icon.run_detached = lambda set_up=None: threading.Timer(0.05, set_up, [icon]).start()
    with loaded("tray") as module:
        module.start(icon)
    assert icon.visible


def test_each_click_and_key_is_counted_once_and_no_modifier_or_key_of_ours(user32):
    left_button, backspace, shift, letter, states = 1, 8, 0x10, 0x41, {}
    user32.GetAsyncKeyState = lambda key: states.get(key, 0)
    with loaded("presses") as module:
        counter, counts = module.PressCounter(), []
        counter.note_own(backspace)
        for now in ({backspace: 1, shift: 0x8001}, {left_button: 0x8000}, {left_button: 0x8000}, {letter: 1}):
            states.clear()
            states.update(now)
            counts.append(counter.count())
    assert counts == [0, 1, 0, 1]
