"""Keeps the open page, the sticky modifiers and the moving mode, and says what a sign stands for under them."""

from functools import cache

from signkeys.core.edits import State, WindowKind
from signkeys.core.keys import Key, Modifier, Shortcut
from signkeys.core.signs import (
    FREE_DIGITS,
    HOLDABLE,
    NUMBERS,
    SPACE,
    Command,
    Cue,
    Held,
    Hold,
    Phrase,
    Pick,
    Sign,
    Spelled,
)
from signkeys.decoding.holds import HOLD_S
from signkeys.platform.current import SYSTEM
from signkeys.text.pages import KEYS, MOVING, OUR_WINDOWS, Entry, Mode, Page, PageAction

STEP_S, ENTRY_S, SHORTCUT_S = 0.35, 0.5, 1.0
"""How long to hold what only moves or opens a page, any other entry, and a key that a modifier waits for."""
_LONGER_S: dict[Entry, float] = {Key.ENTER: HOLD_S[Command.ENTER], State.LENT: HOLD_S[Command.WAKE]}
_REPEATING = ("left", "right", "up", "down", "page-up", "page-down", "tab", "backspace", "delete")
_LASTING = (MOVING, OUR_WINDOWS)
_AFTER_KEYS: dict[Sign, Entry] = {Command.CAPITAL: Mode.PRIVATE, Command.WAKE: State.LENT}


class Pager:
    def __init__(self) -> None:
        self.opened: Page | None = None
        """By the keys sign, for one letter."""
        self.modifiers: set[Modifier] = set()
        self.modes: set[Mode] = set()
        """Moving and selecting."""
        self.on_our_control = self.in_our_menu = False
        """A button, list or open menu of SignKeys' own has the focus, where no letter is typed."""
        self.in_a_terminal = False
        self.steering = False
        """Keys were signed last, and not text. Only then do letters work our windows, so that a learner can copy the
        chart without closing it."""
        self._repeating: Entry | None = None

    @property
    def page(self) -> Page | None:
        if self.opened or self.modifiers:
            return self.opened
        if Mode.MOVING in self.modes:
            return MOVING
        return OUR_WINDOWS if self.on_our_control and self.steering else None

    @property
    def spelling(self) -> bool:
        """Letters are read at the signer's own pace."""
        return not (self.modifiers or (self.page.held if self.page else self.on_our_control))

    @property
    def idle(self) -> bool:
        """A letter is text."""
        return self.spelling and self.page is None

    @property
    def resumable(self) -> bool:
        return self.page is MOVING and not self.on_our_control

    def holds(self, numbers: bool) -> dict[str, Hold]:
        return holds_of(self.page, bool(self.modifiers), numbers)

    def meaning(self, sign: Sign) -> Sign | Entry | None:
        """None if the sign has done all that it does. A `Key` has its modifiers."""
        page = self.page
        match sign:
            case Cue():
                self.modes, self.steering, self._repeating = set(), False, None
            case Held(again=True):
                return self._repeating
            case Phrase() | Spelled() if not self.spelling:
                return None
            case Spelled(symbol) | Held(symbol) if page:
                # A learner may well rest between the keys sign and its letter.
                return self._chosen(page.entries[symbol]) if symbol in page.entries else None
            case Held(symbol) if self.modifiers:
                return self._chosen(symbol)
            case Held():
                return None  # Its page has closed.
            case Pick() if not self.idle:  # There is nothing to pick from.
                return None if sign.instead else self._chosen(Command.ACCEPT)
            case Phrase() | Spelled() | Pick():
                self.opened = None
                self.steering &= isinstance(sign, Spelled) and sign.symbol == SPACE
                return sign
            case Command.KEYS if self.opened:
                self.reset()
            case Command.KEYS:
                self.opened = KEYS
            case Command.CAPITAL | Command.WAKE if self.opened:
                return self._chosen(_AFTER_KEYS[sign])
            case Command.WAKE:
                return State.STANDBY
            case Command() | Key() | Shortcut():
                return self._chosen(sign)
        return None

    def lapse(self) -> None:
        self.opened, self.modifiers, self.steering = None, set(), self.steering and self.on_our_control

    def focus_moved(self) -> None:
        """A shortcut was meant for the place where it began."""
        self.modifiers, self._repeating = set(), None

    def reset(self) -> None:
        self.opened, self.modifiers, self.modes, self.steering, self._repeating = None, set(), set(), False, None

    def _chosen(self, entry: Entry) -> Entry | None:
        stepping, self.opened, self._repeating = self.page is MOVING, None, None
        if isinstance(entry, Page):
            self.opened = entry
        elif isinstance(entry, Modifier):
            self.modifiers ^= {entry}
        elif entry is PageAction.DONE or (entry is Command.ACCEPT and self.modes):
            self.modes = set()
        elif entry is Mode.MOVING:
            self.modifiers, self.modes = set(), {entry}
        elif entry is Mode.SELECTING:
            self.modes ^= {entry}
        elif entry is Mode.NUMBERS:  # For Ctrl and a digit.
            return entry
        else:
            if self.in_a_terminal and isinstance(entry, Shortcut):
                entry = SYSTEM.shortcuts_in_a_terminal.get(entry, entry)
            return self._acted_on(self._with_modifiers(_key_of(entry)), stepping)
        return None

    def _with_modifiers(self, entry: Entry) -> Entry:
        held, self.modifiers = self.modifiers, set()
        if type(entry) is str and held == {Modifier.SHIFT} and entry.isalpha():
            return entry.upper()
        is_key = isinstance(entry, Key) or entry in (Command.ENTER, Command.BACKSPACE)
        return Key.chord(held, str(entry)) if held and (is_key or (type(entry) is str and entry.isascii())) else entry

    def _acted_on(self, entry: Entry, stepping: bool) -> Entry | None:
        if Mode.SELECTING in self.modes and stepping and isinstance(entry, Key):
            if entry.name == "tab":  # In an editor it would replace the selection.
                return None
            entry = Key.chord([Modifier.SHIFT], entry) if entry in _STEPS else entry
        else:
            self.modes.discard(Mode.SELECTING)
        if self.in_our_menu and entry in (SPACE, "space"):  # A menu takes no notice of a space.
            entry = Key.ENTER
        if isinstance(entry, WindowKind) or entry is Mode.EMOJI:
            self.modes = set()
        self.steering, self._repeating = True, entry
        return entry


