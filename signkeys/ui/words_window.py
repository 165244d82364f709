"""The word signs of the profile in use: list, play back, teach, redo and delete."""

from functools import partial

from PySide6.QtWidgets import QListWidget

from signkeys.core.edits import WindowKind
from signkeys.core.errors import SignKeysError
from signkeys.core.signs import Phrase
from signkeys.profiles.fitted import starter, take_of
from signkeys.profiles.format import Profile, Word
from signkeys.recognition.words.take import Take
from signkeys.service.control import WindowRequest
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.playback import Playback
from signkeys.ui.widgets import Window, button, confirm, fill_in, label, row, tick_box


class WordsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Word signs", 42)
        self._link, self._takes = link, list[list[Take]]()
        self._profile: Profile | None = None
        self.list, self._playback, self._whose = QListWidget(), Playback(), label()
        self.list.setAccessibleName("Word signs")
        self.list.currentRowChanged.connect(lambda at: self._playback.play(self._takes[at] if at >= 0 else []))
        self._starter = tick_box("Use the starter signs too")
        self._starter.clicked.connect(lambda wanted: link.config.change(starter_signs=wanted))
        fill_in(self.column, label("Word signs", "title"), self._whose, row(self.list, self._playback), self._starter)
        fill_in(
            self.footer, button("Redo…", self._redo), button("Delete…", self._delete), None, button("Close", self.close)
        )
        self.footer.addWidget(button("Teach a sign…", partial(link.open, WindowKind.TEACH), primary=True))
        link.settings_changed.connect(self._show)
        link.status_changed.connect(self._follow)
        self._show()

    def _follow(self, _: Status) -> None:
        if self._link.status.profile is not self._profile:
            self._show()

    def _show(self) -> None:
        self._profile = profile = self._link.status.profile
        signs = [(word.title, list(map(take_of, word.takes))) for word in profile.words] if profile else []
        if self._link.settings.starter_signs:
            signs += [
                (f"{sign.text} (starter)", takes) for sign, takes in starter().items() if isinstance(sign, Phrase)
            ]
        self.list.clear()
        self._takes = [takes for _, takes in signs]
        self.list.addItems([text for text, _ in signs])
        self.list.setCurrentRow(0)
        self._starter.setChecked(self._link.settings.starter_signs)
        self._whose.setText(
            f"A word sign types a whole text at once. Profile: {profile.name if profile else 'none yet'}."
        )

    def _selected(self) -> tuple[str, Word]:
        if not self._profile or not 0 <= self.list.currentRow() < len(self._profile.words):
            raise SignKeysError(
                "Pick one of your own signs. To replace a starter sign, teach yours with the same text."
            )
        return self._profile.name, self._profile.words[self.list.currentRow()]

    def _redo(self) -> None:
        name, word = self._selected()
        self._link.window_wanted.emit(WindowRequest(WindowKind.TEACH, name, word.text, word.command))

    def _delete(self) -> None:
        name, word = self._selected()
        if confirm(self, f'Delete the sign for "{word.title}"?'):
            self._link.profiles.update(name, lambda profile: profile.without(word.title))
