"""The settings window: one control for each titled field of `Settings`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QTabWidget, QWidget

from signkeys.profiles.format import PERSONAL
from signkeys.service.status import Status
from signkeys.settings.file import config_file
from signkeys.settings.model import Settings, Theme
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import ECHOES, PACES, camera_choices, profile_choices
from signkeys.ui.widgets import Window, ask_text, button, complaining, fill_in, label, row, say

_SIGNER = ("profile", *PERSONAL)
_COMPUTER = ("camera", "theme", "large_text", "high_contrast", "overlay", "hotkey")
_THEMES = {Theme.SYSTEM: "As the desktop", Theme.LIGHT: "Light", Theme.DARK: "Dark"}


class SettingsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Settings", 38)
        self._link, self._voices = link, tuple[str, ...]()
        self._choices: dict[str, Callable[[], Mapping[Any, str]]] = {
            "camera": lambda: camera_choices(link.settings.camera),
            "profile": lambda: profile_choices(link),
            "pace": PACES.copy,
            "speech": ECHOES.copy,
            "theme": _THEMES.copy,
            "voice": lambda: (
                {"": "The system's own"} | {each: each for each in (*self._voices, link.settings.voice) if each}
            ),
        }
        self.controls: dict[str, QWidget] = {}
        self._whose, self._trouble, self.tabs = label(role="faint"), label(role="warning"), QTabWidget()
        self.tabs.setAccessibleName("Kinds of setting")
        titled = [name for name, field in Settings.model_fields.items() if field.title]
        typing = [name for name in titled if name not in (*_SIGNER, *_COMPUTER)]
        pages: dict[str, tuple[Sequence[str], list[QWidget]]] = {
            "Signer": (_SIGNER, [self._whose, button("Try the voice", partial(link.service.say, "Hello"))]),
            "Typing": (typing, []),
            "This computer": (_COMPUTER, [button("Network camera…", self._ask_for_stream)]),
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
        if name in self._choices:
            box = QComboBox(minimumContentsLength=22)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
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

    def _ask_for_stream(self) -> None:
        if address := ask_text(self, "The camera's address, starting with http or rtsp:"):
            self._change("camera", address.strip())

    def _show_settings(self) -> None:
        signer = self._link.settings.profile
        self._whose.setText(
            f"These are kept for {signer} alone." if signer else "These hold for anyone without their own."
        )
        for name, control in self.controls.items():
            value = getattr(self._link.settings, name)
            with QSignalBlocker(control):
                if isinstance(control, QComboBox):
                    control.clear()
                    for each, text in self._choices[name]().items():
                        control.addItem(text, str(each))
                    control.setCurrentIndex(control.findData(str(value)))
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
