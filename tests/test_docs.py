import re

import pytest

from signkeys.core.resources import MANUAL
from tests.support.command import TOP

PAGES = [*TOP.glob("*.md"), *TOP.glob("docs/*/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere_and_the_manual_needs_nothing_outside_itself(page):
    for file, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = (page.parent / file).resolve() if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)
        assert page.parent != MANUAL or target.parent == MANUAL, file
