from functools import partial

import pytest

from signkeys.core.edits import State
from signkeys.service.events import Sighted
from signkeys.service.states import CHOSEN, Cause, after
from signkeys.text.pages import OUR_WINDOWS
from tests.support.machine import ROOM, holding


@pytest.mark.parametrize("state", State)
def test_only_the_user_starts_the_typing_or_ends_being_off(state):
    starts = {cause for cause in Cause if after(state, cause) is State.TYPING is not state}
    ends_off = {cause for cause in Cause if after(State.OFF, cause) is not State.OFF}
    assert starts <= {Cause.CHOSE_TYPING, Cause.TOGGLED, Cause.SIGNED_WAKE}
    assert ends_off <= {*CHOSEN.values(), Cause.TOGGLED, Cause.DIVERTED}
    assert [after(state, cause) for cause in CHOSEN.values()] == list(CHOSEN)


def test_two_quick_toggles_each_answer_with_their_own_state(rig):
    answers = [rig.service.change_state(Cause.TOGGLED) for _ in range(4)]
    rig.turn()
    assert [each.result(0) for each in answers] == [State.STANDBY, State.TYPING] * 2


def test_the_wake_sign_changes_the_state_and_so_does_stopping(rig):
    rig.config.change(standby_after_s=5)
    assert rig.until(lambda: rig.status.state is State.STANDBY, 6)
    rig.camera.pictures = holding("wide-l")
    assert rig.until(lambda: rig.status.state is State.TYPING)


def test_a_locked_screen_means_standby(rig):
    rig.locked = True
    assert rig.until(lambda: rig.status.state is State.STANDBY, 0.6)
    assert rig.answer(rig.service.change_state(Cause.TOGGLED)) is State.STANDBY
    assert ("locked" in rig.status.hint, rig.status.picture) == (True, None)


def test_a_diverted_hand_is_announced_and_types_nothing_and_off_returns_after_it(rig):
    rig.service.change_state(Cause.CHOSE_OFF)
    for request in (partial(rig.service.divert, True), rig.service.end_diversion, partial(rig.service.divert, False)):
        request()
    rig.camera.pictures = holding("b")
    assert not rig.until(lambda: rig.keyboard.text, 2)
    assert any(isinstance(event, Sighted) and event.scores for event in rig.events)
    rig.answer(rig.service.end_diversion())
    assert (rig.status.state, rig.camera.open) == (State.OFF, False)


def test_the_wake_sign_takes_a_diverted_hand_back_unless_it_is_being_recorded(rig):
    rig.service.divert(False)
    rig.service.focus_on_our_control(True)
    rig.service.heed_the_wake_sign(False)
    rig.camera.pictures = holding("wide-l")
    assert not rig.until(lambda: rig.status.state is State.TYPING, 2)
    rig.service.heed_the_wake_sign(True)
    assert not rig.until(lambda: rig.status.state is State.TYPING, 2), "it was still held from before"
    rig.camera.pictures = ROOM
    rig.until(bool, 1.5)
    rig.camera.pictures = holding("wide-l")
    assert rig.until(lambda: rig.status.page is OUR_WINDOWS)

    rig.events.clear()
    rig.camera.pictures = holding("b")
    assert rig.until(lambda: rig.keyboard.text == " ")
    assert not any(isinstance(event, Sighted) for event in rig.events)
    rig.service.divert(False)
    assert not rig.until(lambda: any(isinstance(event, Sighted) and event.scores for event in rig.events), 1.5)
    rig.camera.pictures = holding("y")
    assert rig.until(lambda: any(isinstance(event, Sighted) and event.scores for event in rig.events))


@pytest.mark.parametrize(
    ("before", "meanwhile", "during", "afterwards"),
    [
        (Cause.CHOSE_STANDBY, Cause.CHOSE_OFF, State.OFF, State.OFF),
        (Cause.CHOSE_OFF, Cause.CHOSE_STANDBY, State.STANDBY, State.STANDBY),
        (Cause.CHOSE_LEND, None, State.LENT, State.LENT),
    ],
)
def test_a_window_that_watches_the_hand_undoes_no_choice(rig, before, meanwhile, during, afterwards):
    rig.service.change_state(before)
    rig.service.divert(False)
    if meanwhile:
        rig.service.change_state(meanwhile)
    rig.answer(rig.service.take_the_hand())
    assert (rig.status.state, rig.camera.open) == (during, during is State.STANDBY)
    rig.answer(rig.service.end_diversion())
    assert rig.status.state is afterwards


def test_typing_outlasts_a_window_that_was_opened_from_off(rig):
    rig.service.change_state(Cause.CHOSE_OFF)
    rig.service.divert(False)
    rig.service.change_state(Cause.CHOSE_TYPING)
    rig.answer(rig.service.end_diversion())
    assert rig.status.state is State.TYPING
