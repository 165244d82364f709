"""Signs, through the engine and the typist, into fields that drop, correct, complete, stall and move on."""

from contextlib import ExitStack

import pytest

from signkeys.core.field import DOT, FieldKind
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.core.signs import Phrase
from signkeys.platform.current import SYSTEM
from signkeys.platform.shortcuts import ON_MACOS
from signkeys.text.pages import Mode
from tests.support.screen import ALWAYS_EMPTY, THEIRS, UNREAD, Box, Screen, Session
from tests.support.signing import sightings

pytestmark = pytest.mark.skipif(SYSTEM.shortcuts is ON_MACOS, reason="the made-up desktop has Ctrl for its shortcuts")
PASSWORD, BUTTON = FieldKind.PASSWORD, FieldKind.BUTTON
MENTION = r"(?si)(christina|.)"
DOCUMENT = "My precious\nwork"
SELECT_ALL, PASTE, MOVE = "<keys>[3a]", "<keys>[3v]", "<keys>[3o]"


@pytest.fixture
def on():
    with ExitStack() as sessions:
        yield lambda *boxes, **options: sessions.enter_context(Session(Screen(*boxes, **options)))


@pytest.mark.parametrize(
    ("box", "signing", "text", "refusal"),
    [
        (Box("So "), "we saw<delete-word>", "So we ", None),
        (Box("Hi. "), "we", "Hi. We", None),
        (Box("So " * 100), "we saw <delete-word>", "So " * 100 + "we ", None),
        (Box("5551234", takes=str.isdigit), "cat <delete-word>", "5551234", Refusal.NOT_OURS),
        (Box("my own words", longest=12), "words <delete-word>", "my own words", Refusal.NOT_OURS),
        (Box("my own words", longest=12), "hi <keys>d", "my own words", Refusal.NOT_TAKEN),
        (Box(completes="Hello"), "hel<delete-word>", "", None),
        (Box(completes="Hello"), "help", "Help", None),
        (Box(completes="Hello"), "he said", "He said", None),
        (Box(corrects={"dont": "don\u2019t"}), "we dont kno<accept>yet", "We don\u2019t know yet", None),
        (Box(corrects={"Teh": "The"}), "teh<keys>b<delete-word>a", "A", None),
        (Box(corrects={"dont": "don\u2019t"}), "we dont<keys>b<delete-word>do", "We do", None),
        (Box(kind=PASSWORD), "be ar<delete-word>ox", "ox", None),
        (Box("x", PASSWORD), "<keys>r", "x", Refusal.NO_REPEAT),
        (Box("x", PASSWORD), "be<keys>r", "xbee", None),
        (Box(kind=FieldKind.ADDRESS), "anna<keys>d lee", "anna.lee", None),
        (Box(kind=FieldKind.ADDRESS), "<keys>lan na", "anna", None),
        (Box(kind=FieldKind.ADDRESS), "<keys>l<keys>lan na", "An na", None),
        (Box(kind=BUTTON), "y y<enter>", "\n", Refusal.BUTTON),
        (Box(kind=BUTTON), "<keys>b", " ", None),
        (Box("$ ", window="XTerm", reports=UNREAD), "pw d<keys>bx<delete-word>", "$ pwd ", None),
        (Box("my own words", longest=12, reports=UNREAD), "words <delete-word>", "my own words", None),
        (Box(reports=UNREAD), "tom<accept><accept><accept><accept>cafe<keys>[7a] so i<enter>", "Tom café so I\n", None),
        (Box(reports=UNREAD), "we go<delete-word><delete-word>", "We ", Refusal.UNPROVEN),
        (Box("Keep all of these words ", erases=MENTION), "christina<delete-word>", "Keep all of these words ", None),
        (Box("Keep it ", erases=MENTION), "so christina <delete-word><delete-word>", "Keep it ", None),
        (Box("Keep it ", erases=MENTION), "chris<delete-word>ann", "Keep it ann", None),
        (Box("Keep it ", erases=r"(?s)(ti|.)"), "latin<delete-word>", "Keep it ", None),
        (Box(window="soffice"), "the app <enter>", "The app\n", None),
    ],
)
def test_signs_give_text(on, box, signing, text, refusal):
    session = on(box)
    assert (session.sign(signing), session.refusal) == (text, refusal)


