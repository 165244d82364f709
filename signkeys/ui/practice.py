"""The practice window."""

from html import escape
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from signkeys.core.scores import Scores
from signkeys.engine.practice import PHRASES, PracticeAttempt
from signkeys.profiles.fitted import fit_profile
from signkeys.ui.activity import Activity
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import SignPicture
from signkeys.ui.widgets import button, label, row


class Practice(Activity):
    def __init__(self, link: ServiceLink) -> None:
        self._fitted = fit_profile(link.status.profile, link.settings.starter_signs)
        super().__init__(link, "Practise", for_words=self._fitted.words is not None)
        self._phrases, self.phrase = cycle(PHRASES), QLineEdit(maxLength=80)
        self.phrase.setAccessibleName("The phrase to copy")
        self.phrase.setProperty("role", "title")
        self.phrase.textEdited.connect(self._again)
        self.typed, self.score, self._picture = label(role="title"), label(), SignPicture(300)
        self.typed.setTextFormat(Qt.TextFormat.RichText)
        following = button("Next phrase", self._next)
        self.column.addWidget(label("Copy this phrase, or write in one of your own. Lower your hand between words."))
        self.column.addWidget(self.phrase)
        self.column.addWidget(self.typed)
        self.column.addLayout(row(self._picture, None, self.preview))
        self.column.addWidget(self.score)
        self.column.addLayout(row(None, button("Finish", self._finish), button("Try again", self._again), following))
        following.setFocus()
        self._next()

    def see(self, time_s: float, scores: Scores | None) -> None:
        self._attempt.see(time_s, scores)
        self._show()

    def _next(self) -> None:
        self.phrase.setText(next(self._phrases))
        self._again()

    def _again(self, *_: str) -> None:
        self._attempt = PracticeAttempt(self.phrase.text(), self.link.settings, self._fitted)
        self._show()

    def _finish(self) -> None:
        self._attempt.finish()
        self._show()

    def _show(self) -> None:
        attempt = self._attempt
        unsent = attempt.unsent.replace(" ", "␣")
        self.typed.setText(f"{escape(attempt.text)}<u>{escape(unsent)}</u>" + "▏" * (not attempt.finished))
        coming = attempt.phrase[len(attempt.text + unsent) :].lstrip()[:1]
        if coming.isascii() and coming.isalnum() and not attempt.finished:
            self._picture.show_sign(coming, self.link.left_handed)
        else:
            self._picture.show_nothing()
        slips = "; ".join(attempt.slips()[:8]) or "No letter went wrong"
        speed = f"{attempt.words_a_minute:.0f} words a minute."
        self.score.setText(f"{speed} {slips}." if attempt.finished else speed)
