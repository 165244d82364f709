"""A window that takes the signer's hand for itself, on standby. The wake sign takes it back, to work the window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent

from signkeys.core.edits import State
from signkeys.core.scores import Scores
from signkeys.service.events import Sighted
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import Preview
from signkeys.ui.widgets import Window, label, say

_BY_SIGN = "To work this window by sign, hold the wake sign."
_PAUSED = "Your signs work this window now, as the overlay shows. Sleep gives it your hand back."


class Activity(Window):
    def __init__(self, link: ServiceLink, title: str, for_words: bool = False) -> None:
        super().__init__(title, 48)
        self.link, self.trouble, self._previews = link, label(role="warning"), list[Preview]()
        self._open, self._for_words, self._paused = True, for_words, False
        link.sighted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.column.addWidget(self.trouble)
        self.note(_BY_SIGN)
        link.status_changed.connect(self._show_status)
        self._show_status(replace(link.status, state=State.STANDBY))
        self.listen()

    def listen(self) -> None:
        self.link.service.divert(self._for_words)

    def interrupted(self) -> None:
        """The signer has taken their hand back, so what was last seen of it is the wake sign."""

    def preview(self, width_px: int = 360) -> Preview:
        self._previews.append(preview := Preview(width_px))
        preview.show_status(self.link.status)
        return preview

    def see(self, time_s: float, scores: Scores | None) -> None:
        raise NotImplementedError

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._open:
            self._open = False
            self.link.service.end_diversion()
        super().closeEvent(event)

    def _deliver(self, sighting: Sighted) -> None:
        if self._open:
            self.see(*sighting)

    def _show_status(self, status: Status) -> None:
        for preview in self._previews:
            preview.show_status(status)
        private = "Private mode hides the picture." if status.private else ""
        off = (
            "The camera is off or lent. Choose Standby in the menu." if status.state in (State.OFF, State.LENT) else ""
        )
        paused = status.diverted and status.state is State.TYPING
        say(self.trouble, status.problem or (_PAUSED if paused else status.hint) or private or off)
        if paused and not self._paused and self._open:
            self.interrupted()
            self.activateWindow()
        self._paused = paused
