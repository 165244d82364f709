"""A machine for the service that runs on a clock of its own: a camera, a keyboard, a lock screen and a voice."""

import threading
from functools import cache

from signkeys.core.field import DOT, Caret, Field, FieldKind
from signkeys.core.frame import Frame
from signkeys.evaluation.bench.clips import empty_room, noisy
from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard, Window
from signkeys.output.transcript import Transcript
from signkeys.platform.system import do_nothing
from signkeys.service.events import StatusChanged
from signkeys.service.machine import Machine
from signkeys.service.service import Service
from signkeys.settings.config import Config
from tests.support.scenes import hand, scene

ROOM = list(empty_room(7))


@cache
def holding(shape, place=(320, 240)):
    return list(noisy([scene(hand(shape, place, 70))] * 7))


class FakeClock:
    def __init__(self):
        self.time_s = self.asleep_s = 0.0

    def now_s(self):
        return self.time_s

    def waited_s(self):
        return self.time_s + self.asleep_s

    def sleep(self, time_s):
        self.time_s += time_s


class FakeCamera:
    """Shows its pictures over and over, `fps` a second. `fault` is what reading it raises."""

    def __init__(self, clock):
        self.pictures, self.fault, self.open, self.in_use, self._clock = ROOM, None, False, False, clock
        self.fps, self.slowed = 15, False

    def opened(self, name, frozen_on):
        assert not self.in_use, "the camera was snatched"
        self.name, self.open = name, True
        return self

    def read(self, wait_s, resting):
        self._clock.sleep(1 / self.fps)
        if self.fault:
            raise self.fault
        return Frame(self.pictures[round(self._clock.time_s * self.fps) % len(self.pictures)], self._clock.time_s)

    def close(self):
        self.open = False


class FakeKeyboard(Transcript, DesktopKeyboard):
    """While `free` is clear, a keystroke sets `stuck` and does not return."""

    def __init__(self):
        super().__init__()
        self.free, self.stuck, self.problem = threading.Event(), threading.Event(), ""
        self.focused, self.pressed = Window(1), 0
        self.free.set()

    def type(self, text):
        if not self.free.is_set():
            self.stuck.set()
            assert self.free.wait(30), "the frames waited for the keyboard"
        super().type(text)

    def window(self):
        return self.focused

    def presses(self):
        pressed, self.pressed = self.pressed, 0
        return pressed

    def obstacle(self):
        return self.problem


class FakeFields(FieldReader):
    """Reports the keyboard's text as a field of this `kind`, or nothing. While `free` is clear it hangs."""

    def __init__(self, keyboard):
        self.kind, self.reads, self.free, self._keyboard = FieldKind.PROSE, 0, threading.Event(), keyboard
        self.browsers = ()
        self.free.set()

    def unread_browsers(self):
        return self.browsers

    def read(self):
        self.reads += 1
        assert self.free.wait(30)
        text = self._keyboard.text
        caret = Caret(DOT * len(text) if self.kind is FieldKind.PASSWORD else text)
        return self.kind and Field(self.kind, self.kind, caret)


class FakeSpeaker:
    speaking, problem, voices = False, "", ()
    hush = wait = close = do_nothing

    def __init__(self):
        self.said = []

    def say(self, text, voice, rate_wpm):
        self.said.append(text)


class Rig:
    """Turns a service's loop on the test's own thread."""

    def __init__(self, open_keyboard=None, **options):
        self.clock, self.keyboard, self.speaker, self.locked = FakeClock(), FakeKeyboard(), FakeSpeaker(), False
        self.fields = FakeFields(self.keyboard)
        self.camera, self.config, self.events = FakeCamera(self.clock), Config(), []
        machine = Machine(
            self.clock,
            self.camera.opened,
            lambda _: self.camera.in_use,
            open_keyboard or (lambda: self.keyboard),
            lambda: self.fields,
            lambda: lambda: self.locked,
            lambda: self.speaker,
        )
        self.service = Service(self.config, machine, **options)
        self.service.subscribe(self.events.append)
        self.turns = self.service.turns()

    @property
    def status(self):
        return next(event.status for event in reversed(self.events) if isinstance(event, StatusChanged))

    def turn(self):
        next(self.turns)
        if self.keyboard.free.is_set():
            self.service._typist.finish()

    def until(self, condition, within_s=5):
        """Whether the condition comes to hold, by the rig's clock."""
        end_s = self.clock.time_s + within_s
        while self.clock.time_s < end_s:
            self.turn()
            if condition():
                return True
        return False

    def answer(self, request):
        self.turn()
        return request.result(0)

    def close(self):
        self.keyboard.free.set()
        self.fields.free.set()
        self.turns.close()
