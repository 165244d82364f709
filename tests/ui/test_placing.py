from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QSize

from signkeys.ui.placing import by_the_caret, by_the_window

ROOM = QRect(1920, 30, 1366, 738)
SIZES = st.builds(QSize, st.integers(100, 1366), st.integers(20, 200))
XS, YS = st.integers(ROOM.left(), ROOM.right()), st.integers(ROOM.top(), ROOM.bottom() - 60)


@given(SIZES, st.builds(QRect, XS, YS, st.just(1), st.integers(10, 60)))
def test_the_strip_is_on_the_carets_screen_and_off_its_line(size, caret):
    strip = QRect(by_the_caret(size, caret, ROOM), size)
    assert ROOM.contains(strip)
    assert 0 < max(strip.top() - caret.bottom(), caret.top() - strip.bottom()) < 12


@given(SIZES, st.builds(QRect, XS, YS, st.integers(50, 1400), st.integers(50, 800)))
def test_with_no_caret_it_is_outside_the_window_or_at_the_top_of_the_screen(size, window):
    strip = QRect(by_the_window(size, window, ROOM), size)
    assert ROOM.contains(strip)
    assert not strip.intersects(window) or strip.top() == ROOM.top()
