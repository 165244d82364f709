"""Lifts Slow Keys, Bounce Keys and Sticky Keys' two-key switch for our own keystrokes, which they would spoil.

python-xlib has no XKB, so its three requests are written out here.
"""

from typing import Any

from Xlib import display
from Xlib.protocol import rq

_CORE_KEYBOARD = 0x100
_SLOW, _BOUNCE, _STICKY, _ENABLED = 1 << 1, 1 << 2, 1 << 3, 1 << 31
_TWO_KEYS = 1 << 6


def _request(number: int, *fields: Any) -> rq.Struct:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(number), rq.RequestLength(), *fields)


def _reply(*fields: Any) -> rq.Struct:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


class _UseExtension(rq.ReplyRequest):
    _request = _request(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = _reply(rq.Pad(24))


class _GetControls(rq.ReplyRequest):
    _request = _request(6, rq.Card16("device"), rq.Pad(2))
    _reply = _reply(rq.Pad(30), rq.Card16("options"), rq.Pad(16), rq.Card32("enabled"), rq.Pad(32))


class _SetControls(rq.Request):
    _request = _request(
        7,
        *(rq.Card16("device"), rq.Pad(14), rq.Card16("options"), rq.Pad(2)),
        *(rq.Card32("affected"), rq.Card32("enabled"), rq.Card32("changed"), rq.Pad(64)),
    )


class KeyFilters:
    """Both changes leave with the keystroke, while no other program is heard. So a kill cannot leave the filters off,
    and the desktop's settings never see them so."""

    def __init__(self, connection: display.Display) -> None:
        self._display = connection
        self._xkb = {"display": connection.display, "opcode": connection.query_extension("XKEYBOARD").major_opcode}
        self._asked = False
        self._lifted: tuple[int, int] | None = None
        _UseExtension(**self._xkb, major=1, minor=0)

    def lift(self) -> None:
        if self._asked:
            return
        self._asked, now = True, _GetControls(**self._xkb, device=_CORE_KEYBOARD)
        if now.enabled & (_SLOW | _BOUNCE) or (now.enabled & _STICKY and now.options & _TWO_KEYS):
            self._lifted = now.enabled, now.options
            self._display.grab_server()
            self._set(0, now.options & ~_TWO_KEYS)

    def restore(self) -> None:
        if self._lifted:
            self._set(*self._lifted)
            self._display.ungrab_server()
        self._asked, self._lifted = False, None

    def _set(self, enabled: int, options: int) -> None:
        filters = {"affected": _SLOW | _BOUNCE, "enabled": enabled & (_SLOW | _BOUNCE)}
        _SetControls(**self._xkb, device=_CORE_KEYBOARD, options=options, changed=_ENABLED | _STICKY, **filters)
