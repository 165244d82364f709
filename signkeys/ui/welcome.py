"""The first start, in three steps: see your hand, try a word, calibrate."""

from dataclasses import replace

from PySide6.QtGui import QCloseEvent

from signkeys.core.edits import WindowKind
from signkeys.core.scores import Scores
from signkeys.core.signs import Command
from signkeys.engine.practice import PracticeAttempt
from signkeys.profiles.fitted import fit_profile
from signkeys.ui.activity import Activity
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import camera_choices
from signkeys.ui.phrase_view import PhraseView
from signkeys.ui.pictures import SignPicture
from signkeys.ui.widgets import button, choice, fill_in, holding, label, more, recast, row, show_only, stack

_STEPS = ("See your hand", "Try a word", "Calibrate")
_WORD, _SEEN_S = "hi", 0.5
_WHERE = (
    "SignKeys types what you fingerspell into any application. "
    "Sit with the light in front of you, and hold one hand up beside your face."
)
_CALIBRATE = (
    "In a few minutes SignKeys can learn your own way of spelling, and then makes fewer mistakes.\n\n"
    "With or without that: click where you want to write, hold this sign to wake SignKeys, and spell. "
    "Its icon by the clock has the menu."
)


class Welcome(Activity):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__(link, "Welcome")
        self._steps = [label(f"{at + 1}  {name}") for at, name in enumerate(_STEPS)]
        self.seen, self.verdict, self._word = label(role="card"), label(), PhraseView(self)
        cameras = choice("Camera", camera_choices(link.settings.camera))
        cameras.setCurrentIndex(cameras.findData(link.settings.camera))
        cameras.activated.connect(lambda at: link.config.change(camera=cameras.itemData(at)))
        rare = holding(stack(cameras, button("Settings…", lambda: link.open(WindowKind.SETTINGS))))
        hand = stack(label("Raise your hand", "title"), label(_WHERE), self.seen, rare, None)
        wake = SignPicture(270).show_sign(Command.WAKE, link.left_handed)
        self._pages = [
            holding(row(hand, self.preview(400))),
            holding(stack(label(f"Spell {_WORD.upper()}", "title"), self.verdict, self._word)),
            holding(row(stack(label("Show SignKeys your hand", "title"), label(_CALIBRATE), None), wake)),
        ]
        back, self._later = button("Back", lambda: self._turn_to(self.at - 1)), button("Later", self.close)
        following = button("Next", lambda: self._turn_to(self.at + 1), primary=True)
        calibrate = button("Calibrate", lambda: link.open(WindowKind.CALIBRATE), primary=True)
        self._buttons = [[more(rare), following], [back, following], [back, self._later, calibrate]]
        fill_in(self.column, row(*self._steps), *self._pages, None)
        fill_in(self.footer, self._buttons[0][0], back, None, self._later, following, calibrate)
        self._fitted, self._unseen_s = replace(fit_profile(link.status.profile), commands={}, words=None), 0.0
        self._turn_to(0)

    def see(self, time_s: float, scores: Scores | None) -> None:
        self._unseen_s = self._unseen_s if scores else time_s
        self._show_hand(time_s - self._unseen_s > _SEEN_S)
        if self.at == 1 and not self._attempt.finished:
            self._attempt.see(time_s, scores)
            self._show_word()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.link.config.change(profile=self.link.settings.profile)  # Once there is a file, no start is the first.
        super().closeEvent(event)

    def _turn_to(self, at: int) -> None:
        self.at, self._attempt = at, PracticeAttempt(_WORD, self.link.settings, self._fitted)
        show_only(
            [self._pages[at], *self._buttons[at]], [*self._pages, *(each for its in self._buttons for each in its)]
        )
        self._buttons[at][-1].setFocus()
        if at == 1:
            self.listen()
        for each, step in enumerate(self._steps):
            recast(step, "step" if each == at else "other-step")
        self._show_hand(False)
        self._show_word()

    def _show_hand(self, seen: bool) -> None:
        self.seen.setText("✓  SignKeys sees your hand." if seen else "No hand is in view yet.")
        recast(self.seen, "good" if seen else "card")

    def _show_word(self) -> None:
        attempt = self._attempt
        self._word.show_attempt(attempt, self.link.left_handed)
        if not attempt.finished:
            self.verdict.setText("Copy the picture, one letter after the other, and then lower your hand.")
        else:
            self.verdict.setText(
                "That is all there is to it." if attempt.text == _WORD else "Not quite. Calibrating will help."
            )
