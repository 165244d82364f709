"""Works every window, in a process of its own that has a display.

Saves a screenshot of each page into a folder, in the looks that are named after that, or in all.
"""

import sys
import threading
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QScrollBar,
    QWidget,
)
from PySide6.QtWidgets import QAbstractSpinBox as SpinBox

from signkeys.core.edits import State, WindowKind
from signkeys.core.field import DOT
from signkeys.core.keys import Modifier
from signkeys.core.refusal import Refusal
from signkeys.core.signs import Command, Filling
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room
from signkeys.platform.current import SYSTEM
from signkeys.profiles.format import CALIBRATED, Result
from signkeys.profiles.harm import VITAL
from signkeys.profiles.picked import PickedWords
from signkeys.profiles.signer_config import SignerConfig
from signkeys.service.control import WindowRequest
from signkeys.service.events import Sighted
from signkeys.service.hints import TOO_DARK, unread_browser
from signkeys.service.machine import Machine
from signkeys.service.rate import too_slow
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.service.status import Status
from signkeys.settings.config import Config
from signkeys.synthetic.style import Style
from signkeys.text.emojis import emojis_named
from signkeys.text.pages import KEYS, MOVING, PAGES, Mode
from signkeys.text.suggestions import Suggestion
from signkeys.text.writer import Case
from signkeys.ui import sharing
from signkeys.ui.app import Windows
from signkeys.ui.camera_picker import AddressDialog
from signkeys.ui.display import start_qt
from signkeys.ui.link import ServiceLink
from signkeys.ui.manual_window import PAGES as MANUAL_PAGES
from signkeys.ui.overlay import Overlay
from signkeys.ui.strip import Strip
from tests.support.command import TOP
from tests.support.signing import sightings
from tests.support.word_signs import in_a_row, seen, word

LOOKS = {
    "light": {"theme": "light", "large_text": False, "high_contrast": False},
    "dark": {"theme": "dark", "large_text": False, "high_contrast": False},
    "large": {"theme": "light", "large_text": True, "high_contrast": True},
}


class ScriptedLink(ServiceLink):
    def _hear(self, event):
        """The camera's empty room would cut into what the windows are shown here."""
        if not isinstance(event, Sighted):
            super()._hear(event)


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
    return window


def press(window, name):
    buttons = window.findChildren(QAbstractButton)
    next(each for each in buttons if each.accessibleName() == name and each.isVisible()).click()


def agreeing(window, name):
    QTimer.singleShot(100, lambda: application.activeModalWidget().button(QMessageBox.StandardButton.Yes).click())
    press(window, name)


def settle():
    for _ in range(6):
        application.processEvents()
        time.sleep(0.01)


def shoot(window, name, scrolls=False):
    """In each look, this page names its controls and fits the screen with nothing out of sight."""
    for look in looks:
        config.change(**LOOKS[look])
        link.settings_changed.emit()
        link.status_changed.emit(link.status)
        settle()
        window.grab().save(str(folder / f"{name}-{look}.png"))
        if not window.screen().geometry().contains(window.frameGeometry()):
            failures.append(f"{name} leaves the screen in {look}")
        if sum(bar.isVisible() for bar in window.findChildren(QScrollBar)) > scrolls:
            failures.append(f"{name} scrolls in {look}")
    for control in window.findChildren(QWidget):
        inner = isinstance(control.parent(), QComboBox | SpinBox) or not control.isVisible()
        if isinstance(control, QAbstractButton | QComboBox | QLineEdit | SpinBox | QListWidget) and not inner:
            assert QAccessible.queryAccessibleInterface(control) and control.accessibleName(), (name, control)
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, (name, control)


def show(window, sightings):
    for sighting in sightings:
        window.see(*sighting)


def choosing_a_camera(welcome):
    press(welcome, "Network camera")
    dialog, before = welcome.findChild(AddressDialog), link.settings.camera
    dialog.address.setText(mistyped := before.replace("http", "htp"))
    press(dialog, "Connect")
    until(lambda: dialog.verdict.property("role") == "poor")
    shoot(dialog, "network-camera")
    assert (dialog.address.text(), link.settings.camera) == (mistyped, before)
    dialog.address.setText(url := LoopbackCamera(empty_room(7)).url)
    press(dialog, "Connect")
    until(lambda: welcome.cameras.box.currentData() == url == Config().settings.camera)


