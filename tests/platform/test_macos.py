"""Against stand-ins for Carbon, Quartz and AVFoundation."""

import ctypes
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from signkeys.core.keys import KEY_NAMES, Key, Shortcut
from signkeys.platform.shortcuts import ON_MACOS
from tests.support.command import TOP
from tests.support.mac import Mac, camera
from tests.support.other_systems import loaded


@pytest.mark.parametrize(
    ("hotkey", "code", "mask"),
    [("ctrl+alt+k", 40, 0x1800), ("super+m", 46, 0x100), ("ctrl+0", 29, 0x1000), ("alt+f9", 101, 0x800)],
)
def test_the_one_key_is_registered(monkeypatch, hotkey, code, mask):
    carbon, pressed = (
        Mock(**{"GetApplicationEventTarget.return_value": 1, "RegisterEventHotKey.return_value": 0}),
        Mock(),
    )
    with loaded("macos", "hotkey") as module:
        monkeypatch.setattr(ctypes, "CDLL", lambda _: carbon)
        stop = module.listen(hotkey, pressed)
    carbon.InstallEventHandler.call_args.args[1](None, None, None)
    stop()
    assert (carbon.RegisterEventHotKey.call_args.args[:2], pressed.call_count) == ((code, mask), 1)
    assert carbon.UnregisterEventHotKey.called


SHIFT, CONTROL, OPTION, COMMAND = (1 << bit for bit in range(17, 21))


def struck(strike, layout, posting=lambda _: None):
    """The events that a keyboard posts: key, down, flags, and text with its length."""
    posted = []
    quartz = Mock(
        kCGEventFlagMaskShift=SHIFT,
        kCGEventFlagMaskControl=CONTROL,
        kCGEventFlagMaskAlternate=OPTION,
        kCGEventFlagMaskCommand=COMMAND,
        CGEventSourceCounterForEventType=lambda *_: 0,
        CGEventCreateKeyboardEvent=lambda _, code, down: SimpleNamespace(code=code, down=down, flags=None, text=None),
        CGEventKeyboardGetUnicodeString=lambda event, *_: (1, layout.get(event.code, "")),
        CGEventKeyboardSetUnicodeString=lambda event, *text: setattr(event, "text", text),
        CGEventSetFlags=lambda event, flags: setattr(event, "flags", flags),
        CGEventPost=lambda _, event: posting(event) or posted.append(tuple(vars(event).values())),
    )
    with loaded("macos", "keyboard", Quartz=quartz, HIServices=Mock(), AppKit=Mock(), objc=Mock()) as module:
        strike(module.MacKeyboard())
    return posted


@pytest.mark.parametrize(
    ("layout", "codes"),
    [({}, [0, 12, 49, 18, 47]), ({0: "q", 12: "a", 18: "&"}, [12, 0, 49, 18, 47]), ({0: "ф"}, [0, 12, 49, 18, 47])],
    ids=["US", "French", "Russian"],
)
def test_each_character_carries_its_own_key_and_its_text(layout, codes):
    downs = [each for each in struck(lambda keyboard: keyboard.type("aq 1."), layout) if each[1]]
    assert [(code, text) for code, _, _, (_, text) in downs] == list(zip(codes, "aq 1.", strict=True))


def test_shift_is_a_real_key_and_is_let_go():
    assert struck(lambda keyboard: keyboard.type("B👍"), {}) == [
        (56, True, SHIFT, None),
        (11, True, SHIFT, (1, "B")),
        (11, False, SHIFT, (1, "B")),
        (56, False, 0, None),
        (49, True, 0, (2, "👍")),
        (49, False, 0, (2, "👍")),
    ]


def test_a_shortcut_holds_real_modifiers_and_finds_its_key_in_the_layout():
    assert struck(lambda keyboard: keyboard.press(ON_MACOS[Shortcut.REDO]), {13: "z", 6: "w"}) == [
        (56, True, SHIFT, None),
        (55, True, SHIFT | COMMAND, None),
        (13, True, SHIFT | COMMAND, None),
        (13, False, SHIFT | COMMAND, None),
        (55, False, SHIFT, None),
        (56, False, 0, None),
    ]


def test_no_modifier_stays_down_after_a_failure():
    def fail(event):
        if event.code == 1 and event.down:
            raise OSError

    def strike(keyboard):
        with pytest.raises(OSError):
            keyboard.press(Key("ctrl+alt+s"))

    posted = struck(strike, {}, fail)
    assert {code: down for code, down, *_ in posted} == {59: False, 58: False, 1: False}
    assert posted[-1][2] == 0


