"""Counts the user's clicks and keys on X11. Which key it was is used only to tell it from ours and from a modifier."""

import struct
from collections import Counter

from Xlib import display
from Xlib.ext import xinput

_RAW_TOUCH_BEGIN = 22
_WHEEL = range(4, 8)


class PressCounter:
    def __init__(self) -> None:
        self.own = Counter[int]()
        """The keys that we have pressed, and that the server has not reported yet."""
        self._display = display.Display()
        opcode = self._display.display.get_extension_major(xinput.extname)
        # An earlier version is told of no touch, and of nothing while a menu is open.
        xinput.XIQueryVersion(display=self._display.display, opcode=opcode, major_version=2, minor_version=2)
        mask = xinput.RawKeyPressMask | xinput.RawButtonPressMask | 1 << _RAW_TOUCH_BEGIN
        self._display.screen().root.xinput_select_events([(xinput.AllMasterDevices, mask)])
        self._display.sync()

    def count(self) -> int:
        """Since this was last asked."""
        self._display.sync()
        keys, others = Counter[int](), 0
        for event in [self._display.next_event() for _ in range(self._display.pending_events())]:
            if kind := getattr(event, "evtype", None):
                (detail,) = struct.unpack_from("=I", event.data, 6)
                if kind == xinput.RawKeyPress:
                    keys[detail] += 1
                else:
                    others += kind == _RAW_TOUCH_BEGIN or detail not in _WHEEL
        keys -= self.own
        self.own.clear()
        modifiers = {code for codes in self._display.get_modifier_mapping() for code in codes} if keys else set()
        return others + sum(count for code, count in keys.items() if code not in modifiers)

    def close(self) -> None:
        self._display.close()