@pytest.mark.parametrize(
    ("holds", "signing", "text"),
    [
        ("Tom|", "said ", "Tom said"),
        ("Tom|", "said<keys>d", "Tom said."),
        ("Tom|", "<keys>ps car ", "Tom's car"),
        ("Then|", "i ran ", "Then I ran"),
        ("We walk|", "ed home ", "We walked home"),
        ("Two cat| ran", "s ", "Two cats ran"),
        ("See you tomor|", "row ", "See you tomorrow"),
        ("Hi.|", "we ", "Hi. We"),
        ("Well,|", "no ", "Well, no"),
        ("It is 3.|", "<keys>n5", "It is 3.5"),
        ("H|me to", "o u ", "Houme to"),
        ("we |go now", "can ", "we can go now"),
        ("we |go now", "can not<keys>[8e]", "we can not go now"),
        ("say |ello", "h ", "say hello"),
        ("hellp|", "<backspace>o ", "hello"),
        ("so |", "<backspace>me ", "some"),
        ("Tom|", "sax<backspace>id ", "Tom said"),
        ("Tom|", "x<delete-word>", "Tom"),
    ],
)
def test_a_word_among_theirs_gets_its_spaces_and_a_part_of_one_does_not(on, holds, signing, text):
    session = on(box := Box(holds.replace("|", "")))
    session.screen.click(box, holds.index("|"))
    session.wait(0.5)
    assert session.sign(signing) == text


@pytest.mark.parametrize("reports", ["all", UNREAD, ALWAYS_EMPTY])
@pytest.mark.parametrize("signing", ["<enter>", "<keys>t", "<keys>w", "<keys>b", PASTE, "word<enter>", "word <keys>b"])
def test_nothing_replaces_a_long_selection_but_backspace(on, signing, reports):
    session = on(Box(DOCUMENT, reports=reports))
    assert (session.sign(SELECT_ALL + signing), session.refusal) == (DOCUMENT, Refusal.SELECTED)
    assert session.sign("<backspace><enter>") == "\n"


@pytest.mark.parametrize("reports", ["all", UNREAD])
def test_no_space_waits_after_a_word_that_was_refused(on, reports):
    session = on(Box(DOCUMENT, reports=reports))
    session.sign(f"{SELECT_ALL}by ")
    session.wait(3)
    assert (session.sign("<backspace>"), session.dropped.lower()) == ("", "by")


@pytest.mark.parametrize("reports", ["all", UNREAD])
def test_spelling_in_the_moving_mode_harms_nothing(on, reports):
    assert on(Box(DOCUMENT, reports=reports)).sign(f"{MOVE}[sob]<enter>") == DOCUMENT


@pytest.mark.parametrize(
    ("signing", "text"), [("can ", "we can go"), ("<enter>", "we cab go"), (PASTE, "we pasted go")]
)
def test_only_a_word_replaces_a_short_selection(on, signing, text):
    session = on(box := Box("we cab go"))
    session.screen.click(box, 3, 6)
    session.wait(0.5)
    assert session.sign(signing) == text


def test_tab_goes_through_filled_fields_and_a_word_replaces_one(on):
    boxes = [Box(text, one_line=True) for text in ("", "kept", "long " * 30)]
    on(*boxes).sign("<keys>t<keys>tweather")
    assert [each.text for each in boxes] == ["", "kept", "Weather"]


@pytest.mark.parametrize(("following", "text", "dropped"), [("mine", "mine", "rrow"), ("", "rrow", "")])
def test_a_box_that_moves_on_overwrites_nothing(on, following, text, dropped):
    session = on(box := Box(one_line=True, longest=4, moves_on_to=Box(following, one_line=True)))
    assert (session.sign("tom<accept>"), box.text, session.dropped) == (text, "Tomo", dropped)


