"""Create, rename, delete, export and import profiles."""

from itertools import starmap

from PySide6.QtWidgets import QListWidget

from signkeys.core.errors import SignKeysError
from signkeys.profiles.format import Profile
from signkeys.settings.model import refusing
from signkeys.ui.link import ServiceLink
from signkeys.ui.sharing import EXPORT, export_practice, export_profile, import_profile
from signkeys.ui.widgets import Window, ask_text, button, confirm, fill_in, holding, label, more, row, stack

_WHAT = "A profile holds one signer's calibration, word signs, pace and speech."


class ProfilesWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Profiles", 32)
        self._link, self._profiles = link, link.profiles
        self.list, self._in_use = QListWidget(), label(role="faint")
        self.list.setAccessibleName("Profiles")
        self.list.setMinimumHeight(130)
        usual = {
            "New…": self._create,
            "Import…": lambda: import_profile(self, link),
            "Export…": lambda: export_profile(self, link, self._selected()),
            "Delete…": self._delete,
        }
        rare = {
            "Rename…": self._rename,
            "Restore the previous calibration…": self._restore,
            EXPORT: lambda: export_practice(self, self._profiles.load(self._selected())),
        }
        choosing = row(stack(self.list, self._in_use), stack(*starmap(button, usual.items()), None))
        rest = holding(stack(*starmap(button, rare.items())))
        fill_in(self.column, label("Who is signing?", "title"), label(_WHAT), choosing, rest)
        fill_in(self.footer, more(rest), None, button("Close", self.close))
        self.footer.addWidget(button("Use", self._use, primary=True))
        link.settings_changed.connect(self._show)
        self._show()

    def _show(self, selected: str = "") -> None:
        names, chosen = self._profiles.names(), self._link.settings.profile
        self.list.clear()
        self.list.addItems(names)
        self.list.setCurrentRow(names.index(wanted) if (wanted := selected or chosen) in names else 0)
        self._in_use.setText(f"In use: {chosen or 'none'}")

    def _selected(self) -> str:
        if not (item := self.list.currentItem()):
            raise SignKeysError("There is no profile yet. Choose New or Import.")
        return item.text()

    def _is_in_use(self, name: str) -> bool:
        return name.casefold() == self._link.settings.profile.casefold()

    def _use(self) -> None:
        self._link.config.change(profile=self._selected())

    def _create(self) -> None:
        if (name := ask_text(self, "The signer's name:")) is not None:
            self._link.config.change(profile=self._profiles.create(name))

    def _rename(self) -> None:
        old = self._selected()
        if (name := ask_text(self, "The new name:", old)) is not None:
            name = self._profiles.rename(old, name)
            if self._is_in_use(old):
                self._link.config.change(profile=name)
            self._show(name)

    def _delete(self) -> None:
        name = self._selected()
        if confirm(
            self, f'Delete "{name}", with its calibration, words, word signs and practice? This cannot be undone.'
        ):
            self._profiles.delete(name)
            if self._is_in_use(name):
                self._link.config.change(profile="")
            self._show()

    def _restore(self) -> None:
        name = self._selected()
        with refusing():
            self._profiles.load(name).restored()
        if confirm(self, f'Go back to the calibration that "{name}" had before? Restoring again undoes that.'):
            self._profiles.update(name, Profile.restored)
