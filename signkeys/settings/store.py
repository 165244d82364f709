"""Where a user's files live, and writing one whole or not at all."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_config_path, user_state_path

from signkeys.core.errors import SignKeysError

_PART = re.compile(r"\.(.+)\.([0-9]{1,9})\.part")


def write_privately(path: Path, content: bytes) -> None:
    """As `write_whole`, but readable by its owner alone, and in a folder that is made if need be."""
    with suppress(OSError):  # Writing will say what is wrong.
        path.resolve().parent.mkdir(0o700, parents=True, exist_ok=True)
    write_whole({path: content}, 0o600)


def write_whole(contents: Mapping[Path, bytes], mode: int = 0o666) -> None:
    """A kill at any moment leaves each file with its old content or its new. On a full disk none of them changes."""
    files = {path.resolve(): content for path, content in contents.items()}
    parts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in files}
    try:
        for path, part in parts.items():
            remove_parts(path.parent, path.name)
            with open(part, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, part in parts.items():
            part.replace(path)
    except OSError as error:
        raise SignKeysError(f"{path}: not saved, and left as it was ({error.strerror}).") from None
    finally:
        for part in parts.values():
            with suppress(OSError):
                part.unlink()


def copy_whole(source: Path, folder: Path) -> None:
    """The files of one folder into another, as `write_whole` does."""
    write_whole({folder / each.name: each.read_bytes() for each in source.iterdir() if each.is_file()})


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
