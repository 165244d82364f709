"""Where a user's files live, and writing one whole or not at all."""

import os
import re
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_config_path, user_state_path

from signkeys.core.errors import SignKeysError

_PART = re.compile(r"\.(.+)\.([0-9]{1,9})\.part")


def write_privately(path: Path, content: bytes) -> None:
    """Readable by its owner alone. A kill or a full disk at any moment leaves the old content or the new."""
    path = path.resolve()
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        remove_parts(path.parent, path.name)
        try:
            with open(part, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise SignKeysError(f"{path}: not saved, and left as it was ({error.strerror}).") from None


def remove_parts(folder: Path, name: str | None = None) -> None:
    """What killed saves have left, of one file or of all. The part of a program that still runs is being written."""
    with suppress(OSError):
        for part in folder.iterdir():
            if (of := _PART.fullmatch(part.name)) and name in (None, of[1]) and not psutil.pid_exists(int(of[2])):
                part.unlink(missing_ok=True)


def erase(path: Path) -> None:
    remove_parts(path.parent, path.name)
    try:
        path.unlink()
    except OSError as error:
        raise SignKeysError(f"{path}: not deleted ({error.strerror}).") from None


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def config_folder() -> Path:
    home = os.environ.get("SIGNKEYS_HOME")
    return Path(home) if home else user_config_path("signkeys", appauthor=False, roaming=True)


def state_folder() -> Path:
    """The log, the control channel's address and the desktop's permission."""
    home = os.environ.get("SIGNKEYS_HOME")
    return Path(home, "state") if home else user_state_path("signkeys", appauthor=False)


def profiles_folder() -> Path:
    return config_folder() / "profiles"