def test_every_key_has_a_code_of_its_own():
    keys = list(map(Key, KEY_NAMES))
    assert len({tuple(struck(lambda keyboard, key=key: keyboard.press(key), {})) for key in keys}) == len(keys)


@pytest.mark.parametrize(
    ("status", "words", "asks"), [(0, "Choose Allow", True), (2, "no permission", False), (3, "", False)]
)
def test_the_camera_is_asked_for_and_a_refusal_is_explained(status, words, asks):
    devices = Mock(**{"authorizationStatusForMediaType_.return_value": status})
    with loaded("macos", "cameras", AVFoundation=Mock(AVCaptureDevice=devices)) as module:
        obstacle = module.camera_obstacle(1200)
    assert (words in obstacle, bool(obstacle)) == (True, bool(words))
    assert devices.requestAccessForMediaType_completionHandler_.called == asks


FACETIME, USB = camera("FaceTime", "EAB7", b"bltn"), camera("USB", "F000", b"usb ")
IPHONE, VIRTUAL = camera("iPhone", "47B4", b"usb ", continuity=True), camera("OBS", "0626", b"virt")


@pytest.mark.parametrize(
    ("cameras", "best"),
    [
        ([FACETIME, IPHONE, VIRTUAL, USB], (1202, "FaceTime")),
        ([camera("FaceTime", "EAB7", b"bltn", suspended=True), IPHONE, USB], (1202, "USB")),
        ([IPHONE, VIRTUAL], (1201, "iPhone")),
        ([FACETIME, camera("Camcorder", "0001", b"1394", media="muxx")], (1201, "FaceTime")),
    ],
)
def test_cameras_have_opencvs_numbers_and_the_one_that_faces_the_signer_ranks_first(cameras, best):
    (mac := Mac()).cameras = cameras
    with mac.running() as macos:
        first = min(macos.SYSTEM.list_cameras(), key=lambda each: (macos.SYSTEM.camera_rank(each), each.index))
    assert (first.index, first.name) == best


def test_from_the_start_any_thread_may_type_and_app_nap_is_held_off_though_the_mac_may_sleep():
    with (mac := Mac()).running(), ThreadPoolExecutor() as typist:
        typist.submit(mac.keyboard_event).result()
    assert mac.activities == [0xEFFFFF]


@pytest.mark.slow
def test_a_floating_window_is_on_every_space_each_time_it_is_shown():
    code = """if True:
        from collections import defaultdict
        from unittest.mock import Mock
        from PySide6.QtWidgets import QApplication, QWidget
        from signkeys.ui import placing
        from tests.support.mac import Mac, Panel

        application, mac, window = QApplication(["test", "-platform", "offscreen"]), Mac(), QWidget()
        mac.panels = defaultdict(Panel)
        with mac.running() as macos:
            placing.SYSTEM, placing.QGuiApplication = macos.SYSTEM, Mock(platformName=lambda: "cocoa")
            placing.Floating(window, "Strip", clickable=False)
            for _ in range(2):
                window.show()
                print(mac.panels.pop(window.winId(), Panel()).seen_everywhere)
                window.close()
    """
    result = subprocess.run([sys.executable, "-c", code], cwd=TOP, capture_output=True, text=True)
    assert result.stdout.split() == ["True", "True"], result.stderr


def test_clicks_and_keys_are_counted_and_the_pointer_and_our_own_keys_are_not():
    counts, since_key_s = Counter(), [100.0]
    quartz = Mock(
        CGEventSourceCounterForEventType=lambda _, kind: counts[kind],
        CGEventSourceSecondsSinceLastEventType=lambda _, kind: since_key_s[0] if kind is quartz.kCGEventKeyDown else 0,
    )
    clock = Mock(**{"monotonic.return_value": 500.0})
    with loaded(
        "macos", "keyboard", Quartz=quartz, HIServices=Mock(), AppKit=Mock(), objc=Mock(), time=clock
    ) as module:
        keyboard = module.MacKeyboard()
        counts[quartz.kCGEventMouseMoved] += 9
        clock.monotonic.return_value, since_key_s[0] = 501.0, 0.0
        keyboard.press(Key.ENTER)
        assert keyboard.presses() == 0
        counts[quartz.kCGEventLeftMouseDown] += 1
        clock.monotonic.return_value = 502.0
        assert (keyboard.presses(), keyboard.presses()) == (2, 0)
