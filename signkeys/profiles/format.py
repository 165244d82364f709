"""What SignKeys knows of one signer, and its format on disk.

A calibration and a word sign are landmarks, so they outlast any retraining. What a model made is tagged with it.
"""

import base64
import re
import unicodedata
from datetime import date
from enum import StrEnum
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    field_validator,
    model_validator,
)

from signkeys.core.addresses import shown
from signkeys.core.hand import palm_size
from signkeys.core.keys import Key, Shortcut
from signkeys.core.own_word import letters_of
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Command
from signkeys.settings.model import Settings

VERSION: Literal[3] = 3
FORMAT: Literal["signkeys-profile"] = "signkeys-profile"
LONGEST_NAME, LONGEST_TEXT = 40, 500
MOST_WORDS, MOST_FRAMES = 100, 180
MOST_OWN_WORDS, LONGEST_OWN_WORD = 1000, 30
MOST_SHOWINGS, MOST_SHOWING_FRAMES = 24, 16
"""Of each letter or command, and in each of those."""
LONGEST_SPELLING_FRAMES, MOST_SPELLING_FRAMES = 3600, 18_000
"""Of one phrase, and of all that are kept."""
MOST_RESULTS = 1000
PERSONAL = ("pace", "steady_hold_s", "space_on_pause", "pause_s", "speech", "voice", "speech_wpm")
"""The settings in which a profile can differ from `config.yaml`."""
FEWEST_TAKES, MOST_TAKES, FEWEST_KEPT = 3, 5, 2
"""That a sign is taught with, and that may be left once a wrong one is out."""
CALIBRATED = (*LETTERS, *Command)
"""What a signer can record a handshape for."""
EDITING_COMMANDS: dict[str, Command | Shortcut] = {
    each.value: each for each in (*Command, *Shortcut) if each not in (Command.KEYS, Command.WAKE)
}
"""What a word sign can stand for, besides a `Key`."""

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # No file on Windows may have such a name.
_FARTHEST_PALMS, _SMALLEST_PALMS = 1000, 0.001
_LONGEST_DIRECTION = 512


class Side(StrEnum):
    RIGHT = "right"
    LEFT = "left"


class CommandChoice(StrEnum):
    """For a command that does not have its standard handshape."""

    OWN = "own"
    OFF = "off"


