"""The calibration wizard: choices, recording, a check of the commands, and the result."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QVBoxLayout, QWidget

from signkeys.core.scores import Scores
from signkeys.core.signs import Command, title
from signkeys.engine.command_check import CommandCheck
from signkeys.profiles.enrolment import Enrolment, enrol
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.format import CommandChoice, Profile, Side
from signkeys.profiles.shape_recorder import CHECK_TAKE_S, Phase, ShapeRecorder, prompts_for
from signkeys.service.control import WindowRequest
from signkeys.ui.activity import Activity
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import SignPicture
from signkeys.ui.texts import HOW
from signkeys.ui.widgets import button, complaining, label, row
from signkeys.ui.wizard_start import StartPage

_OWN = "Make a handshape of your own, unlike any letter or number."
_NEXT = "Click where you want to write, hold the wake sign, and spell."


class Wizard(Activity):
    def __init__(self, link: ServiceLink, request: WindowRequest | None = None) -> None:
        super().__init__(link, "Calibrate")
        self.recorder: ShapeRecorder | None = None
        self.check: CommandCheck | None = None
        self.result: Enrolment | None = None
        self._plan = Profile(name="nobody")
        self._start_page, self._pages = (
            StartPage(link, request.profile if request else "", self._start),
            QStackedWidget(),
        )
        for page in (self._start_page, self._signing_page(), self._result_page()):
            self._pages.addWidget(page)
        self.column.addWidget(self._pages)
        self._start_page.start.setFocus()

    def _signing_page(self) -> QWidget:
        self._title, self._how, self._doing, self._count = label(role="title"), label(), label(role="title"), label()
        self._picture, self._bar = SignPicture(300), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of this sign")
        self._count.setWordWrap(False)
        self._skip, self._stop = button("Skip this sign", self._skip_sign), button("Stop and save", self._stop_early)
        column = QVBoxLayout(page := QWidget())
        column.addLayout(row(self._title, None, self._count))
        column.addWidget(self._how)
        column.addLayout(row(self._picture, None, self.preview))
        column.addWidget(self._doing)
        column.addWidget(self._bar)
        column.addLayout(row(None, self._skip, self._stop))
        return page

    def _result_page(self) -> QWidget:
        self._verdict, self.summary = label(role="title"), label()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._redo, self._done = button("Redo those", self._record_again), button("Done", self.close)
        column = QVBoxLayout(page := QWidget())
        column.addWidget(self._verdict)
        column.addWidget(self.summary, 1)
        column.addLayout(row(None, self._redo, self._done))
        return page

    def see(self, time_s: float, scores: Scores | None) -> None:
        if step := self.recorder or self.check:
            step.see(time_s, scores)
            with complaining(self):
                self._go_on()

    def closeEvent(self, event: QCloseEvent) -> None:
        """What has been recorded is not thrown away."""
        if self.recorder and self.recorder.takes:
            with complaining(self):
                self._save()
        super().closeEvent(event)

    def _start(self) -> None:
        self._plan, names = self._start_page.plan()
        self._record(names)

    def _record_again(self) -> None:
        self._plan = self._plan.changed(samples=self.link.profiles.load_or_new(self._plan.name).samples)
        self._record(self._doubtful())

    def _record(self, names: list[str]) -> None:
        self.recorder, self.check = ShapeRecorder(prompts_for(names), self._start_page.on_timer), None
        self._pages.setCurrentIndex(1)
        self._skip.setFocus()
        self._go_on()

    def _skip_sign(self) -> None:
        if step := self.recorder or self.check:
            step.skip()
            self._go_on()

    def _stop_early(self) -> None:
        if self.recorder:
            self._save()
        self.check = None
        self._show_result()

    def _go_on(self) -> None:
        if self.recorder and self.recorder.at < len(self.recorder.prompts):
            return self._show_prompt(self.recorder)
        if self.recorder:
            commands = {prompt.name for prompt in self.recorder.prompts} & {Command.WAKE, Command.BACKSPACE}
            saved = self._save()
            self.check = CommandCheck(self.link.settings, fit_profile(saved.changed(words=()))) if commands else None
        if self.check and self.check.left:
            self._show_sign(self.check.left[0].command, f"Try it: {self.check.left[0].name.lower()}", "")
            return self._show_doing("Hold the sign until the page changes", self.check.progress)
        return self._show_result() if self._pages.currentIndex() == 1 else None

    def _save(self) -> Profile:
        recorder, self.recorder = self.recorder, None
        self.result = None
        self._show_result()  # So that a save that fails leaves a page that says so.
        result = enrol(self._plan, recorder.takes if recorder else {})
        saved = self.link.profiles.update(self._plan.name, result.saved_over)
        self.link.config.change(profile=saved.name)
        self.result = result
        self._pages.setCurrentIndex(1)
        return saved

    def _show_prompt(self, recorder: ShapeRecorder) -> None:
        prompt = recorder.prompts[recorder.at]
        again = prompt.take_s == CHECK_TAKE_S
        self._show_sign(
            prompt.name, title(prompt.name) + " again" * again, f"{recorder.at + 1} of {len(recorder.prompts)}"
        )
        waiting = "Form it, and hold still" if recorder.fresh or self._start_page.on_timer else "Relax, then form it"
        doing = {
            Phase.RECORDING: "Recording" if again else "Recording: turn your hand a little",
            Phase.RESTING: "Rest your hand",
        }
        self._show_doing(doing.get(recorder.phase, waiting), recorder.progress)

    def _show_sign(self, name: str, heading: str, count: str) -> None:
        own = len(name) > 1 and self._plan.commands.get(Command(name)) is CommandChoice.OWN
        if own:
            self._picture.show_nothing()
        else:
            self._picture.show_sign(name, self._plan.hand is Side.LEFT)
        self._title.setText(heading)
        self._how.setText(_OWN if own else HOW[name])
        self._count.setText(count)

    def _show_doing(self, text: str, progress: float) -> None:
        self._doing.setText(text)
        self._bar.setValue(round(100 * min(progress, 1)))

    def _doubtful(self) -> list[str]:
        result = self.result
        pairs, refused = (result.alike, [*result.refused, *result.unsure]) if result else ([], [])
        failed = self.check.failed() if self.check else []
        return list(dict.fromkeys(map(str, [*(name for pair in pairs for name in pair), *refused, *failed])))

    def _show_result(self) -> None:
        result, trials = self.result, self.check.results if self.check else {}
        lines = [result.accuracy(), *result.warnings()] if result else []
        lines += [
            f"{trial.name.capitalize()} {'works' if done else 'did not work: redo it, or give it another handshape'}."
            for trial, done in trials.items()
        ]
        self._verdict.setText(f"Saved for {self._plan.name}" if result else "Not saved")
        self.summary.setText("\n".join([*lines, "", _NEXT]))
        self._redo.setVisible(bool(self._doubtful()))
        self._pages.setCurrentIndex(2)
        self._done.setFocus()
