"""The calibration wizard's pages that ask for one sign, or for a phrase."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from signkeys.core.scores import Scores
from signkeys.core.signs import title
from signkeys.engine.practice import PracticeAttempt
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.format import CALIBRATED, CommandChoice, Side
from signkeys.profiles.prompted import Prompted
from signkeys.profiles.shape_recorder import Phase, ShapeRecorder
from signkeys.ui.activity import Activity
from signkeys.ui.phrase_view import PhraseView
from signkeys.ui.pictures import SignPicture
from signkeys.ui.texts import HOW
from signkeys.ui.widgets import holding, label, row, say, show_only, stack
from signkeys.ui.wizard_choices import Plan

_OWN = "Make a handshape of your own, unlike any letter or number."
_PHRASE = "Spell it at your own pace, and lower your hand between words. If a letter is misread, just go on."
_NOT_THE_PHRASE = "That did not look like this phrase. Please spell it once more."
_DOING = {Phase.RECORDING: "Recording: turn your hand a little", Phase.RESTING: "Rest your hand"}


class SigningPage(QWidget):
    recorded = Signal(list)

    def __init__(self, window: Activity) -> None:
        super().__init__()
        self._link, self._title, self._count, self._how = window.link, label(role="title"), label(role="faint"), label()
        self._count.setWordWrap(False)
        self.query, self._doing, self._bar = label(role="warning"), label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of this sign")
        self._picture, self._phrase = SignPicture(270), PhraseView(window)
        self._sign = holding(stack(row(None, self._picture, window.preview(), None), self._doing, self._bar))
        self.setLayout(layout := stack(row(self._title, self._count), self._how, self.query, self._sign, self._phrase))
        layout.setContentsMargins(0, 0, 0, 0)
        self._title.setSizePolicy(self._bar.sizePolicy())
        self._attempt: PracticeAttempt | None = None

    def begin(self, plan: Plan, fitted: FittedProfile) -> None:
        self._plan, self._fitted, self._recorder = plan, fitted, ShapeRecorder(plan.on_timer, fitted)

    def ask(self, prompt: str, count: str) -> None:
        self.prompt, self._attempt = prompt, None
        self._count.setText(count)
        say(self.query, "")
        show_only([self._sign if prompt in CALIBRATED else self._phrase], [self._sign, self._phrase])
        if prompt not in CALIBRATED:
            self._title.setText("Spell this phrase")
            self._how.setText(_PHRASE)
            return self._try_the_phrase()
        own = any(command == prompt and its is CommandChoice.OWN for command, its in self._plan.commands.items())
        if own:
            self._picture.show_nothing()
        else:
            self._picture.show_sign(prompt, self._plan.hand is Side.LEFT)
        self._title.setText(title(prompt))
        self._how.setText(_OWN if own else HOW[prompt])
        self._recorder.ask(prompt)
        return self._show_recorder()

    def ask_again(self) -> None:
        self.ask(self.prompt, self._count.text())

    def see(self, time_s: float, scores: Scores | None) -> None:
        if attempt := self._attempt:
            attempt.see(time_s, scores)
            self._phrase.show_attempt(attempt, self._plan.hand is Side.LEFT)
            if attempt.finished:
                self._judge(attempt)
        elif takes := self._recorder.see(time_s, scores):
            self.recorded.emit(takes)
        else:
            self._show_recorder()

    def so_far(self) -> list[Prompted]:
        """For when the signer moves on by themselves."""
        if attempt := self._attempt:
            attempt.finish()
        return [attempt.take] if attempt and attempt.copied else []

    def _try_the_phrase(self) -> None:
        self._attempt = PracticeAttempt(self.prompt, self._link.settings, self._fitted)
        self._phrase.show_attempt(self._attempt, self._plan.hand is Side.LEFT)

    def _judge(self, attempt: PracticeAttempt) -> None:
        """A second attempt is always taken: this may be a hand that reads badly until it is calibrated."""
        if attempt.copied or self.query.text():
            self.recorded.emit([attempt.take])
        else:
            say(self.query, _NOT_THE_PHRASE)
            self._try_the_phrase()

    def _show_recorder(self) -> None:
        recorder, name = self._recorder, title(self.prompt)
        again = f"Please show {name} again. If that was your own {name}, show it the same way."
        say(self.query, recorder.queried and f"That looked like {title(recorder.queried)}. {again}")
        waiting = "Form it, and hold still" if recorder.fresh else "Lower your hand, then form it"
        self._doing.setText(_DOING.get(recorder.phase, waiting))
        self._bar.setValue(round(100 * min(recorder.progress, 1)))
