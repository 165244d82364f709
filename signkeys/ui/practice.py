"""The practice window, which also goes on learning the signer's hand."""

from collections import deque
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit

from signkeys.core.scores import Scores
from signkeys.engine.phrases import FOR_PRACTICE, next_phrase
from signkeys.engine.practice import PracticeAttempt
from signkeys.profiles.enrolment import Enrolment, enrol
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.format import Profile, Result
from signkeys.profiles.practised import with_marks, with_result, with_spellings
from signkeys.profiles.prompted import Prompted
from signkeys.ui.activity import Activity
from signkeys.ui.alphabet_view import AlphabetView
from signkeys.ui.background import Background
from signkeys.ui.link import DEFAULT_NAME, ServiceLink
from signkeys.ui.phrase_view import PhraseView, in_words
from signkeys.ui.progress_view import ProgressView
from signkeys.ui.sharing import EXPORT, export_practice
from signkeys.ui.widgets import button, complaining, fill_in, holding, label, more, row, stack, tick_box

_FEWEST_TAKES, _MOST_TAKES = 2, 4  # One is held back to check what the others teach.
_HOW = "Spell this phrase, and lower your hand between words."


class Practice(Activity):
    def __init__(self, link: ServiceLink) -> None:
        self._profile = link.status.profile or link.profiles.load_or_new(link.settings.profile or DEFAULT_NAME)
        self._fitted = fit_profile(self._profile, link.settings.starter_signs, streams=link.settings.streams)
        super().__init__(link, "Practise", for_words=self._fitted.words is not None)
        self._lately, self._unlearned = deque[str](maxlen=len(FOR_PRACTICE) // 3), deque[Prompted](maxlen=_MOST_TAKES)
        self.learning, self._changed = Background(self, self._learned), False
        self.view, self._alphabet, self.progress = PhraseView(self), AlphabetView(), ProgressView(link)
        self.score, self.news = label(), label(role="faint")
        self.phrase, self._learns = QLineEdit(maxLength=80), tick_box("Learn my hand as I practise", ticked=True)
        self.phrase.setAccessibleName("A phrase of your own")
        self.phrase.setPlaceholderText("Write a phrase of your own, and press Enter. It is never stored.")
        self.phrase.textEdited.connect(lambda text: self._begin(text, ours=False))
        sharing = button(EXPORT, lambda: export_practice(self, link.profiles.load_or_new(self._profile.name)))
        rare = holding(stack(self._alphabet, self.phrase, row(self._learns, None, sharing)))
        following, rarely = button("Next phrase", self._next, primary=True), more(rare)
        rarely.toggled.connect(self.view.setHidden)
        self.phrase.returnPressed.connect(rarely.toggle)
        self.phrase.returnPressed.connect(self._again)
        fill_in(self.column, self.score, self.view, rare, self.progress, self.news, None)
        fill_in(self.footer, rarely, None, button("Finish", self._finish), button("Try again", self._again), following)
        following.setFocus()
        self._show_profile()
        self._next()

    def see(self, time_s: float, scores: Scores | None) -> None:
        if not self.attempt.finished:
            self.attempt.see(time_s, scores)
            self._show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.learning.finish()
        super().closeEvent(event)

    def _next(self) -> None:
        self._lately.append(next_phrase(self._profile.marks, self._lately))
        self.phrase.clear()
        self._begin(self._lately[-1], ours=True)
        self.listen()

    def _again(self) -> None:
        self._begin(self.attempt.phrase, self._ours)
        self.listen()

    def _begin(self, phrase: str, ours: bool) -> None:
        self.attempt, self._ours = PracticeAttempt(phrase, self.link.settings, self._fitted), ours
        self._show()

    def _finish(self) -> None:
        if not self.attempt.finished:
            self.attempt.finish()
            self._show()

    def _show(self) -> None:
        attempt = self.attempt
        self.view.show_attempt(attempt, self.link.left_handed)
        if not attempt.finished:
            return self.score.setText(_HOW)
        slips = "; ".join([in_words(mark) for mark in attempt.marks() if not mark.right][:6]) or "No letter went wrong"
        self.score.setText(f"{attempt.words_a_minute:.0f} words a minute, {attempt.right:.0%} right. {slips}.")
        if self._ours and self._learns.isChecked() and attempt.copied:
            with complaining(self):
                self._keep(attempt)
        return None

    def _keep(self, attempt: PracticeAttempt) -> None:
        self.learning.finish()
        take = attempt.take
        result = Result(
            day=date.today(), words_a_minute=round(attempt.words_a_minute, 1), right=round(attempt.right, 3)
        )
        self._save(lambda profile: with_result(with_spellings(with_marks(profile, attempt.marks()), [take]), result))
        self._unlearned.append(take)
        if len(self._unlearned) >= _FEWEST_TAKES:
            self.learning.start(partial(enrol, self._profile.learned, list(self._unlearned), self.link.settings))

    def _learned(self, result: Enrolment) -> None:
        if result.refusal or not result.comparison.signs:
            return self.news.setText("Nothing new was learned from the last phrases.")
        # What can be restored is the calibration from before this sitting.
        self._save(
            lambda profile: (
                profile.changed(learned=result.learned) if self._changed else profile.recalibrated(result.learned)
            )
        )
        settings = self.link.settings
        self._fitted, self._changed = fit_profile(self._profile, settings.starter_signs, streams=settings.streams), True
        self._unlearned.clear()
        return self.news.setText(f"SignKeys has learned from the last phrases, for {self._profile.name}.")

    def _save(self, change: Callable[[Profile], Profile]) -> None:
        self._profile = self.link.profiles.update(self._profile.name, change)
        self._show_profile()
        if not self.link.settings.profile:
            self.link.config.change(profile=self._profile.name)

    def _show_profile(self) -> None:
        self._alphabet.show_marks(self._profile.marks)
        self.progress.show_results(self._profile.results)