def _key_of(entry: Entry) -> Entry:
    return SYSTEM.shortcuts[entry] if isinstance(entry, Shortcut) else entry


_STEPS = {key for key in map(_key_of, MOVING.entries.values()) if isinstance(key, Key)}


@cache
def holds_of(page: Page | None, for_a_shortcut: bool, numbers: bool) -> dict[str, Hold]:
    if page is None:
        alphabet = NUMBERS if numbers else HOLDABLE
        return {each: Hold(alphabet.shapes_of(each), SHORTCUT_S) for each in alphabet.symbols if each.strip()}
    holds = {}
    for symbol, entry in page.entries.items():
        if page.held or for_a_shortcut or symbol in FREE_DIGITS:
            key = Key.BACKSPACE if entry is Command.BACKSPACE else _key_of(entry)
            repeats = isinstance(key, Key) and key.name in _REPEATING and not for_a_shortcut
            repeats &= entry not in (Shortcut.SWITCH_WINDOW, Shortcut.TEXT_START, Shortcut.TEXT_END)
            holds[symbol] = Hold(
                HOLDABLE.shapes_of(symbol), hold_s(page, entry, for_a_shortcut), repeats, page in _LASTING
            )
    return holds


def hold_s(page: Page, entry: Entry, for_a_shortcut: bool = False) -> float:
    step = isinstance(entry, Page) or (page in _LASTING and _key_of(entry) in _STEPS)
    usual_s = STEP_S if step else SHORTCUT_S if for_a_shortcut else ENTRY_S
    return _LONGER_S.get(entry, usual_s)
