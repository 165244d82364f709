"""The first start's lesson: a list of steps, a hand that shows the next one, and a box to write the message in."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from signkeys.core.edits import State
from signkeys.core.scores import Scores
from signkeys.core.signs import SPACE, Command
from signkeys.engine.lesson import Lesson, Task
from signkeys.profiles.fitted import fit_profile
from signkeys.service.status import Status, with_signing
from signkeys.synthetic.chart import FILM_FRAME_S
from signkeys.synthetic.demonstration import Demonstration
from signkeys.ui.activity import Activity
from signkeys.ui.pictures import Film
from signkeys.ui.strip_view import StripView
from signkeys.ui.widgets import label, recast, row, stack

_FILM_PX, _SHOWN_CHARACTERS = 240, 60


class Step(NamedTuple):
    name: str
    how: str
    signs: tuple[str, ...]


STEPS = {
    Task.WAKE: Step("Wake SignKeys", "Hold this sign until the bar is full.", (Command.WAKE,)),
    Task.SPELL: Step("Spell a word", "Spell HOW. Then lower your hand, for a space.", (*"how", SPACE)),
    Task.PICK: Step(
        "Pick a suggestion", 'Spell A. When "are" is in the middle, hold the hooked sign.', ("a", Command.ACCEPT)
    ),
    Task.MEND: Step(
        "Mend a word",
        "Spell WE, which is the wrong word. Delete it with the 8 on its side.",
        (*"we", Command.DELETE_WORD),
    ),
    Task.MARK: Step(
        "End the sentence", "Spell YOU. For a question mark, sign the claw and then Q.", (*"you", Command.KEYS, "q")
    ),
    Task.SEND: Step("Send it", "Hold the pinch, which is Enter.", (Command.ENTER,)),
    Task.SLEEP: Step("Put SignKeys to sleep", "Hold the wake sign again. Do that before you talk.", (Command.WAKE,)),
}


class LessonPage(QWidget):
    def __init__(self, window: Activity) -> None:
        super().__init__()
        self._link, self.ticks, self.how = window.link, {task: label() for task in Task}, label(role="mark")
        self.film, self.sent, self.box, self._strip = (
            Film(_FILM_PX, FILM_FRAME_S),
            label(),
            label(role="box"),
            StripView(),
        )
        self.film.setAccessibleName("A hand that shows this step")
        self.box.setAccessibleName("Your message")
        self.sent.setAlignment(Qt.AlignmentFlag.AlignRight)
        for line in (*self.ticks.values(), self.sent, self.box):
            line.setWordWrap(False)
        (steps := stack(*self.ticks.values(), None)).setSpacing(4)
        seeing = row(steps, None, self.film, window.preview(_FILM_PX * 4 // 3))
        (writing := stack(row(None, self.sent), self.box, row(self._strip, None))).setSpacing(4)
        self.setLayout(layout := stack(self.how, seeing, writing))
        layout.setContentsMargins(0, 0, 0, 0)
        self.begin()

    def begin(self) -> None:
        profile = self._link.status.profile
        self._changed = profile.learned.commands if profile else {}
        self.lesson = Lesson(self._link.settings, replace(fit_profile(profile), words=None))
        self._filmed: object = self.lesson
        self._show()

    def see(self, time_s: float, scores: Scores | None) -> None:
        self.lesson.see(time_s, scores)
        self._show()

    def _show(self) -> None:
        lesson = self.lesson
        for at, (task, line) in enumerate(self.ticks.items(), 1):
            line.setText(f"{'✓' if task in lesson.done else at}  {STEPS[task].name}")
            recast(line, "sign" if task is lesson.task else "" if task in lesson.done else "faint")
        if self._filmed is not lesson.task:
            self._filmed = lesson.task
            self._show_step(lesson.task)
        self.box.setText(lesson.draft[-_SHOWN_CHARACTERS:] + "|")
        self.sent.setText(f"{lesson.sent[-1][-_SHOWN_CHARACTERS:]}   ✓ Sent" if lesson.sent else "")
        recast(self.sent, "good" if lesson.sent else "unseen")
        status = Status(
            State.TYPING if lesson.awake else State.STANDBY, hint=lesson.refused.why if lesson.refused else ""
        )
        self._strip.show_status(with_signing(status, lesson, self._link.status.picture), self._link.left_handed)

    def _show_step(self, task: Task | None) -> None:
        if task is None:
            self.how.setText("You have sent your first message.")
            return self.film.stop()
        name, how, signs = STEPS[task]
        if any(each in self._changed for each in signs):
            self.how.setText(f"{name}, with your own sign for it.")
            return self.film.stop()
        self.how.setText(how)
        shown = Demonstration.of(signs, _FILM_PX, self._link.left_handed)
        return self.film.run(shown.picture, len(shown))
