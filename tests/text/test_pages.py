"""Shortcuts, moving, accents and emoji, from signs to edits."""

import string
from operator import methodcaller

import pytest

from signkeys.core.edits import Action, State
from signkeys.core.keys import KEY_NAMES, Key, Modifier, Shortcut
from signkeys.core.refusal import Refusal
from signkeys.core.scores import LETTERS
from signkeys.core.signs import FREE_DIGITS, Command, Held, Phrase, Spelled
from signkeys.platform.current import SYSTEM
from signkeys.platform.shortcuts import ON_LINUX, ON_MACOS, ON_WINDOWS
from signkeys.text.composer import Composer
from signkeys.text.pages import ACCENTS, EDITING, KEYS, MOVING, OTHER_KEYS, OUR_WINDOWS, PAGES, SYMBOLS, Mode, routes
from tests.support.composing import Composed, signs_in
from tests.support.key_tables import MANUAL, table

CTRL, ALT, SHIFT, SUPER, MOVE = "<keys>[8k]", "<keys>[8l]", "<keys>[8s]", "<keys>[8y]", "<keys>[3o]"


def keys_of(*names):
    return [SYSTEM.shortcuts[Shortcut(name)] if name in tuple(Shortcut) else name for name in names]


def test_the_pages_reach_the_whole_keyboard_and_every_command():
    entries = {entry for page in routes() for entry in page.entries.values()}
    assert entries >= {*string.punctuation, " ", *Shortcut, *Modifier, *Mode, State.STANDBY, State.LENT}
    assert entries >= {*KEY_NAMES, *Command} - {"space", Command.KEYS, Command.WAKE}
    assert all({*page.entries} <= {*LETTERS, *FREE_DIGITS} for page in PAGES)


def test_the_first_releases_pages_are_unchanged():
    assert KEYS.entries["m"] is SYMBOLS
    pages = {**KEYS.entries, "m": "more"}, SYMBOLS.entries
    assert [" ".join(entries[letter] for letter in LETTERS) for entries in pages] == [
        "@   , . ! # shift+tab - j caps lock literal more numbers : ' ? again / tab _ \" shift+enter z esc",
        "& \\ ^ down = + > < | ; left $ % ( ) ` right * ~ up [ ] { }",
    ]


def test_the_manual_has_each_page_as_it_is():
    manual = MANUAL.read_text("utf-8")
    assert all(table(page) in manual for page in PAGES), "run python -m tests.support.key_tables"


def test_a_7_that_is_taken_for_an_8_makes_no_shortcut_and_deletes_nothing():
    mistaken = [OTHER_KEYS.entries.get(letter) for letter in ACCENTS.entries]
    assert not {*mistaken} & {*Modifier, Key("delete")}


@pytest.mark.parametrize(
    "name", ["copy", "cut", "paste", "undo", "redo", "select-all", "save", "find", "switch-window"]
)
def test_an_everyday_shortcut_is_three_signs(name):
    letter = next(letter for letter, entry in EDITING.entries.items() if entry == name)
    assert Composed(f"<keys>[3{letter}]").keys == keys_of(name)


def test_each_system_has_its_own_keys():
    systems = ON_LINUX, ON_WINDOWS, ON_MACOS
    assert [each[Shortcut.REDO] for each in systems] == ["ctrl+shift+z", "ctrl+y", "shift+super+z"]
    assert [each[Shortcut.WORD_BACK] for each in systems] == ["ctrl+left", "ctrl+left", "alt+left"]
    assert all(len({each[shortcut] for shortcut in Shortcut}) == len(Shortcut) for each in systems)


@pytest.mark.parametrize(
    ("signing", "keys", "text"),
    [
        (f"{CTRL}[w]a", ["ctrl+w"], "a"),
        (f"{CTRL}{SHIFT}[t]", ["ctrl+shift+t"], ""),
        (f"{SUPER}{ALT}<keys>[ml]", ["alt+super+left"], ""),
        (f"{ALT}<keys>[8fd]", ["alt+f4"], ""),
        (f"{CTRL}<keys>[x]", ["ctrl+z"], ""),
        (f"{CTRL}<keys>[b]", ["ctrl+space"], ""),
        (f"{CTRL}<keys>[mf]", ["ctrl++"], ""),
        (f"{CTRL}<keys>[n1]", ["ctrl+1"], ""),
        (f"{CTRL}<enter>{CTRL}<backspace>", ["ctrl+enter", "ctrl+backspace"], ""),
        (f"{SHIFT}<keys>[8e]", ["shift+end"], ""),
        (f"a{SHIFT}[b]c", [], "ABc"),
        (f"{CTRL}w", [], ""),
        (f"{CTRL}{CTRL}w", [], "W"),
        (f"{CTRL}<keys><keys>w", [], "W"),
        (f"{CTRL}<wake>w", [], "W"),
        ("<keys>[3]s", [], ""),
        (f"hi {CTRL}[b]you", ["ctrl+b"], "Hi you"),
    ],
)
def test_a_modifier_waits_for_one_held_key(signing, keys, text):
    composed = Composed("")
    for sign in signs_in(signing):
        composed.sign(sign)
        if sign is Command.WAKE:
            composed.composer.pause()
    assert (composed.keys, composed.text) == (keys, text)


