"""What the strip shows: the modes, the word, its suggestions or an offer, a hold that is filling, and why a sign did
nothing."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar

from signkeys.core.signs import LEFT, RIGHT, Command, title
from signkeys.service.status import Status
from signkeys.text.pages import KEYS, MOVING, Mode, captions
from signkeys.text.suggestions import Suggestion
from signkeys.ui.pictures import sign_pixmap
from signkeys.ui.widgets import holding, label, recast, row, say, stack

_WORD_EM, _LONGEST_WORD_EM, _CHOICE_EM, _LONGEST_CHOICE_EM, _MESSAGE_EM = 5, 14, 4, 9, 28
_SIGN_EM, _FULL = 1.9, 100
_WAYS = {LEFT: "← {}", 0: "{}", RIGHT: "{} →"}
"""Each stands on the side to which the accept sign is slid for it."""
_MARKS = {",": "comma", ".": "full stop", "?": "question", "!": "exclaim"}
_EVERYDAY_KEYS = " · ".join(
    f"{sign.upper()} {_MARKS[mark]}" for mark in ".,?" for sign in KEYS.entries if KEYS.entries[sign] == mark
)
_MAY_BREAK = "\u200b"
_ON_A_PAGE = (Mode.MOVING, Mode.SELECTING)


def hold_bar() -> QProgressBar:
    bar = QProgressBar(maximum=_FULL, textVisible=False)
    bar.setProperty("role", "hold")
    bar.setAccessibleName("How long the sign has been held")
    return bar


def show_hold(bar: QProgressBar, status: Status) -> None:
    bar.setValue(round(_FULL * status.filling.share) if status.filling else 0)


class StripView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "strip")
        self.modes, self.word, self.unsent = label(role="chip"), label(role="mark"), label(role="unsent")
        self.doing, self.forming, self.message = label(), label(role="sign"), label(role="warning")
        self.choices = {at: label(role="choice") for at in _WAYS}
        self.long_unsent = label(role="unsent")
        """It takes the place of `unsent` when that would not fit on the line."""
        self.hold, self._accept = hold_bar(), QLabel()
        for line in (self.unsent, self.long_unsent):
            line.setAccessibleName("Not typed yet")
        self._accept.setAccessibleName("The accept sign")
        for line in (self.modes, self.word, self.unsent, self.doing, self.forming, *self.choices.values()):
            line.setWordWrap(False)
        self._text = holding(text := row(self.word, self.unsent, None))
        self._offers = holding(offers := row(self.choices[LEFT], self._accept, self.choices[0], self.choices[RIGHT]))
        self._line = row(self.modes, self._text, self._offers, self.doing, None, self.forming)
        self.setLayout(column := stack(self._line, self.long_unsent, self.hold, self.message))
        for layout, spacing_px in ((text, 0), (offers, 3), (self._line, 8), (column, 2)):
            layout.setSpacing(spacing_px)
        column.setContentsMargins(8, 4, 8, 2)
        self._shown: object = None

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self._shown = None

    def show_status(self, status: Status, left_handed: bool) -> bool:
        """Says whether its words have changed."""
        show_hold(self.hold, status)
        modes, doing, forming, message = _modes(status), _doing(status), _forming(status), _message(status)
        word = "" if Mode.EMOJI in status.modes else status.word
        accepting = bool(status.filling and status.filling.name is Command.ACCEPT)
        offered = (Suggestion(status.offer), *status.suggestions[1:]) if status.offer else status.suggestions
        wanted = accepting, modes, doing, forming, message, word, status.unsent, offered, left_handed
        if self._shown == wanted:
            return False
        self.ensurePolished()
        self._shown, em_px = wanted, self.fontInfo().pixelSize()
        for line, text in ((self.modes, modes), (self.doing, doing), (self.message, message)):
            say(line, text)
        self.forming.setText(forming)
        self.forming.setMinimumHeight(round(_SIGN_EM * em_px) + 4)
        _at_least(self.forming, em_px)
        self._text.setVisible(not (status.page or status.modifiers))
        room_px, unsent = _LONGEST_WORD_EM * em_px, status.unsent.replace(" ", "␣")
        fits = self.unsent.fontMetrics().horizontalAdvance(unsent) <= room_px
        say(self.long_unsent, "" if fits else _MAY_BREAK.join(unsent))
        for line, text in ((self.unsent, unsent * fits), (self.word, word)):
            line.setText(line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, max(room_px, 0) + 1))
            room_px -= line.sizeHint().width()
        self._text.setMinimumWidth(max(_WORD_EM * em_px, _LONGEST_WORD_EM * em_px - room_px))
        self._show_suggestions(offered, accepting, em_px, left_handed)
        return True

    def fitting_size(self, room_px: int) -> QSize:
        for part in (self._text, self._offers, self):
            if layout := part.layout():
                layout.activate()
        least_px = (
            _MESSAGE_EM * self.fontInfo().pixelSize() * (not (self.message.isHidden() and self.long_unsent.isHidden()))
        )
        width_px = min(max(self.minimumSizeHint().width(), least_px), room_px)
        return QSize(width_px, max(self.heightForWidth(width_px), self.minimumSizeHint().height()))

    def _show_suggestions(
        self, offered: tuple[Suggestion, ...], accepting: bool, em_px: int, left_handed: bool
    ) -> None:
        self._offers.setVisible(bool(offered))
        if offered:
            self._accept.setPixmap(sign_pixmap(Command.ACCEPT, round(_SIGN_EM * em_px), left_handed))
        for at, line in self.choices.items():
            text = _worded(offered[at]) if at < len(offered) else ""
            text = line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _LONGEST_CHOICE_EM * em_px)
            line.setText(text and _WAYS[at].format(text))
            recast(line, "cell" if not text else "chosen" if accepting and not at else "choice")
            _at_least(line, _CHOICE_EM * em_px * bool(text))


def _at_least(line: QLabel, width_px: int) -> None:
    """And as wide as its text. A label's hint includes its minimum."""
    line.setMinimumWidth(width_px)
    line.setMinimumWidth(line.sizeHint().width())


