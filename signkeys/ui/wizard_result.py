"""The calibration wizard's last page."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from signkeys.core.signs import Command, title
from signkeys.profiles.enrolment import Enrolment
from signkeys.profiles.format import Profile
from signkeys.ui.alphabet_view import AlphabetView
from signkeys.ui.widgets import label, say, stack

_NEXT = "Now click where you want to write, hold the wake sign, and spell. Practise goes on learning."
_MOST_WARNINGS = 3


class ResultPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.summary, self.alphabet = label(role="title"), label(), AlphabetView()
        self.commands, self.warnings, self._next = label(), label(role="warning"), label(_NEXT, "faint")
        self.setLayout(
            layout := stack(self.verdict, self.summary, self.alphabet, self.commands, self.warnings, self._next)
        )
        layout.setContentsMargins(0, 0, 0, 0)

    def show_result(self, result: Enrolment, saved: Profile | None) -> None:
        self.verdict.setText(f"Saved for {saved.name}" if saved else "Not saved, so nothing has changed")
        self.summary.setText(result.refusal or _gain(result))
        self.alphabet.show_marks(saved.marks if saved else {})
        self.alphabet.setVisible(bool(saved and saved.marks))
        tried = {mark.signed for mark in result.comparison.after} & set(Command)
        works = (f"{'✗' if result.comparison.errors(each)[1] else '✓'} {title(each)}" for each in sorted(tried))
        say(self.commands, "     ".join(works) if saved else "")
        warnings = result.warnings()
        rest = [f"And {len(warnings) - _MOST_WARNINGS} more."] * (len(warnings) > _MOST_WARNINGS)
        say(self.warnings, " ".join([*warnings[:_MOST_WARNINGS], *rest]))
        self._next.setVisible(bool(saved))


def to_redo(result: Enrolment, prompts: Sequence[str]) -> set[str]:
    """All of them, where a refusal blames none."""
    failed = {each for each in Command if result.comparison.errors(each)[1]}
    blamed = {take.text for take in result.left_out} | {name for pair in result.alike for name in pair} | failed
    return blamed.intersection(prompts) or set(prompts if result.refusal else ())


def _gain(result: Enrolment) -> str:
    if not result.comparison.signs:
        return "There was too little to measure how much it helps."
    before, after = (round(100 * share) for share in result.comparison.shares_right())
    change = "as it did before" if before == after else f"where it read {before} before"
    return f"SignKeys now reads {after} of every 100 of your signs rightly, {change}."