def checked_name(name: str) -> str:
    """A name that is safe as a file's name on every system."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    letters = all(each.isalnum() or each in " .-_'\u2019" or unicodedata.category(each)[0] == "M" for each in name)
    if not (letters and name[:1].isalnum() and len(name) <= LONGEST_NAME) or _DEVICES.fullmatch(name.split(".")[0]):
        raise ValueError(
            f"{shown(name)[:60]!r} cannot name a profile. Use up to {LONGEST_NAME} letters, digits, spaces and hyphens"
        )
    return name


def checked_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise ValueError(f"The text must have 1 to {LONGEST_TEXT} characters")
    # A line break would press Enter, and so send a message that the signer had not finished.
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text):
        raise ValueError("The text must be one line, with no tabs or control characters")
    return text


def checked_meaning(text: str, command: bool) -> str:
    if not command:
        return checked_text(text)
    if (name := "-".join(text.lower().split())) in EDITING_COMMANDS:
        return name
    try:
        return str(Key(text))
    except ValueError:
        raise ValueError(
            f"there is no command {text[:40]!r}. Give a key such as page-down, a shortcut such as ctrl+s, "
            f"or one of: {', '.join(EDITING_COMMANDS)}"
        ) from None


def _numbers(value: Any) -> np.ndarray:
    if isinstance(value, str):
        value = np.frombuffer(base64.b64decode(value, validate=True), "<f4")
    if not isinstance(value, np.ndarray):
        raise ValueError("numbers must be a Base64 string")
    return value.astype(np.float32)


def _direction(value: Any) -> np.ndarray:
    if not (len(numbers := _numbers(value)) <= _LONGEST_DIRECTION and abs(np.linalg.norm(numbers) - 1) < 0.01):
        raise ValueError("this is no direction")
    return numbers


_AS_BASE64 = PlainSerializer(lambda rows: base64.b64encode(rows.astype("<f4").tobytes()).decode())


def landmarks(shape: tuple[int, ...], most: int, gaps: bool) -> tuple[PlainValidator, PlainSerializer]:
    """Up to `most` rows of this shape, stored as Base64 of little-endian 32-bit floats."""

    def read(value: Any) -> np.ndarray:
        rows = _numbers(value).reshape(-1, *shape)
        usable = (np.abs(rows) < _FARTHEST_PALMS) | (gaps & np.isnan(rows).all(axis=(-2, -1), keepdims=True))
        if not 0 < len(rows) <= most or not usable.all() or (palm_size(rows) < _SMALLEST_PALMS).any():
            raise ValueError("these are no landmarks of a hand")
        return rows

    return PlainValidator(read), _AS_BASE64


_SHOWN, _SPELLED = (
    landmarks((21, 3), MOST_SHOWING_FRAMES, gaps=False),
    landmarks((21, 3), LONGEST_SPELLING_FRAMES, gaps=True),
)
_FRAMES = landmarks((2, 21, 3), MOST_FRAMES, gaps=True)
Palms = Annotated[float, Field(gt=-_FARTHEST_PALMS, lt=_FARTHEST_PALMS)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Features(_Stored):
    """What the video streams made of a take: a few numbers each, from which no picture can be had."""

    model: Annotated[str, Field(max_length=64)]
    """With any other, they are kept and not used."""
    directions: Annotated[
        dict[str, Annotated[np.ndarray, PlainValidator(_direction), _AS_BASE64]], Field(max_length=16)
    ]


class StoredTake(_Stored):
    hands: Annotated[np.ndarray, _FRAMES[0], _FRAMES[1]]
    """(frames, 2, 21, 3) in palms, 30 frames a second, NaN where a hand is unseen."""
    body: tuple[Palms, Palms, Annotated[float, Field(gt=0, lt=_FARTHEST_PALMS)]] | None = None
    """As in `Take`."""
    features: Features | None = None


class Word(_Stored):
    text: Annotated[str, AfterValidator(checked_text)]
    command: bool = False
    """`text` is then one of `EDITING_COMMANDS`, or a `Key`."""
    takes: Annotated[tuple[StoredTake, ...], Field(min_length=FEWEST_KEPT, max_length=MOST_TAKES)]

    @model_validator(mode="after")
    def _has_a_meaning(self) -> "Word":
        if checked_meaning(self.text, self.command) != self.text:
            raise ValueError("a command's name is in lower case")
        return self

    @property
    def title(self) -> str:
        return f"[{self.text}]" if self.command else self.text


class SavedText(_Stored):
    """An `OwnWord`."""

    text: Annotated[str, AfterValidator(checked_text)]
    short: Annotated[str, AfterValidator(lambda short: short.strip().lower())] = ""

    @model_validator(mode="after")
    def _can_be_spelled(self) -> "SavedText":
        if self.short and not re.fullmatch(rf"[a-z]{{1,{LONGEST_OWN_WORD}}}", self.short):
            raise ValueError(f"A short form is 1 to {LONGEST_OWN_WORD} letters from A to Z")
        if not self.short and not re.fullmatch(rf"[a-z][a-z0-9]{{0,{LONGEST_OWN_WORD - 1}}}", letters_of(self.text)):
            raise ValueError("This is too long to spell, or has letters that cannot be. Give it a short form")
        return self


class Showing(_Stored):
    """One time that the signer showed a letter or a command."""

    hands: Annotated[np.ndarray, _SHOWN[0], _SHOWN[1]]
    """(frames, 21, 3) normalised."""
    held_s: Annotated[float, Field(ge=0, le=3600)] = 0
    in_a_word: bool = False


def _handshape(name: str) -> str:
    if name not in CALIBRATED:
        raise ValueError(f"{name[:20]!r} is neither a still letter nor a command")
    return name


class Learned(_Stored):
    """A calibration."""

    showings: dict[
        Annotated[str, AfterValidator(_handshape)],
        Annotated[tuple[Showing, ...], Field(min_length=1, max_length=MOST_SHOWINGS)],
    ] = {}
    """The oldest first."""
    commands: dict[Command, CommandChoice] = {}


class Spelling(_Stored):
    """One of our own phrases, as the signer spelled it."""

    text: Annotated[str, Field(pattern=r"^[a-z ]{1,200}$")]
    hands: Annotated[np.ndarray, _SPELLED[0], _SPELLED[1]]
    """(frames, 21, 3) in palms, 30 frames a second, NaN where the hand is unseen."""


class Result(_Stored):
    """How practice went: one of the latest day's phrases, or all of an earlier day's."""

    day: date
    phrases: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    words_a_minute: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    right: Annotated[float, Field(ge=0, le=1)]
    """The share of the characters."""


class Profile(_Stored):
    format: Literal["signkeys-profile"] = FORMAT
    version: Literal[3] = VERSION
    name: Annotated[str, AfterValidator(checked_name)]
    hand: Side | None = None
    settings: dict[str, Any] = {}
    """Any of `PERSONAL`."""
    learned: Learned = Learned()
    previous: Learned | None = None
    words: Annotated[tuple[Word, ...], Field(max_length=MOST_WORDS)] = ()
    own_words: Annotated[tuple[SavedText, ...], Field(max_length=MOST_OWN_WORDS)] = ()
    spellings: Annotated[tuple[Spelling, ...], Field(max_length=MOST_SPELLING_FRAMES)] = ()
    marks: dict[Annotated[str, Field(pattern="^[a-z]$")], Annotated[str, Field(pattern="^[+-]{1,20}$")]] = {}
    """Whether each letter was read rightly, the last few times that it was asked for."""
    results: Annotated[tuple[Result, ...], Field(max_length=MOST_RESULTS)] = ()
    """The oldest first."""

    @field_validator("settings")
    @classmethod
    def _personal(cls, values: dict[str, Any]) -> dict[str, Any]:
        if others := sorted(values.keys() - PERSONAL):
            raise ValueError(f"{others[0][:20]!r} is no setting of a profile")
        checked = Settings(**values)
        return {name: getattr(checked, name) for name in values}

    def changed(self, **changes: Any) -> "Profile":
        return Profile(**(dict(self) | changes))

    def recalibrated(self, learned: Learned) -> "Profile":
        return self.changed(learned=learned, previous=self.learned)

    def restored(self) -> "Profile":
        """Restoring again undoes it."""
        if self.previous is None:
            raise ValueError(f'The profile "{self.name}" has no previous calibration')
        return self.recalibrated(self.previous).changed(marks={})

    def knowing(self, new: SavedText) -> "Profile":
        """It replaces a text with the same short form."""
        others = [each for each in self.own_words if (each.short or each) != (new.short or new)]
        if len(others) >= MOST_OWN_WORDS:
            raise ValueError(f"A profile holds up to {MOST_OWN_WORDS} words and short forms. Delete one first")
        return self.changed(own_words=(*others, new))

    def without_take(self, title: str, at: int) -> "Profile":
        def rest(word: Word) -> Word:
            if len(word.takes) <= FEWEST_KEPT:
                raise ValueError(f"A sign needs {FEWEST_KEPT} takes. Redo it, or delete it")
            return word.model_copy(update={"takes": word.takes[:at] + word.takes[at + 1 :]})

        return self.changed(words=tuple(rest(word) if word.title == title else word for word in self.words))

    def without(self, title: str) -> "Profile":
        return self.changed(words=tuple(word for word in self.words if word.title != title))
