"""Reads and writes `config.yaml`. Whatever is wrong with it, the valid settings hold and the rest are reported.
What reads or keeps the user's text is off wherever a fault may hide the line that says so."""

import difflib
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError
from rapidfuzz.fuzz import partial_ratio

from signkeys.settings.model import Settings
from signkeys.settings.store import config_folder, write_privately

_LARGEST_BYTES = 100_000
PRIVACY_SWITCHES = ("read_fields", "remember_picks")
_ALIKE_PERCENT = 75


class Loaded(NamedTuple):
    settings: Settings
    problems: tuple[str, ...] = ()
    unread: bool = False
    blank: bool = False
    """It is empty, or not there."""


def config_file() -> Path:
    return config_folder() / "config.yaml"


def load_settings(path: Path) -> Loaded:
    try:
        lines = _text_of(path).splitlines()
    except ValueError as error:
        off = dict.fromkeys(PRIVACY_SWITCHES, False)
        return Loaded(Settings.model_validate(off), (f"{path}: {error}.{_meanwhile(off)}",), unread=True)

    values: dict[str, Any] = {}
    off, problems = {}, []
    # Every setting is one line, so each line is read alone and a broken one cannot spoil the others.
    for number, line in enumerate(lines, 1):
        try:
            for name, value in _settings_on(line).items():
                if values.setdefault(name, value) != value:
                    raise ValueError(f"{name} is set twice" + "; the first holds" * (name not in PRIVACY_SWITCHES))
        except ValueError as error:
            off |= dict.fromkeys(meant := _switches_meant_by(line), False)
            problems.append(f"{path}, line {number}: {error}.{_meanwhile(meant)}")
    return Loaded(Settings.model_validate(values | off), tuple(problems), blank=not lines)


def _text_of(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_BYTES:
            raise ValueError(f"larger than {_LARGEST_BYTES // 1000} kB, so it was not read")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not path.is_symlink():
            return ""
        raise ValueError(error.strerror) from None
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:  # A crash can leave a file of zeros.
        raise ValueError("not UTF-8 text. Save it as UTF-8")
    return text


def _switches_meant_by(line: str) -> list[str]:
    letters = re.sub("[^a-z]", "", line.lower())
    # With its padding, a short line is looked through for the name, and not the name for it.
    return [
        name
        for name in PRIVACY_SWITCHES
        if partial_ratio(name.replace("_", ""), letters.ljust(len(name))) >= _ALIKE_PERCENT
    ]


def _meanwhile(off: Collection[str]) -> str:
    return f" Until that is mended, {' and '.join(off)} {'are' if len(off) > 1 else 'is'} off." if off else ""


def save_settings(path: Path, changes: Mapping[str, Any]) -> None:
    """Rewrites the lines of these settings in a file that has no problem, and keeps its other lines."""
    left, lines = dict(changes), []
    for line in path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []:
        there = _settings_on(line)
        if there.keys() & changes.keys():
            lines += [_line(name, changes.get(name, value)) for name, value in there.items()]
            lines[-1] += "".join(re.findall(r"""\s+#[^"']*$""", line))
        else:
            lines.append(line)
        left = {name: value for name, value in left.items() if name not in there}
    write_privately(path, "\n".join([*lines, *map(_line, left, left.values()), ""]).encode())


def _line(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"{name}: {'on' if value else 'off'}"
    plain = re.fullmatch(r"\w[\w.+-]*( [\w.+-]+)*", str(value))
    quoted = yaml.safe_dump(str(value), default_style='"', allow_unicode=True, width=_LARGEST_BYTES).strip()
    return f"{name}: {value if plain else quoted}"


def _settings_on(line: str) -> dict[str, Any]:
    line = re.sub(r"^([\w -]+):\s*", r"\1: ", line.replace("\t", " ").strip())
    try:
        # This loader makes only strings, lists and mappings: `off` stays a word, and nothing is executed.
        parsed = yaml.load(line, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        parsed = line
    if not parsed:
        return {}
    if not isinstance(parsed, dict):
        raise ValueError('it is not of the form "name: value"')
    return dict(_checked(re.sub(r"[ -]+", "_", key.lower()), value) for key, value in parsed.items())


def _checked(name: str, value: Any) -> tuple[str, Any]:
    field = Settings.model_fields.get(name)
    if field is None:
        near = difflib.get_close_matches(name, Settings.model_fields, 1)
        # The line is never quoted, since it may be a camera's address with its password.
        raise ValueError("there is no such setting" + "".join(f" (did you mean {each}?)" for each in near))
    if isinstance(value, str) and field.annotation is not str:
        value = value.lower().replace(",", ".")
    try:
        return name, getattr(Settings(**{name: value}), name)
    except ValidationError as error:
        raise ValueError(f"{name}: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
