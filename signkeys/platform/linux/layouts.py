"""What a keyboard layout can type, from libxkbcommon."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_uint32, c_void_p
from functools import cache

from signkeys.core.native import silenced


@cache
def keysyms_in(layout: str) -> dict[str, int]:
    """By character, for a layout such as "de" or "us+intl". Empty if there is no such layout."""
    xkb, (name, _, variant) = ctypes.CDLL("libxkbcommon.so.0"), layout.partition("+")
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = c_void_p
    if not (context := c_void_p(xkb.xkb_context_new(0))):
        return {}
    names, found = (c_char_p * 5)(b"evdev", b"pc105", name.encode(), variant.encode(), b""), dict[str, int]()
    with silenced():
        keymap = c_void_p(xkb.xkb_keymap_new_from_names(context, names, 0))
    for key in range(8, 256) if keymap else ():
        for level in range(xkb.xkb_keymap_num_levels_for_key(keymap, key, 0)):
            keysyms = POINTER(c_uint32)()
            count = xkb.xkb_keymap_key_get_syms_by_level(keymap, key, 0, level, byref(keysyms))
            # What the keypad's keys type depends on Num Lock.
            found |= {
                chr(xkb.xkb_keysym_to_utf32(each)): each for each in keysyms[:count] if not 0xFF80 <= each <= 0xFFBD
            }
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    return found
