"""Records the takes of a word sign."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from signkeys.core.edits import WindowKind
from signkeys.core.scores import Scores
from signkeys.core.signs import title
from signkeys.profiles.format import EDITING_COMMANDS, FEWEST_TAKES, MOST_TAKES, Profile, checked_meaning
from signkeys.profiles.take_recorder import TakeRecorder
from signkeys.profiles.teaching import NoTakeError, TaughtTake, alike, left_out, taught_take, teach
from signkeys.service.control import WindowRequest
from signkeys.settings.model import refusing
from signkeys.ui.activity import Activity
from signkeys.ui.link import DEFAULT_NAME, ServiceLink
from signkeys.ui.widgets import button, choice, complaining, fill_in, label, row, say, stack

_HOW = (
    f"Raise your hand, make the sign once with one hand or both, and lower it. Do that {FEWEST_TAKES} times, "
    f"or up to {MOST_TAKES} for a sign that varies. It is saved from the third take on, and Word signs shows each."
)
_KEY = "key"
_KINDS = {"": "Types the text below", _KEY: "Presses the key named below, such as ctrl+s"}


class TeachWindow(Activity):
    def __init__(self, link: ServiceLink, request: WindowRequest | None = None) -> None:
        _, name, text, command = request or WindowRequest(WindowKind.TEACH)
        super().__init__(link, "Teach a sign", for_words=True)
        self._name = name or link.settings.profile or DEFAULT_NAME
        self._recorder: TakeRecorder | None = None
        self._takes: list[TaughtTake] = []
        self._meaning = "", False
        kind = "" if not command else text if text in EDITING_COMMANDS else _KEY
        self.text = QLineEdit("" if kind == text else text)
        self.text.setAccessibleName("Text")
        self._kind = choice("The sign", _KINDS | {each: f"Acts as {title(each).lower()}" for each in EDITING_COMMANDS})
        self._kind.setCurrentIndex(self._kind.findData(kind))
        self.doing, self.warnings, form = label("Teach a sign", "title"), label(role="warning"), QFormLayout()
        for field in (self._kind, self.text):
            form.addRow(field.accessibleName(), field)
        self.record = button("Record", self._start, primary=True)
        self.text.returnPressed.connect(self.record.click)
        fill_in(self.column, self.doing, row(stack(label(_HOW), form, self.warnings, None), self.preview()), None)
        fill_in(self.footer, None, button("Done", self.close), self.record)
        say(self.warnings, "")
        (self.record if text else self.text).setFocus()

    def _start(self) -> None:
        command = self._kind.currentData()
        with refusing():
            self._meaning = (
                checked_meaning(command if command in EDITING_COMMANDS else self.text.text(), bool(command)),
                bool(command),
            )
        self._recorder, self._takes = TakeRecorder(), []
        self.record.setText("Start again")
        self.doing.setText("Lower your hands")
        say(self.warnings, "")
        self.listen()

    def interrupted(self) -> None:
        self._recorder = self._recorder and TakeRecorder()

    def see(self, time_s: float, scores: Scores | None) -> None:
        if self._recorder is None:
            return
        if take := self._recorder.see(time_s, scores):
            try:
                self._takes.append(taught_take(take))
            except NoTakeError as error:
                say(self.warnings, str(error))
            else:
                self._took()
        count = len(self._takes)
        done = (
            f"Saved, with {count} takes" if count >= FEWEST_TAKES else f"Ready for take {count + 1} of {FEWEST_TAKES}"
        )
        if self._recorder:
            self.doing.setText(
                f"Recording take {count + 1}"
                if self._recorder.recording
                else done
                if self._recorder.ready
                else "Lower your hands"
            )

    def _took(self) -> None:
        made, self._takes = self._takes, alike(self._takes)
        strays = [left_out(at) for at, take in enumerate(made) if take not in self._takes]
        say(self.warnings, "\n".join(strays))
        if len(self._takes) < FEWEST_TAKES:
            return

        def taught(profile: Profile) -> Profile:
            profile, warnings = teach(profile, *self._meaning, self._takes)
            say(self.warnings, "\n".join(strays + warnings))
            return profile

        recorder, self._recorder = self._recorder, None
        self.doing.setText("Not saved")
        with complaining(self):
            self.link.config.change(profile=self.link.profiles.update(self._name, taught).name)
            self.doing.setText(f"Saved, with {len(self._takes)} takes")
            self._recorder = recorder if len(self._takes) < MOST_TAKES else None
