"""What a keyboard layout can type, and with which keys, from libxkbcommon."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_uint32, c_void_p
from functools import cache, lru_cache
from typing import Any, NamedTuple

from signkeys.core.native import silenced

_SHIFT, _ALTGR = 0xFFE1, 0xFE03
_LEVELS = ((), (_SHIFT,), (_ALTGR,), (_SHIFT, _ALTGR))
_KEYPAD = range(0xFF80, 0xFFBE)  # What its keys type depends on Num Lock.
_KERNELS_OFFSET = 8


class Chord(NamedTuple):
    keysym: int
    keys: tuple[int, ...]
    """As the kernel numbers them, modifiers first."""


Layout = dict[str, Chord]
"""By character."""


@cache
def layout_named(layout: str) -> Layout:
    """Such as "de" or "us+intl". Empty if there is no such layout."""
    name, _, variant = layout.partition("+")
    names = (c_char_p * 5)(b"evdev", b"pc105", name.encode(), variant.encode(), b"")
    return _read(lambda xkb, context: xkb.xkb_keymap_new_from_names(context, names, 0), 0)


@lru_cache(maxsize=8)
def layout_in(keymap: bytes, group: int) -> Layout:
    return _read(lambda xkb, context: xkb.xkb_keymap_new_from_string(context, keymap, 1, 0), group)


def _read(compiled: Callable[[Any, c_void_p], int], group: int) -> Layout:
    xkb = ctypes.CDLL("libxkbcommon.so.0")
    for function in (xkb.xkb_context_new, xkb.xkb_keymap_new_from_names, xkb.xkb_keymap_new_from_string):
        function.restype = c_void_p
    if not (context := c_void_p(xkb.xkb_context_new(0))):
        return {}
    with silenced():
        keymap, places = c_void_p(compiled(xkb, context)), dict[int, tuple[int, int]]()
    for level in range(len(_LEVELS)) if keymap else ():
        for key in range(_KERNELS_OFFSET, 256):
            keysyms = POINTER(c_uint32)()
            if xkb.xkb_keymap_key_get_syms_by_level(keymap, key, group, level, byref(keysyms)) == 1:
                places.setdefault(keysyms[0], (key - _KERNELS_OFFSET, level))
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    return {
        chr(xkb.xkb_keysym_to_utf32(keysym)): Chord(keysym, (*(places[each][0] for each in _LEVELS[level]), key))
        for keysym, (key, level) in reversed(places.items())
        if keysym not in _KEYPAD and set(_LEVELS[level]) <= places.keys()
    }
