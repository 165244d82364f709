"""The calibration wizard: choices, signing, and the result."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from signkeys.core.scores import Scores
from signkeys.core.signs import Command
from signkeys.profiles.enrolment import Enrolment, enrol
from signkeys.profiles.fitted import fit_learned
from signkeys.profiles.format import Profile
from signkeys.profiles.practised import with_spellings
from signkeys.profiles.prompted import Prompted
from signkeys.service.control import WindowRequest
from signkeys.ui.activity import Activity
from signkeys.ui.background import Background
from signkeys.ui.link import ServiceLink
from signkeys.ui.widgets import button, complaining, fill_in, holding, label, show_only, stack
from signkeys.ui.wizard_choices import ChoicesPage
from signkeys.ui.wizard_result import ResultPage, to_redo
from signkeys.ui.wizard_signing import SigningPage

_NEAR_WAKE = (*"hklruv", *Command)
"""Until it is calibrated, a signer's own form of these may be read as the wake sign."""


class Wizard(Activity):
    def __init__(self, link: ServiceLink, request: WindowRequest | None = None) -> None:
        super().__init__(link, "Calibrate")
        self.choices, self.signing = ChoicesPage(self, request.profile if request else ""), SigningPage(self)
        self._waiting = holding(stack(label("Learning your hand…", "title"), QProgressBar(maximum=0)))
        self.outcome, self.fitting = ResultPage(), Background(self, self._fitted)
        self.signing.recorded.connect(self._go_on)
        self._takes: dict[int, list[Prompted]] = {}
        """By the place of their prompt."""
        self._queue: list[int] = []
        self._at, self._saved, self._doubtful = 0, False, set[str]()
        self._redo, self._undo = button("Redo those", self._record_again), button("Undo calibration", self._restore)
        back, stop = button("Back", self._back), button("Stop and save", self._stop)
        self._buttons: dict[QWidget, list[QPushButton]] = {
            self.choices: [self.choices.more, button("Start", self._start, primary=True)],
            self.signing: [back, stop, button("Next", lambda: self._go_on(self.signing.so_far()))],
            self._waiting: [],
            self.outcome: [self._undo, self._redo, button("Done", self.close, primary=True)],
        }
        left = [buttons[0] for buttons in self._buttons.values() if buttons]
        fill_in(self.column, *self._buttons, None)
        fill_in(self.footer, *left, None, *(each for buttons in self._buttons.values() for each in buttons[1:]))
        self._turn_to(self.choices)

    def see(self, time_s: float, scores: Scores | None) -> None:
        if self.page is self.signing:
            self.signing.see(time_s, scores)

    def interrupted(self) -> None:
        if self.page is self.signing:
            self.signing.ask_again()

    def closeEvent(self, event: QCloseEvent) -> None:
        """What has been recorded is not thrown away."""
        if self.page is self.signing:
            self._stop()
        self.fitting.finish()
        super().closeEvent(event)

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.signing:
            self.link.service.heed_the_wake_sign(True)
        needless = [self._redo] * (not self._doubtful) + [self._undo] * (not self._saved)
        self.page, buttons = page, [each for each in self._buttons[page] if each not in needless]
        show_only([page, *buttons], [*self._buttons, *(each for its in self._buttons.values() for each in its)])
        for each in buttons[-1:]:
            each.setFocus()

    def _start(self) -> None:
        self._plan, self._takes, self._saved = self.choices.plan(), {}, False
        self._record(list(range(len(self._plan.prompts))))

    def _record_again(self) -> None:
        self._record([at for at, prompt in enumerate(self._plan.prompts) if prompt in self._doubtful])

    def _record(self, queue: list[int]) -> None:
        self._queue, self._at = queue, 0
        # A misread command would spoil a phrase. The steady pace needs the keys sign for its J and Z.
        fitted = fit_learned(self._plan.profile.learned)
        keys = {command: shape for command, shape in fitted.commands.items() if command == Command.KEYS.value}
        self.signing.begin(self._plan, replace(fitted, commands=keys))
        self._ask()

    def _ask(self) -> None:
        if self._at >= len(self._queue):
            return self._fit()
        prompt = self._plan.prompts[self._queue[self._at]]
        self.link.service.heed_the_wake_sign(prompt not in _NEAR_WAKE)
        self.listen()
        self.signing.ask(prompt, f"{self._at + 1} of {len(self._queue)}")
        return None if self.page is self.signing else self._turn_to(self.signing)

    def _go_on(self, takes: list[Prompted]) -> None:
        if takes:
            self._takes[self._queue[self._at]] = takes
        self._at += 1
        self._ask()

    def _back(self) -> None:
        if not self._at:
            return self._turn_to(self.outcome if self._takes else self.choices)
        self._at -= 1
        self._takes.pop(self._queue[self._at], None)
        return self._ask()

    def _stop(self) -> None:
        self._queue = self._queue[: self._at + 1]
        self._go_on(self.signing.so_far())

    def _fit(self) -> None:
        plan, takes = self._plan, [take for its in self._takes.values() for take in its]
        self.fitting.start(partial(enrol, plan.profile.learned, takes, self.link.settings, plan.commands))
        self._turn_to(self._waiting)

    def _fitted(self, result: Enrolment) -> None:
        self._doubtful = to_redo(result, self._plan.prompts)
        profile = None
        if not result.refusal:
            with complaining(self):
                profile = self.link.profiles.update(self._plan.profile.name, partial(self._calibrated, result))
                self.link.config.change(profile=profile.name)
                self._saved = True
        self.outcome.show_result(result, profile)
        self._turn_to(self.outcome)

    def _calibrated(self, result: Enrolment, stored: Profile) -> Profile:
        """After a redo too, this is one step from the profile that the wizard began with."""
        before = self._plan.profile
        stored = stored.changed(hand=self._plan.hand, learned=before.learned, spellings=before.spellings)
        return with_spellings(result.saved_in(stored), result.used)

    def _restore(self) -> None:
        self.link.profiles.update(self._plan.profile.name, Profile.restored)
        self._turn_to(self.choices)
