"""What a letter stands for after the keys sign. The overlay, the chart and the manual all show these tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from signkeys.core.edits import State, WindowKind
from signkeys.core.keys import Key, Modifier, Shortcut
from signkeys.core.signs import Command
from signkeys.text.accents import Accent


class Mode(StrEnum):
    NUMBERS = "numbers"
    LITERAL = "literal"
    CAPS_LOCK = "caps lock"
    PRIVATE = "private"
    """Literal, and nothing is shown or spoken."""
    MOVING = "moving"
    SELECTING = "selecting"
    EMOJI = "emoji"
    """What is spelled is an emoji's name."""


class PageAction(StrEnum):
    REPEAT = "again"
    DONE = "done"


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    entries: Mapping[str, "Entry"]
    held: bool = True
    """Its letters count only when they are clear and held. Digits always do."""


Entry = str | Key | Shortcut | Modifier | Command | Mode | PageAction | Accent | WindowKind | State | Page
"""A plain string is a character to type."""

# M and N are the least clear letters, so no held page has them. Letters that look alike have meanings that do no harm
# in each other's place. Since 7 and 8 are easily mixed up, Delete and the modifiers have letters that 7's page lacks.
EDITING = Page(
    "Editing",
    {
        "a": Shortcut.SELECT_ALL,
        "b": Command.BACKSPACE,
        "c": Shortcut.COPY,
        "d": Command.DELETE_WORD,
        "f": Shortcut.FIND,
        "h": Command.CAPITAL,
        "l": Command.ENTER,
        "o": Mode.MOVING,
        "r": Shortcut.REDO,
        "s": Shortcut.SAVE,
        "u": Shortcut.UNDO,
        "v": Shortcut.PASTE,
        "w": Shortcut.SWITCH_WINDOW,
        "x": Shortcut.CUT,
        "y": Command.ACCEPT,
    },
)
ACCENTS = Page(
    "Accents, emoji",
    {
        "a": Accent.ACUTE,
        "b": "ß",
        "c": Accent.CEDILLA,
        "e": Mode.EMOJI,
        "f": "€",
        "g": Accent.GRAVE,
        "h": Accent.HAT,
        "i": "¡",
        "o": Accent.RING,
        "p": "£",
        "q": "¿",
        "r": WindowKind.OWN_WORDS,
        "u": Accent.DOTS,
        "v": Accent.CARON,
        "w": Accent.TILDE,
        "x": Accent.STROKE,
    },
)
FUNCTION_KEYS = Page(
    "Function keys",
    {letter: Key(f"f{number}") for number, letter in enumerate("abcdefghiklo", 1)}
    | {"p": Key("print-screen"), "u": Key("menu"), "w": Key("super"), "y": Key("insert")},
)
OTHER_KEYS = Page(
    "Ctrl, menu",
    {
        "b": State.LENT,
        "c": WindowKind.CHART,
        "d": Key("delete"),
        "e": Key("end"),
        "f": FUNCTION_KEYS,
        "h": Key("home"),
        "k": Modifier.CTRL,
        "l": Modifier.ALT,
        "o": WindowKind.MENU,
        "p": Mode.PRIVATE,
        "s": Modifier.SHIFT,
        "u": Key("page-up"),
        "v": Key("page-down"),
        "x": State.STANDBY,
        "y": Modifier.SUPER,
    },
)
SYMBOLS = Page(
    "Symbols",
    {"a": "&", "b": "\\", "c": "^", "d": Key("down"), "e": "=", "f": "+", "g": ">", "h": "<", "i": "|", "k": ";"}
    | {"l": Key.LEFT, "m": "$", "n": "%", "o": "(", "p": ")", "q": "`", "r": Key.RIGHT, "s": "*", "t": "~"}
    | {"u": Key("up"), "v": "[", "w": "]", "x": "{", "y": "}"},
    held=False,
)
# J, Z and "again" are here for signers who cannot rely on movement.
KEYS = Page(
    "Punctuation",
    {
        **{"a": "@", "b": " ", "c": ",", "d": ".", "e": "!", "f": "#", "g": Key.SHIFT_TAB, "h": "-", "i": "j"},
        **{"k": Mode.CAPS_LOCK, "l": Mode.LITERAL, "m": SYMBOLS, "n": Mode.NUMBERS, "o": ":", "p": "'", "q": "?"},
        **{"r": PageAction.REPEAT, "s": "/", "t": Key.TAB, "u": "_", "v": '"', "w": Key.SHIFT_ENTER, "x": "z"},
        **{"y": Key("esc"), "3": EDITING, "7": ACCENTS, "8": OTHER_KEYS},
    },
    held=False,
)

