"""A made-up Mac, whose frameworks fail where the real ones do. What would end the program raises `Crash`."""

import os
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import Mock

from tests.support.other_systems import loaded

CANNOT_COMPLETE, UNSUPPORTED, NOT_IMPLEMENTED, NO_VALUE = -25204, -25205, -25208, -25212
ALL_SPACES, ACTIVE_SPACE, FULL_SCREEN_AUXILIARY, NONACTIVATING = 1, 2, 256, 128
SWITCHES = {"chromium": {"AXEnhancedUserInterface"}, "electron": {"AXEnhancedUserInterface", "AXManualAccessibility"}}
CHARACTER_PT, LINE_PT = 8, 16


class Crash(BaseException):
    pass


@dataclass(eq=False)
class Control:
    role: str = "AXTextArea"
    subrole: str | None = None
    text: str = ""
    caret: int = 0
    settable: bool = True
    corner: tuple = (100, 200)

    def attribute(self, name):
        told = {"AXRole": self.role, "AXSubrole": self.subrole, "AXFrame": (self.corner, (400, 120))}
        if self.role.startswith("AXText"):
            told |= {"AXNumberOfCharacters": len(self.text), "AXSelectedTextRange": (self.caret, 0)}
        return told.get(name)

    def of_range(self, name, start, count):
        if start < 0 or start + count > len(self.text):
            return None
        if name == "AXStringForRange":
            return self.text[start : start + count]
        *above, line = self.text[:start].split("\n")
        corner = self.corner[0] + CHARACTER_PT * len(line), self.corner[1] + LINE_PT * len(above)
        return corner, (CHARACTER_PT * count, LINE_PT)


@dataclass(eq=False)
class Application:
    title: str
    pid: int
    control: Control | None = None
    toolkit: str = "appkit"
    answers: bool = True
    asked_s: dict = field(default_factory=dict)
    """When each attribute was last set."""


def window(application, number, layer=0, alpha=1.0, box=(10, 40, 800, 600)):
    return {
        "kCGWindowNumber": number,
        "kCGWindowOwnerPID": application.pid,
        "kCGWindowOwnerName": application.title,
        "kCGWindowLayer": layer,
        "kCGWindowAlpha": alpha,
        "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), box, strict=True)),
    }


def camera(name, identity, transport, media="vide", continuity=False, suspended=False):
    answers = {"localizedName": name, "uniqueID": identity, "transportType": int.from_bytes(transport)}
    answers |= {"isContinuityCamera": continuity, "isSuspended": suspended}
    return SimpleNamespace(media=media, **{each: Mock(return_value=value) for each, value in answers.items()})


class Panel:
    """As Qt makes a tool window."""

    def __init__(self):
        self.mask, self.behaviour = 0b11100, FULL_SCREEN_AUXILIARY | ACTIVE_SPACE

    def styleMask(self):
        return self.mask

    def setStyleMask_(self, mask):
        self.mask = mask

    def setCollectionBehavior_(self, behaviour):
        if behaviour & ALL_SPACES and behaviour & ACTIVE_SPACE:
            raise Crash("A window cannot both join all Spaces and move to the active one.")
        self.behaviour = behaviour

    @property
    def seen_everywhere(self):
        return bool(
            self.behaviour & ALL_SPACES and self.behaviour & FULL_SCREEN_AUXILIARY and self.mask & NONACTIVATING
        )


class Mac:
    def __init__(self):
        self.now_s, self.secure_pid, self.focused, self.windows = 0.0, None, None, []
        self.cameras, self.panels, self.activities, self.texts_read = [], {}, [], 0
        self._applications, self._has_input_sources = {}, False

    def bring_forward(self, application):
        self.focused = self._applications[application.pid] = application
        self.windows.insert(0, window(application, application.pid))
        return application

    @contextmanager
    def running(self, module="__init__"):
        process = Mock(beginActivityWithOptions_reason_=lambda options, _: self.activities.append(options) or object())
        devices = Mock(devicesWithMediaType_=lambda media: [each for each in self.cameras if each.media == media])
        frameworks = {
            "AppKit": SimpleNamespace(
                NSWindowStyleMaskNonactivatingPanel=NONACTIVATING,
                NSWindowCollectionBehaviorCanJoinAllSpaces=ALL_SPACES,
                NSWindowCollectionBehaviorFullScreenAuxiliary=FULL_SCREEN_AUXILIARY,
            ),
            "AVFoundation": Mock(AVCaptureDevice=devices, AVMediaTypeVideo="vide", AVMediaTypeMuxed="muxx"),
            "Foundation": SimpleNamespace(
                NSProcessInfo=Mock(processInfo=lambda: process), NSActivityUserInitiatedAllowingIdleSystemSleep=0xEFFFFF
            ),
            "HIServices": Mock(
                AXUIElementCreateSystemWide=lambda: self,
                AXUIElementCreateApplication=self._applications.get,
                AXUIElementGetPid=lambda application, _: (0, application.pid),
                AXUIElementCopyAttributeValue=self._attribute,
                AXUIElementCopyParameterizedAttributeValue=self._of_range,
                AXUIElementSetAttributeValue=self._set,
                AXUIElementIsAttributeSettable=lambda control, *_: (0, control.settable),
                AXValueCreate=lambda _, value: value,
                AXValueGetValue=lambda value, *_: (True, value),
            ),
            "objc": Mock(objc_object=lambda c_void_p: Mock(window=lambda: self.panels[c_void_p.value])),
            "Quartz": Mock(
                CGSessionCopyCurrentDictionary=lambda: {"kCGSSessionSecureInputPID": self.secure_pid},
                CGWindowListCopyWindowInfo=lambda *_: self.windows,
                CGEventSourceCounterForEventType=lambda *_: 0,
                CGEventSourceSecondsSinceLastEventType=lambda *_: 1e9,
                CGEventCreateKeyboardEvent=self.keyboard_event,
            ),
        }
        with loaded("macos", module, **frameworks) as running:
            yield running

    def keyboard_event(self, *_):
        if not self._has_input_sources and threading.current_thread() is not threading.main_thread():
            raise Crash("The input sources were loaded off the main thread.")
        self._has_input_sources = True

    def _attribute(self, element, name, _):
        application = element if isinstance(element, Application) else self.focused
        if application.pid == os.getpid() and name != "AXFocusedApplication":
            raise Crash("Qt was called on this thread.")
        if not application.answers:
            return CANNOT_COMPLETE, None
        if isinstance(element, Control):
            value = element.attribute(name)
        else:
            focus = {"AXFocusedApplication": application, "AXFocusedUIElement": application.control}
            about = {"AXTitle": application.title, "AXFrontmost": application is self.focused}
            value = (about | (focus if self._tells(application) else {})).get(name)
        return (NO_VALUE, None) if value is None else (0, value)

    def _tells(self, application):
        """Chromium and Electron begin to two seconds after they were last asked."""
        if not (switches := SWITCHES.get(application.toolkit)):
            return True
        asked = [at_s for name, at_s in application.asked_s.items() if name in switches]
        return bool(asked) and self.now_s - max(asked) >= 2

    def _set(self, application, name, _):
        if not application.answers:
            return CANNOT_COMPLETE
        if name == "AXManualAccessibility" and application.toolkit != "electron":
            return UNSUPPORTED
        application.asked_s[name] = self.now_s
        return NOT_IMPLEMENTED if name == "AXEnhancedUserInterface" else 0

    def _of_range(self, control, name, span, _):
        self.texts_read += name == "AXStringForRange"
        value = control.of_range(name, *span)
        return (NO_VALUE, None) if value is None else (0, value)
