"""Every setting, with its default, its limits and its words. The file and the settings window both follow this."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from signkeys.core.errors import SignKeysError
from signkeys.core.keys import MODIFIER_NAMES, Modifier
from signkeys.core.streams import USUAL_STREAMS, Stream

NO_HOTKEY = "off"
_SWITCH_WORDS = dict.fromkeys(("no", "false", "none", "0", ""), "off") | dict.fromkeys(("on", "yes", "true"), "word")


class Pace(StrEnum):
    AUTOMATIC = "automatic"
    STEADY = "steady"


class Speech(StrEnum):
    OFF = "off"
    LETTER = "letter"
    WORD = "word"
    SENTENCE = "sentence"


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    camera: str = Field(default="0", min_length=1, title="Camera")
    profile: str = Field(default="", title="Profile")
    pace: Pace = Field(default=Pace.AUTOMATIC, title="Pace")
    steady_hold_s: float = Field(default=0.8, ge=0.2, le=5, title="Hold time of the steady pace")
    space_on_pause: bool = Field(default=False, title="A pause types a space")
    pause_s: float = Field(default=0.5, ge=0.2, le=5, title="Length of that pause")
    auto_capitals: bool = Field(default=True, title="Automatic capitals")
    language_model: bool = Field(default=True, title="English breaks ties between letters")
    suggestions: bool = Field(default=True, title="Suggest words")
    remember_picks: bool = Field(default=True, title="Favour the suggestions that have been picked")
    read_fields: bool = Field(default=True, title="Read the field that is typed into")
    starter_signs: bool = Field(default=False, title="Starter word signs")
    sign_streams: str = ", ".join(USUAL_STREAMS)
    reader: str = ""
    standby_after_s: float = Field(default=60, ge=5, le=3600, title="Standby after")
    speech: Speech = Field(default=Speech.OFF, title="Speech echo")
    voice: str = Field(default="", title="Voice")
    speech_wpm: int = Field(default=170, ge=80, le=400, title="Speech rate")
    overlay: bool = Field(default=True, title="Show the overlay, and the strip by the caret")
    large_picture: bool = Field(default=False, title="Keep the camera's picture large")
    overlay_place: str = Field(default="", pattern=r"^(-?[0-9]{1,5}, ?-?[0-9]{1,5})?$")
    theme: Theme = Field(default=Theme.SYSTEM, title="Colours")
    large_text: bool = Field(default=False, title="Large text")
    high_contrast: bool = Field(default=False, title="High contrast")
    hotkey: str = Field(default="ctrl+alt+k", title="Hotkey")

    @field_validator("speech", mode="before")
    @classmethod
    def _as_a_switch(cls, value: Any) -> Any:
        return (
            _SWITCH_WORDS.get(value, value.removeprefix("by ").removesuffix("s")) if isinstance(value, str) else value
        )

    @property
    def streams(self) -> tuple[Stream, ...]:
        return tuple(each for each in Stream if each in self.sign_streams.split(", "))

    @field_validator("sign_streams", mode="before")
    @classmethod
    def _known_streams(cls, value: Any) -> str:
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        names = set(re.findall(r"[\w-]+", text.lower().replace("_", "-").replace("color", "colour"))) - {"off", "none"}
        if names - {*Stream, "all"}:
            raise ValueError(f"give any of {', '.join(Stream)}, or all, or off")
        return ", ".join(each for each in Stream if names & {each, "all"}) or "off"

    @field_validator("hotkey")
    @classmethod
    def _one_spelling(cls, value: str) -> str:
        *modifiers, key = re.findall(r"\w+", value.lower()) or ["off"]
        if not modifiers and _SWITCH_WORDS.get(key, key) == "off":
            return NO_HOTKEY
        held = {MODIFIER_NAMES.get(each, "") for each in modifiers}
        if "" in held or held <= {"shift"} or not re.fullmatch(r"[a-z0-9]|f[1-9]|f1[0-2]", key):
            raise ValueError("give ctrl, alt or super with a letter, digit or F key, as in ctrl+alt+k, or off")
        return "+".join([*(each for each in Modifier if each in held), key])


@contextmanager
def refusing(subject: str = "") -> Iterator[None]:
    """Turns a failed check into a message for the user."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:60] + ": " if subject and first["loc"] else ""
        raise SignKeysError(f"{subject}{where}{first['msg'].removeprefix('Value error, ')}.") from None
    except ValueError as error:
        raise SignKeysError(f"{subject}{error}.") from None