def importing(window):
    with (
        patch.object(QFileDialog, "getOpenFileName", lambda *_: (TOP / "tests/profiles/profile-format-3.signkeys", "")),
        patch.object(sharing, "inform") as told,
    ):
        press(window, "Import a profile")
    assert (Config().settings.profile, "is in use" in told.call_args[0][1]) == ("Zoë", True)
    config.change(profile="")


def first_start():
    welcome = opened("welcome")
    show(welcome, [each for each in sightings("b<2>") if each[1]])
    assert "sees your hand" in welcome.seen.text()
    shoot(welcome, "welcome-1")
    choosing_a_camera(welcome)
    importing(welcome)
    press(welcome, "Next")
    page, seen = welcome.lesson_page, sightings("<wake> how a<accept> we<delete-word> you<keys>q <enter> <wake> <1>")
    first = page.film.pixmap().toImage()
    until(lambda: page.film.pixmap().toImage() != first)
    show(welcome, seen[:230])
    shoot(welcome, "welcome-2")
    show(welcome, seen[230:])
    assert (page.sent.text()[:12], {each.text()[0] for each in page.ticks.values()}) == ("How are you?", {"✓"})
    until(lambda: not page.isVisible())
    shoot(welcome, "welcome-3")
    press(welcome, "Calibrate")
    until(lambda: list(windows.open_now) == ["calibrate"])


def calibrating():
    """This signer's T is a bent V, and they begin with the wrong letter."""
    wizard = opened("calibrate", "Ann")
    shoot(wizard, "calibrate")
    press(wizard, "More")
    shoot(wizard, "calibrate-more")
    press(wizard, "Start")
    show(wizard, sightings("y<3> "))
    assert (wizard.signing.prompt, wizard.signing.query.text()[:19]) == ("a", "That looked like Y.")
    shoot(wizard, "calibrate-letter")
    show(wizard, sightings("a<2> b<2> "))
    press(wizard, "Back")
    assert wizard.signing.prompt == "b"
    while wizard.page is wizard.signing:
        prompt = wizard.signing.prompt
        signing = (f"<{prompt}>" if prompt in tuple(Command) else prompt.replace("t", "<bent-v>")) + "<3> <4>"
        seen = sightings(signing if prompt in CALIBRATED else signing.replace("<3>", " <9>"), Style(25))
        for at, sighting in enumerate(seen):
            if wizard.page is wizard.signing and wizard.signing.prompt == prompt:
                wizard.see(*sighting)
            if prompt.startswith("the") and at == 150:
                shoot(wizard, "calibrate-phrase")
        assert wizard.page is not wizard.signing or wizard.signing.prompt != prompt or prompt in VITAL, prompt
    until(lambda: wizard.page is wizard.outcome)
    shoot(wizard, "calibrated")
    assert wizard.outcome.verdict.text() == "Saved for Ann", wizard.outcome.summary.text()
    assert wizard.outcome.alphabet.tiles["t"].accessibleName() == "T reads well"
    assert wizard.outcome.commands.text().count("✓") == 2
    wizard.close()
    until(lambda: link.status.profile and link.status.profile.name == "Ann")


def practising():
    practice, before = opened("practise"), link.profiles.load("Ann")
    for wrong in (False, True):
        phrase = practice.attempt.phrase
        show(
            practice,
            sightings((phrase[:2] + "w" + phrase[3:-1] if wrong else phrase).replace("t", "<bent-v>") + " <6>"),
        )
        assert ("was read as W" in practice.score.text() and "was missed" in practice.score.text()) == wrong, (
            practice.score.text()
        )
        press(practice, "Finish" if wrong else "Next phrase")
    until(lambda: not practice.learning.working)
    assert "has learned" in practice.news.text()
    assert [each.right == 1 for each in link.profiles.load("Ann").results] == [True, False]
    days = (date(2027, 1, 1) + timedelta(at * 2) for at in range(9))
    practice.progress.show_results(
        [Result(day=day, words_a_minute=9 + at * 1.5, right=0.8 + at % 5 / 25) for at, day in enumerate(days)]
    )
    shoot(practice, "practice")
    press(practice, "More")
    shoot(practice, "practice-more")
    after = link.profiles.load("Ann")
    assert len(after.spellings) == len(before.spellings) + 2 == 7
    assert after.previous.model_dump_json() == before.learned.model_dump_json() != after.learned.model_dump_json()

    practice.phrase.textEdited.emit("my secret")
    show(practice, sightings("my secre<bent-v> <3>"))
    assert "No letter went wrong" in practice.score.text(), practice.score.text()
    assert service.change_state(Cause.TOGGLED).result() == State.TYPING
    until(lambda: "work this window" in practice.trouble.text())
    shoot(practice, "practice-by-sign")
    press(practice, "Next phrase")
    until(lambda: link.status.state is State.STANDBY)
    practice.close()
    assert link.profiles.load("Ann").model_dump_json() == after.model_dump_json()


