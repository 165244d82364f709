"""A real X11 desktop: Xvfb, a window manager, and windows to type into."""

import json
import os
import string
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

from Xlib import X
from Xlib.display import Display

from signkeys.core.keys import Key, Modifier, Shortcut
from signkeys.core.whereabouts import Box
from signkeys.platform.current import SYSTEM
from tests.support.command import TOP


def wait_for(condition, timeout_s=30):
    deadline_s = time.monotonic() + timeout_s
    while not (result := condition()) and time.monotonic() < deadline_s:
        time.sleep(0.05)
    return result


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop(ExitStack):
    def __init__(self, folder, size="1366x768"):
        super().__init__()
        self.folder, options = folder, ("-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24")
        server = running("Xvfb", "-displayfd", "1", *options, stdout=subprocess.PIPE, text=True)
        self.server = self.enter_context(server)
        self.env = os.environ | {"DISPLAY": f":{self.server.stdout.readline().strip()}", "LC_ALL": "C.UTF-8"}
        self.env["QT_QPA_PLATFORM"] = "xcb"
        self.env.pop("WAYLAND_DISPLAY", None)
        ready = folder / "openbox-is-ready"
        self.start("openbox", "--startup", f"touch '{ready}'")  # A window opened sooner may never be managed.
        assert wait_for(ready.exists)

    def start(self, *command, **options):
        return self.enter_context(running(*map(str, command), env=self.env, **options))

    def find(self, title):
        """The visible window with this title, if there is one."""
        return self.run("xdotool", "search", "--onlyvisible", "--name", title, check=False)

    def box(self, window):
        with closing(Display(self.env["DISPLAY"])) as display:
            size = (found := display.create_resource_object("window", int(window))).get_geometry()
            corner = size.root.translate_coords(found, 0, 0)
        return Box(corner.x, corner.y, size.width, size.height)

    def screenshot(self, file):
        self.run("ffmpeg", "-y", "-f", "x11grab", "-draw_mouse", "0", "-i", self.env["DISPLAY"], "-frames:v", "1", file)

    def popups(self):
        """How many menus and overlays are up: windows that the window manager leaves alone."""
        with closing(Display(self.env["DISPLAY"])) as display:
            windows = [
                (each.get_attributes(), each.get_wm_class()) for each in display.screen().root.query_tree().children
            ]
        return sum(
            state.override_redirect and state.map_state == X.IsViewable
            for state, name in windows
            if name and "signkeys" in name
        )

    def focus(self):
        return self.run("xdotool", "getwindowfocus", "getwindowname", check=False)

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", "80", *keys)

    def accessibility(self):
        """A session bus, from which AT-SPI starts when it is first asked for."""
        self.env |= {
            "XDG_RUNTIME_DIR": self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)),
            "GSETTINGS_BACKEND": "memory",
        }
        self.env |= {"GTK_USE_PORTAL": "0", "GIO_USE_VFS": "local"}
        bus = self.start("dbus-daemon", "--session", "--print-address", stdout=subprocess.PIPE, text=True)
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()

    def tray_host(self):
        """Its first icon is in the screen's top left corner."""
        self.start("trayer", "--edge", "top", "--height", "30")
        assert wait_for(lambda: self.find("^panel$"))

    def run(self, *command, check=True):
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=check, timeout=30)
        return done.stdout.strip()

    def window(self, kind, title="target"):
        """Opens and focuses a window. Returns a function that gives its text once a given text has arrived."""
        file = self.folder / f"{title}.txt"
        file.touch()
        if kind == "xterm":  # The terminal's own line editing applies the backspaces, and Enter hands the line on.
            self.start("xterm", "-fa", "DejaVu Sans Mono", "-T", title, "-e", "sh", "-c", 'cat >"$0"', file)
        else:
            self.start(sys.executable, Path(__file__).with_name("qt_field.py"), file, title)
        assert wait_for(lambda: self.focus() == title)

        def text(expected):
            if kind == "xterm":
                self.run("xdotool", "key", "Return")
            wait_for(lambda: file.read_text("utf-8").removesuffix("\n") == expected, 5)
            return file.read_text("utf-8").removesuffix("\n")

        return text


def chromium(page, folder, as_root=False):
    """The command that shows a page, and goes on no network."""
    command = ["chromium", f"--app={page.as_uri()}", f"--user-data-dir={folder / 'web'}", "--no-first-run"]
    command += ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    command += ["--password-store=basic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
    return command + ["--no-sandbox"] * as_root


def firefox(page, folder):
    """Likewise."""
    (profile := folder / "firefox").mkdir()
    quiet = {"datareporting.policy.dataSubmissionEnabled": False, "termsofuse.bypassNotification": True}
    quiet |= {"network.dns.disabled": True, "accessibility.browsewithcaret_shortcut.enabled": False}
    (profile / "user.js").write_text("".join(f'user_pref("{key}", {json.dumps(its)});' for key, its in quiet.items()))
    return ["firefox-esr", "--offline", "--no-remote", "--profile", profile, page.as_uri()]


ASCII = string.ascii_letters + string.digits + " " + string.punctuation


PRELUDE = "from signkeys.core.keys import Key; from signkeys.platform.current import SYSTEM"
"""For a program that uses the keyboard."""


def as_literal(text):
    return text.lower().replace(" ", "")


def start_signer(stack, env, *arguments):
    """Returns a function that signs, and gives what the status showed."""
    command, pipes = [sys.executable, "-m", "tests.support.signer"], dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    child = stack.enter_context(running(*command, *arguments, env=env, cwd=TOP, text=True, stderr=None, **pipes))

    def sign(signing):
        print(signing, file=child.stdin, flush=True)
        return SimpleNamespace(**json.loads(child.stdout.readline()))

    return sign


def swap_two_words(keyboard):
    """Leaves "two one" in an empty field, by this system's own shortcuts."""
    keyboard.type("xone two")
    names = "word-back", "line-end", "cut", "line-start"
    back, end, *others = (SYSTEM.shortcuts[Shortcut(name)] for name in names)
    for key in (back, Key.chord([Modifier.SHIFT], end), *others, Key("delete"), SYSTEM.shortcuts[Shortcut.PASTE]):
        keyboard.press(key)
        time.sleep(0.2)
    for key in (Key("space"), end, Key.BACKSPACE):
        keyboard.press(key)
