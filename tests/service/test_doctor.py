import pytest

from signkeys.core.edits import State
from signkeys.service.doctor import Finding, check_speech, verdict_on
from signkeys.settings.model import Settings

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
