"""What every window is given: the service, its events on Qt's thread, the settings and the profiles."""

from PySide6.QtCore import QObject, Qt, Signal

from signkeys.core.edits import Action, WindowKind
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import Side
from signkeys.service.control import WindowRequest
from signkeys.service.events import Edited, Event, SettingsChanged, Sighted, StatusChanged
from signkeys.service.service import Service
from signkeys.service.status import Status
from signkeys.settings.config import Config
from signkeys.settings.model import Settings

DEFAULT_NAME = "Me"


class ServiceLink(QObject):
    status_changed = Signal(object)
    settings_changed = Signal()
    sighted = Signal(object)
    window_wanted = Signal(object)
    """With a `WindowRequest`."""
    _status_arrived = Signal()

    def __init__(self, service: Service, config: Config) -> None:
        super().__init__()
        self.service, self.config, self.profiles = service, config, Profiles()
        self.status = self._newest = Status()
        self._posted = False
        self._status_arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        service.subscribe(self._hear)

    @property
    def settings(self) -> Settings:
        return self.config.settings

    @property
    def left_handed(self) -> bool:
        return (profile := self.status.profile) is not None and profile.hand is Side.LEFT

    def open(self, kind: WindowKind, text: str = "") -> None:
        self.window_wanted.emit(WindowRequest(kind, text=text))

    def _hear(self, event: Event) -> None:
        """On the service's thread. Statuses never queue up: a slow window gets only the newest."""
        if isinstance(event, Sighted):
            self.sighted.emit(event)
        elif isinstance(event, Edited):
            for edit in (each for each in event.edits if each.action is Action.OPEN):
                word = edit.word if edit.text is WindowKind.OWN_WORDS else ""
                self.window_wanted.emit(WindowRequest(WindowKind(edit.text), text=word))
        elif isinstance(event, SettingsChanged):
            self.settings_changed.emit()
        elif isinstance(event, StatusChanged):
            self._newest = event.status
            if not self._posted:
                self._posted = True
                self._status_arrived.emit()

    def _deliver(self) -> None:
        self._posted, self.status = False, self._newest
        self.status_changed.emit(self.status)
