"""From hands to the field, through the decoder, the engine and the typist, whatever else happens on the desktop."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signkeys.core.edits import Action
from signkeys.core.field import DOT, FieldKind
from signkeys.synthetic.style import Style
from tests.support.screen import ALWAYS_EMPTY, OURS, THEIRS, UNREAD, Box, Screen, Session
from tests.support.signing import sightings

pytestmark = pytest.mark.slow
WORDS = ["we ", "dont ", "the cat ", "hel", "so i "]
EDITS = ["<delete-word>", "<accept>", "<enter>", "<keys>r", "cab<delete-word>", "tom<accept>"]
THEIR_TEXT = "we dont\nthe cat we"


@cache
def hands(signing):
    return [scores for _, scores in sightings(signing, Style(45))]


def boxes():
    return [
        Box(THEIR_TEXT, corrects={"dont": "do not", "the": "The"}, erases=r"(?s)(cab|hel|.)"),
        Box(THEIR_TEXT, longest=len(THEIR_TEXT)),
        Box(THEIR_TEXT, reports=UNREAD, window="chat", longest=len(THEIR_TEXT) + 3),
        Box(THEIR_TEXT, reports=ALWAYS_EMPTY, window="code"),
        Box(one_line=True, completes="Hello there"),
        Box(one_line=True, longest=4, moves_on_to=Box("the cat", one_line=True)),
        Box("we", FieldKind.PASSWORD, one_line=True, window="bank"),
    ]


def play(session, signings, mishaps):
    """Each mishap comes at its share of the way, and the pointer never keeps still. Gives each tick's box."""
    seen, screen = [scores for each in signings for scores in hands(each)], session.screen
    due, resumes, places = {round(share * len(seen)): deed for share, deed in mishaps}, -1, []
    for tick, scores in enumerate([*seen, *[None] * 120]):
        screen.pointer_px = tick // 15 % 2, 0
        match due.get(tick):
            case "click" | "focus" as deed, box, start, length:
                getattr(screen, deed)(screen.boxes[box], start, start + length)
            case "stall", ticks:
                screen.stalled, resumes = True, tick + ticks
            case "failure":
                screen.failures = 1
        if tick == resumes:
            screen.resume()
        session.tick(scores)
        places.append((screen.box, session.shown[-1]))
    return places


SHARES = st.floats(0, 1)
HICCUPS = st.tuples(st.just("stall"), st.integers(1, 60)) | st.just("failure")
MOVES = st.tuples(st.sampled_from(["click", "focus"]), st.integers(0, 6), st.sampled_from([0, 7, 18]), st.just(0))
SELECTIONS = st.tuples(st.just("click"), st.integers(0, 1), st.just(0), st.just(18))


@settings(max_examples=25)
@given(
    st.integers(0, 6),
    st.lists(st.sampled_from(WORDS + EDITS), min_size=3, max_size=6),
    st.lists(st.tuples(SHARES, MOVES | HICCUPS | SELECTIONS), max_size=5),
)
def test_the_users_text_survives_and_a_password_stays_private(first, signings, mishaps):
    screen = Screen(*boxes())
    screen.focus(screen.boxes[first])
    with Session(screen) as session:
        places = play(session, signings, mishaps)
    for box in screen.boxes:
        assert box.by(THEIRS) == box.holds
    password, ticks_there = screen.boxes[-1], 0
    for box, shown in places:
        ticks_there = (ticks_there + 1) * (box is password)
        assert ticks_there < 6 or (set(shown.word + shown.unsent) <= {DOT} and not shown.suggestions)
    assert len(session.said) <= sum(count for box, count in screen.typed.items() if box is not password)


@settings(max_examples=8)
@given(
    st.sampled_from([0, 3, 6]) | st.just(None),
    st.lists(st.sampled_from(WORDS), min_size=2, max_size=4),
    st.lists(st.tuples(SHARES, HICCUPS), max_size=3),
)
def test_with_no_click_every_settled_letter_arrives_once(which, signings, mishaps):
    box = Box(reports=UNREAD) if which is None else boxes()[which]
    with Session(Screen(box)) as session:
        play(session, signings, mishaps)
    settled = "".join(each.text for each in session.edits if each.action is Action.TYPE)
    assert (box.by(OURS).lower().replace("do not", "dont"), session.dropped) == (settled.lower(), "")
    assert len(re.findall(r"\w", settled)) > 0.7 * len(re.findall(r"\w", "".join(signings)))
