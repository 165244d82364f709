"""Whole tasks, signed into a text editor, a form in Chromium, and SignKeys' own windows."""

import os
import shutil

import pytest

from signkeys.profiles.folder import Profiles
from signkeys.settings.config import Config
from tests.support.composing import signs_in
from tests.support.desktop import chromium, start_signer, wait_for

pytestmark = pytest.mark.slow

PAGE = """<!doctype html><meta charset="utf-8"><textarea autofocus></textarea><input><input type="checkbox"><script>
const [note, name, tick] = document.querySelectorAll("textarea, input");
setInterval(() => document.title = ["form", note.value.replaceAll("\\n", "/"), name.value, tick.checked].join("|"), 30);
</script>"""
BACK_THREE_WORDS, TO_THE_END = "<keys>[3ow] [w] [wsf]<backspace>[y]", "<keys>[8e]"
JOSE, THUMBS_UP = "<capital>jose<keys>[7a]", "<keys>[7e]th<accept>"


def steps(letter, count):
    """Each is too brief to repeat."""
    return f"{letter}<0.15> " * count


def test_the_tasks_take_few_signs():
    counts = [len(signs_in(each.replace(" ", ""))) for each in (BACK_THREE_WORDS + TO_THE_END, JOSE, THUMBS_UP)]
    assert counts == [13, 8, 6]


def test_writing_mending_and_saving_in_an_editor_and_pasting_into_a_form(desktop):
    if not (shutil.which("mousepad") and shutil.which("chromium")):
        pytest.skip("needs mousepad and chromium, which installer/test.sh installs")
    desktop.accessibility()
    sign = start_signer(desktop, desktop.env)
    sign(" ")
    (page := desktop.folder / "form.html").write_text(PAGE)
    (letter := desktop.folder / "letter.txt").touch()
    desktop.start(*chromium(page, desktop.folder, as_root=os.geteuid() == 0))
    assert wait_for(lambda: desktop.focus().startswith("form|"), 90)
    desktop.start("env", f"XDG_DATA_HOME={desktop.folder}", "mousepad", letter)
    assert wait_for(lambda: "Mousepad" in desktop.focus())

    def saved(text):
        sign("<keys>[3s]")
        wait_for(lambda: letter.read_text("utf-8") == text, 5)
        return letter.read_text("utf-8") == text or pytest.fail(f"the file holds {letter.read_text('utf-8')!r}")

    def form_holds(*fields):
        wait_for(lambda: desktop.focus() == "|".join(["form", *fields]), 5)
        return desktop.focus() == "|".join(["form", *fields]) or pytest.fail(f"the form holds {desktop.focus()!r}")

    sign(f"to {JOSE} <keys>[3l]<0.8>we cab go now")
    sign(f"{BACK_THREE_WORDS}can{TO_THE_END}")
    sign(f"<keys>b{THUMBS_UP}")
    assert saved("To José\nWe can go now 👍")
    sign("<keys>[3a]<keys>[3c]<keys>[3w]")
    assert form_holds("", "", "false")
    sign("<3><keys>[3v]")
    assert form_holds("To José/We can go now 👍", "", "false")

    sign("<keys>t<3> <capital>we cab go now")
    sign(f"{BACK_THREE_WORDS}can{TO_THE_END}<keys>b{JOSE}{THUMBS_UP}")
    assert form_holds("To José/We can go now 👍", "We can go now José 👍", "false")
    assert sign("<keys>[3otbg]").modes == ["moving"]
    sign("<keys>[8k]a<1.2><backspace>[y]")
    assert form_holds("To José/We can go now 👍", "", "true")
    sign("<keys>[3u]")
    assert form_holds("To José/We can go now 👍", "We can go now José 👍", "true")


@pytest.mark.long
def test_our_own_windows_are_opened_worked_and_closed_by_sign(desktop):
    desktop.tray_host()
    text, sign = desktop.window("qt"), start_signer(desktop, desktop.env, "windows")
    sign(" ")

    def leads_to(title, signing):
        shown = sign(signing)
        assert wait_for(lambda: desktop.focus().removesuffix(" - SignKeys") == title, 10), (desktop.focus(), shown)
        return shown

    leads_to("Chart of signs", "<keys>[8c]")
    leads_to("target", "[y]")

    leads_to("My words", "<capital>kiba<keys>[7r]")
    sign("<enter>")
    sign("my way<keys>tmw<enter>")
    leads_to("target", "<keys>y")
    assert [(each.short, each.text) for each in Profiles().load("Me").own_words] == [("", "Kiba"), ("mw", "My way")]
    sign("<keys>bmw<accept>")
    assert text("Kiba My way") == "Kiba My way"

    leads_to("Menu", "<keys>[8o]")
    assert leads_to("Practise", steps("t", 4) + "[b]").state == "standby"
    assert sign("hi <wake>").page == "Buttons"
    assert sign("[b]").state == "standby"
    leads_to("Menu", "<wake>[y]")

    leads_to("Calibrate", "[gb]")
    sign("<wake>[b]")
    leads_to("Menu", "<wake>[y]")

    sign(steps("t", 4) + "[b]")
    leads_to("Word signs", steps("g", 4) + "[b]")
    assert leads_to("Teach a sign", "[gb]").state == "standby"
    assert sign("<wake>hi<enter>").state == "standby"  # With no text it would have complained instead.
    leads_to("Word signs", "<wake><keys>y")
    leads_to("Menu", "[y]")

    assert Config().settings.profile == "Me"
    sign("[gb] [db]")
    assert wait_for(lambda: not Config().settings.profile, 5)
    leads_to("target", "[y]")
    assert text("Kiba My way") == "Kiba My way"
