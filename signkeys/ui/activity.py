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

BY_SIGN = "To work this window by sign, hold the wake sign."
_PAUSED = "Your signs work this window now, as the strip shows. Sleep gives it your hand back."
_NO_CAMERA = {
    State.OFF: "The camera is off. Choose Standby in the menu.",
    State.LENT: "The camera is lent to another program. To take it back now, choose Standby in the menu.",
}


class Activity(Window):
    def __init__(self, link: ServiceLink, title: str, for_words: bool = False) -> None:
        super().__init__(title, 48)
        self.link, self.trouble, self._previews = link, label(role="warning"), list[Preview]()
        self._open, self._paused = True, False
        link.sighted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.column.addWidget(self.trouble)
        self.by_sign = self.note(BY_SIGN)
        link.status_changed.connect(self._show_status)
        self._show_status(replace(link.status, state=State.STANDBY))
        link.service.divert(for_words)

    def listen(self) -> None:
        self.link.service.take_the_hand()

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
        off, paused = _NO_CAMERA.get(status.state, ""), status.diverted and status.typing
        say(self.trouble, status.problem or off or (_PAUSED if paused else status.hint) or private)
        if paused and not self._paused and self._open:
            self.interrupted()
            self.activateWindow()
        self._paused = paused
