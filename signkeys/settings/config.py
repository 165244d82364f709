"""The settings of a running SignKeys. They follow the file, and a change to them is written into it."""

import threading
from typing import Any

from signkeys.core.errors import SignKeysError
from signkeys.settings.file import PRIVACY_SWITCHES, Loaded, config_file, load_settings, save_settings
from signkeys.settings.model import Settings, refusing
from signkeys.settings.store import stamp


def _after(before: Settings, loaded: Loaded) -> Loaded:
    """A fault changes no setting that it may hide, such as the camera, but for speech, which is safer off."""
    told = loaded.settings.model_fields_set
    if loaded.problems:
        kept = before.model_dump(exclude={*told, "speech"})
    else:  # An editor may empty or remove the file for a moment as it saves.
        kept = before.model_dump(include=set(PRIVACY_SWITCHES)) if loaded.blank else {}
    return loaded._replace(settings=loaded.settings.model_copy(update=kept))


class Config:
    def __init__(self, **for_this_run: Any) -> None:
        """What the command line gives holds until the user changes that setting, and is never saved."""
        self._for_this_run = {name: value for name, value in for_this_run.items() if value is not None}
        self._unsaved: dict[str, Any] = {}
        self._lock = threading.RLock()
        self.settings, self._save_problem, self._loaded = Settings(), "", Loaded(Settings())
        self._load()

    @property
    def problems(self) -> tuple[str, ...]:
        return (*self._loaded.problems, *filter(None, [self._save_problem]))

    def refresh(self) -> None:
        with self._lock:
            # A file that was locked or forbidden is mended with no change to its stamp.
            if self._stamps() != self._stamp or self._loaded.unread:
                self._load()
                self._save()

    def change(self, **changes: Any) -> None:
        """Applies at once, whether or not it can be saved."""
        with self._lock:
            with refusing():
                checked = Settings(**changes)
            for name in changes:
                self._for_this_run.pop(name, None)
                self._unsaved[name] = getattr(checked, name)
            self._load()
            self._save()

    def _stamps(self) -> object:
        return stamp(config_file())

    def _overrides(self, profile: str) -> dict[str, Any]:
        return {}

    def _load(self) -> None:
        self._stamp, self._loaded = self._stamps(), _after(self._loaded.settings, load_settings(config_file()))
        shared = self._loaded.settings.model_copy(update=self._for_this_run | self._unsaved)
        if (settings := shared.model_copy(update=self._overrides(shared.profile))) != self.settings:
            self.settings = settings

    def _save(self) -> None:
        self._save_problem = ""
        if self._unsaved and self._loaded.problems:
            self._save_problem = "Your changes hold for now, and will be saved once that file is mended."
        elif self._unsaved:
            try:
                save_settings(config_file(), self._unsaved)
            except SignKeysError as error:
                self._save_problem = str(error)
            else:
                self._unsaved = {}
                self._load()
