"""The check-up, and a typing test that needs no signing."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from signkeys.service import doctor
from signkeys.service.bug_report import bug_report
from signkeys.service.doctor import Finding, attempt
from signkeys.ui.background import Background
from signkeys.ui.link import ServiceLink
from signkeys.ui.tray import check_tray
from signkeys.ui.widgets import Window, button, fill_in, label, recast, row, say, stack

SAMPLE = "SignKeys types: aZ 7@"
_ARRIVES_MS = 4000


class DoctorWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Check-up", 44)
        self._link, self.headline, self.verdict, self.field = link, label(role="title"), label(), QLineEdit()
        self.field.setAccessibleName("The typing test's field")
        self.lines, self._list, self._remedy = list[QLabel](), stack(), label(role="card")
        self._list.setSpacing(2)
        self._report, self._running, self._obstacle = link.service.report(), list[Finding](), ""
        self._slow, self._checking = list[Finding](), Background[list[Finding]](self, self._checked)
        self._poll, self._patience = QTimer(self, interval=300), QTimer(self, interval=_ARRIVES_MS, singleShot=True)
        self._poll.timeout.connect(self._show)
        self._patience.timeout.connect(self._judge)
        self.field.textChanged.connect(lambda text: self._judge() if text == SAMPLE else None)
        fill_in(
            self.column,
            self.headline,
            self._remedy,
            self._list,
            row(button("Test typing", self._test_typing), self.field),
        )
        fill_in(self.column, self.verdict, None)
        self._findings, self._reporting = list[Finding](), Background[str](self, self._reported)
        fill_in(self.footer, button("Copy a bug report", self._write_a_report), None)
        fill_in(self.footer, button("Check again", self._check), button("Close", self.close, primary=True))
        say(self.verdict, "")
        self._check()
        self._poll.start()

    def _check(self) -> None:
        if self._checking.working:
            return
        settings = self._link.settings
        self._checking.start(
            lambda: [
                attempt("Models", doctor.check_models, vital=True),
                attempt("Speech", partial(doctor.check_speech, settings)),
                attempt("Profile", partial(doctor.check_profile, settings.profile)),
            ]
        )
        self._quick = [
            attempt("Tray", check_tray),
            attempt("Settings", lambda: doctor.check_settings(self._link.config)),
        ]
        self._show()

    def _checked(self, findings: list[Finding]) -> None:
        self._slow = findings

    def _show(self) -> None:
        if self._report.done():
            report, self._report = self._report.result(), self._link.service.report()
            self._running, self._obstacle = doctor.findings_in(report), report.keyboard_problem
        self._findings = findings = sorted(
            [*self._running, *self._quick, *self._slow], key=lambda each: (each.good, not each.stops_typing)
        )
        headline, remedy = doctor.verdict_on(findings, self._link.status.state)
        unsure = self._checking.working and not remedy and all(each.good for each in findings)
        self.headline.setText("Checking…" if unsure else headline)
        say(self._remedy, remedy)
        while len(self.lines) < len(findings):
            self.lines.append(label())
            self._list.addWidget(self.lines[-1])
        for line, finding in zip_longest(self.lines, findings):
            say(line, f"{'✓' if finding.good else '✗'}  {finding.name}: {finding.words}" if finding else "")
            recast(line, "faint" if not finding or finding.good else "poor" if finding.stops_typing else "fair")

    def _write_a_report(self) -> None:
        if not self._reporting.working:
            self._tell("Timing SignKeys…", "card")
            self._checking.finish()
            self._show()
            self._reporting.start(partial(bug_report, self._findings, self._link.settings))

    def _reported(self, report: str) -> None:
        QApplication.clipboard().setText(report)
        self._tell("✓  The report is copied. Paste it into your message. It holds no picture, text or name.", "good")

    def _test_typing(self) -> None:
        self.field.clear()
        self.field.setFocus()
        self._tell("Typing…", "card")
        self._patience.start()
        self._link.service.type_text(SAMPLE)

    def _judge(self) -> None:
        self._patience.stop()
        if self.field.text() == SAMPLE:
            self._tell("✓  Keystrokes arrive.", "good")
        else:
            self._tell(
                f"✗  They did not arrive. {self._obstacle or 'Keep this window in front, and try again.'}", "poor"
            )

    def _tell(self, words: str, role: str) -> None:
        say(self.verdict, words)
        recast(self.verdict, role)
