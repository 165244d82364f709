"""The settings window: one control for each titled field of `Settings`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QTabWidget, QWidget

from signkeys.platform.current import SYSTEM
from signkeys.profiles.format import PERSONAL
from signkeys.service.status import Status
from signkeys.settings.file import config_file
from signkeys.settings.model import Pace, Settings, Speech, Theme
from signkeys.ui.camera_picker import CameraPicker
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import profile_choices
from signkeys.ui.widgets import Window, button, choice, complaining, fill_in, label, offer, row, say, tick_box

_SIGNER = ("profile", *PERSONAL)
_COMPUTER = ("camera", "theme", "large_text", "high_contrast", "overlay", "large_picture", "hotkey")
_THEMES = {Theme.SYSTEM: "As the desktop", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
_PACES = {Pace.AUTOMATIC: "Automatic", Pace.STEADY: "Steady, for tremor"}
_ECHOES = {each: "Off" if each is Speech.OFF else f"By {each}" for each in Speech}


def without_effect(settings: Settings) -> set[str]:
    """The settings that others leave with nothing to do."""
    steady, silent = settings.pace is Pace.STEADY, settings.speech is Speech.OFF
    idle = {
        "steady_hold_s": not steady,
        "space_on_pause": steady,
        "pause_s": steady or not settings.space_on_pause,
        "voice": silent,
        "speech_wpm": silent,
        "large_picture": not settings.overlay,
        "theme": settings.high_contrast,
    }
    return {name for name, it_is in idle.items() if it_is}


class SettingsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Settings", 38)
        self._link, self._voices = link, tuple[str, ...]()
        self._choices: dict[str, Callable[[], Mapping[Any, str]]] = {
            "profile": lambda: profile_choices(link),
            "pace": _PACES.copy,
            "speech": _ECHOES.copy,
            "theme": _THEMES.copy,
            "voice": lambda: (
                {"": "The system's own"} | {each: each for each in (*self._voices, link.settings.voice) if each}
            ),
        }
        self.controls: dict[str, QWidget] = {}
        self._whose, self._trouble, self.tabs = label(role="faint"), label(role="warning"), QTabWidget()
        self.tabs.setAccessibleName("Kinds of setting")
        self._try_voice = button("Try the voice", partial(link.service.say, "Hello"))
        self.at_login, self._titles = tick_box("Start at login", SYSTEM.starts_at_login()), dict[str, QWidget]()
        self.at_login.clicked.connect(self._start_at_login)
        titled = [name for name, field in Settings.model_fields.items() if field.title]
        typing = [name for name in titled if name not in (*_SIGNER, *_COMPUTER)]
        pages: dict[str, tuple[Sequence[str], list[QWidget]]] = {
            "Signer": (_SIGNER, [self._whose, self._try_voice]),
            "Typing": (typing, []),
            "This computer": (_COMPUTER, [self.at_login]),
        }
        for heading, (names, extras) in pages.items():
            form = QFormLayout(page := QWidget())
            for name in names:
                title = str(Settings.model_fields[name].title)
                self.controls[name] = control = self._control(name, title)
                control.setAccessibleName(title)
                if isinstance(control, QCheckBox):
                    form.addRow(control)
                else:
                    form.addRow(title, control)
                    self._titles[name] = form.labelForField(control)
            if extras:
                form.addRow(row(*extras))
            self.tabs.addTab(page, heading)
        fill_in(self.column, self._trouble, self.tabs)
        fill_in(
            self.footer,
            at_once := label("Changes apply at once.", "faint"),
            None,
            button("Close", self.close, primary=True),
        )
        at_once.setWordWrap(False)
        at_once.setToolTip(f"<p>{escape(str(config_file()))}</p>")
        link.settings_changed.connect(self._show_settings)
        link.status_changed.connect(self._show_status)
        self._show_settings()
        self._show_status(link.status)
        link.service.say("")  # Which finds the voices.

    def _control(self, name: str, title: str) -> QWidget:
        field, change = Settings.model_fields[name], partial(self._change, name)
        if name == "camera":
            return CameraPicker(self._link)
        if name in self._choices:
            box = choice(title, {}, 22)
            box.activated.connect(lambda at: change(box.itemData(at)))
            return box
        if field.annotation is bool:
            tick = QCheckBox(title)
            tick.toggled.connect(change)
            return tick
        if field.annotation is str:
            line = QLineEdit()

            def entered() -> None:
                if line.isModified():  # The signal comes again when a complaint takes the focus.
                    line.setModified(False)
                    change(line.text())

            line.editingFinished.connect(entered)
            return line
        low, high = (next(getattr(each, end) for each in field.metadata if hasattr(each, end)) for end in ("ge", "le"))
        fine = high <= 10
        number = QDoubleSpinBox(decimals=2 * fine, minimum=low, maximum=high, singleStep=0.1 if fine else 10)
        number.setSuffix(" seconds" if name.endswith("_s") else " words a minute")
        number.setKeyboardTracking(False)
        number.valueChanged.connect(lambda value: change(round(value, 2)))
        return number

    def _change(self, name: str, value: object) -> None:
        with complaining(self):
            self._link.config.change(**{name: value})
        self._show_settings()

    def _start_at_login(self, wanted: bool) -> None:
        with complaining(self):
            SYSTEM.start_at_login(wanted)
        self.at_login.setChecked(SYSTEM.starts_at_login())

    def _show_settings(self) -> None:
        signer = self._link.settings.profile
        self._whose.setText(
            f"These are kept for {signer} alone." if signer else "These hold for anyone without their own."
        )
        idle = without_effect(self._link.settings)
        self._try_voice.setEnabled("voice" not in idle)
        for name, control in self.controls.items():
            value = getattr(self._link.settings, name)
            for part in (control, self._titles.get(name, control)):
                part.setEnabled(name not in idle)
            with QSignalBlocker(control):
                if isinstance(control, QComboBox):
                    offer(control, self._choices[name](), value)
                elif isinstance(control, QCheckBox):
                    control.setChecked(value)
                elif isinstance(control, QLineEdit) and not control.isModified():
                    control.setText(value)
                elif isinstance(control, QDoubleSpinBox):
                    control.setValue(value)

    def _show_status(self, status: Status) -> None:
        say(self._trouble, "\n".join(dict.fromkeys(filter(None, (*status.notices, status.speech_problem)))))
        if self._voices != status.voices:
            self._voices = status.voices
            self._show_settings()
