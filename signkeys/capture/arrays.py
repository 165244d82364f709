"""Reads an .npz file with no risk: nothing is unpickled, and its size is known first."""

import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path
from tokenize import TokenError

import numpy as np


class MalformedError(Exception):
    """Says what is wrong, to follow the file's name."""


def read_arrays(path: Path, names: Collection[str], most_bytes: int, too_large: str) -> dict[str, np.ndarray]:
    wanted = {f"{name}.npy": name for name in names}
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if member.filename in wanted]
            if sum(member.file_size for member in members) > most_bytes:
                raise MalformedError(too_large)
            return {wanted[each.filename]: np.lib.format.read_array(archive.open(each)) for each in members}
    except MemoryError:  # An array's header can claim any size.
        raise MalformedError(too_large) from None
    except (zipfile.BadZipFile, zlib.error, TokenError, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise MalformedError(
            "not a file of takes, or cut short or damaged. It must be an .npz of plain numbers and strings: "
            "pickled Python objects are never loaded"
        ) from None
