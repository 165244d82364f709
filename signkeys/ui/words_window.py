"""The word signs of the profile in use: list, play back, teach, redo and delete."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QListWidget, QWidget

from signkeys.core.errors import SignKeysError
from signkeys.core.signs import Phrase
from signkeys.decoding.ticks import TICK_S
from signkeys.profiles.fitted import starter, take_of
from signkeys.profiles.format import Profile, Word
from signkeys.recognition.words.take import Take
from signkeys.service.control import WindowKind, WindowRequest
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import draw_skeleton
from signkeys.ui.widgets import Window, button, confirm, label, row

_PAUSE_FRAMES = 12


class Playback(QWidget):
    """Plays takes one after another as a skeleton, mirrored as the preview is."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(320, 320)
        self.setAccessibleName("The sign, played back")
        self._frames: list[tuple[Take, int]] = []
        self._at, self._timer = 0, QTimer(self, interval=round(1000 * TICK_S))
        self._timer.timeout.connect(self._advance)
        self._timer.start()

    def play(self, takes: list[Take]) -> None:
        self._frames = [
            (take, min(at, len(take.hands) - 1)) for take in takes for at in range(len(take.hands) + _PAUSE_FRAMES)
        ]
        self._at = 0
        self.update()

    def _advance(self) -> None:
        if self._frames:
            self._at = (self._at + 1) % len(self._frames)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as paint:
            paint.fillRect(self.rect(), QColor("#22262b"))
            if not self._frames:
                return
            take, at = self._frames[self._at]
            x, y, neck = take.body
            extent = np.vstack([take.hands[..., :2].reshape(-1, 2), (x - neck, y - 1.6 * neck), (x + neck, y)])
            low, high = np.nanmin(extent, axis=0), np.nanmax(extent, axis=0)
            scale = self.width() / (max(high - low) + 1)
            paint.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.translate(self.width() / 2, self.height() / 2)
            paint.scale(-1, 1)
            paint.translate(*(-scale * (low + high) / 2))
            if np.isfinite(neck):
                paint.setPen(QPen(QColor("#8a939e"), 3))
                paint.drawEllipse(QPointF(x, y - neck) * scale, 0.4 * neck * scale, 0.52 * neck * scale)
                paint.drawLine(QPointF(x - 0.8 * neck, y) * scale, QPointF(x + 0.8 * neck, y) * scale)
            for hand in take.hands[at][np.isfinite(take.hands[at, :, 0, 0])]:
                draw_skeleton(paint, hand * scale, 3)


class WordsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Word signs")
        self._link, self._takes = link, list[list[Take]]()
        self._profile: Profile | None = None
        self.list, self._playback, self._whose = QListWidget(), Playback(), label()
        self.list.setAccessibleName("Word signs")
        self.list.currentRowChanged.connect(lambda at: self._playback.play(self._takes[at] if at >= 0 else []))
        self._starter = QCheckBox("Use the starter signs too")
        self._starter.setAccessibleName(self._starter.text())
        self._starter.clicked.connect(lambda wanted: link.config.change(starter_signs=wanted))
        self.column.addWidget(self._whose)
        self.column.addLayout(row(self.list, self._playback))
        self.column.addWidget(self._starter)
        teach = button("Teach a sign…", partial(link.open, WindowKind.TEACH))
        self.column.addLayout(
            row(teach, button("Redo…", self._redo), button("Delete…", self._delete), None, button("Close", self.close))
        )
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
