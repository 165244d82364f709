"""A second `signkeys` and the running one."""

from contextlib import closing
from functools import partial

import pytest

from signkeys.cli.run import answer
from signkeys.core.edits import State, WindowKind
from signkeys.core.errors import SignKeysError
from signkeys.platform.current import SYSTEM
from signkeys.service import control
from signkeys.service.control import Ask, ControlChannel, WindowRequest, ask


@pytest.fixture
def channel():
    claim = SYSTEM.claim_instance()
    with closing(claim), closing(ControlChannel()) as opened:
        yield opened


def test_a_busy_service_says_so_and_does_not_act_later(rig, channel, monkeypatch):
    monkeypatch.setattr(control, "_ANSWER_S", 0)
    channel.serve(partial(answer, rig.service, None))
    with pytest.raises(SignKeysError, match="busy"):
        ask(Ask.TOGGLE)
    rig.turn()
    assert rig.status.state is State.TYPING


def test_a_service_that_does_not_answer_is_not_called_absent(channel, monkeypatch):
    monkeypatch.setattr(control, "_PATIENCE_S", 0)
    with pytest.raises(SignKeysError, match="running already, but does not answer"):
        ask(Ask.TOGGLE)


def test_a_request_that_raises_gets_an_answer(channel):
    channel.serve(lambda _: 1 / 0)
    with pytest.raises(SignKeysError, match="A request failed"):
        ask(Ask.REPORT)


def test_a_window_request_arrives_whole(channel):
    heard, request = [], WindowRequest(WindowKind.TEACH, "Zoë", "👍\\" * 250, True)
    channel.serve(partial(answer, None, heard.append))
    assert ("opened" in ask(request), heard) == (True, [request])
