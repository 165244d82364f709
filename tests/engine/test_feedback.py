"""What the strip and the first start's lesson are told, from synthetic hands."""

import pytest

from signkeys.core.edits import State
from signkeys.core.signs import Command
from signkeys.engine.engine import Engine
from signkeys.engine.lesson import Lesson, Task
from signkeys.profiles.fitted import FittedProfile
from signkeys.service.status import Status, with_signing
from signkeys.settings.model import Settings
from signkeys.synthetic.style import Style
from signkeys.text.pages import Mode
from tests.support.composing import signs_in
from tests.support.jobs import MESSAGE
from tests.support.machine import ROOM
from tests.support.signing import Form, play, sightings, typed


def shown(signing):
    engine = Engine(Form(), Settings(), awake=True)
    for sighting in sightings(signing):
        engine.step(*sighting)
        yield with_signing(Status(State.TYPING), engine, ROOM[0])


def test_a_message_takes_few_signs():
    assert len(signs_in(MESSAGE)) == 23
    texts = [typed(MESSAGE, Style(40), seed=seed, awake=False) for seed in range(5)]
    assert texts.count("Hi Anna, see you at 7?\n") >= 4


@pytest.mark.parametrize(("signing", "opens"), [("hi<keys>cyou", False), ("hi<keys><2>", True), ("hi<keys> <2>", True)])
def test_the_keys_page_opens_only_for_a_signer_who_hesitates(signing, opens):
    assert any(each.hesitates for each in shown(signing)) == opens


def test_a_hold_fills_up_and_is_gone_once_it_has_acted():
    fillings = [each.filling for each in shown("hi<enter><0.5>")]
    shares = [each.share for each in fillings if each and each.name is Command.ENTER]
    assert (shares == sorted(shares), shares[0] < 0.6, shares[-1] > 0.9, fillings[-1]) == (True, True, True, None)


def test_no_hold_gives_a_private_letter_away():
    statuses = [each for each in shown("<keys><capital><capital>b<keys>[7a]<backspace>") if each.private]
    assert {each.filling.name for each in statuses if each.filling} == {Command.KEYS, Command.BACKSPACE}


@pytest.mark.parametrize(("signing", "text"), [("[lr] <1>", ""), (" <1>hello ", "Hello")])
def test_spelling_ends_the_moving_mode_and_steps_do_not(signing, text):
    form, engine = play(sightings("<keys>[3o]" + signing, Style(40)))
    assert (form.texts[0].strip(), Mode.MOVING in engine.composition.modes) == (text, not text)


def taught(signing):
    lesson, tasks = Lesson(Settings(), FittedProfile()), []
    for sighting in sightings(signing, Style(12)):
        tasks.append(lesson.task)
        lesson.see(*sighting)
    return lesson, list(dict.fromkeys(tasks))


def test_the_lesson_goes_step_by_step_to_a_sent_message():
    lesson, tasks = taught("<wake> how a<accept> we<delete-word> you<keys>q <enter> <wake> <1>")
    assert (tasks, lesson.sent, lesson.draft) == ([*Task, None], ["How are you?"], "")


def test_sleeping_too_soon_asks_for_waking_and_escape_skips_the_lesson():
    lesson = taught("<wake> hi <wake> <1>")[0]
    assert (lesson.task, Task.SLEEP in lesson.done, lesson.skipped) == (Task.WAKE, False, False)
    assert taught("<wake> <keys>y <1>")[0].skipped


@pytest.mark.parametrize("slip", ["worlf", "wrold", "wolrd"])
def test_a_slip_is_mended_to_a_word_before_a_digit_is_offered(slip):
    assert typed(f"the {slip} <1><accept>", Style(20)) == "The world"
