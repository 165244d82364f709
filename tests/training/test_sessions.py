"""The generated sessions that the CTC model learns from."""

from itertools import islice

import numpy as np
import pytest

from signkeys.core.resources import MODELS
from signkeys.core.scores import COMMAND_SHAPES
from signkeys.decoding.ctc_model import TOKENS
from signkeys.decoding.ticks import TICKS_PER_S
from signkeys.synthetic.performer import LOWER, Performer, spell
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style
from signkeys.training.reading.examples import TICKS, example, labelled
from signkeys.training.reading.sessions import session
from signkeys.training.reading.texts import Texts


def tokens_of(script, style, seed):
    performer = Performer(Repertoire(), style, np.random.default_rng(seed))
    performer.perform(script)
    spans = [each for each in performer.spans if each.name not in COMMAND_SHAPES]
    return "".join(TOKENS[each] for each in labelled(np.zeros((TICKS, 1)), spans, 0, np.arange(TICKS)).tokens)


def test_a_session_has_commands_rests_long_holds_and_changes_of_pace():
    steps = list(islice(session(Texts(MODELS).word, Style(), np.random.default_rng(0)), 5000))
    assert {*COMMAND_SHAPES, LOWER, " ", "."} <= {each for each in steps if isinstance(each, str)}
    assert max(each for each in steps if isinstance(each, float)) > 4
    assert len({each.wpm for each in steps if isinstance(each, Style)}) > 10


@pytest.mark.parametrize("seed", range(8))
def test_a_double_is_two_tokens_however_it_is_made_and_a_long_hold_is_one(seed):
    style = Style(wpm=60, unevenness=0.8, fluency=1, double=None)
    assert tokens_of(spell("offallknees"), style, seed) == "offallknees"
    assert tokens_of(["o", "f", 5.0, "claw", "t"], style, seed) == "oft"


@pytest.mark.parametrize("seed", range(8))
def test_every_token_of_an_example_can_be_emitted_in_its_turn(seed):
    made = example(Repertoire(), Texts(MODELS), MODELS, np.random.default_rng(seed))
    first, _, last = made.windows[made.tokens > 0].T
    assert made.length > 8 * TICKS_PER_S and np.isfinite(made.ticks).all()
    assert (first <= last).all() and (np.diff(last) > 0).all()
