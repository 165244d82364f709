"""`signkeys doctor`."""

import json
from collections.abc import Iterator
from contextlib import suppress

from signkeys.core.edits import State
from signkeys.core.errors import SignKeysError
from signkeys.service import doctor
from signkeys.service.bug_report import bug_report
from signkeys.service.control import Ask, ask
from signkeys.service.doctor import Finding, attempt
from signkeys.service.status import Report
from signkeys.settings.config import Config


def print_findings(source: str | None, report: bool) -> int:
    """Returns the exit status."""
    config, findings = Config(camera=source), list[Finding]()
    for finding in _findings(config, source is None):
        findings.append(finding)
        if not report:
            print(finding.line, flush=True)
    if report:
        print(bug_report(findings, config.settings), end="")
    return int(not all(each.good for each in findings))


def _findings(config: Config, ask_the_service: bool) -> Iterator[Finding]:
    report = None
    with suppress(SignKeysError):
        report = Report(*json.loads(ask(Ask.REPORT))) if ask_the_service else None
    if report and report.state != State.TYPING:
        yield Finding("State", True, ". ".join(doctor.verdict_on([], State(report.state))))
    yield from doctor.findings_in(report or doctor.own_report(config.settings))
    yield attempt("Models", doctor.check_models, vital=True)
    yield attempt("Tray", _check_tray)
    yield attempt("Speech", lambda: doctor.check_speech(config.settings))
    yield attempt("Settings", lambda: doctor.check_settings(config))
    yield attempt("Profile", lambda: doctor.check_profile(config.settings.profile))


def _check_tray() -> str:
    from signkeys.ui.display import start_qt

    start_qt()
    from signkeys.ui.tray import check_tray

    return check_tray()
