"""From signs to text, with no network in between."""

from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signkeys.core.edits import Action
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.core.resources import MODELS
from signkeys.core.scores import COMMAND_SHAPES, SHAPES, Scores
from signkeys.core.signs import Command, Held, Phrase, Spelled
from signkeys.engine.engine import Engine
from signkeys.settings.model import Settings
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.text.composer import Composer
from tests.support.signing import Form, held

FOCUS_MOVES = "focus moves"


class Field:
    """Knows who typed each character, and fails if SignKeys takes back one that is not its own."""

    def __init__(self):
        self.text, self.own, self.moved = "theirs ", 0, False

    def apply(self, action, text):
        if action == Action.TAKE_BACK:
            assert len(text) <= self.own
            assert self.text.endswith(text)
            self.text, self.own = self.text[: -len(text)], self.own - len(text)
        elif action == Action.TYPE:
            self.text, self.own = self.text + text, self.own + len(text)
        elif action == Action.BACKSPACE:
            self.text, self.own = self.text[:-1], max(self.own - 1, 0)
        elif action == Action.KEY:
            self.own = 0


def compose(*signs, **settings):
    composer, field = Composer(Settings(**settings), MODELS), Field()
    for each in signs:
        if each == FOCUS_MOVES:
            composer.abandon(Refusal.MOVED)
            field.own = 0
            continue
        spelled = isinstance(each, str) and not isinstance(each, Command)
        for sign in map(Spelled, each) if spelled else [each]:
            for action, text, *_ in map(astuple, composer.compose(sign)):
                held = isinstance(sign, Held)
                assert action != Action.BACKSPACE or sign == Command.BACKSPACE or held
                assert action != Action.TAKE_BACK or sign in (Command.DELETE_WORD, Command.ACCEPT) or held
                assert (action, text) != (Action.KEY, Key.ENTER) or sign == Command.ENTER or held
                field.apply(action, text)
    return field.text.removeprefix("theirs "), composer


@pytest.mark.parametrize(
    ("signs", "text"),
    [
        (["so i", Command.KEYS, "pm in"], "So I'm in"),
        (["so i"], "So "),
        (["so i "], "So I"),
        (["so it is"], "So it is"),
        (["so i", Command.ENTER], "So I"),
        (["so i", Command.KEYS, "e"], "So I!"),
        (["so i", Command.KEYS, "r"], "So ii"),
        (["so i", Command.BACKSPACE, "a"], "So a"),
        (["so i", Command.DELETE_WORD, "a"], "So a"),
        (["so i", FOCUS_MOVES, " "], "So "),
        (["so i", Phrase("agree")], "So I agree"),
        (["hi "], "Hi"),
        (["hi ", Command.KEYS, "b"], "Hi "),
        (["hi ", Command.KEYS, "byou"], "Hi you"),
        (["hi ", Command.KEYS, "c you"], "Hi, you"),
        (["hi ", Command.KEYS, "vyou"], 'Hi "you'),
        (["hi ", Command.ENTER, "you"], "HiYou"),
        (["hi ", Command.KEYS, "lme"], "Hi me"),
        (["hi", Command.KEYS, "d ", FOCUS_MOVES, "you"], "Hi.You"),
        (["a ", Command.CAPITAL, "zoe"], "A Zoe"),
        ([Command.KEYS, "jq"], "?"),
        ([Command.CAPITAL, "ebay"], "Ebay"),
        ([Command.CAPITAL, Command.CAPITAL, "ebay"], "ebay"),
        (["a ", *[Command.CAPITAL] * 3, "b"], "A b"),
        (["so ", Command.CAPITAL, Command.CAPITAL, "i "], "So i"),
        (["dr", Command.KEYS, "d ", Command.CAPITAL, "nguyen"], "Dr. Nguyen"),
        (["at p", Command.KEYS, "dm", Command.KEYS, "d on"], "At p.m. on"),
        (["tea etc", Command.KEYS, "d and so", Command.KEYS, "d on"], "Tea etc. and so. On"),
        ([Command.KEYS, Command.CAPITAL, "secret", Command.KEYS, Command.CAPITAL, " "], "secret"),
        ([Command.KEYS, "lsecret", Command.KEYS, "l "], "secret"),
        (["hi ", FOCUS_MOVES, Command.KEYS, "q"], "Hi?"),
        (["hi", Command.KEYS, "b", Command.KEYS, "q"], "Hi ?"),
        (["hi", Command.KEYS, " q"], "Hi?"),
        (["hi", FOCUS_MOVES, " you"], "Hiyou"),
        (["hi ", FOCUS_MOVES, "you"], "Hiyou"),
        (["hii", Command.BACKSPACE, " you"], "Hi you"),
        (["so ", Command.BACKSPACE, " me"], "Some"),
        (["one", FOCUS_MOVES, "self", Command.DELETE_WORD, Command.DELETE_WORD], "One"),
        (["we ", FOCUS_MOVES, "so", Command.BACKSPACE, Command.BACKSPACE, Command.BACKSPACE], "W"),
        (["wprld ", Command.ACCEPT], "World"),
        (["dont ", Command.ACCEPT, Command.KEYS, "e"], "Don't!"),
        ([Command.KEYS, "li am", Command.KEYS, "bthe", Command.ACCEPT], "iam the"),
        (["hi", Phrase("thank you"), "bo"], "Hi thank you bo"),
        (["hi ", Phrase("thank you"), " ", Command.KEYS, "e"], "Hi thank you!"),
        ([Phrase("thank you"), Phrase("👍")], "Thank you 👍"),
        ([Phrase("me@x.org")], "me@x.org"),
        (["so ", Phrase("?!")], "So?!"),
        (["a ", Phrase("👨‍👩‍👧"), Command.DELETE_WORD, Command.DELETE_WORD], "A 👨‍👩‍👧"),
        ([Command.KEYS, "la", Phrase("pin")], "apin"),
        ([Command.KEYS, Command.CAPITAL, "i am", Command.KEYS, Command.CAPITAL, Command.DELETE_WORD], "iam"),
    ],
)
def test_signs_give_text(signs, text):
    assert compose(*signs)[0] == text


