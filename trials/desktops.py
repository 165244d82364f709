"""SignKeys on real GNOME and KDE. desktops.sh runs this."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from signkeys.capture.files import read_video
from signkeys.core.keys import Key
from signkeys.core.refusal import Refusal
from signkeys.evaluation.bench.camera import LoopbackCamera
from signkeys.evaluation.bench.clips import empty_room, noisy
from signkeys.platform.current import SYSTEM
from signkeys.service.control import Ask, ask
from tests.support.command import DEMO, DEMO_TEXT, SIGNKEYS, signkeys
from tests.support.desktop import ASCII, start_signer, swap_two_words, wait_for
from trials.wayland_desktops import Gnome, Kde


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:  # A socket's path must be short.
        yield Path(name)


@pytest.fixture
def gnome(folder, monkeypatch):
    with Gnome(folder, monkeypatch, "GNOME", GSK_RENDERER="cairo") as desktop:
        desktop.begin()
        yield desktop


@pytest.fixture
def kde(folder, monkeypatch):
    # With no Plasma session, nothing tells KWin that the portal may send keys.
    variables = {"KWIN_COMPOSE": "Q", "KWIN_WAYLAND_NO_PERMISSION_CHECKS": 1, "QT_QUICK_BACKEND": "software"}
    with Kde(folder, monkeypatch, "KDE", **variables) as desktop:
        desktop.begin()
        yield desktop


class Running:
    """The whole product, with its overlay, on a camera stream."""

    def __init__(self, desktop):
        self._camera = desktop.enter_context(closing(LoopbackCamera(empty_room(7))))
        self._console = desktop.folder / "console"
        desktop.start(
            *SIGNKEYS, "run", "--source", self._camera.url, stderr=desktop.enter_context(self._console.open("w"))
        )

    def says(self, words):
        return wait_for(lambda: words in "".join(self._console.read_text().splitlines()[-1:])) or pytest.fail(
            self._console.read_text()
        )

    def sign_the_demo(self):
        pictures = [frame.picture for frame in read_video(DEMO)]
        assert ask(Ask.TOGGLE) == "typing"
        self._camera.show([*noisy(pictures), *empty_room(300)])
        time.sleep(len(pictures) / 30 + 1)
        self._camera.show(empty_room(7))


def test_gnome_asks_and_types_and_does_so_again_after_a_lock(gnome):
    product = Running(gnome)
    assert product.says("desktop is asking")
    assert "desktop is asking" in signkeys("doctor", timeout=60).stdout
    gnome.screenshot("asking")
    gnome.allow()
    assert product.says("On standby")
    product.sign_the_demo()
    gnome.screenshot("typing")
    assert gnome.text(DEMO_TEXT) == DEMO_TEXT

    gnome.lock()
    assert product.says("On standby")
    time.sleep(2)
    gnome.unlock()
    assert product.says("desktop is asking")
    gnome.allow()
    assert product.says("On standby")
    product.sign_the_demo()
    both = f"{DEMO_TEXT} {DEMO_TEXT.lower()}"
    assert gnome.text(both) == both

    gnome.run("Main.panel.statusArea.screenSharing._stopSharing()")
    assert product.says("has ended")
    assert not wait_for(lambda: gnome.asking, 5)


def test_gnome_types_in_the_layout_that_is_active_and_not_the_one_that_it_remembers(gnome):
    assert "desktop is asking" in signkeys("doctor", "--source", DEMO, timeout=60).stdout
    assert wait_for(lambda: not gnome.asking)
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(SYSTEM.open_keyboard)
        gnome.allow()
    with closing(opening.result()) as keyboard:
        gnome.choose_layouts(["de"], remembered=["ru"])
        assert (keyboard.obstacle(), keyboard.risk("ä@"), keyboard.risk("ж")) == ("", None, Refusal.NOT_IN_LAYOUT)
        keyboard.type("zY ä@!")
        keyboard.press(Key.BACKSPACE)
        assert gnome.text("zY ä@") == "zY ä@"
        keyboard.press(Key("ctrl+a"))
        swap_two_words(keyboard)
        assert gnome.text("two one") == "two one"
        gnome.choose_layouts(["ru"], remembered=["de"])
        assert "Latin letters" in keyboard.obstacle()


def test_on_gnome_an_accent_and_an_emoji_arrive_though_the_layout_lacks_them(gnome):
    sign = start_signer(gnome, os.environ)
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(sign, " ")
        gnome.allow()
    starting.result()
    shown = sign("<9> <capital>jose<keys>[7a]<keys>[7e]th<accept> ok ")
    assert gnome.text("José 👍 ok") == "José 👍 ok", shown


def test_kde_gets_the_demo(kde):
    product = Running(kde)
    assert product.says("On standby")
    product.sign_the_demo()
    assert kde.text(DEMO_TEXT) == DEMO_TEXT


def test_kde_gets_the_same_text_in_every_layout(kde):
    with closing(SYSTEM.open_keyboard()) as keyboard:
        typed = ""
        for layout, text in enumerate((ASCII, "zY ä@{", ASCII)):
            kde.choose_layout(layout)
            assert (keyboard.obstacle(), keyboard.risk(text), keyboard.risk("👍")) == ("", None, Refusal.NOT_IN_LAYOUT)
            keyboard.type(text + "x")
            keyboard.press(Key.BACKSPACE)
            assert kde.text(typed := typed + text) == typed
        keyboard.press(Key("ctrl+a"))
        swap_two_words(keyboard)
        assert kde.text("two one") == "two one"
        kde.choose_layout(3)
        assert "Latin letters" in keyboard.obstacle()
