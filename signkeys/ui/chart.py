"""The chart of letters, digits, commands and keys."""

from collections.abc import Sequence
from string import ascii_lowercase, digits

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from signkeys.core.signs import Command, title
from signkeys.profiles.format import CommandChoice
from signkeys.text.pages import FIRST_PAGE, SECOND_PAGE
from signkeys.ui.link import ServiceLink
from signkeys.ui.pictures import SignPicture
from signkeys.ui.texts import HOW, legend_entry
from signkeys.ui.widgets import Window, label

_KEYS = "Sign Keys, then a letter. Keys and then Capital is private mode. Keys and then Sleep lends the camera."
_CHANGED = {CommandChoice.OWN: "You gave this your own handshape.", CommandChoice.OFF: "Switched off."}


class Chart(Window):
    def __init__(self, link: ServiceLink) -> None:
        super().__init__("Chart of signs")
        self._link, tabs = link, QTabWidget()
        tabs.setAccessibleName("Kinds of sign")
        pages = {
            "Letters": self._cards(ascii_lowercase, 7, 128),
            "Numbers": self._cards(digits, 5, 170),
            "Commands": self._cards(list(Command), 4, 190),
            "Keys": _legends(),
        }
        for name, page in pages.items():
            area = QScrollArea(widgetResizable=True)
            area.setAccessibleName(name)
            area.setWidget(page)
            tabs.addTab(area, name)
        hand = "left" if link.left_handed else "right"
        self.column.addWidget(
            label(f"Each picture shows your {hand} hand as in a mirror. Those on their side show its palm.")
        )
        self.column.addWidget(tabs)
        self.resize(1040, 740)

    def _cards(self, names: Sequence[str], columns: int, side_px: int) -> QWidget:
        page, choices = QWidget(), profile.commands if (profile := self._link.status.profile) else {}
        grid = QGridLayout(page)
        for at, name in enumerate(names):
            card, picture = QVBoxLayout(), SignPicture(side_px)
            changed = next((_CHANGED[choice] for command, choice in choices.items() if command == name), "")
            if not changed:
                picture.show_sign(name, self._link.left_handed)
            picture.setToolTip(HOW.get(name, ""))
            picture.setAccessibleDescription(HOW.get(name, ""))
            card.setSpacing(2)
            card.addWidget(picture)
            card.addWidget(label(f"{title(name)}: {changed or HOW[name]}" if len(name) > 1 else title(name)))
            card.addStretch()
            grid.addLayout(card, *divmod(at, columns))
        return page


def _legends() -> QWidget:
    grid = QGridLayout(page := QWidget())
    grid.addWidget(label(_KEYS), 0, 0, 1, 4)
    for at, letter in enumerate(FIRST_PAGE):
        for column, (signs, legend) in enumerate({"Keys": FIRST_PAGE, "Keys, M": SECOND_PAGE}.items()):
            entry = label(f"{signs}, {letter.upper()}:   {legend_entry(legend[letter])}")
            grid.addWidget(entry, 1 + at % 12, 2 * column + at // 12)
    grid.setAlignment(Qt.AlignmentFlag.AlignTop)
    grid.setSpacing(16)
    return page
