"""What the signer did, before it is known what that types."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from signkeys.core.keys import Key, Shortcut
from signkeys.core.scores import DIGIT_SHAPES, FLAT, LETTERS, SHAPES, TURNED_I


class Command(StrEnum):
    BACKSPACE = "backspace"
    DELETE_WORD = "delete-word"
    ENTER = "enter"
    CAPITAL = "capital"
    ACCEPT = "accept"
    KEYS = "keys"
    WAKE = "wake"
    """The same sign puts SignKeys to sleep."""


HARMLESS = (Command.KEYS, Command.CAPITAL, Command.WAKE)
"""They change no text."""
COMMAND_SIGNS = {
    Command.BACKSPACE: "side-6",
    Command.DELETE_WORD: "side-8",
    Command.ENTER: "pinch",
    Command.CAPITAL: "side-4",
    Command.ACCEPT: "hooks",
    Command.KEYS: "claw",
    Command.WAKE: "wide-l",
}


class Alternative(NamedTuple):
    """Another reading of the last few words."""

    read: str
    """The end of the text as it was read, from the start of a word."""
    instead: str
    odds: float
    """Of this against that."""


@dataclass(frozen=True)
class Spelled:
    symbol: str
    """A letter, a digit, a mark, an apostrophe or `SPACE`."""
    shown_s: float = 0.0
    """When the hand showed it."""
    alternatives: tuple[Alternative, ...] = ()
    """Of the text that ends with this symbol, or with the word before this space."""


@dataclass(frozen=True)
class Held:
    """A letter or a digit that was read as a command is: clear, and in one place for its whole time."""

    symbol: str
    shown_s: float = 0.0
    """When it had been held for long enough."""
    again: bool = False
    """It is only repeating."""


@dataclass(frozen=True)
class Pick:
    """The accept sign, slid to one side."""

    at: int
    """Which of the suggestions, from 0."""
    instead: bool = False
    """It was held still first, for long enough to count as `Command.ACCEPT`."""


LEFT, RIGHT = 1, 2
"""The suggestions that a slide to each side picks."""


@dataclass(frozen=True)
class Phrase:
    """What a taught word sign types."""

    text: str


class Cue(Enum):
    SPELLING = auto()
    """The signer is plainly spelling again, so the page that stays open is done with."""


@dataclass(frozen=True)
class Lapsed:
    """An offer that is gone, and was not typed."""

    text: str


Sign = Spelled | Held | Command | Pick | Phrase | Key | Shortcut | Cue | Lapsed


@dataclass(frozen=True)
class WordToken:
    """A whole word, which competes in the search with the letters that were read from `start_s` to `end_s`."""

    meaning: Sign
    start_s: float
    end_s: float


def text_of(letters: Iterable[Spelled]) -> str:
    return "".join(each.symbol for each in letters)


def title(name: str) -> str:
    """Of a letter or a command, as the user reads it."""
    return "Wake and sleep" if name == Command.WAKE else name.replace("-", " ").capitalize()


def shape_of(name: str) -> str:
    """The handshape that a letter or a command is read from."""
    return COMMAND_SIGNS[Command(name)] if name in tuple(Command) else name


SPACE, NOTHING = " ", ""
CLOSING = ",.?!:;"
"""No space comes before these."""
STROKES = {"j": "iy", "z": "d1gxltq", "zz": "v2"}
"""Each with what its handshape may be read as first. The stroke then takes that character's place."""
MARKS, TEN = (".", "-", "/"), "10"
MOVEMENTS = (*STROKES, *MARKS, TEN)
"""What is spelled by moving, and not by a handshape."""


def signs_of(text: str) -> list[str]:
    """The handshapes and `MOVEMENTS` that spell a text in lower case. Any other character stands for itself."""
    return [DIGIT_SHAPES.get(each, each) for each in re.findall(r"zz|(?<!\S)10(?!\S)|.", text)]


class Alphabet:
    """What each handshape means in one mode."""

    def __init__(self, meanings: dict[str, str]) -> None:
        self.meanings, self.symbols = meanings, sorted({*meanings.values(), NOTHING})
        self._fold = np.array([[meanings.get(shape, NOTHING) == each for each in self.symbols] for shape in SHAPES])

    def chances(self, shapes: np.ndarray) -> np.ndarray:
        """The probability of each of `symbols`."""
        return shapes @ self._fold

    def likeliest(self, shapes: np.ndarray) -> str:
        return self.symbols[self.chances(shapes).argmax()]

    def shapes_of(self, symbol: str) -> tuple[int, ...]:
        """Their places in `SHAPES`."""
        return tuple(np.flatnonzero(self._fold[:, self.symbols.index(symbol)]).tolist())


# Many people's D is a 1, and their B a 4.
_LETTERS = {each: each for each in LETTERS} | {"1": "d", "4": "b", TURNED_I: "i"}
SPELLING = Alphabet(_LETTERS | {"5": SPACE, FLAT: SPACE})
NAMED = Alphabet(_LETTERS | {shape: command for command, shape in COMMAND_SIGNS.items()})
"""The still letters and the commands."""
FREE_DIGITS = ("3", "7", "8")
"""Their shapes are like no letter's, so a page can have them beside its letters."""
HOLDABLE = Alphabet(_LETTERS | {digit: digit for digit in FREE_DIGITS})
WITH_FREE_DIGITS = Alphabet(SPELLING.meanings | HOLDABLE.meanings)
NUMBERS = Alphabet(
    {shape: digit for digit, shape in DIGIT_SHAPES.items()} | {"d": "1", "k": "2", "u": "2", "b": "4", FLAT: SPACE}
)


class Hold(NamedTuple):
    shapes: tuple[int, ...]
    """Places in `SHAPES`."""
    time_s: float
    repeats: bool = False
    wary: bool = False
    """Its page stays open, so the signer may be talking by now."""


class Filling(NamedTuple):
    """A hold that is under way."""

    name: str
    """A command, or a symbol of the open page."""
    share: float


NO_HOLDS: Mapping[str, Hold] = {}


@dataclass(frozen=True)
class Context:
    """What the readers are told of the text."""

    alphabet: Alphabet = SPELLING
    strokes: bool = True
    """J and Z mean something here."""
    before: str | None = ""
    """The end of the text so far, or None where English has no say."""
    holds: Mapping[str, Hold] = field(default_factory=lambda: NO_HOLDS)
    """The symbols that count as `Held`. It is the same object while they mean the same."""
    spelling: bool = True
    """Otherwise only those and the commands are read."""
    resumable: bool = False
    """Plain spelling is read all the same, and comes after `Cue.SPELLING`."""
    digits: bool = True
    """Digits and marks are read among the letters."""


def likeliest_letter(shapes: np.ndarray) -> str:
    chances = dict(zip(SPELLING.symbols, SPELLING.chances(shapes), strict=True))
    return max(LETTERS, key=chances.__getitem__)
