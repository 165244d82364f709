"""The words and short forms that the signer has added to the suggestions."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget

from signkeys.core.errors import SignKeysError
from signkeys.profiles.format import Profile, SavedText
from signkeys.service.control import WindowRequest
from signkeys.settings.model import refusing
from signkeys.ui.link import DEFAULT_NAME, ServiceLink
from signkeys.ui.widgets import Window, button, confirm, fill_in, label

_WHAT = (
    "SignKeys suggests these as you spell. Give a longer text a short form, such as brb, and it is offered when you "
    "spell that. They are kept in the profile, unencrypted, so add no password."
)


class OwnWordsWindow(Window):
    def __init__(self, link: ServiceLink, request: WindowRequest | None = None) -> None:
        super().__init__("My words", 36)
        self._link, self._name = link, link.settings.profile or DEFAULT_NAME
        self.text, self.short, self.list = QLineEdit(request.text if request else ""), QLineEdit(), QListWidget()
        add, form = button("Add", self._add, primary=True), QFormLayout()
        for name, field in {"Word or text": self.text, "Short form, if any": self.short}.items():
            field.setAccessibleName(name)
            field.returnPressed.connect(add.click)
            form.addRow(name, field)
        self.list.setAccessibleName("My words")
        self.list.setMinimumHeight(130)
        fill_in(self.column, label("My words", "title"), label(_WHAT), form, self.list)
        fill_in(self.footer, button("Delete…", self._delete), None, button("Close", self.close), add)
        self._show(link.profiles.load_or_new(self._name))
        self.text.setFocus()

    def _show(self, profile: Profile) -> None:
        self._shown = profile.own_words[::-1]
        self.list.clear()
        self.list.addItems([f"{each.short}  →  {each.text}" if each.short else each.text for each in self._shown])
        self.list.setCurrentRow(0)

    def _add(self) -> None:
        with refusing():
            new = SavedText(text=self.text.text(), short=self.short.text())
        self._show(profile := self._link.profiles.update(self._name, lambda profile: profile.knowing(new)))
        if not self._link.settings.profile:
            self._link.config.change(profile=profile.name)
        self.text.clear()
        self.short.clear()
        self.text.setFocus()

    def _delete(self) -> None:
        if not self._shown:
            raise SignKeysError("There is no word to delete.")
        gone = self._shown[self.list.currentRow()]

        def without(profile: Profile) -> Profile:
            return profile.changed(own_words=tuple(each for each in profile.own_words if each != gone))

        if confirm(self, f'Delete "{gone.text[:60]}"?'):
            self._show(self._link.profiles.update(self._name, without))
