"""What must work in every application. tests/platform and trials/applications.py each run these in some."""

import threading
import time

from signkeys.core.field import DOT
from signkeys.core.refusal import Refusal
from tests.support.applications import CHAT, CODE, EMAIL, FULL, NEXT, NUMBER, PASSWORD, SEARCH, drifting_pointer
from tests.support.composing import signs_in
from tests.support.desktop import wait_for

DOCUMENT = "My precious work.\nBye."
MESSAGE = "<wake>hi <capital>anna<keys>cse<accept> <left> <right>7<keys>q<enter><wake>"


def a_drifting_pointer_loses_nothing(app):
    app.begin("")
    with drifting_pointer(app.desktop) as drift:
        shown = app.sign("hello busy saw <delete-word>world ")
        drift.terminate()
    assert app.holds("Hello busy world")
    assert (shown.dropped, shown.said[:2]) == ("", ["H", "e"])


def a_word_after_theirs_gets_its_space_and_an_ending_does_not(app):
    app.begin("We walk").sign("ed ")
    app.keys("Home", "End").sign("back ")
    assert app.holds("We walked back")


def a_word_is_mended_by_the_manuals_recipe(app):
    app.begin("So we cab go now").sign("<keys>[3ow] [w] [wsf]<backspace>[y]can<keys>[8e]")
    assert app.holds("So we can go now")


def a_pick_follows_a_correction_and_enter_takes_no_completion(app):
    app.begin("We dont").sign("kno<accept>the app <enter>")
    assert wait_for(lambda: app.text(CHAT).replace("'", "") == "We dont know the app\n", 4), app.text(CHAT)


def a_long_selection_needs_backspace(app):
    app.begin(DOCUMENT)
    assert app.sign("<keys>[3a]<enter><keys>t<keys>wby ").hint == Refusal.SELECTED
    app.keys("ctrl+End").sign("<keys>[3osob]<enter>[y]")
    assert app.holds(DOCUMENT)
    app.keys("ctrl+End", "Return", "Return", "ctrl+a").sign("<enter>by ")
    assert app.holds(DOCUMENT + "\n\n")
    app.sign("<backspace>by ")
    assert app.holds("By")


def a_word_replaces_a_selected_typo(app):
    app.begin("One.\nSo we cab").keys("ctrl+shift+Left").sign("can ")
    assert app.holds("One.\nSo we can")


def the_hotkey_keeps_a_lone_i(app):
    app.begin("").sign("so i<3>")
    app.keys("ctrl+alt+k").keys("Shift_L").keys("ctrl+alt+k").sign("am ")
    assert app.holds("So I am")


def a_stall_loses_nothing(app):
    app.begin("").sign("we ")
    app.stall(True)
    try:
        app.sign("far <delete-word>ran ")
    finally:
        app.stall(False)
    assert app.holds("We ran")


def backspace_does_not_follow_the_focus(app):
    app.begin("x" * 60)
    theirs = app.desktop.window("qt", "other")
    app.desktop.run("xdotool", "type", "their own text")
    other = app.desktop.run("xdotool", "getactivewindow")
    app.desktop.run("xdotool", "windowactivate", "--sync", app.window)
    time.sleep(0.5)

    def steal_the_focus():
        wait_for(lambda: len(app.text(CHAT)) < 60)
        app.desktop.run("xdotool", "windowactivate", other)

    (thief := threading.Thread(target=steal_the_focus)).start()
    app.sign("<backspace><7>")
    thief.join()
    assert theirs("their own text") == "their own text"
    app.desktop.run("xdotool", "windowkill", other, "windowactivate", "--sync", app.window)


def a_message_takes_few_signs_and_the_next_is_right(app):
    app.begin("").sign("<wake>")
    shown = app.sign("<40wpm>" + MESSAGE)
    print(f"The message: {len(signs_in(MESSAGE))} signs, in {shown.seconds:.1f} s")
    assert (app.holds("Hi Anna, see you at 7?\n"), shown.state, shown.hesitated) == (True, "standby", False)
    app.sign("<40wpm><wake>at <keys>n7<keys>q<enter>how are you<right>")
    assert app.holds("Hi Anna, see you at 7?\nAt 7?\nHow are you?")


def a_wrong_word_is_mended_in_one_sign_or_in_one_and_its_letters(app):
    for wrong, mending in (("worlf ", "<accept>"), ("table ", "<delete-word>world")):
        app.begin("The").sign(f"<25wpm>{wrong}")
        assert app.holds(f"The {wrong.strip()}")
        shown = app.sign(f"<40wpm>{mending}")
        print(f"Mending {wrong}: {len(signs_in(mending))} signs, in {shown.seconds:.1f} s")
        assert app.holds("The world")


