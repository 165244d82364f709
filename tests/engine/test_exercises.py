import pytest

from signkeys.core.signs import Command
from signkeys.engine.command_check import CommandCheck, Trial
from signkeys.engine.practice import PracticeAttempt
from signkeys.profiles.fitted import fit_profile
from signkeys.settings.model import Settings
from signkeys.synthetic.style import Style
from tests.support.signing import sightings


def test_the_check_names_the_command_that_failed():
    check = CommandCheck(Settings(), fit_profile(None))
    for sighting in sightings("<wake><0.5> a<16> <wake><0.5> "):
        check.see(*sighting)
    assert check.results == {Trial.WAKE: True, Trial.BACKSPACE: False, Trial.SLEEP: True}
    assert check.failed() == [Command.BACKSPACE]


def test_practice_gives_the_speed_and_the_slips():
    attempt = PracticeAttempt("Hello  world", Settings(), fit_profile(None))
    for sighting in sightings("hallo<flat>worlds<4>", Style(20)):
        attempt.see(*sighting)
    assert (attempt.finished, attempt.slips()) == (True, ["E was read as A", "S was extra"])
    assert attempt.words_a_minute == pytest.approx(20, abs=3)


def test_practice_shows_a_letter_that_waits_and_finishing_settles_it():
    attempt = PracticeAttempt("bad day", Settings(), fit_profile(None))
    for sighting in sightings("bad<1>", Style(20))[:-20]:
        attempt.see(*sighting)
    assert (attempt.text, attempt.unsent) == ("Ba", "d")
    attempt.finish()
    assert (attempt.text, attempt.unsent) == ("Bad", "")
