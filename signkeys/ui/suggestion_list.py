"""The three suggestions, each beside the sign that picks it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from signkeys.core.signs import LEFT, RIGHT, Command
from signkeys.service.status import Status
from signkeys.ui.pictures import sign_pixmap
from signkeys.ui.widgets import label, recast, row, stack

_SIDE_PX = 30
_WAYS = {0: "•", LEFT: "←", RIGHT: "→"}
"""The accept sign is held still, or slid."""


class SuggestionList(QWidget):
    """It keeps its height with fewer than three, so that the overlay keeps still."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = {at: (QFrame(), QLabel(), label(role="sign"), label()) for at in _WAYS}
        self._again = label(role="faint")
        for line, picture, name, text in self._lines.values():
            line.setLayout(parts := row(picture, name, text))
            parts.setContentsMargins(2, 1, 2, 1)
            parts.setSpacing(6)
            parts.setStretch(2, 1)
            picture.setFixedSize(_SIDE_PX, _SIDE_PX)
            name.setFixedWidth(_SIDE_PX - 6)
            name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for text in (*(each[-1] for each in self._lines.values()), self._again):
            text.setWordWrap(False)
        self.setLayout(column := stack(*(each[0] for each in self._lines.values()), self._again))
        column.setSpacing(0)

    def show_status(self, status: Status, width_px: int, left_handed: bool) -> None:
        offered = dict(enumerate(status.suggestions))
        for at, (line, picture, name, text) in self._lines.items():
            if each := offered.get(at):
                picture.setPixmap(sign_pixmap(Command.ACCEPT, _SIDE_PX, left_handed))
            else:
                picture.clear()
            name.setText(_WAYS[at] if each else "")
            _fit(text, f"{'␣' * each.follows}{each.text} {each.name}" if each else "", width_px - 2 * _SIDE_PX - 10)
            recast(line, "forming" if each and not at and status.forming == Command.ACCEPT else "cell")
        _fit(self._again, status.accept_again and f"Accept again: {status.accept_again}", width_px)


def _fit(line: QLabel, text: str, room_px: int) -> None:
    line.setText(line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room_px))
