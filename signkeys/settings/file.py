"""Reads and writes `config.yaml`. Whatever is wrong with it, the valid settings hold and the rest are reported."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError

from signkeys.settings.model import Settings
from signkeys.settings.store import config_folder, write_privately

_LARGEST_BYTES = 100_000


class Loaded(NamedTuple):
    settings: Settings
    problems: tuple[str, ...] = ()


def config_file() -> Path:
    return config_folder() / "config.yaml"


def load_settings(path: Path) -> Loaded:
    try:
        if path.stat().st_size > _LARGEST_BYTES:
            return Loaded(Settings(), (f"{path}: larger than {_LARGEST_BYTES // 1000} kB, so it was not read.",))
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        return Loaded(Settings())
    except OSError as error:
        return Loaded(Settings(), (f"{path}: {error.strerror}.",))
    except UnicodeDecodeError:
        return Loaded(Settings(), (f"{path}: not UTF-8 text. Save it as UTF-8.",))

    values: dict[str, Any] = {}
    problems = []
    # Every setting is one line, so each line is read alone and a broken one cannot spoil the others.
    for number, line in enumerate(lines, 1):
        try:
            for name, value in _settings_on(line).items():
                if values.setdefault(name, value) != value:
                    raise ValueError(f"{name} is set twice; the first holds")
        except ValueError as error:
            problems.append(f"{path}, line {number}: {error}.")
    return Loaded(Settings(**values), tuple(problems))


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
