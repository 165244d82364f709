"""Real applications on a real desktop, each with a signer at it."""

import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from tests.support.command import TOP
from tests.support.desktop import chromium, firefox, start_signer, wait_for

FORMS = TOP / "tests" / "support" / "forms"
CHAT, PASSWORD, EMAIL, NUMBER, FULL, CODE, NEXT, SEARCH = range(8)
_WRITERS_TEXT = """
import json, gi
gi.require_version("Atspi", "2.0")
from gi.repository import Atspi
def children(node):
    return map(node.get_child_at_index, range(node.get_child_count()))
def document(node):
    shown = (each for each in children(node) if each.get_state_set().contains(Atspi.StateType.SHOWING))
    return node if node.get_role() == Atspi.Role.DOCUMENT_TEXT else next(filter(None, map(document, shown)), None)
writer = next(each for each in children(Atspi.get_desktop(0)) if each.get_name() == "soffice")
print(json.dumps("\\n".join(Atspi.Text.get_text(each, 0, -1) for each in children(document(writer)))))"""


class Application:
    """It opens after SignKeys, unless it is `earlier`. Both open after the program `beside` them."""

    def __init__(self, desktop, command, title, earlier=False, beside=()):
        if not shutil.which(command[0]):
            pytest.skip(f"needs {command[0]}")
        desktop.accessibility()
        desktop.env["HOME"] = str(desktop.folder)
        if beside:
            desktop.start(*beside)
            time.sleep(2)
        self.desktop, self.sign = desktop, None if earlier else self._signer(desktop)
        self.process = desktop.start(*command)
        assert wait_for(lambda: title in desktop.focus(), 90)
        self.window = desktop.run("xdotool", "getactivewindow")
        self.sign = self.sign or self._signer(desktop)

    @staticmethod
    def _signer(desktop):
        """It has its strip and overlay where there is a tray."""
        (sign := start_signer(desktop, desktop.env, *["windows"] * bool(desktop.find("^panel$"))))(" ")
        return sign

    def keys(self, *keys):
        """On the real keyboard."""
        self.desktop.keys(*keys)
        time.sleep(0.4)
        return self

    def begin(self, text):
        """With the caret at the end of this text, which the user has typed."""
        self.go(CHAT).keys("ctrl+a", "BackSpace")
        for number, line in enumerate(text.split("\n")):
            self.desktop.run("xdotool", *["key", "Return"] * bool(number), "type", line)
        time.sleep(0.4)
        assert self.holds(text)
        return self

    def holds(self, text, field=CHAT):
        wait_for(lambda: self.text(field) == text, 4)
        return self.text(field) == text or pytest.fail(f"the field holds {self.text(field)!r}, not {text!r}")

    def strip(self):
        """Its box, once that has stopped moving."""
        time.sleep(0.6)
        return self.desktop.box(wait_for(lambda: self.desktop.find("^SignKeys strip$"), 2))

    def stall(self, stalled):
        leader = psutil.Process(self.process.pid)
        for each in (leader, *leader.children(recursive=True)):
            each.suspend() if stalled else each.resume()


class Form(Application):
    def __init__(self, desktop, toolkit, earlier=False, beside=()):
        page = FORMS / "page.html"
        command = {
            "qt": lambda: [sys.executable, FORMS / "qt.py"],
            "gtk": lambda: ["/usr/bin/python3", FORMS / "gtk.py"],
            "chromium": lambda: chromium(page, desktop.folder, as_root=os.geteuid() == 0),
            "firefox": lambda: firefox(page, desktop.folder),
        }[toolkit]()
        super().__init__(desktop, command, "5551234", earlier, beside)
        if not earlier:
            assert wait_for(lambda: self.go(EMAIL).sign(" ").modes == ["literal"]), "the form is not reported"

    def go(self, field):
        return self.keys(f"F{field + 1}", "ctrl+End")

    def text(self, field):
        return json.JSONDecoder().raw_decode(self.desktop.run("xdotool", "getwindowname", self.window))[0][field]


class Writer(Application):
    def __init__(self, desktop):
        (document := desktop.folder / "letter.txt").write_text("An application\n")
        desktop.env["SAL_USE_VCLPLUGIN"] = "gtk3"
        super().__init__(desktop, ["soffice", "--norestore", "--nologo", document], "Writer")
        assert wait_for(lambda: self.text(CHAT) == "An application")
        self.sign("<6> ")  # It collects the words to complete while it is idle.

    def go(self, _):
        return self

    def text(self, _):
        printed = self.desktop.run("/usr/bin/python3", "-c", _WRITERS_TEXT, check=False)
        return printed and json.loads(printed).replace("\u2019", "'")


class Terminal(Application):
    """Its text is the lines that have been entered. After a line "sudo", it asks for the next as for a password."""

    def __init__(self, desktop):
        self.lines = desktop.folder / "lines.txt"
        self.lines.touch()
        shell = 'while read -r line; do stty echo; echo "$line" >>"$0"; [ "$line" = sudo ] && stty -echo; done'
        command = ["xterm", "-fa", "DejaVu Sans Mono", "-T", "terminal", "-e", "sh", "-c", shell, self.lines]
        super().__init__(desktop, command, "terminal")

    def text(self, _):
        return "".join(self.lines.read_text("utf-8").splitlines()[-1:])


def drifting_pointer(desktop):
    """Until it is killed."""
    script = "while :; do for by in 1 -1; do xdotool mousemove_relative -- $by 0; sleep 0.16; done; done"
    return desktop.start("sh", "-c", script, stdout=subprocess.DEVNULL)
