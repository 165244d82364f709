"""The chart of signs. The one that is picked is shown large, from two sides, and in words."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase, digits

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QTabWidget, QToolButton, QWidget

from signkeys.core.scores import DIGIT_SHAPES, FLAT
from signkeys.core.signs import FREE_DIGITS, MARKS, TEN, Command, title
from signkeys.decoding.holds import HOLD_S
from signkeys.profiles.format import CommandChoice
from signkeys.settings.model import Pace
from signkeys.synthetic.chart import DOUBLE, DOUBLE_Z, LOWERED
from signkeys.text.pages import PAGES, captions, how_to_open
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import SignPicture, sign_pixmap
from signkeys.ui.sign_grid import SignGrid
from signkeys.ui.texts import HOW
from signkeys.ui.widgets import Window, choice, fill_in, holding, label, row, stack

_KEYS = "Sign Keys, and then one of these. Keys again cancels."
_CHANGED = {CommandChoice.OWN: "You gave this a handshape of your own.", CommandChoice.OFF: "Switched off."}
_TITLES = {LOWERED: "Space", FLAT: "Space, too", DOUBLE: "Double letter", DOUBLE_Z: "ZZ", Command.WAKE: "Wake, sleep"}
_TITLES |= {".": "Dot", "-": "Dash", "/": "Slash"}
_VIEW_PX = 210


class Chart(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Chart of signs", 40)
        self._link, self.tabs, self._group = link, QTabWidget(usesScrollButtons=False), QButtonGroup(self)
        self.tabs.setAccessibleName("Kinds of sign")
        choices = profile.learned.commands if (profile := link.status.profile) else {}
        self._choices = {command.value: choice for command, choice in choices.items()}
        self.heading, self.how, self.hold = label(role="title"), label(), label(role="card")
        self.views = SignPicture(_VIEW_PX), SignPicture(_VIEW_PX, turned=True)
        mirror = f"Your {'left' if link.left_handed else 'right'} hand as in a mirror, and turned."
        details = holding(stack(self.heading, row(*self.views), label(mirror, "faint"), self.how, self.hold, None))
        details.setFixedWidth(2 * _VIEW_PX + 12)
        self.cards: dict[str, QToolButton] = {}
        pages = {
            "Letters": (ascii_lowercase, 7, 78),
            "Numbers": ((*digits, TEN, *MARKS), 5, 96),
            "Spaces, doubles": ((LOWERED, FLAT, DOUBLE, DOUBLE_Z), 4, 140),
            "Commands": (list(Command), 4, 140),
        }
        for name, page in pages.items():
            self.tabs.addTab(self._cards(*page), name)
        self.keys = _Pages(link.left_handed)
        self.tabs.addTab(self.keys, "Keys")
        firsts = [self.cards[names[0]] for names, *_ in pages.values()]
        self.tabs.currentChanged.connect(lambda at: details.setVisible(at < len(firsts)))
        self.tabs.currentChanged.connect(lambda at: firsts[at].click() if at < len(firsts) else None)
        fill_in(self.column, row(self.tabs, details))
        firsts[0].click()

    def _cards(self, names: Sequence[str], columns: int, side_px: int) -> QWidget:
        grid = QGridLayout(page := QWidget())
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for at, name in enumerate(names):
            self.cards[name] = card = QToolButton()
            card.setCheckable(True)
            card.setIconSize(QSize(side_px, side_px))
            card.setText(_TITLES.get(name, title(name)))
            card.setAccessibleName(card.text())
            card.setAccessibleDescription(HOW[name])
            card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            if name not in self._choices:
                card.setIcon(sign_pixmap(name, side_px, self._link.left_handed))
            card.toggled.connect(partial(self._enlarge, name))
            self._group.addButton(card)
            grid.addWidget(card, *divmod(at, columns))
        return page

    def _enlarge(self, name: str, picked: bool) -> None:
        if not picked:
            return
        changed = self._choices.get(name)
        for view in self.views:
            if changed:
                view.show_nothing()
            else:
                view.show_sign(name, self._link.left_handed)
        self.heading.setText(self.cards[name].text())
        self.how.setText(_CHANGED[changed] if changed else HOW[name])
        self.hold.setText(self._timing(name))

    def _timing(self, name: str) -> str:
        settings = self._link.settings
        extra_s = settings.steady_hold_s if settings.pace is Pace.STEADY else 0
        if name in HOLD_S:
            slide = " Or slide it left for the second suggestion, and right for the third." * (name == Command.ACCEPT)
            return f"Hold it for {_seconds(HOLD_S[Command(name)] + extra_s)}.{slide}"
        if extra_s and name in ("j", "z", DOUBLE, DOUBLE_Z):
            return "The steady pace needs no movement: J is Keys, I. Z is Keys, X. Keys, R repeats a letter."
        if extra_s and name in (*digits, *MARKS, TEN) and name not in FREE_DIGITS:
            return "At the steady pace, sign Keys and then N for numbers, and use the keys sign for punctuation."
        if name in digits and DIGIT_SHAPES[name] != name:
            return f"It is also {DIGIT_SHAPES[name].upper()}. Its neighbours decide, and Accept gives the other."
        if name in MARKS:
            return "Draw it inside a number or an address. Elsewhere, use the keys sign."
        return f"Hold it for {_seconds(extra_s)}." if extra_s else "Go at your own pace. There is no need to hold it."


def _seconds(time_s: float) -> str:
    return "1 second" if time_s == 1 else f"{time_s:.3g} seconds"


class _Pages(QWidget):
    def __init__(self, left_handed: bool) -> None:
        super().__init__()
        self._left_handed, self.grid = left_handed, SignGrid(72)
        self.pages = choice("Page", {at: f"{how_to_open(page)}: {page.title}" for at, page in enumerate(PAGES)})
        self.pages.currentIndexChanged.connect(self._show)
        self._how = label()
        self.setLayout(stack(row(self.pages, self._how), self.grid, None))
        self._show(0)

    def _show(self, at: int) -> None:
        self._how.setText("Hold the letter, clear and still, until it acts." if PAGES[at].held else _KEYS)
        self.grid.show_signs(captions(PAGES[at]), 7, self._left_handed)
