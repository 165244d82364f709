import pytest

from signkeys.core.edits import State
from signkeys.service.doctor import Finding, check_speech, verdict_on
from signkeys.service.log import Stage, log_failure
from signkeys.settings.model import Settings
from tests.support.command import TOP, signkeys

CAMERA, TRAY = Finding("Camera", False, "", stops_typing=True), Finding("Tray", False, "")


@pytest.mark.parametrize(
    ("findings", "state", "headline"),
    [
        ([TRAY, CAMERA], State.STANDBY, "Nothing can be typed: camera"),
        ([TRAY, CAMERA], State.OFF, "SignKeys is off"),
        ([TRAY], State.STANDBY, "SignKeys is on standby"),
        ([TRAY], State.TYPING, "It types, but look at: tray"),
        ([], State.TYPING, "All is well"),
    ],
)
def test_the_check_up_leads_with_what_stops_typing(findings, state, headline):
    assert verdict_on(findings, state)[0] == headline


def test_speech_that_is_off_needs_no_attention():
    assert check_speech(Settings()) == "It is switched off."


@pytest.mark.slow
@pytest.mark.parametrize(
    "camera", ["Zebedee's phone", "./Zebedee/a b.mp4", "http://zebedee:zebedee@127.0.0.1:9/zebedee"]
)
def test_a_bug_report_has_what_it_needs_and_no_name(home, log, camera):
    (home / "config.yaml").write_text("profile: Zebedee\nvoice: Zebedee\npace: steady\nzebedee: zebedee\n")
    try:
        raise KeyError("Zebedee")
    except KeyError as error:
        log_failure(Stage.TYPING, error)
    report = signkeys("doctor", "--report", "--source", camera).stdout
    assert not [each for each in ("zebedee", "127.0.0.1", str(home), str(TOP)) if each.lower() in report.lower()]
    needed = ("onnxruntime 1.", "Python 3.", "FAIL  Camera", "ok    Models", "FAIL  Profile", " ms (", "pace: steady")
    assert [each for each in (*needed, "Typing failed with KeyError at test_doctor.py:") if each not in report] == []
