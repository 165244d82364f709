"""Finding the focus and reading it must cost a large document nothing.

trials/applications.sh
"""

import os
import sys
import time

import psutil
import pytest

from tests.conftest import desktop, home  # noqa: F401
from tests.support.desktop import PRELUDE, chromium, wait_for

_READS = f"""{PRELUDE}; import time; reader = SYSTEM.open_field_reader()
for _ in range(80):
    try:
        field = reader.read()
    except TimeoutError:
        field = None
    time.sleep(0.1)
print(field and (field.application, field.caret and field.caret.before))"""
_GROWTH_MB = 50


def opened(desktop, command, title):  # noqa: F811
    """With accessibility on, and before any reader that could have heard of the focus."""
    desktop.accessibility()
    desktop.env |= {"HOME": str(desktop.folder), "SAL_USE_VCLPLUGIN": "gtk3"}
    desktop.run(sys.executable, "-c", f"{PRELUDE}; SYSTEM.open_field_reader()")
    process = psutil.Process(desktop.start(*command).pid)
    assert wait_for(lambda: title in desktop.focus(), 60), desktop.focus()
    time.sleep(5)
    return process


def megabytes(process):
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def test_calc_does_not_grow_and_still_takes_keys(desktop):  # noqa: F811
    (sheet := desktop.folder / "sheet.fods").write_text(
        '<?xml version="1.0"?><office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
        'office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        "<office:body><office:spreadsheet/></office:body></office:document>"
    )
    calc = opened(desktop, ["soffice", "--norestore", "--nologo", sheet], "Calc")
    before = megabytes(calc)
    assert "soffice" in desktop.run(sys.executable, "-c", _READS)
    assert megabytes(calc) - before < _GROWTH_MB
    desktop.keys("z", "e", "b", "u", "Return", "ctrl+s")
    assert wait_for(lambda: "zebu" in sheet.read_text().lower(), 20)


@pytest.mark.parametrize(
    "control",
    ['<input id="box" value="mine">', '<div id="box" contenteditable><p>mine</p></div>'],
    ids=["plain", "rich"],
)
def test_the_focus_is_found_at_the_foot_of_a_long_page(desktop, control):  # noqa: F811
    focus = "box.focus(); getSelection().modify('move', 'forward', 'documentboundary'); document.title = 'long'"
    content = f"<main>{'<p>Some <a href=#>words</a></p>' * 2000}<form><section>{control}</section></form></main>"
    (page := desktop.folder / "page.html").write_text(f"<!doctype html>{content}<script>{focus}</script>")
    opened(desktop, chromium(page, desktop.folder, as_root=os.geteuid() == 0), "long")
    assert "mine" in desktop.run(sys.executable, "-c", _READS)
