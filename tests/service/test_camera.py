"""What the service does when the camera fails, or is wanted by another program."""

from contextlib import closing

import cv2
import pytest

from signkeys.core.edits import State
from signkeys.core.errors import SignKeysError
from signkeys.service.doctor import findings_in
from signkeys.service.hints import CUT_OFF, TOO_DARK
from signkeys.service.rate import too_slow
from signkeys.service.states import Cause
from tests.support.machine import ROOM, Rig, holding


def recovers_on_standby(rig):
    working = rig.until(lambda: rig.status.picture is not None and not rig.status.problem, 10)
    return working and rig.status.state is State.STANDBY


def test_a_camera_that_is_busy_at_the_start():
    with closing(Rig(awake=True)) as rig:
        rig.camera.fault = SignKeysError("It is busy.")
        assert rig.until(lambda: rig.status.problem == "It is busy.")
        rig.camera.fault = None
        assert recovers_on_standby(rig)


def test_a_bad_start_ends_a_service_that_must_start_and_a_later_fault_does_not():
    for fault in ("camera", "keyboard"):
        with closing(Rig(must_start=True)) as rig, pytest.raises(SignKeysError, match=fault):
            rig.camera.fault, rig.keyboard.problem = SignKeysError(fault) if fault == "camera" else None, fault
            rig.turn()
    with closing(Rig(must_start=True)) as rig:
        rig.turn()
        rig.camera.fault = SignKeysError("It is gone.")
        assert rig.until(lambda: rig.status.problem == "It is gone.")


def test_a_camera_that_is_unplugged_and_comes_back_at_another_size(rig):
    rig.camera.fault = SignKeysError("Check its plug.")
    assert rig.until(lambda: rig.status.problem and rig.status.picture is None)
    rig.camera.fault, rig.camera.pictures = None, [cv2.resize(each, (960, 540)) for each in holding("b")]
    assert recovers_on_standby(rig)
    assert rig.until(lambda: rig.status.hands)
    assert (rig.status.picture.shape, rig.keyboard.text) == ((540, 960, 3), "")


def test_a_camera_that_seems_frozen_after_a_sleep_is_put_down_to_the_sleep(rig):
    rig.camera.fault, rig.clock.asleep_s = SignKeysError("It is frozen."), 60
    rig.turn()
    assert "asleep" in rig.status.problem


def test_a_camera_that_failed_is_not_taken_from_the_program_that_has_it_now(rig):
    rig.camera.fault, rig.camera.in_use = SignKeysError("Check its plug."), True
    assert rig.until(lambda: "Another program" in rig.status.problem)
    rig.camera.fault, rig.camera.in_use = None, False
    assert recovers_on_standby(rig)


def test_off_releases_the_camera_and_another_is_opened_only_when_it_is_wanted(rig):
    rig.answer(rig.service.change_state(Cause.CHOSE_OFF))
    rig.config.change(camera="7")
    assert not rig.until(lambda: rig.camera.open or rig.status.picture is not None)
    rig.service.change_state(Cause.CHOSE_STANDBY)
    assert (recovers_on_standby(rig), rig.camera.name) == (True, "7")


def test_a_lent_camera_comes_back_after_the_call_and_not_in_its_pause(rig):
    rig.answer(rig.service.change_state(Cause.CHOSE_LEND))
    for in_use, time_s in ((False, 60), (True, 10), (False, 3), (True, 600)):
        rig.camera.in_use = in_use
        assert not rig.until(lambda: rig.camera.open or rig.status.state is not State.LENT, time_s)
    rig.camera.in_use = False
    assert recovers_on_standby(rig)


def test_a_lent_camera_that_nobody_takes_comes_back_after_five_minutes(rig):
    rig.answer(rig.service.change_state(Cause.CHOSE_LEND))
    assert not rig.until(lambda: rig.camera.open, 298)
    assert recovers_on_standby(rig)


def test_after_the_computer_has_slept_it_is_on_standby(rig):
    rig.clock.asleep_s += 60
    rig.turn()
    assert "asleep" in rig.status.problem
    assert recovers_on_standby(rig)


def test_says_why_nothing_is_typed(rig):
    rig.camera.pictures = [each // 12 for each in ROOM]
    assert rig.until(lambda: rig.status.hint == TOO_DARK)
    rig.camera.pictures = holding("b", (320, 60))
    assert rig.until(lambda: rig.status.hint == CUT_OFF)


def test_too_low_a_rate_is_a_problem_until_it_is_mended(rig):
    rig.camera.fps, rig.camera.pictures = 5, holding("b")
    assert rig.until(lambda: "pictures a second" in rig.status.problem)
    assert (rig.status.stopped, rig.keyboard.text) == (False, "B")
    rig.until(bool, 3)
    assert findings_in(rig.answer(rig.service.report()))[0][1:3] == (False, too_slow(5))
    rig.camera.fps = 15
    assert rig.until(lambda: not rig.status.problem)
