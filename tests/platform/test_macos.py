"""Against stand-ins for Carbon, Quartz and AVFoundation."""

import ctypes
from collections import Counter
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from signkeys.core.keys import KEY_NAMES, Key, Shortcut
from signkeys.platform.shortcuts import ON_MACOS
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
    with loaded("macos", "keyboard", Quartz=quartz, HIServices=Mock()) as module:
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


@pytest.mark.parametrize(("asker", "kind"), [(7, "password"), (8, "prose"), (None, "prose")])
def test_a_terminal_that_asks_for_secure_input_is_a_password_field(asker, kind):
    values = {"AXFocusedUIElement": "terminal", "AXRole": "AXTextArea"}
    services = Mock(
        AXUIElementCopyAttributeValue=lambda _, name, __: (0, values.get(name)), AXUIElementGetPid=lambda *_: (0, 7)
    )
    quartz = Mock(CGSessionCopyCurrentDictionary=lambda: {"kCGSSessionSecureInputPID": asker})
    with loaded("macos", "fields", Quartz=quartz, HIServices=services) as module:
        assert module.AxReader().read().kind.name.lower() == kind


def test_clicks_and_keys_are_counted_and_the_pointer_and_our_own_keys_are_not():
    counts, since_key_s = Counter(), [100.0]
    quartz = Mock(
        CGEventSourceCounterForEventType=lambda _, kind: counts[kind],
        CGEventSourceSecondsSinceLastEventType=lambda _, kind: since_key_s[0] if kind is quartz.kCGEventKeyDown else 0,
    )
    clock = Mock(**{"monotonic.return_value": 500.0})
    with loaded("macos", "keyboard", Quartz=quartz, HIServices=Mock(), time=clock) as module:
        keyboard = module.MacKeyboard()
        counts[quartz.kCGEventMouseMoved] += 9
        clock.monotonic.return_value, since_key_s[0] = 501.0, 0.0
        keyboard.press(Key.ENTER)
        assert keyboard.presses() == 0
        counts[quartz.kCGEventLeftMouseDown] += 1
        clock.monotonic.return_value = 502.0
        assert (keyboard.presses(), keyboard.presses()) == (2, 0)
