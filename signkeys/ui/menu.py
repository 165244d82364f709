"""The menu, as data. The tray and the small window both show this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from signkeys.capture.listing import cameras, listed_camera
from signkeys.capture.source import is_file
from signkeys.core.addresses import is_url, shown
from signkeys.core.edits import State, WindowKind
from signkeys.platform.current import SYSTEM
from signkeys.service.states import CHOSEN
from signkeys.service.status import Status
from signkeys.settings.model import Pace, Speech
from signkeys.ui.link import ServiceLink
from signkeys.ui.widgets import complaining

_REFRESH_MS = 3000  # Cameras and profiles come and go unannounced.
STATE_NAMES = {State.TYPING: "Typing", State.STANDBY: "Standby", State.OFF: "Off", State.LENT: "Lend camera"}
PACES = {Pace.AUTOMATIC: "Automatic", Pace.STEADY: "Steady, for tremor"}
ECHOES = {each: "Off" if each is Speech.OFF else f"By {each}" for each in Speech}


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


def camera_choices(chosen: str) -> dict[str, str]:
    """Names by the setting that picks them. The chosen one is there even while it is unplugged."""
    listed = None if is_url(chosen) or is_file(chosen) else listed_camera(chosen)
    current = listed and listed[0]
    unlisted = {} if current else {chosen: f"Camera {chosen}" if chosen.isdigit() else shown(chosen)}
    return {chosen if name == current else name: name for name in cameras()} | unlisted


def profile_choices(link: ServiceLink) -> dict[str, str]:
    chosen, names = link.settings.profile, link.profiles.names()
    choices = {"": "None"} | {chosen if name.casefold() == chosen.casefold() else name: name for name in names}
    return choices if chosen in choices else choices | {chosen: f"{chosen} (missing)"}


def menu_of(link: ServiceLink) -> tuple[Item, ...]:
    service, settings, status = link.service, link.settings, link.status

    def choices(setting: str, names: Mapping[Any, str]) -> tuple[Item, ...]:
        chosen = getattr(settings, setting)
        return tuple(
            Item(name, partial(link.config.change, **{setting: value}), value == chosen, True)
            for value, name in names.items()
        )

    def switch(text: str, setting: str) -> Item:
        return Item(
            text, partial(link.config.change, **{setting: not getattr(settings, setting)}), getattr(settings, setting)
        )

    def window(text: str, kind: WindowKind, everyday: bool = False) -> Item:
        return Item(text, partial(link.open, kind), everyday=everyday)

    at_login = SYSTEM.starts_at_login()
    return (
        *(
            Item(
                name,
                partial(service.change_state, CHOSEN[state]),
                state == status.state,
                True,
                everyday=state is not State.LENT,
            )
            for state, name in STATE_NAMES.items()
        ),
        Item(),
        Item("Camera", items=choices("camera", camera_choices(settings.camera))),
        Item(
            "Profile",
            items=(*choices("profile", profile_choices(link)), Item(), window("Manage profiles…", WindowKind.PROFILES)),
        ),
        Item("Pace", items=(*choices("pace", PACES), Item(), switch("A pause types a space", "space_on_pause"))),
        Item("Speech echo", items=choices("speech", ECHOES)),
        switch("Overlay", "overlay"),
        Item("Private mode", service.toggle_private, status.private),
        Item(),
        window("Calibrate…", WindowKind.CALIBRATE, everyday=True),
        window("Word signs…", WindowKind.WORDS),
        window("My words…", WindowKind.OWN_WORDS),
        window("Practise…", WindowKind.PRACTISE, everyday=True),
        window("Chart of signs…", WindowKind.CHART, everyday=True),
        Item(),
        window("Settings…", WindowKind.SETTINGS),
        window("Check-up…", WindowKind.DOCTOR, everyday=True),
        Item("Start at login", partial(SYSTEM.start_at_login, not at_login), at_login),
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
