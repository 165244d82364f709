"""The Windows keyboard, through pynput's own Windows half, against a stand-in for user32 and Notepad."""

from types import SimpleNamespace

import pytest

from signkeys.core.keys import Key
from signkeys.core.whereabouts import Box
from tests.support.microsoft import loaded, stand_in_for_dlls

US, GERMAN, RUSSIAN, JAPANESE, CONSOLE = 0x4090409, 0x4070407, 0x4190419, 0x4110411, None
ANY_SHIFT, SHIFT, CTRL, LEFT_CTRL, CAPS_LOCK, KEY_UP, UNICODE = 0x10, 0xA0, 0x11, 0xA2, 0x14, 2, 4
FRAME, CONTROL = 1, 2
LATIN = {key: chr(key).lower() + chr(key) for key in range(ord("A"), ord("Z") + 1)} | {0x20: "  ", 0x0D: "\r\r"}
# What each key gives alone, with Shift and with AltGr.
LAYOUTS = dict.fromkeys((US, JAPANESE, CONSOLE), LATIN | {0x31: "1!", 0x32: "2@", 0x36: "6^", 0xBF: "/?"}) | {
    GERMAN: LATIN | {0x31: "1!", 0x37: "7/", 0x51: "qQ@", 0xDC: "^°", 0xDE: "äÄ"},
    RUSSIAN: {0x20: "  ", 0x31: "1!", 0x41: "\u0444\u0424"},
}
DEAD = {(GERMAN, "^")}


class Notepad:
    """Its control has a thread of its own. It reads its keys late, and a Unicode key's character only then."""

    def __init__(self, user32):
        self.layout, self.caps_lock, self.down, self.repeating = US, False, set(), set()
        self.shortcuts, self.unicode_keys, self._read, self._unread, self._newest = [], 0, "", [], ""
        user32.GetForegroundWindow.return_value = FRAME
        user32.GetGUIThreadInfo = lambda _, info: setattr(info._obj, "focus", CONTROL)
        user32.GetWindowThreadProcessId = lambda window, _: getattr(window, "value", window)
        user32.GetKeyboardLayout = lambda thread: self.layout if thread == CONTROL else US
        user32.GetKeyState = lambda key: int(key == CAPS_LOCK and self.caps_lock)
        user32.GetAsyncKeyState = lambda key: 0x8000 * (key in self.down)
        user32.MapVirtualKeyW.return_value = user32.MapVirtualKeyExW.return_value = 1
        user32.VkKeyScanExW = lambda character, layout: self._find(character.value, layout.value)
        user32.ToUnicodeEx, user32.SendInput.side_effect = lambda *each: self._translate(*each), self._send

    @property
    def text(self):
        self.catch_up()
        return self._read.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def catch_up(self, _=0):
        self._read += "".join(self._newest if each is None else each for each in self._unread)
        self._unread.clear()

    def _find(self, character, layout):
        places = ((key, each.index(character)) for key, each in LAYOUTS[layout].items() if character in each)
        return next((key + 256 * (0, 1, 6)[level] for key, level in places), -1)

    def _character(self, key, shift, caps_lock, layout):
        characters = LAYOUTS[layout].get(key, "")
        level = int(shift != (caps_lock and characters[:1].isalpha()))
        return characters[level : level + 1]

    def _translate(self, key, _, state, text, size, flags, layout):
        assert flags & 4, "the user's own dead key would be lost"
        text.value = self._character(key, bool(state[ANY_SHIFT]), bool(state[CAPS_LOCK]), layout.value)
        return -1 if (layout.value, text.value) in DEAD else len(text.value)

    def _send(self, count, strokes, size):
        for stroke in (each.value.ki for each in strokes._obj):
            if stroke.dwFlags & KEY_UP:
                self.down.discard(stroke.wVk)
            elif stroke.dwFlags & UNICODE:
                self._newest, self.unicode_keys = chr(stroke.wScan), self.unicode_keys + 1
                self._unread.append(None)
            else:
                self._press(stroke.wVk)
        if self._unread and self.repeating:
            self.down |= self.repeating
            self.repeating = set()

    def _press(self, key):
        if key in (SHIFT, CTRL, LEFT_CTRL):
            self.down.add(key)
            self.caps_lock &= key != SHIFT  # As Windows can be set to do.
        elif self.down & {CTRL, LEFT_CTRL}:
            self.shortcuts.append((SHIFT in self.down, key))
        else:
            character = self._character(key, SHIFT in self.down, self.caps_lock, self.layout)
            composing = self.layout == JAPANESE or (self.layout, character) in DEAD
            self._unread.append("" if composing else character)


