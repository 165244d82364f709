"""The profile and the reader that the settings name, taken up again when a file or the choice changes."""

import os
from pathlib import Path

from signkeys.core.errors import SignKeysError, tell
from signkeys.core.resources import MODELS
from signkeys.profiles.fitted import FittedProfile, fit_learned, fit_profile, with_own_reader
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import Learned, Profile
from signkeys.profiles.signer_config import SignerConfig
from signkeys.settings.model import Settings
from signkeys.settings.store import config_folder, stamp


class ActiveProfile:
    def __init__(self, models: Path = MODELS) -> None:
        self._models = models
        self.stored: Profile | None = None
        self.fitted, self.problem = FittedProfile(), ""
        self._fitted_to: object = ("", False, Settings().streams, None, None)

    def follow(self, settings: Settings) -> None:
        profiles, name = Profiles(), settings.profile
        reader = config_folder() / os.path.expanduser(settings.reader) if settings.reader else None  # noqa: PTH111
        try:
            saved = stamp(profiles.path(name)) if name else None
        except SignKeysError:
            saved = None
        wanted = (
            name,
            settings.starter_signs,
            settings.streams,
            saved,
            reader and (reader, stamp(reader / "reader.onnx")),
        )
        if wanted == self._fitted_to:
            return
        self._fitted_to, self.problem, self.stored = wanted, "", None
        try:
            self.stored = profiles.load(name) if name else None
            self.fitted = fit_profile(self.stored, settings.starter_signs, self._models, settings.streams)
        except Exception as error:  # Whatever went wrong, the last signer's calibration must not read this one.
            why = error if isinstance(error, SignKeysError) else f"Fitting the profile failed ({type(error).__name__})."
            self.problem = f"{why} SignKeys reads without a profile meanwhile."
            self.fitted = fit_learned(Learned(commands=self.stored.learned.commands if self.stored else {}))
        if reader and self._models == MODELS:
            try:
                self.fitted = with_own_reader(self.fitted, self.stored.learned if self.stored else Learned(), reader)
            except SignKeysError as error:
                self.problem = f"{self.problem} {error} SignKeys uses its own meanwhile.".strip()


def user_choices(profile: str | None, models: Path = MODELS) -> tuple[Settings, FittedProfile]:
    """The settings and the fitted profile. A profile that is asked for by name must exist."""
    config, active = SignerConfig(profile=profile and Profiles().load(profile).name), ActiveProfile(models)
    active.follow(config.settings)
    for problem in filter(None, (*config.problems, active.problem)):
        tell(problem)
    return config.settings, active.fitted


def tell_if_not_chosen(profile: str) -> None:
    if SignerConfig().settings.profile.casefold() != profile.casefold():
        tell("To use it, choose it under Profile in the tray's menu, or name it with --profile.")