def test_the_rest_of_a_word_does_not_follow_the_focus_and_the_next_word_does(on):
    session = on(box := Box(one_line=True, longest=3, moves_on_to=Box("mine", one_line=True)))
    assert (session.sign("foxes "), box.text, session.dropped, session.said) == ("mine", "Fox", "es", "Fox")
    assert session.sign("new") == "New"


def test_an_editor_that_always_reports_an_empty_field_is_one_that_cannot_be_read(on):
    session = on(box := Box("my own precious line\n", reports=ALWAYS_EMPTY))
    session.sign("black ")
    session.wait(3)
    session.screen.click(box, 20)
    session.wait(0.5)
    assert (session.sign("<delete-word>"), session.refusal) == ("my own precious line\nBlack", Refusal.UNPROVEN)


@pytest.mark.parametrize("reports", ["all", UNREAD])
def test_a_pointer_that_only_drifts_changes_nothing(on, reports):
    session = on(Box(reports=reports))
    for at, letter in enumerate("hello jazz "):
        session.screen.pointer_px = at % 2, 0
        session.sign(letter)
    session.sign("<delete-word>world ")
    assert (session.wait(3), session.refusal) == ("Hello world", None)


def test_a_word_that_waits_whole_is_sent_before_the_pointer_gets_anywhere(on):
    session = on(Box(reports=UNREAD))
    assert session.sign("hi ") == ""
    session.screen.pointer_px = 200, 0
    assert session.wait(0.3) == "Hi"


def test_a_click_that_leaves_the_caret_where_it_was_loses_nothing(on):
    session = on(box := Box())
    session.sign("we ca")
    session.screen.click(box)
    assert (session.sign("b <delete-word>can"), session.refusal) == ("We can", None)


@pytest.mark.parametrize("wayland", [False, True])
def test_after_a_click_the_same_word_elsewhere_is_not_ours(on, wayland):
    session = on(box := Box("the cat. So "), wayland=wayland)
    session.sign("the cat")
    session.screen.click(box, 7)
    assert session.sign("<delete-word>") == "the cat. So the cat"


@pytest.mark.parametrize("clicks", [False, True])
def test_a_stall_delays_text_and_edits_and_drops_none(on, clicks):
    session = on(box := Box())
    session.sign("we ")
    session.screen.stalled = True
    if clicks:
        session.screen.click(box)
    session.sign("ran far<delete-word>up")
    session.screen.resume()
    assert (session.wait(1), session.refusal) == ("We ran up", None)


def test_a_field_that_never_answers_again_gets_text_and_loses_none(on):
    session = on(Box())
    session.sign("we")
    session.screen.read = lambda: (_ for _ in ()).throw(TimeoutError)
    session.sign("<delete-word> go ")
    assert (session.wait(6), session.refusal) == ("WeGo", Refusal.NO_ANSWER)


@pytest.mark.parametrize("mishap", ["stall", "long stall", "failure", "nothing", "button", "shown", "shown anew"])
def test_a_password_stays_private(on, mishap):
    box = Box(kind=PASSWORD, one_line=True, slot="password")
    session = on(box)
    screen = session.screen
    session.sign("be")
    screen.stalled, screen.failures = "stall" in mishap, mishap == "failure"
    box.reports = UNREAD if mishap == "nothing" else box.reports
    box.kind = FieldKind.PROSE if mishap == "shown" else box.kind
    others = {"button": Box(kind=BUTTON), "shown anew": Box("be", one_line=True, slot="password")}
    screen.click(others.get(mishap, box))
    session.wait(8 if mishap in ("long stall", "nothing") else 1)
    session.sign("ar ")
    screen.resume()
    session.wait(3)
    assert all(Mode.PRIVATE in each.modes for each in session.shown)
    assert ({*"".join(each.word + each.unsent for each in session.shown), *session.dropped}, session.said) == (
        {DOT},
        "",
    )
    assert screen.box.text == ("" if mishap == "button" else "bear")


