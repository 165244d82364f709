"""The tables of docs/manual/keys.md. Run this module to write them again from `text/pages.py`."""

import re

from signkeys.text.pages import PAGES, captions, how_to_open
from tests.support.command import TOP

MANUAL, _COLUMNS = TOP / "docs" / "manual" / "keys.md", 3


def table(page):
    cells = [f"{sign.upper()} | {_escaped(caption)}" for sign, caption in captions(page).items()]
    rows = -(-len(cells) // _COLUMNS)
    cells += [" | "] * (rows * _COLUMNS - len(cells))
    lines = ["Sign | Gives"] * _COLUMNS, ["--- | ---"] * _COLUMNS, *(cells[row::rows] for row in range(rows))
    return f"**{how_to_open(page)}:**\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _escaped(caption):
    return re.sub(r"[\\`*_|<>\[\]~&$]", r"\\\g<0>", caption)


if __name__ == "__main__":
    text = MANUAL.read_text("utf-8")
    for page in PAGES:
        old = re.search(rf"\*\*{re.escape(how_to_open(page))}:\*\*\n\n(\|.*\n)*", text)
        text = text.replace(old[0], table(page))
    MANUAL.write_text(text, "utf-8")
