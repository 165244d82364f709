"""Why a sign did nothing, or may have done too little."""

from enum import StrEnum
from typing import NamedTuple


class Refusal(StrEnum):
    NOT_OURS = "There is no word here that SignKeys typed. Backspace deletes any text."
    UNPROVEN = "This field cannot be read, so a word that is typed stays. Backspace deletes any text."
    NO_SUGGESTION = "There is no suggestion for this."
    NO_ACCENT = "Spell the letter first, and then an accent that it can have."
    NUMBER_OVER = "Numbers mode ended with that number. Sign it again for another."
    NO_REPEAT = "There is no character here to repeat."
    CHANGED = "The text here is not what SignKeys typed, so it was left alone. Backspace deletes any text."
    NO_ANSWER = "The application does not answer, so the text was left alone."
    MOVED = "The focus or the caret moved."
    UNSURE = "SignKeys was not sure that this was spelling."
    STOPPED = "Typing was stopped."
    SELECTED = "Text is selected. Sign backspace to delete it, or an arrow to keep it."
    BUTTON = "A button has the focus. Keys, B presses it. Or click where you want to write."
    NOT_TAKEN = "The application did not take that."
    NOT_IN_LAYOUT = "The keyboard layout lacks a character, so it may be missing from the text."
    INPUT_METHOD = "An input method is on, and may change the letters. Switch to a plain Latin keyboard."


class Refused(NamedTuple):
    why: Refusal
    dropped: str = ""
    """What was signed and is not typed. It is only ever shown, and of a password it is dots."""
