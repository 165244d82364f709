"""What SignKeys knows of one signer, and its format on disk.

It holds landmarks and nothing that a model made of them, so it outlasts any retraining.
"""

import base64
import re
import unicodedata
from enum import StrEnum
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, model_validator

from signkeys.core.addresses import shown
from signkeys.core.edits import Key
from signkeys.core.hand import palm_size
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Command

VERSION: Literal[1] = 1
FORMAT: Literal["signkeys-profile"] = "signkeys-profile"
LONGEST_NAME, LONGEST_TEXT = 40, 500
MOST_SAMPLES, MOST_WORDS, MOST_FRAMES = 300, 100, 180
FEWEST_TAKES, MOST_TAKES = 3, 5
CALIBRATED = (*LETTERS, *Command)
"""What a signer can record a handshape for."""
EDITING_COMMANDS: dict[str, Command | Key] = {
    each.value: each
    for each in (*Key, Command.BACKSPACE, Command.DELETE_WORD, Command.ENTER, Command.CAPITAL, Command.ACCEPT)
}
"""The editing commands that a word sign can stand for."""

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # No file on Windows may have such a name.
_FARTHEST_PALMS, _SMALLEST_PALMS = 1000, 0.001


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
        raise ValueError(f"a sign's text must have 1 to {LONGEST_TEXT} characters")
    # A line break would press Enter, and so send a message that the signer had not finished.
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text):
        raise ValueError("a sign's text must be one line, with no tabs or control characters")
    return text


def checked_meaning(text: str, command: bool) -> str:
    if not command:
        return checked_text(text)
    if (name := "-".join(text.lower().split()).replace("escape", "esc")) not in EDITING_COMMANDS:
        raise ValueError(f"there is no command {text[:40]!r}. There are: {', '.join(EDITING_COMMANDS)}")
    return name


def _array(shape: tuple[int, ...], most: int, gaps: bool) -> tuple[PlainValidator, PlainSerializer]:
    """Up to `most` rows of this shape, stored as Base64 of little-endian 32-bit floats."""

    def read(value: Any) -> np.ndarray:
        if isinstance(value, str):
            value = np.frombuffer(base64.b64decode(value, validate=True), "<f4")
        if not isinstance(value, np.ndarray):
            raise ValueError("landmarks must be a Base64 string")
        rows = value.astype(np.float32).reshape(-1, *shape)
        usable = (np.abs(rows) < _FARTHEST_PALMS) | (gaps & np.isnan(rows).all(axis=(-2, -1), keepdims=True))
        if not 0 < len(rows) <= most or not usable.all() or (palm_size(rows) < _SMALLEST_PALMS).any():
            raise ValueError("these are no landmarks of a hand")
        return rows

    return PlainValidator(read), PlainSerializer(lambda rows: base64.b64encode(rows.astype("<f4").tobytes()).decode())


_SAMPLES, _FRAMES = _array((21, 3), MOST_SAMPLES, gaps=False), _array((2, 21, 3), MOST_FRAMES, gaps=True)
Palms = Annotated[float, Field(gt=-_FARTHEST_PALMS, lt=_FARTHEST_PALMS)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class StoredTake(_Stored):
    hands: Annotated[np.ndarray, _FRAMES[0], _FRAMES[1]]
    """(frames, 2, 21, 3) in palms, 30 frames a second, NaN where a hand is unseen."""
    body: tuple[Palms, Palms, Annotated[float, Field(gt=0, lt=_FARTHEST_PALMS)]] | None = None
    """As in `Take`."""


class Word(_Stored):
    text: Annotated[str, AfterValidator(checked_text)]
    command: bool = False
    """`text` is then one of `EDITING_COMMANDS`."""
    takes: Annotated[tuple[StoredTake, ...], Field(min_length=FEWEST_TAKES, max_length=MOST_TAKES)]

    @model_validator(mode="after")
    def _has_a_meaning(self) -> "Word":
        if checked_meaning(self.text, self.command) != self.text:
            raise ValueError("a command's name is in lower case")
        return self

    @property
    def title(self) -> str:
        return f"[{self.text}]" if self.command else self.text


class Profile(_Stored):
    format: Literal["signkeys-profile"] = FORMAT
    version: Literal[1] = VERSION
    name: Annotated[str, AfterValidator(checked_name)]
    hand: Side | None = None
    samples: dict[str, Annotated[np.ndarray, _SAMPLES[0], _SAMPLES[1]]] = {}
    """Normalised hands (N, 21, 3) for any of `CALIBRATED`."""
    commands: dict[Command, CommandChoice] = {}
    words: Annotated[tuple[Word, ...], Field(max_length=MOST_WORDS)] = ()

    @model_validator(mode="after")
    def _names_handshapes(self) -> "Profile":
        if unknown := [name for name in self.samples if name not in CALIBRATED]:
            raise ValueError(f"{unknown[0][:20]!r} is neither a still letter nor a command")
        return self

    def changed(self, **changes: Any) -> "Profile":
        return Profile(**(dict(self) | changes))

    def without(self, title: str) -> "Profile":
        return self.changed(words=tuple(word for word in self.words if word.title != title))