def test_a_field_that_tab_leads_to_may_be_a_password_until_it_answers(on):
    session = on(Box(one_line=True), Box(kind=PASSWORD, one_line=True))
    press = session.screen.press
    session.screen.press = lambda key: (press(key), setattr(session.screen, "stalled", True))
    session.sign("<keys>tbear")
    session.screen.resume()
    assert (session.wait(1), session.said) == ("bear", "")
    assert not any("b" in (each.word + each.unsent).lower() for each in session.shown)


@pytest.mark.parametrize("reports", ["all", UNREAD])
def test_again_takes_nothing_of_a_password_to_the_next_window(on, reports):
    session = on(Box(kind=PASSWORD), other := Box(window="chat", reports=reports))
    session.sign("bear")
    session.screen.click(other)
    session.wait(0.5)
    session.sign("<keys>r")
    assert (session.wait(3), session.refusal) == ("", Refusal.NO_REPEAT)


@pytest.mark.parametrize(("command", "after_s"), [("<backspace><3>", 1.5), ("<enter><2>", 0.8), ("<keys>[3b]<3>", 3.8)])
@pytest.mark.parametrize("window", ["editor", "another"])
def test_a_sign_that_began_in_one_field_does_nothing_in_the_next(on, command, after_s, window):
    session = on(Box(DOCUMENT), other := Box(DOCUMENT, window=window))
    seen = sightings(command)
    session.play(seen[: round(30 * after_s)])
    session.screen.focus(other)
    session.play(seen[round(30 * after_s) :])
    session.wait(1)
    assert other.text == DOCUMENT
    session.play(seen)
    assert other.text != DOCUMENT


def test_enter_takes_no_completion_that_libreoffice_offers(on):
    session = on(Box(window="soffice"))
    session.sign("app <enter>")
    assert (session.screen.keys, session.said) == ([Key.BACKSPACE, Key.ENTER], "App")


def test_copy_does_not_stop_a_terminals_program(on):
    session = on(Box(window="foot", reports=UNREAD))
    session.sign("<keys>[3c]<keys>[8kc]")
    assert session.screen.keys == ["ctrl+insert", "ctrl+c"]


@pytest.mark.parametrize(
    ("reports", "window", "text", "refusal"),
    [("all", "editor", "Their café", None), (UNREAD, "xterm", "Their caf", Refusal.NOT_IN_LAYOUT)],
)
def test_what_the_layout_lacks_is_put_in_or_else_reported_and_never_taken_back(on, reports, window, text, refusal):
    session = on(Box("Their ", takes=str.isascii, reports=reports, window=window))
    session.screen.risk = lambda text: None if text.isascii() else Refusal.NOT_IN_LAYOUT
    assert (session.sign("", Phrase("café")), session.refusal) == (text, refusal)
    assert session.sign("<delete-word>") == ("Their caf" if refusal else "Their ")


def test_a_paragraph_that_runs_on_to_the_next_page_is_no_move(on):
    session = on(box := Box("We "))
    session.sign("wa")
    session.screen.focus(Box("wa"))
    assert (box.text, session.sign("lk on"), session.refusal) == ("We wa", "walk on", None)


def test_a_field_that_shows_its_keys_late_gets_each_once_and_keeps_up(on):
    session = on(box := Box("So "))
    stale, read = session.screen.read(), session.screen.read
    session.screen.read = lambda: stale
    session.sign("we ran ")
    assert session.typist.caught_up
    session.screen.read = read
    assert (session.sign("far"), box.by(THEIRS), session.dropped) == ("So we ran far", "So ", "")


def test_a_word_straight_after_a_key_is_ours(on):
    session = on(Box("Mine"))
    assert (session.sign("<enter>hi<delete-word>"), session.refusal) == ("Mine\n", None)


def test_our_window_opens_after_the_word_that_waited_and_is_told_it(on):
    session = on(Box(reports=UNREAD))
    session.sign("kiba<keys>[7r]")
    assert [(each.text, each.word) for each in session.spoken] == [("Kiba", ""), ("own-words", "Kiba")]
