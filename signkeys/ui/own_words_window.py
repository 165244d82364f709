"""The words and short forms that the signer has added to the suggestions, and the words picked from them."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget

from signkeys.core.errors import SignKeysError
from signkeys.profiles.format import Profile, SavedText
from signkeys.profiles.picked import PickedWords
from signkeys.service.control import WindowRequest
from signkeys.settings.model import refusing
from signkeys.ui.link import DEFAULT_NAME, ServiceLink
from signkeys.ui.widgets import Window, button, confirm, fill_in, label, row, stack

_WHAT = (
    "SignKeys suggests these as you spell. Give a longer text a short form, such as brb, and it is offered when you "
    "spell that. They are kept in the profile, unencrypted, so add no password."
)
_PICKED = "Picked on this computer"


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
        self._picked, self.picked = PickedWords(), QListWidget()
        self.picked.setAccessibleName("Picked words")
        self.picked.addItems(self._picked.words)
        forget = row(button("Forget", self._forget), button("Forget all…", self._forget_all))
        lists = row(stack(label("Added"), self.list), stack(label(_PICKED), self.picked, forget))
        fill_in(self.column, label("My words", "title"), label(_WHAT), form, lists)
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

    def _forget(self) -> None:
        if item := self.picked.currentItem():
            self._picked.remove([item.text()])
            self.picked.takeItem(self.picked.currentRow())

    def _forget_all(self) -> None:
        if confirm(self, "Forget every word that has been picked?"):
            self._picked.remove(self._picked.words)
            self.picked.clear()

    def _delete(self) -> None:
        if not self._shown:
            raise SignKeysError("There is no word to delete.")
        gone = self._shown[self.list.currentRow()]

        def without(profile: Profile) -> Profile:
            return profile.changed(own_words=tuple(each for each in profile.own_words if each != gone))

        if confirm(self, f'Delete "{gone.text[:60]}"?'):
            self._show(self._link.profiles.update(self._name, without))
