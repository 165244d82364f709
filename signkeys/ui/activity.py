"""A window that takes the signer's hand for itself. While it is open, nothing is typed anywhere else."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent

from signkeys.core.edits import State
from signkeys.core.scores import Scores
from signkeys.service.events import Sighted
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import Preview
from signkeys.ui.widgets import Window, label, say


class Activity(Window):
    def __init__(self, link: ServiceLink, title: str, for_words: bool = False) -> None:
        super().__init__(title, 48)
        self.link, self.trouble, self._previews = link, label(role="warning"), list[Preview]()
        self._open = True
        link.sighted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.column.addWidget(self.trouble)
        link.status_changed.connect(self._show_status)
        link.service.divert(for_words)
        self._show_status(link.status)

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
        say(self.trouble, status.problem or status.hint or private or off)
