"""Create, rename, delete, export and import profiles."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget

from signkeys.core.errors import SignKeysError
from signkeys.profiles.folder import SUFFIX
from signkeys.profiles.format import Profile
from signkeys.settings.model import refusing
from signkeys.ui.link import ServiceLink
from signkeys.ui.sharing import EXPORT, export_practice
from signkeys.ui.widgets import Window, ask_text, button, confirm, fill_in, holding, label, more, row, stack

_WHAT = "A profile holds one signer's calibration, word signs, pace and speech."
_FILES = f"SignKeys profiles (*{SUFFIX});;All files (*)"


class ProfilesWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Profiles", 32)
        self._link, self._profiles = link, link.profiles
        self.list, self._in_use = QListWidget(), label(role="faint")
        self.list.setAccessibleName("Profiles")
        self.list.setMinimumHeight(130)
        rare = {
            "Rename…": self._rename,
            "Delete…": self._delete,
            "Export…": self._export,
            "Import…": self._import,
            "Restore the previous calibration…": self._restore,
            EXPORT: lambda: export_practice(self, self._profiles.load(self._selected())),
        }
        buttons = [button(text, act) for text, act in rare.items()]
        rest = holding(stack(row(*buttons[:4]), *buttons[4:]))
        fill_in(self.column, label("Who is signing?", "title"), label(_WHAT), self.list, self._in_use, rest)
        fill_in(self.footer, more(rest), None, button("New…", self._create), button("Close", self.close))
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
        if confirm(self, f'Delete "{name}", with its calibration and word signs? This cannot be undone.'):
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

    def _export(self) -> None:
        name = self._selected()
        if file := QFileDialog.getSaveFileName(self, "Export", str(Path.home() / (name + SUFFIX)), _FILES)[0]:
            self._profiles.export(name, Path(file))

    def _import(self) -> None:
        if file := QFileDialog.getOpenFileName(self, "Import", str(Path.home()), _FILES)[0]:
            self._show(self._profiles.add_from(Path(file)))
