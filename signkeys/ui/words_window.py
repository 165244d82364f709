"""The word signs of the profile in use: list, play back, teach, redo and delete, whole or a take at a time."""

from functools import partial

from PySide6.QtWidgets import QListWidget

from signkeys.core.edits import WindowKind
from signkeys.core.errors import SignKeysError
from signkeys.core.signs import Phrase
from signkeys.profiles.fitted import starter, take_of
from signkeys.profiles.format import Profile, Word
from signkeys.service.control import WindowRequest
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.playback import Playback
from signkeys.ui.widgets import Window, button, choice, confirm, fill_in, label, row, stack, tick_box
from signkeys.word_signs.take import Take


class WordsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Word signs", 42)
        self._link, self._takes = link, list[list[Take]]()
        self._profile: Profile | None = None
        self.list, self._playback, self._whose = QListWidget(), Playback(), label()
        self.list.setAccessibleName("Word signs")
        self.list.currentRowChanged.connect(self._show_takes)
        self.take, self._remove = choice("Take", {}), button("Remove this take…", self._remove_take)
        self.take.currentIndexChanged.connect(self._play)
        self._starter = tick_box("Use the starter signs too")
        self._starter.clicked.connect(lambda wanted: link.config.change(starter_signs=wanted))
        shown = stack(self._playback, row(self.take, self._remove))
        fill_in(self.column, label("Word signs", "title"), self._whose, row(self.list, shown), self._starter)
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

    def _show_takes(self, at: int) -> None:
        self.take.clear()
        self.take.addItems(
            ["All takes", *(f"Take {each + 1}" for each in range(len(self._takes[at])))] if at >= 0 else []
        )

    def _play(self, at: int) -> None:
        takes = self._takes[self.list.currentRow()] if at >= 0 else []
        self._playback.play(takes[at - 1 : at] if at else takes)
        self._remove.setEnabled(at > 0)

    def _remove_take(self) -> None:
        (name, word), at = self._selected(), self.take.currentIndex()
        if confirm(self, f'Remove take {at} of the sign for "{word.title}"?'):
            self._link.profiles.update(name, lambda profile: profile.without_take(word.title, at - 1))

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
