"""Chooses the camera: one of the computer's own, or a network camera whose address has been tried."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from signkeys.capture.devices import try_stream
from signkeys.capture.listing import cameras, listed_camera
from signkeys.capture.source import is_file
from signkeys.core.addresses import is_url, shown
from signkeys.core.errors import SignKeysError
from signkeys.ui.background import Background
from signkeys.ui.link import ServiceLink
from signkeys.ui.widgets import button, choice, label, offer, recast, row, say, stack, tick_box

_REFRESH_MS, _WIDTH_EM = 3000, 32  # Cameras come and go unannounced.
_HOW = "Give the address that the camera, or its app on a phone, shows. It starts with http:// or rtsp://."


def camera_choices(chosen: str) -> dict[str, str]:
    """Names by the setting that picks them. The chosen one is there even while it is unplugged."""
    listed = None if is_url(chosen) or is_file(chosen) else listed_camera(chosen)
    current = listed and listed[0]
    name = "No camera found" if chosen == "0" else f"Camera {chosen}" if chosen.isdigit() else shown(chosen)
    return {chosen if each == current else each: each for each in cameras()} | ({} if current else {chosen: name})


class CameraPicker(QWidget):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__()
        self._link, self.box = link, choice("Camera", {}, 14)
        self.box.activated.connect(lambda at: link.config.change(camera=self.box.itemData(at)))
        self.setLayout(layout := row(self.box, button("Network camera…", lambda: AddressDialog(self, link).open())))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()
        link.settings_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if not self.box.view().isVisible():  # Or it would change under the pointer.
            offer(self.box, camera_choices(chosen := self._link.settings.camera), chosen)


class AddressDialog(QDialog):
    """It stays open, with what was typed, until an address gives a picture."""

    def __init__(self, parent: QWidget, link: ServiceLink) -> None:
        super().__init__(parent)
        self.setWindowTitle("Network camera - SignKeys")
        self._link, saved = link, link.settings.camera * is_url(link.settings.camera)
        self.address, self.verdict, visible = QLineEdit(saved), label(), tick_box("Show the address", ticked=True)
        self.address.setAccessibleName("The camera's address")
        self.address.setMinimumWidth(_WIDTH_EM * parent.fontInfo().pixelSize())
        visible.toggled.connect(self._reveal)
        visible.setChecked(not {*saved} & {*"@?"})  # Those may come with a password.
        self._trying, self._tried = Background(self, self._judge), ""
        self._connect = button("Connect", self._try, primary=True)
        self._connect.setDefault(True)
        footer = row(visible, None, button("Cancel", self.reject), self._connect)
        self.setLayout(layout := stack(label(_HOW), self.address, self.verdict, footer))
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.finished.connect(self.deleteLater)
        say(self.verdict, "")

    def _reveal(self, visible: bool) -> None:
        self.address.setEchoMode(QLineEdit.EchoMode.Normal if visible else QLineEdit.EchoMode.Password)

    def _try(self) -> None:
        if self._trying.working:
            return
        self._tried = self.address.text().strip()
        if self._tried == self._link.settings.camera:  # It may take only one viewer at a time.
            self.accept()
        else:
            self._tell("Connecting…", "card")
            self._trying.start(partial(_problem_with, self._tried))

    def _judge(self, problem: str) -> None:
        if problem:
            self._tell(problem, "poor")
        elif self.isVisible():
            self._link.config.change(camera=self._tried)
            self.accept()

    def _tell(self, words: str, role: str) -> None:
        say(self.verdict, words)
        recast(self.verdict, role)


def _problem_with(address: str) -> str:
    try:
        try_stream(address)
    except SignKeysError as error:
        return str(error)
    return ""
