"""A phrase to copy, with each letter marked as it is read, beside the next sign and the camera's view."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from signkeys.core.marks import Mark
from signkeys.engine.practice import PracticeAttempt
from signkeys.ui.activity import Activity
from signkeys.ui.pictures import SignPicture
from signkeys.ui.theme import Colours, colours
from signkeys.ui.widgets import label, row, stack

_A_ROW = 27


class PhraseView(QWidget):
    _shown: object = None
    _last: tuple[PracticeAttempt, bool] | None = None

    def __init__(self, window: Activity) -> None:
        super().__init__()
        self._link, self._picture, self.letters = window.link, SignPicture(240), label(role="title")
        self.letters.setTextFormat(Qt.TextFormat.RichText)
        self.letters.setWordWrap(False)
        self.setLayout(
            layout := stack(row(None, self.letters, None), row(None, self._picture, window.preview(320), None))
        )
        layout.setContentsMargins(0, 0, 0, 0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and self._last:
            self.show_attempt(*self._last)

    def show_attempt(self, attempt: PracticeAttempt, left_handed: bool) -> None:
        self._last = attempt, left_handed
        its = colours(self._link.settings)
        if self._shown == (state := (attempt.phrase, attempt.text, attempt.unsent, attempt.finished, its, left_handed)):
            return
        self._shown, marks = state, attempt.marks()
        left, unsent = attempt.phrase[sum(len(mark.signed) for mark in marks) :], attempt.unsent.lower()
        cells = [_marked(mark, its) for mark in marks]
        cells += [
            (_cell(each), _cell(unsent[at : at + 1].strip(), f"color: {its.faint}")) for at, each in enumerate(left)
        ]
        rows = (zip(*cells[at : at + _A_ROW], strict=True) for at in range(0, len(cells), _A_ROW))
        table = "".join(f"<tr>{''.join(line)}</tr>" for lines in rows for line in lines)
        self.letters.setText(f'<table cellspacing="2" cellpadding="3">{table}</table>')
        self.letters.setAccessibleName(f"Copy: {attempt.phrase}. Read so far: {attempt.text}")
        coming = left[len(unsent) :].lstrip()[:1]
        if coming.isascii() and coming.isalnum() and not attempt.finished:
            self._picture.show_sign(coming, left_handed)


def in_words(mark: Mark) -> str:
    signed, read = (each.upper().strip() or "a space" for each in mark)
    if not (mark.signed and mark.read):
        return f"{signed} was missed" if mark.signed else f"{read} was extra"
    return f"{signed} was read as {read}"


def _marked(mark: Mark, its: Colours) -> tuple[str, str]:
    """Below a letter that went wrong stands what was read in its place, so that colour is not the only sign."""
    if mark.right:
        return _cell(mark.signed, f"background-color: {its.good}" * (mark.signed != " ")), _cell("")
    ground = f"background-color: {its.poor if mark.signed else its.fair}"
    return _cell(mark.signed.replace(" ", "␣") or "+", ground), _cell(mark.read.replace(" ", "␣") or "✗")


def _cell(text: str, style: str = "") -> str:
    return f'<td align="center" style="{style}">{escape(text.upper()).strip() or "&nbsp;"}</td>'
