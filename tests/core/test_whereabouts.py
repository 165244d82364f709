import pytest

from signkeys.core.whereabouts import Box, Extents, Whereabouts

WINDOW, LINE, PAGE = Box(100, 100, 800, 600), Box(120, 150, 300, 30), Box(120, 150, 600, 400)
CARET, ZEROS = Box(200, 157, 0, 16), Box(0, 0, 0, 0)


@pytest.mark.parametrize(
    ("extents", "caret"),
    [
        (Extents(CARET, PAGE), CARET),
        (Extents(CARET, LINE, one_line=True), Box(200, 150, 0, 30)),
        (Extents(ZEROS, LINE, one_line=True), Box(120, 150, 0, 30)),
        (Extents(None, PAGE, empty=True), Box(120, 150, 0, 36)),
        (Extents(None, PAGE), None),
        (Extents(CARET._replace(y=2000), PAGE), None),
        (Extents(Box(100, 80, 0, 16), None, window=Box(50, 50, 400, 300)), Box(200, 160, 0, 32)),
        (Extents(CARET, Box(60, 75, 300, 200), window=Box(50, 50, 400, 300), caret_in_pixels=True), CARET),
        (None, None),
    ],
    ids=["plain", "one line", "zeros", "empty", "unknown", "scrolled away", "scaled", "half scaled", "unread"],
)
def test_the_caret_is_the_line_that_is_written_or_unknown(extents, caret):
    assert Whereabouts.of(extents, WINDOW) == (caret, WINDOW)