_STEPS: dict[str, Entry] = {
    "l": Key.LEFT,
    "r": Key.RIGHT,
    "u": Key("up"),
    "d": Key("down"),
    "g": Key.SHIFT_TAB,
    "t": Key.TAB,
}
MOVING = Page(
    "Moving",
    _STEPS
    | {"w": Shortcut.WORD_BACK, "f": Shortcut.WORD_FORWARD, "h": Shortcut.LINE_START, "e": Shortcut.LINE_END}
    | {"i": Key("page-up"), "v": Key("page-down"), "o": Shortcut.TEXT_START, "x": Shortcut.TEXT_END}
    | {"s": Mode.SELECTING, "b": " ", "y": PageAction.DONE},
)
OUR_WINDOWS = Page("Buttons", _STEPS | {"b": Key("space"), "e": Key.ENTER, "y": Key("esc")})

_CAPTIONS: dict[Entry, str] = {" ": "Space", ",": ", comma", ".": ". full stop", ":": ": colon", "-": "- hyphen"}
_CAPTIONS |= {"`": "` backtick", '"': '" quote', "'": "' apostrophe", Key("esc"): "Escape", Key("menu"): "Menu key"}
_CAPTIONS |= {Mode.MOVING: "Move", Mode.SELECTING: "Select", State.LENT: "Lend camera", State.STANDBY: "Sleep"}
_CAPTIONS |= {WindowKind.OWN_WORDS: "Add a word"}
_FIELD_CAPTIONS: dict[Entry, str] = {Key.TAB: "Next field", Key.SHIFT_TAB: "Field before"}
_OWN_CAPTIONS: dict[Page, dict[Entry, str]] = {
    MOVING: _FIELD_CAPTIONS,
    OTHER_KEYS: {WindowKind.MENU: "Menu"},
    OUR_WINDOWS: {Key.TAB: "Next", Key.SHIFT_TAB: "Previous", Key("space"): "Press", Key("esc"): "Close"},
}


def captions(page: Page) -> dict[str, str]:
    """Each sign's meaning in a word or two."""
    known = _CAPTIONS | _OWN_CAPTIONS.get(page, {})
    return {symbol: known.get(entry) or _caption(entry) for symbol, entry in page.entries.items()}


def _caption(entry: Entry) -> str:
    if isinstance(entry, Page):
        return f"{entry.title}…"
    if isinstance(entry, Accent):
        return f"{entry.value} {entry.name.lower()}"
    return "+".join(map(str.capitalize, entry.replace("-", " ").split("+"))) if len(entry) > 1 else entry


def routes(page: Page = KEYS, route: tuple[str, ...] = ()) -> dict[Page, tuple[str, ...]]:
    """For each page, the signs after the keys sign that open it."""
    found = {page: route}
    for symbol, entry in page.entries.items():
        if isinstance(following := MOVING if entry is Mode.MOVING else entry, Page):
            found |= routes(following, (*route, symbol))
    return found


def how_to_open(page: Page) -> str:
    route = routes().get(page)
    return "In SignKeys' own windows" if route is None else ", ".join(["Keys", *map(str.upper, route)])


PAGES = (*routes(), OUR_WINDOWS)
