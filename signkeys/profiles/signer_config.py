"""The settings, with the pace and speech of the signer whose profile is in use."""

from contextlib import suppress
from typing import Any

from signkeys.core.errors import SignKeysError
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import PERSONAL
from signkeys.settings.config import Config
from signkeys.settings.store import stamp


class SignerConfig(Config):
    """What a signer has not chosen for themselves follows `config.yaml`."""

    _own: tuple[object, dict[str, Any] | None] = None, None

    def change(self, **changes: Any) -> None:
        with self._lock:
            name, personal = self.settings.profile, changes.keys() & PERSONAL
            if personal and self._read_own(name) is not None:
                own = {key: changes.pop(key) for key in personal}
                Profiles().update(name, lambda profile: profile.changed(settings=profile.settings | own))
            super().change(**changes)

    def _stamps(self) -> object:
        return super()._stamps(), self._stamp_of(self.settings.profile)

    def _overrides(self, profile: str) -> dict[str, Any]:
        return self._read_own(profile) or {}

    def _read_own(self, name: str) -> dict[str, Any] | None:
        """None without a profile that opens. `ActiveProfile` says what is wrong with it."""
        if self._own[0] != (now := self._stamp_of(name)):
            self._own = now, None
            with suppress(SignKeysError):
                self._own = now, Profiles().load(name).settings
        return self._own[1]

    @staticmethod
    def _stamp_of(name: str) -> object:
        with suppress(SignKeysError):
            return (name, stamp(Profiles().path(name))) if name else None
        return None
