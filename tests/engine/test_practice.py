import pytest

from signkeys.core.marks import Mark
from signkeys.core.scores import LETTERS
from signkeys.engine.phrases import FOR_CALIBRATING, FOR_PRACTICE, next_phrase
from signkeys.engine.practice import PracticeAttempt
from signkeys.profiles.fitted import fit_profile
from signkeys.settings.model import Settings
from signkeys.synthetic.style import Style
from tests.support.signing import sightings


def attempted(phrase, seen):
    attempt = PracticeAttempt(phrase, Settings(), fit_profile(None))
    for sighting in seen:
        attempt.see(*sighting)
    return attempt


def test_practice_gives_the_speed_and_marks_each_slip():
    attempt = attempted("Hello  world", sightings("hallo<flat>orlds<4>", Style(20)))
    slips = [mark for mark in attempt.marks() if not mark.right]
    assert (attempt.finished, slips) == (True, [Mark("e", "a"), Mark("w", ""), Mark("", "s")])
    assert attempt.words_a_minute == pytest.approx(20, abs=3)


def test_letters_are_missing_only_once_the_attempt_is_over():
    attempt = attempted("bad day", sightings("bad<1>", Style(20))[:-20])
    assert attempt.unsent and all(mark.right for mark in attempt.marks())
    assert attempt.text + attempt.unsent.lower() == "bad"
    attempt.finish()
    assert [mark.read for mark in attempt.marks()] == [*"bad", "", "", "", ""]


def test_the_phrases_of_a_calibration_hold_every_letter_twice():
    assert min(sum(letter in each for each in FOR_CALIBRATING) for letter in LETTERS) == 2
    assert {"j", "z"} <= set("".join(FOR_CALIBRATING))


@pytest.mark.parametrize("weak", [*LETTERS, "j", "z"])
def test_the_next_phrases_hold_the_weak_letter_and_differ(weak):
    marks, lately = dict.fromkeys([*LETTERS, "j", "z"], "++++") | {weak: "+--"}, []
    for _ in range(3):
        lately.append(next_phrase(marks, lately))
    assert all(weak in each for each in lately) and len(set(lately) & set(FOR_PRACTICE)) == 3