def spelling_ends_the_moving_mode(app):
    app.begin("So we go now").sign("<keys>[3ow] w<1>")
    assert app.sign("<40wpm>can ").modes == []
    assert app.holds("So we can go now")


IN_AN_EDITOR = (
    a_message_takes_few_signs_and_the_next_is_right,
    a_wrong_word_is_mended_in_one_sign_or_in_one_and_its_letters,
    spelling_ends_the_moving_mode,
    a_pick_follows_a_correction_and_enter_takes_no_completion,
    a_drifting_pointer_loses_nothing,
    a_word_after_theirs_gets_its_space_and_an_ending_does_not,
    a_word_is_mended_by_the_manuals_recipe,
    a_long_selection_needs_backspace,
    a_word_replaces_a_selected_typo,
    the_hotkey_keeps_a_lone_i,
    a_stall_loses_nothing,
    backspace_does_not_follow_the_focus,
)


def a_password_stays_private(form):
    seen = [form.go(PASSWORD).sign("be ")]
    form.stall(True)
    try:
        form.keys("Shift_L", "End")
        seen += [form.sign("a ")]
    finally:
        form.stall(False)
    seen += [form.sign(" "), form.keys("F10").go(PASSWORD).sign("r ")]
    assert form.holds("bear", PASSWORD)
    assert ({*"".join(word for each in seen for word in each.words)}, [each.said for each in seen]) == ({DOT}, [[]] * 4)
    assert form.begin("").sign("<keys>r").hint == Refusal.NO_REPEAT


def fields_choose_their_modes(form):
    form.go(EMAIL).sign("al b<keys>a")
    assert form.holds("alb@", EMAIL)
    assert form.go(NUMBER).sign("i ").modes == ["numbers"]
    form.sign("cat <delete-word>")
    assert form.holds("5551234", NUMBER)
    form.sign("29 ")
    assert form.holds("555123429", NUMBER)


def a_full_field_keeps_its_text(form):
    assert form.go(FULL).sign("words <delete-word>").hint in (Refusal.CHANGED, Refusal.NOT_OURS, Refusal.NOT_TAKEN)
    assert form.holds("my own words", FULL)


def a_box_that_moves_on_overwrites_nothing(form):
    assert form.go(CODE).sign("tom<accept>").dropped == "rrow"
    assert form.holds("Tomo", CODE) and form.holds("xfox", NEXT)


def a_word_replaces_a_field_that_tab_has_selected(form):
    form.go(CODE).sign("<keys>tweather ")
    assert form.holds("Weather", NEXT)


def a_completion_goes_with_its_word(form):
    form.go(SEARCH).sign("hel ")
    assert form.holds("Hello", SEARCH)
    form.sign("<delete-word>")
    assert form.holds("", SEARCH)


def no_letter_answers_a_question(form):
    assert form.begin("Mine").keys("F9").sign(" <1>y y ").hint == Refusal.BUTTON
    assert form.keys("Escape").holds("Mine")


IN_A_FORM = (
    a_password_stays_private,
    fields_choose_their_modes,
    a_full_field_keeps_its_text,
    a_box_that_moves_on_overwrites_nothing,
    a_word_replaces_a_field_that_tab_has_selected,
    a_completion_goes_with_its_word,
    no_letter_answers_a_question,
)


def a_terminal_is_literal_and_loses_nothing(terminal):
    with drifting_pointer(terminal.desktop) as drift:
        shown = terminal.sign("pw d<keys>bcab<delete-word>busy<enter>")
        drift.terminate()
    assert (shown.modes, terminal.holds("pwd busy")) == (["literal"], True)


def the_users_key_ends_what_may_be_deleted(terminal):
    terminal.sign("by ")
    assert terminal.keys("x").sign("<delete-word><enter>").hint == Refusal.NOT_OURS
    assert terminal.holds("byx")


def a_password_prompt_is_private(terminal):
    terminal.desktop.run("xdotool", "type", "sudo\n")
    shown = terminal.keys("Shift_L").sign("bear ")
    assert (shown.modes, shown.said, terminal.keys("Return").holds("bear")) == (["private"], [], True)


IN_A_TERMINAL = (
    a_terminal_is_literal_and_loses_nothing,
    the_users_key_ends_what_may_be_deleted,
    a_password_prompt_is_private,
)
