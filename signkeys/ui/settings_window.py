"""The settings window: one control for each titled field of `Settings`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QScrollArea, QWidget

from signkeys.service.status import Status
from signkeys.settings.file import config_file
from signkeys.settings.model import Settings
from signkeys.ui.link import ServiceLink
from signkeys.ui.menu import ECHOES, PACES, camera_choices, profile_choices
from signkeys.ui.widgets import Window, ask_text, button, complaining, label, row, say


class SettingsWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Settings")
        self._link, self._voices = link, tuple[str, ...]()
        self._choices: dict[str, Callable[[], Mapping[Any, str]]] = {
            "camera": lambda: camera_choices(link.settings.camera),
            "profile": lambda: profile_choices(link),
            "pace": PACES.copy,
            "speech": ECHOES.copy,
            "voice": lambda: (
                {"": "The system's own"} | {each: each for each in (*self._voices, link.settings.voice) if each}
            ),
        }
        self.controls: dict[str, QWidget] = {}
        form = QFormLayout(page := QWidget())
        for name, field in Settings.model_fields.items():
            if field.title:
                self.controls[name] = control = self._control(name, field.title)
                control.setAccessibleName(field.title)
                form.addRow("" if isinstance(control, QCheckBox) else field.title, control)
        area, self._trouble = QScrollArea(widgetResizable=True), label(role="warning")
        area.setAccessibleName("Settings")
        area.setWidget(page)
        self.column.addWidget(self._trouble)
        self.column.addWidget(area)
        self.column.addWidget(label(f"Changes apply at once. They are kept in {config_file()}."))
        others = (
            button("Network camera…", self._ask_for_stream),
            button("Try the voice", partial(link.service.say, "Hello")),
        )
        self.column.addLayout(row(*others, None, button("Close", self.close)))
        link.settings_changed.connect(self._show_settings)
        link.status_changed.connect(self._show_status)
        link.settings_changed.connect(self._follow_the_style)
        self._show_settings()
        self._show_status(link.status)
        link.service.say("")  # Which finds the voices.
        self._page, self._style = page, (False, False)
        self._fit()

    def _fit(self) -> None:
        self._style, wanted = (self._link.settings.large_text, self._link.settings.high_contrast), self._page.sizeHint()
        self.resize(wanted.width() + 70, min(wanted.height() + 150, self.screen().availableSize().height() - 60))

    def _follow_the_style(self) -> None:
        if self._style != (self._link.settings.large_text, self._link.settings.high_contrast):
            QTimer.singleShot(0, self, self._fit)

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
