"""Works every window, in a process of its own that has a display. Saves a screenshot of each into a folder."""

import sys
import threading
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QListWidget, QWidget
from PySide6.QtWidgets import QAbstractSpinBox as SpinBox

from signkeys.core.edits import State
from signkeys.core.field import DOT, Refusal
from signkeys.engine.command_check import Trial
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room
from signkeys.service.control import WindowKind, WindowRequest
from signkeys.service.machine import Machine
from signkeys.service.rate import too_slow
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.service.status import Status
from signkeys.settings.config import Config
from signkeys.text.composer import Case
from signkeys.text.pages import FIRST_PAGE, Mode
from signkeys.ui.app import Windows
from signkeys.ui.display import start_qt
from signkeys.ui.link import ServiceLink
from signkeys.ui.overlay import Overlay
from tests.support.signing import sightings
from tests.support.word_signs import in_a_row, seen, word


def until(condition):
    end_s = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < end_s
        application.processEvents()
        time.sleep(0.01)


def opened(name, *details):
    windows.open(WindowRequest(WindowKind(name), *details))
    window = windows.open_now[name]
    until(window.isActiveWindow)
    for control in window.findChildren(QWidget):
        inner = isinstance(control.parent(), QComboBox | SpinBox) or not control.isVisible()
        if isinstance(control, QAbstractButton | QComboBox | QLineEdit | SpinBox | QListWidget) and not inner:
            assert QAccessible.queryAccessibleInterface(control) and control.accessibleName(), (name, control)
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus or control.autoExclusive(), (name, control)
    return window


def press(window, name):
    next(each for each in window.findChildren(QAbstractButton) if each.accessibleName() == name).click()


def shoot(window, name, close=True):
    application.processEvents()
    window.grab().save(str(folder / f"{name}.png"))
    if close:
        window.close()


def show(window, sightings):
    for sighting in sightings:
        window.see(*sighting)


if __name__ == "__main__":
    folder, application, failures = Path(sys.argv[1]), start_qt(), []
    sys.excepthook = lambda *failure: (failures.append(failure), sys.__excepthook__(*failure))
    config = Config(camera=LoopbackCamera(empty_room(7)).url)
    service = Service(config, Machine())
    link = ServiceLink(service, config)
    windows = Windows(application, link)
    threading.Thread(target=service.run, daemon=True).start()

    until(lambda: link.status.ready)
    shoot(opened("menu"), "menu")

    doctor = opened("doctor")
    press(doctor, "Test typing")
    until(lambda: "arrive" in doctor.verdict.text())
    assert doctor.verdict.text().startswith("✓"), doctor.field.text()
    until(lambda: "Models" in doctor.findings.text())
    shoot(doctor, "check-up")

    wizard = opened("calibrate", "Ann")
    record = next(each for each in wizard.findChildren(QComboBox) if each.accessibleName() == "Record")
    record.setCurrentIndex(record.findData("commands"))
    press(wizard, "Start")
    commands = ["backspace", "delete-word", "enter", "capital", "accept", "keys", "wake"]
    show(wizard, sightings("".join(f"<{each}><1.5>" for each in commands * 2) + " <wake><1> <backspace><1> <wake><1> "))
    assert "100% after, on 7 takes" in wizard.summary.text(), wizard.summary.text()
    assert wizard.check.results == dict.fromkeys(Trial, True)
    shoot(wizard, "calibrated")

    teacher = opened("teach")
    teacher.text.setText("<b>thanks</b> & bye")
    press(teacher, "Record")
    show(teacher, seen(np.concatenate([in_a_row(word("apart", seed)) for seed in (1, 2, 3)])))
    assert teacher.doing.text() == "Saved, with 3 takes", teacher.doing.text()
    shoot(teacher, "teach")
    words = opened("words")
    until(words.list.count)
    assert words.list.item(0).text() == "<b>thanks</b> & bye"
    shoot(words, "words")

    practice = opened("practise")
    show(practice, sightings("hallo world <3>"))
    assert "words a minute. E was read as A" in practice.score.text(), practice.score.text()
    assert service.change_state(Cause.TOGGLED).result() == State.STANDBY
    shoot(practice, "practice")
    for name in ("chart", "profiles"):
        shoot(opened(name), name)

    settings = opened("settings")
    for name in ("large_text", "high_contrast"):
        settings.controls[name].click()
    settings.controls["standby_after_s"].setValue(90)
    assert (Config().settings.large_text, Config().settings.standby_after_s, Config().settings.profile) == (
        True,
        90,
        "Ann",
    )
    until(lambda: settings.font().pointSize() > 12 and settings.width() > 700)
    shoot(settings, "settings")

    service.stop().result()
    time.sleep(0.5)
    overlay, picture = Overlay(link), next(empty_room(1))
    application.processEvents()
    for name, status in {
        "legend": Status(State.TYPING, True, picture=picture, page=FIRST_PAGE, word="Hello", forming="keys"),
        "word": Status(
            State.TYPING, True, word="Tom", unsent="o", forming="o", suggestions=("Tomorrow", "Tomato"), speaking=True
        ),
        "space": Status(State.TYPING, True, word="Hello", unsent=" "),
        "private": Status(State.TYPING, True, modes=(Mode.PRIVATE,), word=DOT * 6),
        "declined": Status(State.TYPING, True, picture=picture, hint=Refusal.CHANGED, case=Case.SMALL),
        "slow": Status(State.TYPING, True, problem=too_slow(6), picture=picture, word="Hello"),
        "problem": Status(
            problem="The camera stopped sending pictures. Check its plug.", stopped=True, notices=("line 3: <i>",)
        ),
    }.items():
        link.config.change(large_text=name == "word", high_contrast=name == "word")
        link.settings_changed.emit()
        link.status_changed.emit(status)
        shoot(overlay, f"overlay-{name}", close=False)
    print(failures or "all well")