@pytest.fixture
def desk(monkeypatch):
    user32 = stand_in_for_dlls(monkeypatch).user32
    notepad = Notepad(user32)
    monkeypatch.setenv("PYNPUT_BACKEND", "win32")
    with loaded("keyboard") as module:
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=notepad.catch_up), raising=False)
        monkeypatch.setattr(module, "_program_of", lambda _: "notepad")
        yield module.WindowsKeyboard(), notepad, user32


@pytest.mark.parametrize(
    ("layout", "caps_lock", "text", "unicode_keys"),
    [
        (US, False, "Hello there! a@b^/", 0),
        (US, False, "café 👍👍", 5),
        (US, False, "a\r", 1),
        (US, True, "OK 1 hi!", 3),
        (GERMAN, False, "Ärger / zäh", 0),
        (GERMAN, False, "a@b^e", 2),
        (RUSSIAN, False, "Hi 1", 2),
        (JAPANESE, False, "ka ni", 5),
        (CONSOLE, False, "dir", 3),
    ],
    ids=["plain", "no key", "not Enter", "Caps Lock", "German", "AltGr and dead", "Russian", "IME", "console"],
)
def test_text_arrives_whole_and_by_the_layouts_keys_where_that_is_safe(desk, layout, caps_lock, text, unicode_keys):
    keyboard, notepad, _ = desk
    notepad.layout, notepad.caps_lock = layout, caps_lock
    keyboard.type(text)
    assert (notepad.text, notepad.unicode_keys) == (text, unicode_keys)
    assert (notepad.caps_lock, notepad.down) == (caps_lock, set())


def test_a_held_ctrl_makes_no_shortcut_of_a_letter_even_when_it_repeats(desk):
    keyboard, notepad, _ = desk
    notepad.down, notepad.repeating = {LEFT_CTRL}, {LEFT_CTRL}
    keyboard.type("saw")
    assert (notepad.text, notepad.shortcuts) == ("saw", [])


def test_our_own_letters_are_not_counted_as_the_users_keys(desk):
    keyboard, notepad, _ = desk
    keyboard.type("a")
    notepad.down = {ord("A"), ord("B")}
    assert keyboard.presses() == 1


@pytest.mark.parametrize(("layout", "stroke"), [(US, (False, 0xBF)), (GERMAN, (True, 0x37))])
def test_a_shortcuts_mark_is_where_the_focused_controls_layout_has_it(desk, layout, stroke):
    keyboard, notepad, _ = desk
    notepad.layout = layout
    keyboard.press(Key("ctrl+/"))
    assert notepad.shortcuts == [stroke]


@pytest.mark.parametrize(("window", "box"), [(FRAME, Box(-1900, 40, 800, 600)), (0, None)])
def test_the_focused_windows_box(desk, window, box):
    def get_window_rect(handle, rect):
        rect._obj.left, rect._obj.top, rect._obj.right, rect._obj.bottom = -1900, 40, -1100, 640
        return handle == FRAME

    keyboard, _, user32 = desk
    user32.GetForegroundWindow.return_value, user32.GetWindowRect = window, get_window_rect
    assert keyboard.window().box == box
