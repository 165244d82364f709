"""Whatever the field holds, SignKeys goes on typing. A pattern that backtracked would never end on these."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from signkeys.core.field import CONTEXT, Caret, kind_named
from signkeys.core.focus import Focus
from signkeys.core.signs import Command, Spelled
from signkeys.decoding.ctc_model import BestPath
from signkeys.decoding.search import BeamSearch
from signkeys.output.applications import is_browser
from tests.support.composing import Composed
from tests.support.screen import Box, Screen, Session
from tests.support.signing import sightings

HARD = [
    "Tracking 1Z999AA10123456784999AA10123456784999AA101234567: ",
    "commit b4e7196c0ffee0ddba11deadbeef0123456789abcdef012345, ",
    "我们明天早上在火车站见面然后一起去看望住在乡下的爷爷奶奶好不好我们明天早上在火车站见面。",
    "q" * 180,
    "7" * 200,
    "a'" * 100 + "!",
    "a." * 100 + " ",
    "²³½İß" * 40,
]
PIECES = st.one_of(st.text(max_size=4), st.text("a7'’ ._-\n\"(²İ字", max_size=4))  # noqa: RUF001
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from([1, 1, 3, 70])), max_size=5).map(
    lambda runs: "".join(piece * times for piece, times in runs)
)


def with_the_hard_ones(test):
    for text in HARD:
        test = example(text, text, True)(test)
    return test


@with_the_hard_ones
@given(TEXTS, TEXTS, st.booleans())
def test_a_word_is_read_suggested_for_and_typed_among_any_text(before, after, picks):
    composer = (composed := Composed("")).composer
    composer.follow(Focus(control=(1, 1), caret=Caret.of(before[-CONTEXT:], "", after[:CONTEXT]), own=0), True)
    BeamSearch(composer.lm, composer.context(), BestPath()).end_word()
    for letter in "we ":
        composer.composition([Spelled(letter)])
        composed.sign(Spelled(letter))
    composed.sign(*[Command.ACCEPT, Command.DELETE_WORD] * picks, *map(Spelled, "go"), Command.ENTER)
    assert composed.text.lower().rstrip().endswith("go")


@given(TEXTS)
def test_any_label_or_title_is_told_apart(text):
    assert kind_named("x" + text).name == "PROSE"
    assert is_browser(f"{text} Firefox")


@pytest.mark.slow
@pytest.mark.parametrize("text", HARD, ids=range(len(HARD)))
def test_spelling_goes_on_after_a_tracking_number_a_hash_or_chinese(text):
    with Session(Screen(box := Box(text))) as session:
        session.play(sightings("big dog <1>"))
    assert box.text.startswith(text)
    assert box.text.lower().endswith("big dog")
