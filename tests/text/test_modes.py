"""A mode ends by itself, unless it is signed twice."""

from dataclasses import replace

import pytest

from signkeys.core.field import FieldKind
from signkeys.core.focus import Access, Focus
from signkeys.core.refusal import Refusal
from signkeys.text.pages import Mode
from tests.support.composing import Composed, signs_in

NUMBERS, LITERAL, CAPS, PRIVATE = "<keys>n", "<keys>l", "<keys>k", "<keys><capital>"
READ = Focus(control=(1, "first"), access=Access.READABLE)
UNREAD = Focus(control=(1, None), access=Access.UNREADABLE)


def in_a_field(focus, signing):
    (composed := Composed("")).composer.follow(focus, True)
    return composed.sign(*signs_in(signing))


def elsewhere(focus):
    return replace(focus, control=(2, focus.control[1]), moves=focus.moves + 1)


ENDINGS = {
    "enter": lambda composed: composed.sign(*signs_in("<enter>")),
    "tab": lambda composed: composed.sign(*signs_in("<keys>t")),
    "another field": lambda composed: composed.composer.follow(elsewhere(READ), True),
    "standby": lambda composed: composed.composer.pause(),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("mode", [NUMBERS, LITERAL, CAPS])
@pytest.mark.parametrize("times", [1, 2])
def test_a_mode_ends_with_its_message_or_field_unless_it_is_locked(mode, times, ending):
    composed = in_a_field(READ, mode * times + "7")
    modes = composed.composer.composition().modes
    ENDINGS[ending](composed)
    shown = composed.composer.composition()
    assert len(modes) == 1
    assert shown.modes == shown.locked == modes * (times - 1)


@pytest.mark.parametrize("mode", [NUMBERS, LITERAL, CAPS, PRIVATE])
@pytest.mark.parametrize("times", [1, 2])
def test_signing_a_mode_after_its_use_ends_it(mode, times):
    assert Composed(f"{mode * times}7{mode}").composer.modes == set()


@pytest.mark.parametrize(
    ("typed", "over"), [("7 ", True), ("7<keys>q", True), ("7<keys>b", True), (" 7", False), ("7<keys>o30", False)]
)
def test_numbers_end_with_their_number(typed, over):
    assert (Mode.NUMBERS not in Composed(NUMBERS + typed).composer.modes) == over


def test_ending_a_number_from_habit_starts_no_other():
    composed = Composed(f"{NUMBERS}7 {NUMBERS}")
    assert (composed.composer.modes, composed.composer.take_refusal().why) == (set(), Refusal.NUMBER_OVER)
    assert composed.sign(*signs_in(NUMBERS)).composer.modes == {Mode.NUMBERS}


def test_a_mode_waits_for_the_signer_to_reach_its_field():
    composed = in_a_field(READ, f"{LITERAL}<keys>t")
    composed.composer.follow(elsewhere(READ), True)
    assert composed.composer.modes == {Mode.LITERAL}


def test_literal_does_not_follow_the_signer_out_of_a_terminal():
    composed = in_a_field(replace(UNREAD, kind=FieldKind.TERMINAL), LITERAL)
    composed.composer.follow(elsewhere(READ), True)
    assert composed.composer.modes == set()


@pytest.mark.parametrize(
    ("focus", "ending", "private"),
    [
        (READ, "enter", False),
        (READ, "another field", False),
        (READ, "standby", True),
        *((UNREAD, each, True) for each in ("enter", "tab", "standby")),
    ],
)
def test_private_mode_ends_only_where_the_password_is_surely_over(focus, ending, private):
    ENDINGS[ending](composed := in_a_field(focus, f"{PRIVATE}bear"))
    assert composed.composer.private == private


def test_the_menus_private_mode_stays():
    (composed := in_a_field(READ, "")).composer.set_private(True)
    for end in ENDINGS.values():
        end(composed.sign(*signs_in("bear")))
    assert composed.composer.private
