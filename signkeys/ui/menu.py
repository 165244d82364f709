"""The menu, as data. The tray and the small window both show this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from signkeys.core.edits import State, WindowKind
from signkeys.service.states import CHOSEN
from signkeys.service.status import Status
from signkeys.ui.link import ServiceLink
from signkeys.ui.widgets import complaining

_REFRESH_MS = 3000  # Profiles come and go unannounced.
STATE_NAMES = {State.TYPING: "Typing", State.STANDBY: "Standby", State.OFF: "Off", State.LENT: "Lend camera"}


@dataclass(frozen=True)
class Item:
    text: str = ""
    """Empty for a dividing line."""
    act: Callable[[], object] | None = field(default=None, compare=False)
    checked: bool | None = None
    one_of: bool = False
    """It is one of several, of which one is checked."""
    items: tuple["Item", ...] = ()
    everyday: bool = False
    """The small window has the others behind "More"."""


def profile_choices(link: ServiceLink) -> dict[str, str]:
    chosen, names = link.settings.profile, link.profiles.names()
    choices = {"": "None"} | {chosen if name.casefold() == chosen.casefold() else name: name for name in names}
    return choices if chosen in choices else choices | {chosen: f"{chosen} (missing)"}


def menu_of(link: ServiceLink) -> tuple[Item, ...]:
    """What is set once stands in Settings alone."""
    service, status = link.service, link.status

    def window(text: str, kind: WindowKind, everyday: bool = False, page: str = "") -> Item:
        return Item(text, partial(link.open, kind, page), everyday=everyday)

    states = (
        Item(name, partial(service.change_state, CHOSEN[state]), state == status.state, True, (), state != State.LENT)
        for state, name in STATE_NAMES.items()
    )
    profiles = (
        Item(name, partial(link.config.change, profile=value), value == link.settings.profile, True)
        for value, name in profile_choices(link).items()
    )
    helps = (
        window("Manual…", WindowKind.MANUAL),
        window("Chart of signs…", WindowKind.CHART),
        window("First steps…", WindowKind.WELCOME),
        window("Uninstalling…", WindowKind.MANUAL, page="caregiver.md#uninstalling"),
    )
    return (
        *states,
        Item("Private mode", service.toggle_private, status.private),
        Item(),
        Item("Profile", items=(*profiles, Item(), window("Manage profiles…", WindowKind.PROFILES))),
        window("Calibrate…", WindowKind.CALIBRATE, everyday=True),
        window("Practise…", WindowKind.PRACTISE, everyday=True),
        window("Word signs…", WindowKind.WORDS),
        window("My words…", WindowKind.OWN_WORDS),
        Item(),
        window("Settings…", WindowKind.SETTINGS),
        window("Check-up…", WindowKind.DOCTOR, everyday=True),
        Item("Help", items=helps, everyday=True),
        Item("Quit", QCoreApplication.exit),
    )


class LiveMenu(QObject):
    """Has the menu as it should be now, and carries out what is picked from it."""

    changed = Signal()
    picked = Signal(object)

    def __init__(self, link: ServiceLink) -> None:
        super().__init__()
        self._link, self.items, self._state = link, menu_of(link), (link.status.state, link.status.private)
        self.showing = False
        """The tray has it open."""
        self.picked.connect(self._act, Qt.ConnectionType.QueuedConnection)
        link.settings_changed.connect(self.refresh)
        link.status_changed.connect(self._follow)
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def refresh(self, always: bool = False) -> None:
        if (items := menu_of(self._link)) != self.items or always:
            self.items = items
            self.changed.emit()

    def _follow(self, status: Status) -> None:
        if self._state != (status.state, status.private):
            self._state = status.state, status.private
            self.refresh()

    def _act(self, item: Item) -> None:
        with complaining(None):
            if item.act:
                item.act()
        self.refresh(always=True)  # A tick that was refused must go again.