def teaching():
    teacher = opened("teach")
    teacher.text.setText("<b>thanks</b> & bye")
    press(teacher, "Record")
    show(teacher, seen(np.concatenate([in_a_row(word("apart", seed)) for seed in (1, 2, 3)])))
    assert teacher.doing.text() == "Saved, with 3 takes", teacher.doing.text()
    show(teacher, seen(in_a_row(word("circle"))))
    assert (teacher.doing.text(), "left out" in teacher.warnings.text()) == ("Saved, with 3 takes", True)
    shoot(teacher, "teach")
    teacher.close()
    words = opened("words")
    until(words.list.count)
    assert words.list.item(0).text() == "<b>thanks</b> & bye"
    shoot(words, "words")
    words.take.setCurrentIndex(2)
    agreeing(words, "Remove this take")
    until(lambda: words.take.count() == 3)
    assert len(link.profiles.load("Ann").words[0].takes) == 2
    words.close()

    teacher = opened("teach", "Ann", "ctrl+s", True)
    press(teacher, "Record")
    show(teacher, seen(np.concatenate([in_a_row(word("circle", seed)) for seed in (1, 2, 3)])))
    teacher.close()
    assert link.profiles.load("Ann").words[-1].title == "[ctrl+s]"

    PickedWords().add(["tomorrow", "zebra"])
    own = opened("own-words", "", "Zoë")
    press(own, "Add")
    own.text.setText("<i>be</i> right back")
    own.short.setText("BRB")
    press(own, "Add")
    assert [own.list.item(at).text() for at in range(2)] == ["brb  →  <i>be</i> right back", "Zoë"]
    shoot(own, "own-words")
    own.picked.setCurrentRow(0)
    press(own, "Forget")
    assert PickedWords().words == ("zebra",)
    agreeing(own, "Forget all")
    assert (PickedWords().words, own.picked.count()) == ((), 0)
    own.close()


def the_rest():
    doctor = opened("doctor")
    press(doctor, "Test typing")
    until(lambda: "arrive" in doctor.verdict.text())
    assert doctor.verdict.text().startswith("✓"), doctor.field.text()
    until(lambda: any("Models" in line.text() for line in doctor.lines))
    assert (doctor.headline.text(), doctor.lines[0].text()[:7]) == ("SignKeys is on standby", "✗  Tray")
    press(doctor, "Copy a bug report")
    until(lambda: "copied" in doctor.verdict.text())
    assert "640 × 480" in (report := application.clipboard().text()) and "Ann" not in report
    shoot(doctor, "check-up")
    doctor.close()

    chart = opened("chart")
    for tab, name in enumerate(("m", "/", "ll", "accept")):
        chart.tabs.setCurrentIndex(tab)
        chart.cards[name].click()
        shoot(chart, f"chart-{tab}")
    chart.tabs.setCurrentIndex(4)
    for at, page in enumerate(PAGES):
        chart.keys.pages.setCurrentIndex(at)
        assert chart.keys.grid.captions.keys() == page.entries.keys()
        if at in (0, 2):
            shoot(chart, f"chart-keys-{at}")
    chart.tabs.setCurrentIndex(0)
    chart.cards["j"].click()
    first = chart.views[0].pixmap().toImage()
    until(lambda: chart.views[0].pixmap().toImage() != first)
    chart.close()

    for name in ("menu", "profiles"):
        shoot(window := opened(name), name)
        press(window, "More")
        shoot(window, f"{name}-more")
        window.close()

    manual = opened("manual", "", "caregiver.md#uninstalling")
    assert manual.text.verticalScrollBar().value() > 0
    for at, page in enumerate(MANUAL_PAGES):
        manual.tabs.setCurrentIndex(at)
        shoot(manual, f"manual-{page}", scrolls=True)
    manual.close()

    settings = opened("settings")
    assert [settings.controls[each].isEnabled() for each in ("steady_hold_s", "voice", "pace")] == [False, False, True]
    settings.at_login.click()
    assert SYSTEM.starts_at_login()
    settings.controls["standby_after_s"].setValue(90)
    settings.controls["space_on_pause"].click()
    assert (Config().settings.standby_after_s, Config().settings.space_on_pause) == (90, False)
    assert link.profiles.load("Ann").settings == {"space_on_pause": True}
    for tab in range(settings.tabs.count()):
        settings.tabs.setCurrentIndex(tab)
        shoot(settings, f"settings-{tab}")
    settings.close()