@pytest.mark.parametrize("event", [methodcaller("abandon", Refusal.MOVED), Composer.lapse, Composer.pause])
def test_a_modifier_does_not_outlast_its_place_or_its_time(event):
    composed = Composed(CTRL)
    event(composed.composer)
    assert composed.sign(Held("w"), Spelled("w")).keys == []


def test_the_space_between_two_words_outlasts_saving_and_comes_before_pasting():
    assert Composed("hi <keys>[3s]you").text == "Hi you"
    assert Composed("hi <keys>[3v] you").text == "Hi  you"  # With what was pasted between the spaces.


@pytest.mark.parametrize(
    ("signing", "same_as"),
    [
        ("[3b]", "<backspace>"),
        ("[3d]", "<delete-word>"),
        ("[3h]", "<capital>"),
        ("[3l]", "<enter>"),
        ("[3y]", "<accept>"),
        ("[8x]", "<wake>"),
        ("[8b]", "<keys><wake>"),
        ("[8p]", "<keys><capital>"),
    ],
)
def test_a_command_does_the_same_by_its_easy_route(signing, same_as):
    edits = Composed(f"so hel<keys>{signing}a").edits
    assert edits == Composed(f"so hel{same_as}a").edits != Composed("so hela").edits


def test_moving_is_one_sign_a_step_with_or_without_selecting():
    composed = Composed(f"{MOVE}[lwuiht]abc [sfet]<keys>[3c][r]")
    selecting = [Key.chord([Modifier.SHIFT], each) for each in keys_of("word-forward", "line-end")]
    assert composed.keys == keys_of(
        "left", "word-back", "up", "page-up", "line-start", "tab", *selecting, "copy", "right"
    )
    assert (composed.text, composed.composer.composition().page) == ("\t", MOVING)
    assert composed.texts_of(Action.MODE) == ["moving on", "selecting on", "selecting off"]


@pytest.mark.parametrize("leaving", ["[y]", "<accept>", "<keys><keys>"])
def test_moving_is_easy_to_leave(leaving):
    composed = Composed(f"{MOVE}[s]{leaving}a")
    assert (composed.text, composed.composer.modes) == ("A", set())


def test_no_word_sign_types_while_moving():
    assert Composed(MOVE).sign(Phrase("hello")).text == ""


def test_letters_work_our_windows_only_after_a_key():
    composed = Composed("")
    composed.composer.focus_on_our_control(True, in_a_menu=False)
    assert composed.sign(*signs_in("by [y]")).edits == []
    assert composed.sign(*signs_in("<keys>t[tb]")).keys == ["tab", "tab", "space"]
    assert composed.composer.composition().page is OUR_WINDOWS


@pytest.mark.parametrize(
    ("signing", "text"),
    [
        ("to <capital>jose<keys>[7a]", "To José"),
        ("man<keys>[7w]ana", "Mañana"),
        ("u<keys>[7u]ber", "Über"),
        ("fac<keys>[7c]ade", "Façade"),
        ("cafe <keys>[7g]<keys>[7a]now", "Café now"),
        ("a i<keys>[7a]", "A í"),
        ("so<keys>[7x]", "Sø"),
        ("<keys>[7q]que<keys>[7a]", "¿Qué"),
        ("<capital><keys>[7b]", "ß"),
        ("cafe<keys>[7a]<delete-word>", ""),
        ("<keys>[7e]th<accept>", "👍"),
        ("ok<keys>[7e]thumbs down<accept>go", "Ok 👎 go"),
        ("<keys>[7e]hx<backspace>eart<accept>", "❤️"),
        ("<keys>[7e]pizza<enter>", "🍕"),
        ("<keys>[7e]<left>", "❤️"),
        ("<keys>[7e]<backspace>a", "A"),
        ("<keys>[7e]cat<keys>ya", "A"),
        ("<keys>[7e]qqq<accept>", ""),
    ],
)
def test_accents_and_emoji(signing, text):
    composed = Composed(signing)
    assert (composed.text, composed.keys) == (text, [])


@pytest.mark.parametrize("signing", ["", "q", "e<keys>ml"])
def test_an_accent_needs_a_letter_of_ours_that_can_have_it(signing):
    composed = Composed(f"{signing}<keys>[7a]")
    assert (composed.texts_of(Action.TAKE_BACK), composed.composer.take_refusal().why) == ([], Refusal.NO_ACCENT)
