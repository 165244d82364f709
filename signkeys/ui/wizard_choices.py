"""The calibration wizard's first page: who is signing, and what to record."""

from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from signkeys.core.errors import SignKeysError
from signkeys.core.scores import LETTERS
from signkeys.core.signs import Command, title
from signkeys.engine.phrases import FOR_CALIBRATING
from signkeys.profiles.format import CALIBRATED, CommandChoice, Profile, Side
from signkeys.profiles.harm import VITAL
from signkeys.settings.model import Pace
from signkeys.ui.activity import Activity
from signkeys.ui.link import DEFAULT_NAME
from signkeys.ui.widgets import choice, holding, label, more, row, stack, tick_box

_INTRODUCTION = (
    "Spell five short phrases in your own way, and SignKeys learns your handshapes. "
    "It takes a few minutes. No picture of you is kept."
)
_RECORDING = "A single sign can be recorded again. With a tremor, record on a timer."
_GROUPS_APART_PX = 32
_GROUPS = {
    "phrases": "Phrases",
    "all": "Phrases and all commands",
    "letters": "Letters only",
    "commands": "Commands only",
}
_FORMS = {"": "The standard handshape", CommandChoice.OWN: "A handshape of my own", CommandChoice.OFF: "Switched off"}


class Plan(NamedTuple):
    profile: Profile
    hand: Side
    commands: dict[Command, CommandChoice]
    prompts: list[str]
    """Letters, commands and phrases."""
    on_timer: bool


class ChoicesPage(QWidget):
    def __init__(self, window: Activity, name: str) -> None:
        super().__init__()
        self._link = link = window.link
        self._name = QLineEdit(name or link.settings.profile or DEFAULT_NAME)
        self._name.setAccessibleName("Signer's name")
        self._hand = choice("Signing hand", {side: side.capitalize() for side in Side})
        self._alphabet = tick_box("Go through the alphabet first", ticked=True)
        self._what = choice("Record", _GROUPS | {each: f"Only {title(each)}" for each in CALIBRATED})
        self._when = choice("When", {False: "When the hand is steady", True: "On a timer, with rests"})
        self._when.setCurrentIndex(link.settings.pace is Pace.STEADY)
        self._commands = {command: choice(title(command), _FORMS) for command in Command}
        recording = stack(
            label("What to record", "sign"), label(_RECORDING, "faint"), _form(self._what, self._when), None
        )
        changing = stack(label("A command that is hard to form", "sign"), _form(*self._commands.values()))
        rare = holding(groups := row(recording, changing))
        groups.setSpacing(_GROUPS_APART_PX)
        self.more, preview, introduction = more(rare), window.preview(), label(_INTRODUCTION)
        for widget in (preview, introduction):
            self.more.toggled.connect(widget.setHidden)
        usual = stack(introduction, _form(self._name, self._hand), self._alphabet, None)
        self.setLayout(layout := stack(label("Show SignKeys your hand", "title"), row(usual, preview), rare))
        layout.setContentsMargins(0, 0, 0, 0)
        self._name.textChanged.connect(self._recall)
        self._recall()

    def plan(self) -> Plan:
        known, what = self._link.profiles.load_or_new(self._name.text()), self._what.currentData()
        choices = {each: CommandChoice(box.currentData()) for each, box in self._commands.items() if box.currentData()}
        letters = LETTERS * self._alphabet.isChecked()
        usual = {
            "phrases": (*letters, *VITAL),
            "all": (*letters, *Command),
            "letters": LETTERS,
            "commands": tuple(Command),
        }
        new = (
            each
            for each, its in choices.items()
            if its is CommandChoice.OWN and its != known.learned.commands.get(each)
        )
        names = [
            str(each)
            for each in dict.fromkeys([*usual.get(what, (what,)), *new])
            if choices.get(each) != CommandChoice.OFF
        ]
        # Every sign comes up twice, alone or in the phrases, so that each take can check the other.
        phrases = FOR_CALIBRATING if what in ("phrases", "all") else ()
        prompts = [*names, *(each for each in names if not (phrases and each in LETTERS)), *phrases]
        return Plan(known, Side(self._hand.currentData()), choices, prompts, bool(self._when.currentIndex()))

    def _recall(self) -> None:
        """The hand is asked once: a known signer's answers are filled in."""
        try:
            profile = self._link.profiles.load(self._name.text())
        except SignKeysError:
            return
        self._hand.setCurrentIndex(profile.hand is Side.LEFT)
        for command, box in self._commands.items():
            box.setCurrentIndex(box.findData(str(profile.learned.commands.get(command, ""))))


def _form(*fields: QWidget) -> QFormLayout:
    form = QFormLayout()
    for field in fields:
        form.addRow(field.accessibleName(), field)
    return form
