"""Headless GNOME and KDE, each with buses, a home and a text field of its own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

from jeepney import DBusAddress, DBusErrorResponse, MessageType, message_bus, new_method_call, new_method_return
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from tests.support.command import TOP
from tests.support.desktop import wait_for

_OPEN_BUS = (
    "<busconfig><listen>{}</listen><policy context='default'><allow send_destination='*' eavesdrop='true'/>"
    "<allow eavesdrop='true'/><allow own='*'/></policy></busconfig>"
)


class WaylandDesktop(ExitStack):
    def __init__(self, folder, monkeypatch, name, **variables):
        super().__init__()
        self.folder, self._monkeypatch = folder, monkeypatch
        folder.chmod(0o700)
        for each in ("DISPLAY", "XDG_CONFIG_HOME", "QT_QPA_PLATFORM"):
            monkeypatch.delenv(each, raising=False)
        self.set(HOME=folder, XDG_RUNTIME_DIR=folder, SIGNKEYS_HOME=folder / "signkeys", LC_ALL="C.UTF-8", **variables)
        self.set(XDG_CURRENT_DESKTOP=name, XDG_SESSION_TYPE="wayland", WAYLAND_DISPLAY="wayland-0")
        system, session = (f"unix:path={folder / each}" for each in ("system", "bus"))
        self.set(DBUS_SYSTEM_BUS_ADDRESS=system, DBUS_SESSION_BUS_ADDRESS=session)
        (folder / "system.conf").write_text(_OPEN_BUS.format(system))
        self.start("dbus-daemon", f"--config-file={folder / 'system.conf'}")
        self.start("env", "QT_QPA_PLATFORM=wayland", "dbus-daemon", "--session", f"--address={session}")
        assert wait_for(lambda: (folder / "system").exists() and (folder / "bus").exists())
        self.start("pipewire")
        self.bus = self.enter_context(open_dbus_connection("SESSION"))

    def set(self, **variables):
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))

    def start(self, *command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        process = self.enter_context(subprocess.Popen(list(map(str, command)), start_new_session=True, **options))
        self.callback(_end, process)
        return process

    def call(self, address, method, signature=None, *arguments):
        """None if nobody answers yet."""
        with suppress(DBusErrorResponse):
            return unwrap_msg(self.bus.send_and_get_reply(new_method_call(address, method, signature, arguments)))
        return None

    def open_field(self):
        field = [sys.executable, TOP / "tests" / "support" / "qt_field.py", self.folder / "field", "target"]
        self.start("env", "QT_QPA_PLATFORM=wayland", *field)
        assert wait_for((self.folder / "field").exists)

    def text(self, expected):
        wait_for(lambda: (self.folder / "field").read_text("utf-8") == expected)
        return (self.folder / "field").read_text("utf-8")


def _end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
        if not wait_for(lambda: process.poll() is not None, 5):  # The shell may hang as it ends.
            os.killpg(process.pid, signal.SIGKILL)


class Gnome(WaylandDesktop):
    _SHELL = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
    _CAMERA = DBusAddress("/org/gnome/Shell/Screenshot", "org.gnome.Shell", "org.gnome.Shell.Screenshot")
    _QUESTION = "global.get_window_actors().map(each => each.meta_window).find(each => each.title == 'Remote desktop')"

    def begin(self):
        system = self.enter_context(closing(open_dbus_connection("SYSTEM")))
        system.send_and_get_reply(message_bus.RequestName("org.gnome.DisplayManager"))
        threading.Thread(target=_say_that_locking_works, args=[system], daemon=True).start()
        options = ("--headless", "--wayland", "--unsafe-mode", "--virtual-monitor", "1366x768")  # Unsafe: it runs ours.
        self.start("env", "-u", "WAYLAND_DISPLAY", "gnome-shell", *options)
        assert wait_for(lambda: self.run("Main.layoutManager._startingUp === false"), 60)
        self.run("Main.overview.hide(); Main.messageTray.bannerBlocked = true")
        seat = "imports.gi.Clutter.get_default_backend().get_default_seat()"
        self.run(f"global.devices = [0, 1].map(kind => {seat}.create_virtual_device(kind)); 0")
        self.set(**{name: self.run(f"imports.gi.GLib.getenv('{name}')") for name in ("DISPLAY", "XAUTHORITY")})
        self.open_field()

    def run(self, script):
        done, result = self.call(self._SHELL, "Eval", "s", script) or (False, "")
        return json.loads(result) if done and result else None

    @property
    def asking(self):
        return self.run(f"!!{self._QUESTION}")

    def allow(self):
        """Clicks the switch, and Share."""
        assert wait_for(lambda: self.asking)
        self.run(f"Main.activateWindow({self._QUESTION})")
        time.sleep(1)
        right, top = self.run(f"(frame => [frame.x + frame.width, frame.y])({self._QUESTION}.get_frame_rect())")
        for x, y in ((right - 70, top + 74), (right - 47, top + 23)):
            for step in (f"absolute_motion(0, {x}, {y})", "button(0, 1, 1)", "button(0, 1, 0)"):
                self.run(f"global.devices[0].notify_{step}")
                time.sleep(0.3)
        assert wait_for(lambda: not self.asking)

    def lock(self):
        """The second step is what the shell does by itself, unless it is headless."""
        self.run("Main.screenShield.lock(false); global.backend.get_remote_access_controller().inhibit_remote_access()")

    def unlock(self):
        self.run("global.backend.get_remote_access_controller().uninhibit_remote_access()")
        self.run("Main.screenShield.deactivate(false)")

    def choose_layouts(self, sources, remembered=()):
        for key, names in (("sources", sources), ("mru-sources", remembered)):
            value = str([("xkb", name) for name in names])
            subprocess.run(["gsettings", "set", "org.gnome.desktop.input-sources", key, value], check=True)
        time.sleep(1)

    def screenshot(self, name):
        (folder := TOP / "build" / "desktops").mkdir(parents=True, exist_ok=True)
        self.call(self._CAMERA, "Screenshot", "bbs", False, False, str(folder / f"{name}.png"))


def _say_that_locking_works(bus):
    """The shell has a lock screen only if a display manager gives its version."""
    with suppress(OSError, ValueError):
        while True:
            if (call := bus.receive()).header.message_type == MessageType.method_call:
                bus.send(new_method_return(call, "v", (("s", "43.0"),)))


class Kde(WaylandDesktop):
    _LAYOUTS = DBusAddress("/Layouts", "org.kde.keyboard", "org.kde.KeyboardLayouts")

    def begin(self):
        (self.folder / ".config").mkdir(exist_ok=True)
        layouts = "[Layout]\nUse=true\nLayoutList=us,de,us,ru\nVariantList=,,dvorak,\n"
        (self.folder / ".config" / "kxkbrc").write_text(layouts)
        # A copy asks for no real-time priority, without which a container will not start it.
        kwin = shutil.copyfile(shutil.which("kwin_wayland"), self.folder / "kwin_wayland")
        kwin.chmod(0o700)
        options = ("--virtual", "--width", "1366", "--height", "768", "--socket", "wayland-0", "--no-lockscreen")
        self.start("env", "-u", "WAYLAND_DISPLAY", kwin, *options, "--xwayland", "sh -c 'echo $DISPLAY >~/display'")
        assert wait_for(lambda: (self.folder / "display").exists() and (self.folder / "display").read_text(), 60)
        self.set(DISPLAY=(self.folder / "display").read_text().strip())
        assert wait_for(lambda: self.choose_layout(0), 60)
        self.open_field()

    def choose_layout(self, number):
        return self.call(self._LAYOUTS, "setLayout", "u", number)
