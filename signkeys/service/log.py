"""The log. It holds states and failures, and nothing that was typed."""

import logging
import re
import traceback
from contextlib import suppress
from enum import StrEnum
from logging.handlers import RotatingFileHandler
from pathlib import Path

from signkeys.settings.store import state_folder

LOG = logging.getLogger("signkeys")
LOG.addHandler(logging.NullHandler())
_RECENT, _INNERMOST = 5, 4
_FILE_BYTES, _OLD_FILES = 200_000, 2


class Stage(StrEnum):
    """What can fail, as the subject of a sentence."""

    REQUEST = "A request"
    SETTINGS = "Applying the settings"
    LOCK_SCREEN = "Watching the lock screen"
    CAMERA = "The camera"
    TRACKING = "Hand tracking"
    TYPING = "Typing"
    STATUS = "Showing the state"
    LISTENER = "Showing an event"
    WINDOW = "A window"
    HOTKEY = "The hotkey"

    @property
    def failed(self) -> str:
        return f"{self} failed. The details are in {log_file()}."


def log_file() -> Path:
    return state_folder() / "signkeys.log"


def start_log() -> None:
    """A full or read-only disk loses the log, and nothing else."""
    logging.raiseExceptions = False
    with suppress(OSError):
        state_folder().mkdir(0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), maxBytes=_FILE_BYTES, backupCount=_OLD_FILES, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        LOG.addHandler(handler)
        LOG.setLevel(logging.INFO)


def log_failure(stage: Stage, error: BaseException) -> None:
    """Where it happened, without the exception's own words: those may quote what was being typed."""
    where = "".join(traceback.format_tb(error.__traceback__))
    LOG.error("%s failed with %s\n%s", stage, type(error).__name__, where)


def recent_failures() -> list[str]:
    """Each on a line, and with no folder, which may be called after the user."""
    log, found = "", list[str]()
    with suppress(OSError):
        log = log_file().read_text("utf-8", "replace")
    for what, where in re.findall(r"ERROR (.+ failed with \w+)\n((?: .*\n)*)", log):
        places = re.findall(r'(\w+\.py)", line (\d+)', where)[-_INNERMOST:]
        found.append(f"{what} at {', '.join(map(':'.join, places))}")
    return list(dict.fromkeys(reversed(found)))[:_RECENT]
