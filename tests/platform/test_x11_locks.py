"""Lock screens that tell nobody, and the grabs of the keyboard that are no lock."""

import shutil
from contextlib import closing

import pytest
from Xlib import X
from Xlib.display import Display

from signkeys.platform.linux.x11_grab import KeyboardGrab
from signkeys.platform.system import OVERLAY_TITLE, STRIP_TITLE
from tests.support.desktop import start_signer, wait_for

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not shutil.which("xsecurelock"), reason="needs xsecurelock")
def test_no_letter_reaches_xsecurelock(desktop):
    text, sign = desktop.window("qt"), start_signer(desktop, desktop.env)
    assert sign("by <3>").state == "typing"
    locker = desktop.start("xsecurelock", "--", "touch", ready := desktop.folder / "locked")
    assert wait_for(ready.exists)
    shown = sign("me <wake>too ")
    assert (shown.state, shown.hint, shown.said) == ("standby", "The screen is locked.", [])
    locker.terminate()
    locker.wait()
    assert (sign("<wake>up <3>").state, text("By up").replace(" ", "")) == ("typing", "Byup")


@pytest.mark.parametrize(
    ("grabber", "locked"), [("menu", False), ("the focused window", False), ("unseen", True), ("cover", True)]
)
def test_a_grab_is_a_lock_unless_it_is_a_menus_or_the_focused_windows(desktop, grabber, locked):
    desktop.window("xterm")
    with closing(Display(desktop.env["DISPLAY"])) as ours, closing(Display(desktop.env["DISPLAY"])) as theirs:
        grab, screen = KeyboardGrab(ours), theirs.screen()
        for title in (OVERLAY_TITLE, STRIP_TITLE):  # Neither is a menu.
            (floating := screen.root.create_window(0, 0, 400, 50, 0, X.CopyFromParent, override_redirect=True)).map()
            floating.set_wm_name(title)
        assert not grab.is_a_lock()
        window = theirs.get_input_focus().focus if grabber == "the focused window" else screen.root
        if size := {"menu": (200, 300), "cover": (screen.width_in_pixels, screen.height_in_pixels)}.get(grabber):
            (window := screen.root.create_window(0, 0, *size, 0, X.CopyFromParent, override_redirect=True)).map()
        assert window.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == X.GrabSuccess
        assert grab.is_a_lock() == locked
        theirs.ungrab_keyboard(X.CurrentTime)
        theirs.sync()
        assert not grab.is_a_lock()
