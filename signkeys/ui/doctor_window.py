"""The check-up, and a typing test that needs no signing."""

import threading
from concurrent.futures import Future

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from signkeys.service import doctor
from signkeys.service.doctor import Finding, attempt
from signkeys.ui.link import ServiceLink
from signkeys.ui.tray import check_tray
from signkeys.ui.widgets import Window, button, label, row

SAMPLE = "SignKeys types: aZ 7@"
_ARRIVES_MS = 4000


class DoctorWindow(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Check-up")
        self._link, self.findings, self.verdict, self.field = link, label(), label(), QLineEdit()
        self.field.setAccessibleName("The typing test's field")
        self._report, self._running, self._obstacle = link.service.report(), list[Finding](), ""
        self._slow: Future[list[Finding]] | None = None
        self._poll, self._patience = QTimer(self, interval=300), QTimer(self, interval=_ARRIVES_MS, singleShot=True)
        self._poll.timeout.connect(self._show)
        self._patience.timeout.connect(self._judge)
        self.field.textChanged.connect(lambda text: self._judge() if text == SAMPLE else None)
        self.column.addWidget(self.findings, 1)
        self.column.addLayout(row(button("Test typing", self._test_typing), self.field))
        self.column.addWidget(self.verdict)
        self.column.addLayout(row(None, button("Check again", self._check), button("Close", self.close)))
        self.resize(640, 400)
        self._check()
        self._poll.start()

    def _check(self) -> None:
        if self._slow and not self._slow.done():
            return
        self._slow = slow = Future[list[Finding]]()
        checks = {"Models": doctor.check_models, "Speech": doctor.check_speech}
        threading.Thread(
            target=lambda: slow.set_result([attempt(*each) for each in checks.items()]), daemon=True
        ).start()
        self._quick = [
            attempt("Tray", check_tray),
            attempt("Settings", lambda: doctor.check_settings(self._link.config)),
        ]
        self._show()

    def _show(self) -> None:
        slow = self._slow.result() if self._slow and self._slow.done() else []
        if self._report.done():
            report, self._report = self._report.result(), self._link.service.report()
            self._running, self._obstacle = doctor.findings_in(report), report.keyboard_problem
        findings = [*self._running, *self._quick, *slow]
        lines = [f"{'✓' if each.good else '✗'}  {each.name}: {each.words}" for each in findings]
        self.findings.setText("\n\n".join(lines if slow else [*lines, "Checking the models and speech…"]))

    def _test_typing(self) -> None:
        self.field.clear()
        self.field.setFocus()
        self.verdict.setText("Typing…")
        self._patience.start()
        self._link.service.type_text(SAMPLE)

    def _judge(self) -> None:
        self._patience.stop()
        why = self._obstacle or "Keep this window in front, and try again."
        self.verdict.setText(
            "✓  Keystrokes arrive." if self.field.text() == SAMPLE else f"✗  They did not arrive. {why}"
        )
