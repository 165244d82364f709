"""The first start, in three steps: see your hand, send a message, calibrate."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent

from signkeys.core.edits import WindowKind
from signkeys.core.scores import Scores
from signkeys.core.signs import Command
from signkeys.ui.activity import BY_SIGN, Activity
from signkeys.ui.camera_picker import CameraPicker
from signkeys.ui.lesson_page import LessonPage
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import SignPicture
from signkeys.ui.sharing import import_profile
from signkeys.ui.widgets import button, fill_in, holding, label, recast, row, show_only, stack

_STEPS = ("See your hand", "Send a message", "Calibrate")
_HAND, _LESSON, _LAST = range(len(_STEPS))
_SEEN_S, _PRAISE_MS = 0.5, 2500
_WHERE = (
    "SignKeys types what you fingerspell into any application. "
    "Sit with the light in front of you, and hold one hand up beside your face."
)
_CALIBRATE = (
    "In a few minutes SignKeys can learn your own way of spelling, and then makes fewer mistakes.\n\n"
    "With or without that: click where you want to write, hold this sign to wake SignKeys, and spell. "
    "Its icon by the clock has the menu, and Help there has these steps."
)
_TO_SKIP = "This box sends nothing anywhere. To skip by sign: wake, the claw, and Y."


class Welcome(Activity):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__(link, "Welcome")
        self._steps = [label(f"{at + 1}  {name}") for at, name in enumerate(_STEPS)]
        self.seen, self.cameras, self.lesson_page = label(role="card"), CameraPicker(link), LessonPage(self)
        hand = stack(label("Raise your hand", "title"), label(_WHERE), self.seen, self.cameras, None)
        wake = SignPicture(270).show_sign(Command.WAKE, link.left_handed)
        self._pages = [
            holding(row(hand, self.preview(400))),
            self.lesson_page,
            holding(row(stack(label("Show SignKeys your hand", "title"), label(_CALIBRATE), None), wake)),
        ]
        bring = button("Import a profile…", lambda: import_profile(self, link))
        back, later = button("Back", lambda: self._turn_to(self.at - 1)), button("Later", self.close)
        following = button("Next", lambda: self._turn_to(_LESSON), primary=True)
        skip = button("Skip", lambda: self._turn_to(_LAST))
        calibrate = button("Calibrate", lambda: link.open(WindowKind.CALIBRATE), primary=True)
        self._buttons = [[bring, following], [back, skip], [back, later, calibrate]]
        fill_in(self.column, row(*self._steps), *self._pages, None)
        fill_in(self.footer, bring, back, None, skip, later, following, calibrate)
        self._unseen_s, self._praised = 0.0, QTimer(self, singleShot=True, interval=_PRAISE_MS)
        self._praised.timeout.connect(skip.click)
        self._turn_to(_HAND)

    def see(self, time_s: float, scores: Scores | None) -> None:
        self._unseen_s = self._unseen_s if scores else time_s
        self._show_hand(time_s - self._unseen_s > _SEEN_S)
        if self.at == _LESSON and not self._praised.isActive():
            self.lesson_page.see(time_s, scores)
            if self.lesson_page.lesson.skipped:
                self._turn_to(_LAST)
            elif self.lesson_page.lesson.task is None:
                self._praised.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.link.config.change(profile=self.link.settings.profile)  # Once there is a file, no start is the first.
        super().closeEvent(event)

    def _turn_to(self, at: int) -> None:
        self.at = at
        self._praised.stop()
        show_only(
            [self._pages[at], *self._buttons[at]], [*self._pages, *(each for its in self._buttons for each in its)]
        )
        self._buttons[at][-1].setFocus()
        self.link.service.heed_the_wake_sign(at != _LESSON)  # There it wakes the lesson's box.
        self.by_sign.setText(_TO_SKIP if at == _LESSON else BY_SIGN)
        if at == _LESSON:
            self.lesson_page.begin()
            self.listen()
        for each, step in enumerate(self._steps):
            recast(step, "step" if each == at else "other-step")
        self._show_hand(False)

    def _show_hand(self, seen: bool) -> None:
        self.seen.setText("✓  SignKeys sees your hand." if seen else "No hand is in view yet.")
        recast(self.seen, "good" if seen else "card")