def stepping_aside(overlay):
    panel = opened("menu")
    panel.move(overlay.pos() - QPoint(panel.width() // 2, 0))
    settle()
    link.status_changed.emit(link.status)
    assert overlay.isVisible() and not overlay.geometry().intersects(panel.frameGeometry())
    panel.showMaximized()
    until(lambda: panel.width() > 1300)
    link.status_changed.emit(link.status)
    assert not overlay.isVisible()
    panel.close()


def floating():
    strip, overlay, picture = Strip(link), Overlay(link, windows.menu), next(empty_room(1))
    settle()
    stepping_aside(overlay)
    signing = partial(Status, State.TYPING, True, picture=picture, signing=True)
    following = tuple(Suggestion(each, follows=True) for each in ("to", "a", "<b>something</b> very long indeed"))
    for name, status in {
        "word": signing(
            word="Tom", unsent="o", forming="o", suggestions=(Suggestion("Tomorrow"), Suggestion("Tomato"))
        ),
        "next": signing(word="want", unsent=" ", filling=Filling(Command.ACCEPT, 0.6), suggestions=following),
        "offer": signing(word="do", unsent=" ", offer="not", suggestions=following),
        "long": signing(word="call", unsent=" me when the plumber has finished with the upstairs bathroom " * 2),
        "keys": signing(word="Hi", page=KEYS, forming="c"),
        "selecting": signing(page=MOVING, modes=(Mode.MOVING, Mode.SELECTING), filling=Filling("w", 0.4)),
        "modifiers": signing(modifiers=(Modifier.CTRL, Modifier.SHIFT), forming="t"),
        "emoji": signing(modes=(Mode.EMOJI,), unsent="th", suggestions=emojis_named("th")),
        "locked": signing(modes=(Mode.NUMBERS,), locked=(Mode.NUMBERS,), word="555"),
        "private": signing(modes=(Mode.PRIVATE,), word=DOT * 6),
        "dropped": signing(hint=Refusal.MOVED, dropped="<b>tomorrow"),
        "unread": signing(hint=unread_browser("Chromium"), unsent="bear "),
        "declined": signing(hint=Refusal.CHANGED, case=Case.SMALL),
    }.items():
        link.status = status
        shoot(strip, f"strip-{name}")
        assert strip.isVisible() and overlay.width() < 200, name
    for name, status in {
        **{f"page-{at}": signing(page=page, hesitates=True, forming="d") for at, page in enumerate(PAGES)},
        "typing": signing(speaking=True),
        "standby": Status(State.STANDBY, True, picture=picture, filling=Filling(Command.WAKE, 0.5)),
        "dark": signing(hint=TOO_DARK, poor_view=True),
        "slow": signing(problem=too_slow(6)),
        "problem": Status(
            problem="The camera stopped sending pictures. Check its plug.", stopped=True, notices=("line 3: <i>",)
        ),
    }.items():
        link.status = status
        shoot(overlay, f"overlay-{name}")
        assert (overlay.width() < 200) == (name in ("typing", "standby")), name


if __name__ == "__main__":
    folder, looks, application, failures = Path(sys.argv[1]), sys.argv[2:] or LOOKS, start_qt(), []
    sys.excepthook = lambda *failure: (failures.append(failure), sys.__excepthook__(*failure))
    config = SignerConfig(camera=LoopbackCamera(empty_room(7)).url)
    service = Service(config, Machine())
    link = ScriptedLink(service, config)
    windows = Windows(application, link)
    threading.Thread(target=service.run, daemon=True).start()
    until(lambda: link.status.ready)
    for part in (first_start, calibrating, practising, teaching, the_rest):
        part()
    service.stop().result()
    time.sleep(0.5)
    floating()
    print(failures or "all well")
