"""The calibration wizard's first page: who is signing, and what to record."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from signkeys.core.errors import SignKeysError
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Command, title
from signkeys.profiles.format import CALIBRATED, CommandChoice, Profile, Side
from signkeys.settings.model import Pace
from signkeys.ui.link import DEFAULT_NAME, ServiceLink
from signkeys.ui.widgets import button, label, row

_INTRODUCTION = (
    "Copy each picture in your own way, and turn your hand a little while the bar fills. "
    "Every sign comes twice, and all of it takes about two minutes. No picture of you is kept."
)


def choice(name: str, options: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for value, text in options.items():
        box.addItem(text, str(value))
    return box


class StartPage(QWidget):
    def __init__(self, link: ServiceLink, name: str, start: Callable[[], None]) -> None:
        super().__init__()
        self._link = link
        self._name = QLineEdit(name or link.settings.profile or DEFAULT_NAME)
        self._name.setAccessibleName("Signer's name")
        self._hand = choice("Signing hand", {side: side.capitalize() for side in Side})
        groups = {"all": "Letters and commands", "letters": "Letters only", "commands": "Commands only"}
        self._what = choice("Record", groups | {each: f"Only {title(each)}" for each in CALIBRATED})
        self._when = choice("When", {False: "When the hand is steady", True: "On a timer, with rests"})
        self._when.setCurrentIndex(link.settings.pace is Pace.STEADY)
        options = {
            "": "The standard handshape",
            CommandChoice.OWN: "A handshape of my own",
            CommandChoice.OFF: "Switched off",
        }
        self._commands = {command: choice(title(command), options) for command in Command}
        forms = QFormLayout(), QFormLayout()
        for form, fields in zip(
            forms, ([self._name, self._hand, self._what, self._when], self._commands.values()), strict=True
        ):
            for field in fields:
                form.addRow(field.accessibleName(), field)
        self.start = button("Start", start)
        column = QVBoxLayout(self)
        column.addWidget(label("Show SignKeys your hand", "title"))
        column.addWidget(label(_INTRODUCTION))
        column.addLayout(row(forms[0], None, forms[1]))
        column.addStretch()
        column.addLayout(row(None, self.start))
        self._name.textChanged.connect(self._recall)
        self._recall()

    @property
    def on_timer(self) -> bool:
        return bool(self._when.currentIndex())

    def plan(self) -> tuple[Profile, list[str]]:
        """The profile with these choices, and what to record for it."""
        known = self._link.profiles.load_or_new(self._name.text())
        choices = {each: CommandChoice(box.currentData()) for each, box in self._commands.items() if box.currentData()}
        what = self._what.currentData()
        asked = {"all": CALIBRATED, "letters": LETTERS, "commands": tuple(Command)}.get(what, (what,))
        changed = [command for command in Command if choices.get(command) != known.commands.get(command)]
        names = [*asked, *(each for each in changed if choices.get(each) is CommandChoice.OWN and each not in asked)]
        off = [command for command, choice in choices.items() if choice is CommandChoice.OFF]
        samples = {name: hands for name, hands in known.samples.items() if name not in changed}
        profile = known.changed(hand=self._hand.currentData(), commands=choices, samples=samples)
        return profile, [str(name) for name in names if name not in off]

    def _recall(self) -> None:
        """The hand is asked once: a known signer's answers are filled in."""
        try:
            profile = self._link.profiles.load(self._name.text())
        except SignKeysError:
            return
        self._hand.setCurrentIndex(profile.hand is Side.LEFT)
        for command, box in self._commands.items():
            box.setCurrentIndex(box.findData(str(profile.commands.get(command, ""))))
