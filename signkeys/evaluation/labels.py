"""Reads `labels.csv`, as a script or a spreadsheet saves it."""

import csv
from dataclasses import dataclass
from pathlib import Path

from signkeys.core.errors import SignKeysError

UNNAMED_SIGNER = "(unnamed)"
_COLUMNS = ("file", "text", "signer")


@dataclass(frozen=True)
class Label:
    file: Path
    text: str
    """Lower case, and empty where nothing should be typed."""
    signer: str


def read_labels(table: Path) -> list[Label]:
    try:
        lines = table.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        start, delimiter, header = _find_header(lines, table)
        reader = csv.reader(lines[start + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = [(start + 1 + reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except OSError as error:
        raise SignKeysError(f"{table}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SignKeysError(f'{table}: not UTF-8 text. Save it as "CSV UTF-8".') from None
    except csv.Error as error:
        raise SignKeysError(f"{table}: not a well-formed table ({error}).") from None

    labels, signers = [], dict[str, str]()
    for line, cells in rows:
        if not any(cells) or [cell.lower() for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise SignKeysError(f"{table}, line {line}: too many cells. Quote a text that holds {delimiter!r}.")
        row = dict(zip(header, cells, strict=False))
        if not row.get("file"):
            raise SignKeysError(f"{table}, line {line}: no file is named.")
        file = table.parent / row["file"].replace("\\", "/")
        text = " ".join(row.get("text", "").lower().split())
        signer = row.get("signer") or UNNAMED_SIGNER
        labels.append(Label(file, text, signers.setdefault(signer.casefold(), signer)))
    if not labels:
        raise SignKeysError(f"{table}: the table has no rows.")
    return labels


def _find_header(lines: list[str], table: Path) -> tuple[int, str, list[str]]:
    """The header's line index, delimiter and names. Titles and blank lines may stand above it."""
    for index, line in enumerate(lines):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [cell.strip().lower() for cell in cells]
            if "file" in names and "text" in names:
                if twice := [name for name in _COLUMNS if names.count(name) > 1]:
                    raise SignKeysError(f'{table}, line {index + 1}: two columns are named "{twice[0]}".')
                return index, delimiter, names
    raise SignKeysError(f'{table}: no header with the columns "file" and "text" (and optionally "signer").')