def test_automatic_capitals_are_a_setting():
    assert compose("so i am", auto_capitals=False)[0] == "so i am"


def test_suggestions_are_offered_and_only_applied_when_accepted():
    text, composer = compose("hel")
    offered = [each.text for each in composer.suggestions()]
    assert text == "Hel"
    assert len(offered) == 3
    assert "Help" in offered
    for times, word in enumerate([*offered, "Hel", offered[0]], 1):
        assert compose("hel", *[Command.ACCEPT] * times)[0] == word


def test_english_has_no_say_in_an_address_a_password_or_a_key():
    assert compose("so q")[1].context().before.endswith("So q")
    for signs in (["so", Command.KEYS], [Command.KEYS, "lq"], [Command.KEYS, Command.CAPITAL], [Command.KEYS, "n"]):
        assert compose(*signs)[1].context().before is None
    assert compose("q", language_model=False)[1].context().before is None


SIGNS = st.one_of(
    st.sampled_from([*"iiijzdcqrlmnt ", "the", " ", FOCUS_MOVES]),
    st.sampled_from([Command.KEYS, *map(Held, "33778adehwy")]),
    st.sampled_from([*Command, Phrase("thank you"), Phrase("é👍"), Phrase("?")]),
)


@given(st.lists(SIGNS, min_size=20, max_size=80))
def test_no_signs_take_back_what_signkeys_did_not_type(signs):
    compose(*signs)  # The field and `compose` hold the assertions.


SHAPE_NAMES = st.sampled_from([*"iidcqthe", "flat", *COMMAND_SHAPES, "side-8", "8", "hooks", "claw", None, FOCUS_MOVES])


@pytest.mark.slow
@given(st.lists(st.tuples(SHAPE_NAMES, st.integers(3, 25)), min_size=8, max_size=20), st.integers(0, 99))
def test_no_stream_of_scores_deletes_other_text_without_the_backspace_sign(runs, seed):
    rng, keyboard, field = np.random.default_rng(seed), Form(), Field()
    engine, ticks, deleted = Engine(keyboard, Settings(), awake=True), 0, 0
    for name, length in runs:
        if name == FOCUS_MOVES:
            keyboard.move()
            field.own = 0
            continue
        points, drift = pose(HANDSHAPES[name or "a"]), rng.normal(0, rng.choice([0.002, 0.1]), 3)
        for step in range(length):
            doubt = rng.choice([0.02, 0.3])
            shapes = doubt * rng.dirichlet(np.ones(len(SHAPES))) + (1 - doubt) * held(**{name or "a": 1})
            ticks += 1
            for edit in engine.step(ticks / 30, Scores(shapes, points + step * drift) if name else None):
                assert edit.action != Action.BACKSPACE or name == "side-6"
                field.apply(edit.action, edit.text)
                deleted += len(edit.text) if edit.action == Action.TAKE_BACK else edit.action == Action.BACKSPACE
    assert keyboard.keys.count(Key.BACKSPACE) == deleted
