"""The folder of profiles: one JSON file each, named after its signer."""

import json
from collections.abc import Callable
from pathlib import Path

from signkeys.core.errors import SignKeysError
from signkeys.profiles.format import FORMAT, VERSION, Profile, checked_name
from signkeys.profiles.migration import migrated
from signkeys.settings.model import refusing
from signkeys.settings.store import erase, profiles_folder, write_privately

SUFFIX = ".signkeys"
_LARGEST_BYTES = 85_000_000  # A profile with all that its format allows is a little smaller.


def read_profile(path: Path) -> Profile:
    try:
        if not path.is_file():
            raise SignKeysError(f"{path}: there is no such file.")
        if path.stat().st_size > _LARGEST_BYTES:
            raise SignKeysError(f"{path}: larger than {_LARGEST_BYTES // 10**6} MB, which no profile is.")
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise SignKeysError(f"{path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise SignKeysError(f"{path}: not a SignKeys profile, or damaged.")
    if isinstance(version := stored.get("version"), int) and version > VERSION:
        raise SignKeysError(f"{path}: made by a newer SignKeys. Update this one to open it.")
    with refusing(f"{path}: not a usable profile. "):
        return Profile.model_validate(migrated(stored))


class Profiles:
    """Names are matched whatever their case, as they would be on Windows and macOS."""

    def names(self) -> list[str]:
        return sorted((path.stem for path in profiles_folder().glob(f"[!.]*{SUFFIX}")), key=str.casefold)

    def path(self, name: str) -> Path:
        with refusing():
            name = checked_name(name)
        known = next((each for each in self.names() if each.casefold() == name.casefold()), name)
        return profiles_folder() / (known + SUFFIX)

    def load(self, name: str) -> Profile:
        path = self._existing(name)
        with refusing():
            return read_profile(path).changed(name=path.stem)

    def load_or_new(self, name: str) -> Profile:
        return self.load(name) if self.path(name).exists() else Profile(name=name)

    def save(self, profile: Profile) -> None:
        write_privately(self.path(profile.name), profile.model_dump_json(indent=1).encode())

    def update(self, name: str, change: Callable[[Profile], Profile]) -> Profile:
        """Reads it afresh, so that what another window has saved meanwhile is kept. Creates it if need be."""
        with refusing():
            profile = change(self.load_or_new(name))
        self.save(profile)
        return profile

    def create(self, name: str) -> str:
        path = self._vacant(name)
        self.save(Profile(name=path.stem))
        return path.stem

    def rename(self, name: str, new_name: str) -> str:
        old = self._existing(name)
        new = old.with_stem(checked_name(new_name)) if self.path(new_name) == old else self._vacant(new_name)
        try:
            old.rename(new)
        except OSError as error:
            raise SignKeysError(f"{old}: not renamed ({error.strerror}).") from None
        return new.stem

    def delete(self, name: str) -> None:
        erase(self._existing(name))

    def export(self, name: str, path: Path) -> None:
        write_privately(path, self.load(name).model_dump_json(indent=1).encode())

    def add_from(self, path: Path) -> str:
        """Never replaces a profile: where the name is taken, the new one gets a number."""
        profile = read_profile(path)
        name, number = profile.name, 1
        while self.path(name).exists():
            number += 1
            name = f"{profile.name[:35]} {number}"
        self.save(profile.changed(name=name))
        return name

    def _existing(self, name: str) -> Path:
        if not (path := self.path(name)).exists():
            known = ", ".join(self.names())
            raise SignKeysError(
                f'There is no profile "{name}". ' + (f"There are: {known}." if known else "None exists.")
            )
        return path

    def _vacant(self, name: str) -> Path:
        if (path := self.path(name)).exists():
            raise SignKeysError(f'There is a profile "{path.stem}" already.')
        return path