def _worded(suggestion: Suggestion) -> str:
    """A mark is named, since a dot and a comma look alike."""
    name = _MARKS[suggestion.text] if suggestion.is_a_mark else suggestion.name
    return f"{'␣' * suggestion.spaced}{suggestion.text} {name}".strip()


def _modes(status: Status) -> str:
    modes = [f"{each}, locked" if each in status.locked else each for each in status.modes if each not in _ON_A_PAGE]
    return " · ".join(map(str.capitalize, [*modes, *filter(None, [status.case])]))


def _doing(status: Status) -> str:
    page = status.page
    if status.modifiers:
        return f"{'+'.join(map(str.capitalize, status.modifiers))} + …  Hold a clear letter."
    if page is KEYS:
        return f"Keys: {_EVERYDAY_KEYS}"
    if page is MOVING:
        return f"{'Selecting' if Mode.SELECTING in status.modes else page.title}: hold a clear letter, or spell on."
    if page:
        return f"{page.title}: {'hold a clear letter' if page.held else 'sign a letter'}."
    return "Spell its name" if Mode.EMOJI in status.modes and not status.unsent else ""


def _forming(status: Status) -> str:
    """What the hand shows, and on a page what that will do."""
    name = status.filling.name if status.filling else status.forming
    if name == Command.WAKE:
        return "Lend camera" if status.page else "Sleep" if status.typing else "Wake"
    meaning = captions(status.page).get(name, "") if status.page else ""
    return f"{name.upper()}: {meaning}" if meaning else title(name).replace(" ", "␣" if len(name) == 1 else " ")


def _message(status: Status) -> str:
    dropped = status.dropped and f"Not typed: {status.dropped}"
    offer = status.offer and f"Did you spell “{status.offer}”? Sign Accept to type it."
    return "\n".join(filter(None, (offer, dropped, status.problem if status.stopped else status.hint)))
