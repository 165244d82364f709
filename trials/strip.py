"""The strip in real applications, on two monitors and at 200%. It saves screenshots in build/screenshots, to look at.

trials/applications.sh
"""

import threading
import time

import cv2
import pytest

from signkeys.core.whereabouts import Box
from signkeys.settings.config import Config
from tests.conftest import desktop, home  # noqa: F401
from tests.support.applications import CHAT, PASSWORD, Form, Terminal, Writer
from tests.support.command import TOP
from tests.support.desktop import Desktop

FOLDER = TOP / "build" / "screenshots"


def signed(app, name, signing, at_s=3.0):
    """Takes a screenshot on the way. Gives the caret's box and the strip's."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    threading.Timer(at_s, app.desktop.screenshot, [FOLDER / f"{name}.png"]).start()
    caret = app.sign(f"<40wpm>{signing}").caret
    return caret and Box(*caret), app.strip()


def assert_beside(caret, strip, scale=1):
    gaps = strip.y - caret.bottom, caret.y - strip.bottom
    assert 0 <= max(gaps) < 12 * scale and strip.x - 60 * scale <= caret.x <= strip.x + strip.width, (caret, strip)


def assert_clear_of_the_line(app, strip):
    """By the pixels that a typed letter changes, and not by the application's word."""
    app.sign("<wake>")
    pictures = []
    for text in ("", "MM"):
        app.desktop.run("xdotool", "type", text)
        time.sleep(0.6)
        app.desktop.screenshot(file := app.desktop.folder / "line.png")
        pictures.append(cv2.imread(str(file), cv2.IMREAD_GRAYSCALE))
    near = cv2.absdiff(*pictures)[int(strip.y) - 30 : int(strip.bottom), int(strip.x) : int(strip.x + strip.width)]
    assert (near[:30].any(), near[30:].any()) == (True, False)


def test_writer(desktop):  # noqa: F811
    desktop.tray_host()
    writer = Writer(desktop).begin("Dear Sam,\nThank you for the flowers. We")
    assert_beside(*signed(writer, "writer", "can meet tomor", 5))
    assert_beside(*signed(writer, "writer-new-line", "<enter><backspace><enter><1>", 2.2))
    assert_clear_of_the_line(writer, signed(writer, "writer-last", "bye")[1])


@pytest.mark.parametrize("toolkit", ["firefox", "chromium", "gtk", "qt"])
def test_a_form(desktop, toolkit):  # noqa: F811
    desktop.tray_host()
    form = Form(desktop, toolkit).begin("")
    assert_beside(*signed(form, f"{toolkit}-empty", "<flat>", 1.2))
    caret, strip = signed(form.begin("Hello.\nHi,"), f"{toolkit}-chat", "how are you<1>", 5.2)
    if toolkit == "qt":  # It knows only the lines of its first paragraph.
        assert caret is None
    else:
        assert_beside(caret, strip)
    caret, strip = signed(form.go(PASSWORD), f"{toolkit}-password", "bear")
    assert_beside(caret, strip)
    form.desktop.run("xdotool", "mousemove", *(str(int(each) + 20) for each in strip[:2]))
    assert form.desktop.find("^SignKeys strip$") not in form.desktop.run("xdotool", "getmouselocation")
    if toolkit == "firefox":
        assert_beside(*signed(form.go(CHAT).keys("ctrl+l"), "firefox-address-bar", "weather", 3.5))


def test_a_terminal(desktop):  # noqa: F811
    desktop.tray_host()
    terminal = Terminal(desktop)
    caret, strip = signed(terminal, "terminal", "git<keys>bstatus", 4.5)
    window = desktop.box(terminal.window)
    assert caret is None and 0 <= strip.y - window.y - window.height < 12
    desktop.keys("alt+space", "x")  # Which maximises it.
    time.sleep(1)
    assert signed(terminal, "terminal-maximised", "<keys><3>", 4)[1].y < 40


@pytest.mark.parametrize("toolkit", ["firefox", "chromium", "gtk", "qt"])
def test_the_second_of_two_monitors_at_200_percent_in_large_text_and_high_contrast(tmp_path, toolkit):
    Config().change(large_text=True, high_contrast=True)
    with Desktop(tmp_path, "4480x1440") as two:
        two.run("xrandr", "--setmonitor", "left", "1920/508x1440/381+0+0", "screen")
        two.run("xrandr", "--setmonitor", "right", "2560/677x1440/381+1920+0", "none")
        two.env |= {"GDK_SCALE": "2", "QT_SCALE_FACTOR": "2"}
        two.tray_host()
        form = Form(two, toolkit)
        two.run("xdotool", "windowsize", form.window, "1300", "900", "windowmove", "--sync", form.window, "3100", "300")
        text = "Hi," if toolkit == "qt" else "Hello.\nHi,"
        caret, strip = signed(form.begin(text), f"200-{toolkit}", "how are you<1>", 5.2)
        assert_beside(caret, strip, 2)
        assert two.box(form.window).holds(caret) and 1920 <= strip.x <= 4480 - strip.width
        assert_clear_of_the_line(form, strip)
